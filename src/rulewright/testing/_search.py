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

from ._fault import Fault, Game
from ._player import Player
from ._referee import Referee, Refused, Terms, replay
from ._report import Report
from ._shrink import Shrinker
from ._strategies import SEEDS, Scenarios, source

# By default a search ends at so many games, or sooner at so many calls of rules.
GAMES = 150
_WORK = 700_000
_FEWEST_GAMES = 4
# While a rule has not run, more games are played without the laws, to find one in which it does.
_SCOUTS = 1_500
_SCOUTING_WORK = 500_000
_MOST_REFUSED = 200


class _Stop(BaseException):
    """Ends Hypothesis's run, which takes any ``Exception`` for a failure."""


class _Found(Exception):
    """Tells Hypothesis that an example fails."""


class Search:
    def __init__(self, terms: Terms, scenario: Scenarios, games: int | None) -> None:
        self._terms = terms
        self._watch = terms.watch
        self._source = source(terms.watch.rules, scenario)
        self._wanted = games
        skipped = () if scenario is None else (hooks.sketch_scenario.name, hooks.expand_scenario.name)
        self._ids = [rule.id for rule in self._watch.rules.running_order if rule.hook not in skipped]
        self._steps = self._scouts = self._refused = self._shrinks = 0
        self._scouting_from: int | None = None
        self._events: Counter[str] = Counter()
        self._refusal: BaseException | None = None
        self.played: list[Game] = []
        self.shrinker: Shrinker | None = None

    def run(self, seed: int | str) -> None:
        @hypothesis.seed(seed)
        @hypothesis.settings(
            max_examples=10 * (self._wanted or GAMES) + _SCOUTS + _MOST_REFUSED,
            database=None,
            deadline=None,
            derandomize=False,
            phases=[Phase.generate, Phase.shrink],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
        )
        @hypothesis.given(st.data())
        def search(data: st.DataObject) -> None:
            # The seed comes first, where Hypothesis does not flatten it to keep early examples small.
            seed = data.draw(SEEDS)
            scenario = data.draw(self._source)
            if (
                self._try(scenario, seed)
                if self.shrinker is None
                else self._shrink(self.shrinker, scenario, seed)
            ):
                raise _Found

        try:
            with contextlib.suppress(_Stop):
                search()
        except Exception:
            # Hypothesis ends with the failure, or with a complaint that it comes and goes.
            if self.shrinker is None:
                raise
        if not self.played and self.shrinker is None:
            raise rw.RulewrightError(
                f"The rules refuse every generated scenario. The last one:\n{self._refusal}"
            ) from self._refusal

    def _play(self, terms: Terms, scenario: Any, seed: int, most: int | None = None) -> Referee:
        referee = Referee(terms, scenario, seed)
        player = Player(self._watch.rules, self._watch.unwatched, seed)
        while referee.state.outcome is None and len(referee.steps) != most:
            with referee.guard():
                orders = player(referee.state)
            referee.play(orders)
        return referee

    def _try(self, scenario: Any, seed: int) -> bool:
        try:
            if self._scouting_from is None:
                referee = self._play(self._terms, scenario, seed)
                referee.finish()
                self._count(referee)
            else:
                self._scout(scenario, seed)
        except Refused as refused:
            self._refused += 1
            self._refusal = refused.__cause__
        except Fault as fault:
            self.shrinker = Shrinker(self._terms, fault)
            return True
        if self._done():
            raise _Stop
        return False

    def _scout(self, scenario: Any, seed: int) -> None:
        self._scouts += 1
        missing = self._never_ran()
        game = self._play(attrs.evolve(self._terms, laws=False), scenario, seed).game
        if self._never_ran() != missing:
            self._count(replay(self._terms, game))

    def _count(self, referee: Referee) -> None:
        self.played.append(referee.game)
        self._steps += len(referee.steps)
        self._events += referee.events

    def _done(self) -> bool:
        games, work = len(self.played), self._watch.work
        if self._refused > _MOST_REFUSED + 9 * (games + self._scouts):
            return True
        if self._wanted is not None:
            return games >= self._wanted
        if self._scouting_from is None:
            if games < _FEWEST_GAMES or (games < GAMES and work < _WORK):
                return False
            self._scouting_from = work
        return not self._never_ran() or self._scouts >= _SCOUTS or work - self._scouting_from > _SCOUTING_WORK

    def _shrink(self, shrinker: Shrinker, scenario: Any, seed: int) -> bool:
        """The best orders so far may do for this scenario too, and if not, fresh ones may."""
        if shrinker.spent(0.4):
            raise _Stop
        best = shrinker.best.game
        if shrinker.attempt(Game(scenario, best.seed, best.steps)):
            return True
        try:
            with contextlib.suppress(Refused):
                self._play(shrinker.terms, scenario, seed, len(best.steps))
        except Fault as fault:
            return shrinker.offer(fault)
        return False

    def _never_ran(self) -> tuple[str, ...]:
        return tuple(sorted(id for id in self._ids if not self._watch.calls[id]))

    def report(self) -> Report:
        calls = rw.FrozenMap({id: self._watch.calls[id] for id in self._ids})
        events = rw.FrozenMap({**dict.fromkeys(self._watch.rules.declared(rw.EventType), 0), **self._events})
        return Report(self._watch.rules.name, len(self.played), self._steps, calls, events, self._never_ran())
