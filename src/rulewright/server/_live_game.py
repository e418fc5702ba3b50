"""The one game that every link shares: its steps, who plays each side, and the orders being written."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import attrs

import rulewright as rw
from rulewright import bots
from rulewright.rendering._replay.steps import walk

from ._migrate_match import can_answer, check_playable, migrate
from ._rule_reloader import RuleReloader

PERSON = ""
"""In a seat, in place of a bot's name."""

ScenarioLike = str | Mapping[str, Any] | None


@attrs.frozen(eq=False)
class Played:
    """The start, or a step. Of an opened match that no longer replays, only the events may be known."""

    rules: rw.RuleSet
    state: rw.State | None
    events: Sequence[rw.Event]
    match: rw.Match | None
    """The match as it then stood, to go back to."""
    replayed: bool = True


class Conflict(rw.RulewrightError):
    """A request that cannot be met as the game now stands. Its message is one of the page's words."""


class LiveGame:
    """Hold ``changes`` to read it, and be inside ``changing()`` to change it."""

    def __init__(
        self,
        reloader: RuleReloader,
        match: rw.Match,
        scenario: ScenarioLike,
        seats: Mapping[str, str],
        default_bot: str,
    ) -> None:
        """:param default_bot: The bot for a side that has no seat yet."""
        self.changes = threading.Condition()
        self.version = 0
        """Counts every change."""
        self.position = 0
        """Counts the changes of position, so that an order meant for an earlier one can be turned away."""
        self.reloader, self.scenario, self.seats, self._default_bot = (
            reloader,
            scenario,
            dict(seats),
            default_bot,
        )
        self.paused = self.closed = False
        self.fault = ""
        """What a rule or a bot last raised. Bots wait until something is done about it."""
        self.broken = ""
        """Why the files on disk are not the rules that are running."""
        self.misfit = ""
        """Why the reloader's rules are not the match's."""
        self.reloads = 0
        self._set_position(match, _steps(match))

    @contextlib.contextmanager
    def changing(self) -> Iterator[None]:
        with self.changes:
            try:
                yield
            finally:
                self.version += 1
                self.changes.notify_all()

    def _set_position(
        self, match: rw.Match, steps: list[Played], drafts: Mapping[str, Iterable[str]] = {}
    ) -> None:
        """Go on from another position. Those of the drafts that are legal in it are kept."""
        self.match, self.steps, self.fault = match, steps, ""
        self.position += 1
        self.drafts: dict[str, list[rw.Order]] = {}
        self.ready: set[str] = set()
        for side in match.state.sides:
            self.seats.setdefault(side, self._default_bot)
        for side, texts in drafts.items():
            if side in match.state.sides and self.seats[side] == PERSON and self.collects(side):
                for text in texts:
                    self._draft(side, text)

    def awaited(self, match: rw.Match | None = None) -> list[str]:
        """The sides that have yet to give orders, in the present match or an earlier one.

        A side is asked even for a lone order. Passing over it would tell its rivals that it has no choice,
        and a game without choices would play itself.
        """
        done = self.ready if match is None else set()
        match = match or self.match
        state = match.state
        acting = {state.side_of(actor) for actor in match.rules.actors(state)} - done
        return [side for side in state.sides if side in acting and not match.submitted(side)]

    def _quota(self, side: str) -> int:
        rules, state = self.match.rules, self.match.state
        return sum(rules.max_orders(state, actor) for actor in rules.actors(state, side))

    def collects(self, side: str) -> bool:
        """Whether the side's orders wait to be submitted, rather than being played as they are given."""
        rules = self.match.rules
        return rules.question(self.match.state) is None and (rules.simultaneous or self._quota(side) > 1)

    def has_submitted(self, side: str) -> bool:
        return side in self.ready or bool(self.match.submitted(side))

    # Orders.

    def give(self, side: str, text: str) -> list[rw.Refusal]:
        if self.has_submitted(side):
            raise Conflict("already_submitted")
        refusals = self._draft(side, text)
        if refusals or (self.match.rules.simultaneous and self.collects(side)):
            return refusals
        return self.submit(side) if len(self.drafts[side]) >= self._quota(side) else []

    def _draft(self, side: str, text: str) -> list[rw.Refusal]:
        rules, state = self.match.rules, self.match.state
        if refusals := rules.check(state, [text], side):
            return refusals
        orders = with_order(rules, state, self.drafts.get(side, ()), rules.parse(state, text, side))
        if not (refusals := rules.check(state, orders, side)):
            self.drafts[side] = orders
        return refusals

    def retract(self, side: str, text: str) -> None:
        drafts = self.drafts.get(side, [])
        if text not in (texts := [*map(str, drafts)]):
            raise Conflict("moved_on")
        del drafts[texts.index(text)]

    def submit(self, side: str) -> list[rw.Refusal]:
        if self.has_submitted(side) or not self._quota(side):
            raise Conflict("moved_on")
        if refusals := self.submit_all(side, self.drafts.get(side, [])):
            return refusals
        self.drafts.pop(side, None)
        self.fault = ""
        if not self.awaited():
            self.resolve()
        return []

    def submit_all(self, side: str, orders: Sequence[rw.Order]) -> list[rw.Refusal]:
        """Submit all of a side's orders, or none."""
        if refusals := self.match.submit(side, orders):
            self.match.withdraw(side)
        else:
            self.ready.add(side)
        return refusals

    def withdraw(self, side: str) -> None:
        """Turn what a side has submitted back into drafts."""
        texts = self.match.submitted(side)
        self.match.withdraw(side)
        self.ready.discard(side)
        if self.seats[side] == PERSON and self.collects(side):
            for text in texts:
                self._draft(side, text)

    def resolve(self) -> None:
        match, before = self.match, self.match.state
        try:
            match.resolve()
        except Exception as error:
            self.fault = self.reloader.explain(error)
            for side in before.sides:
                self.withdraw(side)
            return
        step = Played(match.rules, match.state, _traced(match, before), match.fork())
        self._set_position(match, [*self.steps, step])

    # What only the host may do.

    def seat(self, side: str, player: str) -> None:
        if side not in self.match.state.sides:
            raise rw.RulewrightError(f"There is no side {side!r}.")
        if player != PERSON:
            bots.find(self.match.rules, player)
        self.withdraw(side)  # First, so that a person does not inherit a bot's secret orders as drafts.
        self.drafts.pop(side, None)
        self.seats[side], self.fault = player, ""

    def undo(self, to: int | None = None) -> None:
        """Go back to a step: by default the last at which a person chose, as a bot would repeat itself."""
        earlier = [(number, step.match) for number, step in enumerate(self.steps[:-1]) if step.match][::-1]
        if to is None:
            found = next(
                (each for each in earlier if self._asks_a_person(each[1])), next(iter(earlier), None)
            )
        else:
            found = next((each for each in earlier if each[0] == to), None)
        if found is None:
            raise Conflict("nothing_to_undo")
        number, match = found[0], migrate(found[1], self.match.rules)
        given = _by_side(self.match.history[number])
        self._go_on(match, number, {side: texts for side, texts in given.items() if side})
        self.paused = not self._asks_a_person(match)

    def _asks_a_person(self, match: rw.Match) -> bool:
        return any(self.seats.get(side) == PERSON for side in self.awaited(match))

    def _go_on(self, match: rw.Match, number: int, drafts: Mapping[str, Iterable[str]]) -> None:
        """Make this match the present one, in the place of the step of that number."""
        for side in match.state.sides:
            match.withdraw(side)
        step = attrs.evolve(self.steps[number], rules=match.rules, state=match.state, match=match.fork())
        self._set_position(match, [*self.steps[:number], step], drafts)

    def new_game(self, scenario: str | None, seed: str | None) -> None:
        """:param scenario: One that the rules declare, and so never a file. None is the same again."""
        rules = self.reloader.rules
        named = rules.declared(rw.NamedScenario)
        if scenario is not None and scenario not in named:
            raise rw.RulewrightError(f"There is no scenario {scenario!r}.")
        match = rw.Match(rules, self.scenario if scenario is None else scenario, seed)
        self._begin(self.reloader, match, self.scenario if scenario is None else scenario)

    def open(self, saved: Mapping[str, Any], without: Sequence[str], settings: Mapping[str, Any]) -> None:
        reloader = self.reloader.as_saved(without, settings)
        match = rw.Match.load(saved, game=reloader.rules)
        self._begin(reloader, match, match.scenario)

    def _begin(self, reloader: RuleReloader, match: rw.Match, scenario: ScenarioLike) -> None:
        check_playable(match)
        self._set_position(match, _steps(match))
        self.reloader, self.scenario, self.misfit, self.paused = reloader, scenario, "", False

    def change_rules(self, reloader: RuleReloader) -> None:
        """Carry the position on under other rules. If it does not fit them, they wait for a new game."""
        rules, match, number = reloader.rules, self.match, len(self.steps) - 1
        start = rw.Match(rules, self.scenario, match.seed)
        check_playable(start)
        try:
            migrated, number = self._migrated(rules) if number else (start, 0)
        except (rw.InvalidData, rw.Mismatch) as error:
            self.reloader, self.misfit = reloader, str(error)
            return
        check_playable(migrated)
        # People look their orders over again, since these may now do something else.
        given = {s: [*match.submitted(s), *map(str, self.drafts.get(s, ()))] for s in match.state.sides}
        self._go_on(migrated, number, given)
        self.reloader, self.misfit = reloader, ""

    def _migrated(self, rules: rw.RuleSet) -> tuple[rw.Match, int]:
        """The match under these rules, from the start of the step if they no longer ask its question."""
        match, number = self.match, len(self.steps) - 1
        while match.rules.question(match.state) and (before := self.steps[number - 1].match):
            with contextlib.suppress(rw.InvalidData):
                if can_answer(migrated := migrate(match, rules)):
                    return _asked_again(migrated, before), number
            match, number = before, number - 1
        return migrate(match, rules), number

    def reload(self) -> None:
        """Take up the rule files as they now are, or say what is wrong with them and keep the last."""
        try:
            if (reloader := self.reloader.reloaded()) is not self.reloader:
                self.change_rules(reloader)
                self.reloads += 1
            self.broken = ""
        except Exception as error:
            self.broken = self.reloader.explain(error)


