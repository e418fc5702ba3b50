"""The one game that every link shares: its steps, who plays each side, and the orders being written."""

from __future__ import annotations

import contextlib
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import attrs

import rulewright as rw
from rulewright import bots

from .._players import PERSON, record_players, saved_players
from . import dry_runs
from .dry_runs import check_playable
from .errors import Conflict
from .history import Played, all_steps, last_step, orders_by_side
from .migrate_match import migrate
from .rule_reloader import RuleReloader

ScenarioLike = str | Mapping[str, Any] | None
_REPLAY_PATIENCE = 4  # Opening a match plays all its steps again.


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
        """Counts the changes of position, so that an order meant for an earlier one can be turned away.

        The match's ``step`` would not do: it stays the same when the rules change, and repeats in a new game.
        """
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
        self.on_replace: Callable[[rw.Match], None] = lambda match: None
        """Given each match that a new or an opened game takes the place of."""
        self.running = reloader
        """The reloader whose rules the match has, which differs from ``reloader`` during a misfit."""
        self._set_position(match, all_steps(match))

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
        for side in match.state.sides:
            self.seats.setdefault(side, self._default_bot)
        record_players(match, self.seats)
        for side, texts in drafts.items():
            if side in match.state.sides and self.seats[side] == PERSON and self.collects(side):
                for text in texts:
                    self._draft(side, text)

    def awaited(self, match: rw.Match | None = None) -> list[str]:
        """The sides that have yet to give orders, in the present match or an earlier one.

        A side is asked even for a lone order. Passing over it would tell its rivals that it has no choice,
        and a game without choices would play itself.
        """
        match = match or self.match
        state = match.state
        acting = {state.side_of(actor) for actor in match.rules.actors(state)}
        return [side for side in state.sides if side in acting and not match.has_submitted(side)]

    def quota(self, side: str) -> int:
        """How many orders the side may give in this step."""
        rules, state = self.match.rules, self.match.state
        return sum(rules.max_orders(state, actor) for actor in rules.actors(state, side))

    def collects(self, side: str) -> bool:
        """Whether the side's orders wait to be submitted, rather than being played as they are given."""
        rules = self.match.rules
        return rules.question(self.match.state) is None and (rules.simultaneous or self.quota(side) > 1)

    # Orders.

    def give(self, side: str, text: str) -> list[rw.Refusal]:
        if self.match.has_submitted(side):
            raise Conflict("already_submitted")
        refusals = self._draft(side, text)
        if refusals or (self.match.rules.simultaneous and self.collects(side)):
            return refusals
        return self.submit(side) if len(self.drafts[side]) >= self.quota(side) else []

    def _draft(self, side: str, text: str) -> list[rw.Refusal]:
        rules, state = self.match.rules, self.match.state
        texts = [*map(str, self.drafts.get(side, ())), text]
        self.running.dry_run(dry_runs.check_orders, rules.dump(state), side, texts)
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
        if self.match.has_submitted(side) or not self.quota(side):
            raise Conflict("moved_on")
        if refusals := self.submit_all(side, self.drafts.get(side, [])):
            return refusals
        self.drafts.pop(side, None)
        self.fault = ""
        if not self.awaited():
            self.resolve()
        return []

    def submit_all(self, side: str, orders: Sequence[rw.Order | str]) -> list[rw.Refusal]:
        """Submit all of a side's orders, or none."""
        if refusals := self.match.submit(side, orders):
            self.match.withdraw(side)
        return refusals

    def withdraw(self, side: str) -> None:
        """Turn what a side has submitted back into drafts."""
        texts = self.match.submitted(side)
        self.match.withdraw(side)
        if self.seats[side] == PERSON and self.collects(side):
            for text in texts:
                self._draft(side, text)

    def resolve(self) -> None:
        match, before = self.match, self.match.state
        try:
            orders = {side: given for side in before.sides if (given := match.submitted(side))}
            self.running.dry_run(dry_runs.step, match.rules.dump(before), orders)
            match.resolve()
        except Exception as error:
            self.fault = self.reloader.explain(error)
            for side in before.sides:
                self.withdraw(side)
            return
        self._set_position(match, [*self.steps, last_step(match, before)])

    # What only the host may do.

    def seat(self, side: str, player: str) -> None:
        if side not in self.match.state.sides:
            raise rw.RulewrightError(f"There is no side {side!r}.")
        if player != PERSON:
            bots.find(self.match.rules, player)
        self.withdraw(side)  # First, so that a person does not inherit a bot's secret orders as drafts.
        self.drafts.pop(side, None)
        self.seats[side], self.fault = player, ""
        record_players(self.match, self.seats)

    def pause(self, on: bool) -> None:
        """Pause the bots, or go on, which also plays a step that was held back because nobody acts in it."""
        held = self.fault and not self.match.state.outcome and not self.match.rules.actors(self.match.state)
        self.paused, self.fault = on, ""
        if held and not on:
            self.resolve()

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
        if found[1].rules is not self.match.rules:
            self.running.dry_run(dry_runs.resume, found[1].dump())
        match = migrate(found[1], self.match.rules)
        number = len(match.history)
        given = orders_by_side(self.match.history[number])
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
        chosen, seed = self.scenario if scenario is None else scenario, seed or secrets.token_hex(16)
        self.reloader.dry_run(dry_runs.start, chosen, seed)
        self._begin(self.reloader, rw.Match(rules, chosen, seed), chosen)

    def open(
        self,
        saved: Mapping[str, Any],
        without: Sequence[str],
        settings: Mapping[str, Any],
        allow_changes: bool,
    ) -> None:
        reloader = self.reloader.as_saved(without, settings)
        reloader.dry_run(dry_runs.replay, saved, patience=_REPLAY_PATIENCE)
        try:
            match = rw.Match.load(saved, game=reloader.rules)
        except rw.InvalidData:
            match = rw.Match.load(saved, game=reloader.rules, allow_changes=True)
            if not allow_changes:
                raise Conflict("other_rules") from None
        self._begin(reloader, match, match.scenario)

    def _begin(self, reloader: RuleReloader, match: rw.Match, scenario: ScenarioLike) -> None:
        """Replace the game. Its sides go to the players that the match names, or else stay as they are."""
        check_playable(match.rules, match.state)
        steps, players = all_steps(match), saved_players(match)
        self.on_replace(self.match)
        self.seats |= players
        self.reloader = self.running = reloader
        self.scenario, self.misfit, self.paused = scenario, "", False
        self._set_position(match, steps)

    def change_rules(self, reloader: RuleReloader) -> None:
        """Carry the position on under other rules. If it does not fit them, they wait for a new game."""
        rules, match = reloader.rules, self.match
        reloader.dry_run(dry_runs.start, self.scenario, match.seed)
        reloader.dry_run(dry_runs.resume, match.dump())
        start = rw.Match(rules, self.scenario, match.seed)
        check_playable(rules, start.state)
        try:
            migrated = migrate(match, rules) if match.history else start
        except (rw.InvalidData, rw.Mismatch) as error:
            self.reloader, self.misfit = reloader, str(error)
            return
        check_playable(rules, migrated.state)
        number = len(migrated.history)
        if rules.question(migrated.state) and (before := self.steps[number - 1].match):
            migrated = _asked_again(migrated, before)
        # People look their orders over again, since these may now do something else.
        given = {s: [*match.submitted(s), *map(str, self.drafts.get(s, ()))] for s in match.state.sides}
        if number < len(match.history):
            given = {side: [*migrated.submitted(side)] for side in migrated.state.sides}
        self.reloader = self.running = reloader
        self.misfit = ""
        self._go_on(migrated, number, given)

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


def _asked_again(match: rw.Match, before: rw.Match) -> rw.Match:
    """A position keeps its question's words, so the last step is played again for those of today's rules."""
    with contextlib.suppress(rw.RulewrightError):
        again = migrate(before, match.rules)
        again.play(orders_by_side(match.history[-1]), lenient=True)
        if again.state == match.state:
            return again
    return match
