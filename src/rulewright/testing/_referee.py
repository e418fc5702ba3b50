"""One game, played under the laws."""

from __future__ import annotations

import contextlib
import copy
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs

import rulewright as rw
from rulewright.simulation._game import python_number

from ._fault import Fault, Game, describe_error, difference
from ._monitor import RuleMonitor
from .laws.bounds import check_bounds
from .laws.determinism import check_repeatable
from .laws.leaks.check import LeakCheck, can_hide
from .laws.learning import LearningCheck
from .laws.positions import check_listings, check_metrics, check_views
from .laws.questions import PausedStep
from .laws.saving import as_match, check_match, dumped, reloaded
from .laws.steps import Step, check_playout

Invariant = Callable[[rw.State], object]

# Past this step, a generated game is most likely endless, and only every tenth gets all the laws.
_LONG = 300
_MANY_QUESTIONS = 8  # Likewise within one step, where each answer replays all those before it.
_NEAR_THE_END = 3


@attrs.frozen
class CheckOptions:
    """What games are held to, and how closely."""

    monitor: RuleMonitor
    invariants: Sequence[Invariant]
    max_steps: int
    laws: bool = True
    """If false, only crashes, bounds, invariants, the ending and the last dump are checked."""
    repeats: int = 1
    """How many more times each step is played, to see whether it varies."""
    exhaustive: bool = False
    """Whether to check every step, listed order and view, where a search takes samples."""
    only: str | None = None
    """The one check of a state or a step to run, since shrinking needs no other."""
    unguessed: set[str] = attrs.Factory(set)
    """The reasons that the engine has given, in any game so far, for refusing to guess at a secret."""


class ScenarioRefused(Exception):
    """The rules do not accept the scenario. The reason is the ``__cause__``."""