def with_order(
    rules: rw.RuleSet, state: rw.State, drafts: Iterable[rw.Order], order: rw.Order
) -> list[rw.Order]:
    """The drafts and one more, which takes the place of its actor's where there can be only one."""
    only = rules.max_orders(state, order.actor) == 1
    return [*(old for old in drafts if not (only and old.actor == order.actor)), order]


def _by_side(record: rw.Record) -> dict[str | None, list[str]]:
    orders: dict[str | None, list[str]] = {}
    for order in record.orders:
        orders.setdefault(order.side, []).append(order.text)
    return orders


def _asked_again(match: rw.Match, before: rw.Match) -> rw.Match:
    """A position keeps its question's words, so the last step is played again for those of today's rules."""
    with contextlib.suppress(rw.RulewrightError):
        again = migrate(before, match.rules)
        again.play(_by_side(match.history[-1]), lenient=True)
        if again.state == match.state:
            return again
    return match


def _traced(match: rw.Match, before: rw.State) -> Sequence[rw.Event]:
    """The last step's events. A match records no working, so the step is played once more for that."""
    record = match.history[-1]
    with contextlib.suppress(Exception):  # The step stands, even if an unfinished rule does not repeat it.
        again = match.rules.step(before, _by_side(record), lenient=True, trace=True)
        if again.state == match.state:
            return again.events
    return record.events


def _steps(match: rw.Match) -> list[Played]:
    forks, earlier = {len(match.history): match.fork()}, match.fork()
    with contextlib.suppress(rw.Mismatch, rw.InvalidData):
        for number in reversed(range(len(match.history))):
            earlier.undo()
            forks[number] = earlier.fork()
    steps = [
        Played(match.rules, state, events, forks.get(number), state is not None)
        for number, (state, events) in enumerate(walk(match, trace=True))
    ]
    return [*steps[:-1], attrs.evolve(steps[-1], state=match.state)]
