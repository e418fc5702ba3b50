"""The search for a game that breaks a law."""

from __future__ import annotations

import contextlib
from collections import Counter
from typing import Any

import attrs
import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis import strategies as st

import rulewright as rw
from rulewright import hooks

from ._fault import Fault, Game, describe_error
from ._referee import CheckOptions, Referee, ScenarioRefused, replay
from ._report import Report
from ._rule_sets import has_fog, implements
from ._shrink import Shrinker
from ._strategies import FIRST_SEED, SEEDS, Scenarios, check_scenario
from .generation.player import Player
from .generation.scenarios import RecordedDice, bases, sketch
from .laws.processes import OtherProcesses


@attrs.frozen
class _Stage:
    """Part of a default search. It ends after so many games, steps or calls of rules, whichever is first."""

    games: int
    steps: int
    work: int
    laws: bool = False


# Every law; then quick games, for what is rare; then more of those while some rule has not run.
_STAGES = _Stage(100, 540, 160_000, laws=True), _Stage(300, 2_400, 70_000), _Stage(1_000, 6_000, 150_000)
_FEWEST_GAMES = 3
_MOST_REFUSED = 200
_MOST_FRESH_STEPS = 20
# Starting processes would take longer than the rest of a shorter search.
_GAMES_FOR_PROCESSES = 25
_STEPS_FOR_PROCESSES = 250


class _Stop(BaseException):
    """Ends Hypothesis's run, which takes any ``Exception`` for a failure."""


class _Found(Exception):
    """Tells Hypothesis that an example fails."""