class Referee:
    """Starts a game and plays the steps that it is given. Whatever it finds is raised as a ``Fault``."""

    def __init__(
        self, options: CheckOptions, scenario: Any, seed: int | str, *, skipping_laws: bool = False
    ) -> None:
        self.skipping_laws = skipping_laws
        """While true, the states that are reached and the steps from them are spared the laws."""
        self._twin: rw.State | None = None
        self._options = options
        self._monitor = options.monitor
        self._rules = options.monitor.rules
        self._scenario, self._seed = scenario, seed
        self._paused_step: PausedStep | None = None
        self._answers_given = 0
        self._latest_check: str | None = None
        hides = options.laws and self._rules.cached(can_hide)
        self._leaks = LeakCheck(self._monitor, options.unguessed, options.exhaustive) if hides else None
        self.steps: list[Sequence[str]] = []
        self.events: Counter[str] = Counter()
        with self.guard():
            try:
                self.state = self._start()
            except rw.InvalidData as error:
                raise ScenarioRefused from error
            self._learning = LearningCheck(self._monitor, self.state)
            self._check_new_state(lambda: self._rules.start(scenario, seed))
            if self._leaks and self._thorough and self._begins("leaks"):
                self._leaks.begin(scenario, self.state)

    @property
    def game(self) -> Game:
        return Game(self._scenario, self._seed, [*self.steps])

    @contextlib.contextmanager
    def guard(self) -> Iterator[None]:
        """Makes a fault of any exception, and gives each fault the game so far."""
        try:
            yield
        except ScenarioRefused:
            raise
        except Fault as fault:
            fault.game, fault.check = self.game, self._latest_check
            raise
        except Exception as error:
            crash = Fault("crash", describe_error(error), rw.culprit(error))
            crash.game, crash.check = self.game, self._latest_check
            raise crash from error

    @property
    def _thorough(self) -> bool:
        count, options = len(self.steps), self._options
        long = count >= _LONG or (self._paused_step and len(self._paused_step.answers) >= _MANY_QUESTIONS)
        return options.laws and not self.skipping_laws and (not long or count % 10 == 0 or options.exhaustive)

    def _begins(self, check: str) -> bool:
        """Whether to run a check. If so, the next fault is noted as its own."""
        if due := self._options.only in (None, check):
            self._latest_check = check
        return due

    def _start(self) -> rw.State:
        def start() -> rw.State:
            return self._rules.start(self._scenario, self._seed)

        state = start()
        if self._thorough:
            check_repeatable(self._monitor, start, state, self._options.repeats, self._rules.dump)
        return state

    def play(self, orders: Sequence[str]) -> rw.Result:
        self.steps.append(orders)
        with self.guard():
            step = Step(self._monitor, self.state, orders)
            if self._twin is not None and self._begins("step"):
                with self._unchanged("The step", step.play):
                    result = step.check(self._twin, self._options.repeats, self._options.exhaustive)
            else:
                result = step.play(self.state)
            self.state = result.state
            self.events.update(event.type for event in result.events)
            self._learning.host_has_acted |= step.for_host
            finished = self._follow_questions(step, result)
            self._check_new_state(step.play, result.events)
            if self._leaks and not self._thorough:
                self._leaks.drop_twins()
            elif self._leaks and finished and self._begins("leaks"):
                self._leaks.step(*finished, self.state)
        return result

    def _follow_questions(self, step: Step, result: rw.Result) -> tuple[Step, Sequence[str]] | None:
        """The whole step that has just finished, if one has, and the answers to its questions."""
        paused, paused_step = self._rules.question(result.state), self._paused_step
        if paused_step is None:
            self._paused_step = PausedStep(step, result) if paused else None
            return None if paused else (step, ())
        paused_step.add(step, result)
        self._answers_given += 1
        if paused:
            return None
        self._paused_step = None
        if self._thorough and self._begins("questions"):
            paused_step.check(result.state)
        return paused_step.step, paused_step.answers

    def _check_new_state(self, cause: Callable[[], object], events: Sequence[rw.Event] = ()) -> None:
        state, monitor, self._twin = self.state, self._monitor, None
        if self._thorough and self._options.only not in ("leaks", "questions"):
            self._begins("dump")
            self._dump = dumped(self._rules, state)
            self._twin = reloaded(self._rules, state, self._dump)
            # A search leaves it to the next step's check to notice, which saves a dump.
            with self._unchanged("A query", self._answers, self._options.exhaustive or bool(state.outcome)):
                self._check_queries()
        if self._paused_step is not None:  # The position is half finished.
            return
        check_bounds(monitor, state, cause)
        for invariant in self._options.invariants:
            _check_invariant(invariant, state, events)
        if state.outcome is None and state.steps - self._answers_given >= self._options.max_steps:
            raise Fault(
                "ending", f"The game goes on after {state.steps:,} steps. If it may, raise `max_steps`."
            )

    def _check_queries(self) -> None:
        state, monitor, exhaustive = self.state, self._monitor, self._options.exhaustive
        if self._begins("answers"):
            self._check_answers()
        if self._begins("listings"):
            check_listings(monitor, state, exhaustive)
        if self._begins("views"):
            check_views(monitor, state, exhaustive)
        if self._begins("learning"):
            self._learning.check(state, exhaustive)
        if state.outcome is not None:
            check_metrics(monitor, state)
        elif (exhaustive or state.steps % 8 == 0) and self._begins("playout"):
            check_playout(monitor, state)

    def _answers(self, state: rw.State | None = None) -> dict[str, Any]:
        """What a host would ask of the state."""
        rules, state = self._rules, copy.copy(state or self.state)
        listings = {}
        for actor in rules.actors(state):
            with contextlib.suppress(rw.RuleError):  # The listing law says why.
                legal = rules.legal_orders(state, actor)
                listings[actor] = [len(legal), *legal[:: 1 + len(legal) // 8]]
        return {"legal_orders": listings}

    def _check_answers(self) -> None:
        answers = self._answers()
        check_repeatable(self._monitor, self._answers, answers, self._options.repeats, _as_text)
        if (again := self._answers(self._twin)) != answers:
            rule = self._monitor.first_to_differ(self._answers, lambda: self._answers(self._twin))
            found = difference(_as_text(answers), _as_text(again))
            raise Fault("reload", f"After a reload, other orders are listed: {found}.", rule)

    @contextlib.contextmanager
    def _unchanged(self, what: str, action: Callable[[], object], always: bool = True) -> Iterator[None]:
        """A state that has been changed makes other laws fail too, so this fault comes before theirs.

        :param always: Check even if nothing else fails.
        """
        rules, state = self._rules, self.state
        before = self._dump
        try:
            yield
        except Exception:
            always = True
            raise
        finally:
            if always and (now := rules.dump(state)) != before:
                rule = self._monitor.first(action, lambda *_: rules.dump(state) != now)
                detail = f"{what} changes the state that it is given: {difference(before, now)}."
                raise Fault("immutability", detail, rule) from None

    def finish(self) -> None:
        """Play the whole game again as a match, with nothing else between its steps, and save that."""
        rules = self._rules
        with self.guard():
            if not self._options.laws:
                reloaded(rules, self.state, dumped(rules, self.state))
                return
            match = as_match(rules, self.game)
            if match.state != self.state:
                found = difference(rules.dump(self.state), rules.dump(match.state))
                raise Fault(
                    "determinism", f"Played again from the start, the game ends another way: {found}."
                )
            check_match(match)


def _as_text(answers: dict[str, Any]) -> dict[str, Any]:
    return {
        "legal_orders": {
            actor: [*map(str, own[1:]), own[0]] for actor, own in answers["legal_orders"].items()
        }
    }


def _check_invariant(invariant: Invariant, state: rw.State, events: Sequence[rw.Event]) -> None:
    def fault(detail: str) -> Fault:
        found = Fault("invariant", detail, None, getattr(invariant, "__name__", None) or repr(invariant))
        if events:
            found.notes += ["The last step ended with:", *(f"  {e} ({e.rule})" for e in events[-8:])]
        return found

    try:
        held = invariant(state)
    except Exception as error:
        raise fault(describe_error(error)) from error
    if python_number(held) is False:
        raise fault("It returns False.")


def replay(options: CheckOptions, game: Game, *, quick: bool = False) -> Referee:
    """Play a game's steps, as far as it lasts.

    :param quick: For shrinking. Check the laws only near the end, and pass over the steps whose orders are
        all refused, such as those of a unit that is gone.
    """
    skipped = len(game.steps) - _NEAR_THE_END if quick else 0
    referee = Referee(options, game.scenario, game.seed, skipping_laws=skipped > 0)
    for number, orders in enumerate(game.steps, 1):
        if referee.state.outcome is not None:
            break
        if quick and orders and number < len(game.steps):
            with referee.guard():
                refusals = options.monitor.rules.check(referee.state, orders)
            if len(refusals) == len(orders) and refusals[0].code != "host_only":
                continue
        referee.skipping_laws = number < skipped
        referee.play(orders)
    if skipped <= 0 and not (quick and (options.only or not options.laws)):
        referee.finish()
    return referee
