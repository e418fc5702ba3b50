"""What a page can ask for: each request's fields, who may make it, and what it does."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from typing import Any, ClassVar, Literal

import attrs

import rulewright as rw

from ._game import workers
from ._game.comparison_job import ComparisonJob
from ._game.errors import Conflict
from ._game.live_game import LiveGame
from ._game.rule_reloader import RuleReloader
from ._pages.client_views import ClientViews
from ._pages.odds import odds
from ._players import PERSON


@attrs.frozen
class Context:
    live: LiveGame
    views: ClientViews
    first: RuleReloader
    """The rules as the server started."""
    language: str
    """Of a page that asks for none."""
    working_out_odds: threading.Lock = attrs.field(factory=threading.Lock)
    """Or a mouse that passes over many orders would start a process for each."""


class Action:
    """Only the host may ask for one, unless it is a ``Move``."""

    def run(self, context: Context, language: str) -> Mapping[str, Any]:
        with context.live.changing():
            self.change(context)
        return {}

    def change(self, context: Context) -> None:
        raise NotImplementedError


@attrs.frozen
class Move(Action):
    """What a side does, through its own link or the host's."""

    side: str
    position: int

    def run(self, context: Context, language: str) -> Mapping[str, Any]:
        with context.live.changing():
            self.check(context.live)
            if refusals := self.make(context.live):
                raise rw.IllegalOrder(refusals)
        return {}

    def check(self, live: LiveGame) -> None:
        if self.position != live.position:
            raise Conflict("moved_on")
        if self.side not in live.match.state.sides or live.seats[self.side] != PERSON:
            raise Conflict("not_a_person")

    def make(self, live: LiveGame) -> list[rw.Refusal] | None:
        raise NotImplementedError


@attrs.frozen
class Give(Move):
    text: str

    def make(self, live: LiveGame) -> list[rw.Refusal]:
        return live.give(self.side, self.text)


@attrs.frozen
class Retract(Move):
    text: str

    def make(self, live: LiveGame) -> None:
        live.retract(self.side, self.text)


@attrs.frozen
class Submit(Move):
    def make(self, live: LiveGame) -> list[rw.Refusal]:
        return live.submit(self.side)


@attrs.frozen
class Withdraw(Move):
    def make(self, live: LiveGame) -> None:
        live.withdraw(self.side)


@attrs.frozen
class Odds(Move):
    text: str

    def run(self, context: Context, language: str) -> Mapping[str, Any]:
        live = context.live
        with live.changes:
            self.check(live)
            rules, drafts = live.match.rules, [*map(str, live.drafts.get(self.side, ()))]
            dumped = rules.dump(live.match.state)
        with context.working_out_odds:
            return workers.run(
                *(odds, rules, dumped, self.side, language, drafts, self.text),
                patience=2,
                cancelled=lambda: live.position != self.position,
            )


@attrs.frozen
class Undo(Action):
    to: int | None = None

    def change(self, context: Context) -> None:
        context.live.undo(self.to)


@attrs.frozen
class Seat(Action):
    side: str
    player: str

    def change(self, context: Context) -> None:
        context.live.seat(self.side, self.player)


@attrs.frozen
class Pause(Action):
    on: bool

    def change(self, context: Context) -> None:
        context.live.pause(self.on)


@attrs.frozen
class New(Action):
    scenario: str | None = None
    seed: str | None = None

    def change(self, context: Context) -> None:
        context.live.new_game(self.scenario, self.seed)


@attrs.frozen
class Switch(Action):
    rule: str
    on: bool

    def change(self, context: Context) -> None:
        context.live.change_rules(context.live.reloader.switched(self.rule, self.on))


@attrs.frozen
class Set(Action):
    name: str
    value: object

    def change(self, context: Context) -> None:
        context.live.change_rules(context.live.reloader.set(self.name, self.value))


@attrs.frozen
class Compare(Action):
    against: Literal["start", "plain"]
    games: int = attrs.field(metadata={"minimum": 2, "maximum": 100_000})

    def change(self, context: Context) -> None:
        if context.views.comparison and context.views.comparison.report["running"]:
            raise Conflict("already_comparing")
        first = context.first.rules if self.against == "start" else context.live.reloader.plain()
        context.views.comparison = ComparisonJob(context.live, first, self.games)


@attrs.frozen
class Stop(Action):
    def change(self, context: Context) -> None:
        if context.views.comparison:
            context.views.comparison.stop()


@attrs.frozen
class Open(Action):
    """Its request is the saved match itself."""

    saved: Mapping[str, Any]
    allow_changes: ClassVar[bool] = False

    def change(self, context: Context) -> None:
        read = context.first.rules.convert
        without = read(self.saved.get("without", []), tuple[str, ...], "without")
        settings = read(self.saved.get("settings", {}), dict[str, object], "settings")
        context.live.open(self.saved, without, settings, self.allow_changes)


@attrs.frozen
class OpenAnyway(Open):
    """Once the host has agreed to go on under rules that are not the match's."""

    allow_changes: ClassVar[bool] = True


ACTIONS: Mapping[str, type[Action]] = {
    kind.__name__.lower(): kind
    for kind in (
        Give,
        Retract,
        Submit,
        Withdraw,
        Odds,
        Undo,
        Seat,
        Pause,
        New,
        Switch,
        Set,
        Compare,
        Stop,
        Open,
        OpenAnyway,
    )
}