class Search:
    def __init__(self, options: CheckOptions, games: int | None) -> None:
        self._options = options
        self._monitor = options.monitor
        self._wanted = games
        long = games is None or games >= _GAMES_FOR_PROCESSES
        self._processes = OtherProcesses(self._monitor.unmonitored) if long else None
        self._generated = True
        self._stage = 0
        self._stage_began = 0, 0, 0
        self._steps = 0
        rules = self._monitor.rules
        # Questions and guesses each have a step played about as many times again.
        guesses = has_fog(rules) or implements(rules, hooks.guess_hidden)
        self._step_weight = 1 + bool(rules.declared(rw.Question)) + guesses
        self._ids = [rule.id for rule in rules.running_order]
        self._played: list[Game] = []
        self._quick = self._refused = 0
        self._events: Counter[str] = Counter()
        self._refusal: BaseException | None = None
        self._shrinker: Shrinker | None = None

    def run(self, scenario: Scenarios, seed: int | str) -> Report:
        """The report of a search that finds nothing. Whatever it does find is raised, shrunk."""
        rules, rng = self._monitor.rules, rw.SeededRng(seed)
        if scenario is not None:
            self._generated = False
            self._ids = [rule.id for rule in rules.running_order if rule.hook != hooks.sketch_scenario.name]
        if isinstance(scenario, st.SearchStrategy):
            self._from_strategy(scenario, rng.below(1 << 32))
        elif scenario is None:
            self._from_sketches(rng)
        else:
            check_scenario(rules, scenario)
            while not (self._done() or self._try(scenario, FIRST_SEED + rng.below(1_000_000))):
                pass
        if self._shrinker is not None:
            raise self._shrinker.finish()
        if not self._played:
            problem = f"The rules refuse every generated scenario. The last one:\n{self._refusal}"
            raise rw.RulewrightError(problem) from self._refusal
        return self._report()

    def _from_sketches(self, rng: rw.Rng) -> None:
        """Not through Hypothesis, whose first examples are nearly empty and vary with what is imported."""
        self._monitor.rules.cached(bases)
        while not self._done():
            choices, seed = RecordedDice(then=rng), FIRST_SEED + rng.below(1_000_000)
            try:
                scenario = sketch(self._monitor.rules, choices)
            except Exception as error:
                raise Fault("crash", describe_error(error), rw.culprit(error)) from error
            if shrinker := self._try(scenario, seed):
                self._lower(shrinker, choices.made, seed)
                return

    def _lower(self, shrinker: Shrinker, made: list[int], seed: int) -> None:
        """Sketch again from lower choices, which is the one way to simplify what only the game can read."""
        index = 0
        while index < len(made) and not shrinker.spent(0.5):
            for lower in (made[:index], [*made[:index], 0, *made[index + 1 :]]) if made[index] else ():
                best, choices = shrinker.best, RecordedDice(lower)
                with contextlib.suppress(Exception):
                    self._shrink(shrinker, sketch(self._monitor.rules, choices), seed)
                if shrinker.best is not best:
                    made = choices.made
                    break
            index += 1

    def _from_strategy(self, strategy: st.SearchStrategy[Any], seed: int) -> None:
        @hypothesis.seed(seed)
        @hypothesis.settings(
            max_examples=2 * (self._wanted or _STAGES[0].games),
            database=None,
            deadline=None,
            derandomize=False,
            phases=[Phase.generate, Phase.shrink],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
        )
        @hypothesis.given(SEEDS, strategy)
        def search(seed: int, scenario: Any) -> None:
            shrinker = self._shrinker
            if shrinker.spent(0.5) if shrinker else self._done():
                raise _Stop
            if self._shrink(shrinker, scenario, seed) if shrinker else self._try(scenario, seed):
                raise _Found

        try:
            with contextlib.suppress(_Stop):
                search()
        except Exception:
            # Hypothesis ends with the failure, or with a complaint that it comes and goes.
            if self._shrinker is None:
                raise

    def _play(self, options: CheckOptions, scenario: Any, seed: int, most: int | None = None) -> Referee:
        referee = Referee(options, scenario, seed)
        player = Player(self._monitor.rules, self._monitor.unmonitored, seed)
        while referee.state.outcome is None and len(referee.steps) != most:
            with referee.guard():
                orders = player(referee.state)
            referee.play(orders)
        return referee

    def _try(self, scenario: Any, seed: int) -> Shrinker | None:
        """Play one game. A quick one in which a rule first runs is played again under every law."""
        laws, missing = _STAGES[self._stage].laws, self._never_ran()
        try:
            referee = self._play(attrs.evolve(self._options, laws=laws), scenario, seed)
            referee.finish()
            if not laws and (laws := self._never_ran() != missing):
                replay(self._options, referee.game)
        except ScenarioRefused as refused:
            self._refused += 1
            self._refusal = refused.__cause__
        except Fault as fault:
            self._shrinker = Shrinker(self._options, fault, self._generated)
        else:
            self._events += referee.events
            self._steps += self._step_weight * len(referee.steps)
            if laws:
                self._played.append(referee.game)
            else:
                self._quick += 1
        return self._shrinker

    def _done(self) -> bool:
        games, work = len(self._played) + self._quick, self._monitor.work
        if self._refused > _MOST_REFUSED + 9 * games:
            return True
        if self._wanted is not None:
            return games >= self._wanted
        stage, (games_before, steps_before, work_before) = _STAGES[self._stage], self._stage_began
        spent = self._steps - steps_before >= stage.steps or work - work_before >= stage.work
        if games - games_before >= stage.games or (spent and games >= _FEWEST_GAMES):
            if stage is _STAGES[-1]:
                return True
            self._stage, self._stage_began = self._stage + 1, (games, self._steps, work)
        return _STAGES[self._stage] is _STAGES[-1] and not self._never_ran()

    def _shrink(self, shrinker: Shrinker, scenario: Any, seed: int) -> bool:
        """The best orders so far may do for this scenario too, and if not, fresh ones may."""
        best = shrinker.best.game
        if shrinker.attempt(Game(scenario, best.seed, best.steps)):
            return True
        try:
            with contextlib.suppress(ScenarioRefused):
                self._play(shrinker.options, scenario, seed, min(len(best.steps), _MOST_FRESH_STEPS))
        except Fault as fault:
            return shrinker.offer(fault)
        return False

    def _never_ran(self) -> tuple[str, ...]:
        return tuple(sorted(id for id in self._ids if not self._monitor.calls[id]))

    def _report(self) -> Report:
        rules, played = self._monitor.unmonitored, self._played
        notes: list[str] = []
        if self._processes is not None:
            share = max(25, _STEPS_FOR_PROCESSES // len(played))
            sample, steps = [], 0
            for game in played:
                if steps < _STEPS_FOR_PROCESSES:
                    sample.append(attrs.evolve(game, steps=game.steps[:share]))
                    steps += 5 + len(sample[-1].steps)
            notes += filter(None, [self._processes.check(sample)])
        if self._refused:
            notes.append(f"Generated scenarios that the rules refused: {self._refused}. The last one:")
            notes[-1] += " " + str(self._refusal).partition("\n")[0]
        return Report(
            ruleset=rules.name,
            games=len(played),
            steps=sum(len(game.steps) for game in played),
            quick_games=self._quick,
            calls=rw.FrozenMap({id: self._monitor.calls[id] for id in self._ids}),
            events=rw.FrozenMap({**dict.fromkeys(rules.declared(rw.EventType), 0), **self._events}),
            never_ran=self._never_ran(),
            notes=tuple(notes),
            warnings=tuple(
                f"Bots that look ahead, and odds for a side, are refused. {reason}"
                for reason in sorted(self._options.unguessed)[:1]
            ),
        )
