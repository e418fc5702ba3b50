"""What a page can ask for: each request's fields, who may make it, and what it does."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal

import attrs

import rulewright as rw

from ._odds import odds
from ._table import PERSON, Conflict, Table
from ._trial import Trial
from ._windows import Windows
from ._workshop import Workshop


@attrs.frozen
class Room:
    table: Table
    windows: Windows
    first: Workshop
    """The rules as the server started."""
    language: str
    """Of a page that asks for none."""


class Action:
    """Only the host may ask for one, unless it is a ``Move``."""

    def run(self, room: Room, language: str) -> Mapping[str, Any]:
        with room.table.changing():
            self.change(room)
        return {}

    def change(self, room: Room) -> None:
        raise NotImplementedError


@attrs.frozen
class Move(Action):
    """What a side does, through its own link or the host's."""

    side: str
    position: int

    def run(self, room: Room, language: str) -> Mapping[str, Any]:
        with room.table.changing():
            self.check(room.table)
            if refusals := self.make(room.table):
                raise rw.IllegalOrder(refusals)
        return {}

    def check(self, table: Table) -> None:
        if self.position != table.position:
            raise Conflict("moved_on")
        if self.side not in table.match.state.sides or table.seats[self.side] != PERSON:
            raise Conflict("not_a_person")

    def make(self, table: Table) -> list[rw.Refusal] | None:
        raise NotImplementedError


@attrs.frozen
class Give(Move):
    text: str

    def make(self, table: Table) -> list[rw.Refusal]:
        return table.give(self.side, self.text)


@attrs.frozen
class Retract(Move):
    text: str

    def make(self, table: Table) -> None:
        table.retract(self.side, self.text)


@attrs.frozen
class Submit(Move):
    def make(self, table: Table) -> list[rw.Refusal]:
        return table.submit(self.side)


@attrs.frozen
class Withdraw(Move):
    def make(self, table: Table) -> None:
        table.withdraw(self.side)


@attrs.frozen
class Odds(Move):
    text: str

    def run(self, room: Room, language: str) -> Mapping[str, Any]:
        table = room.table
        with table.changes:
            self.check(table)
            rules, state, drafts = table.match.rules, table.match.state, list(table.drafts.get(self.side, ()))
        return odds(rules, state, self.side, language, drafts, self.text)


@attrs.frozen
class Undo(Action):
    to: int | None = None

    def change(self, room: Room) -> None:
        room.table.undo(self.to)


@attrs.frozen
class Seat(Action):
    side: str
    player: str

    def change(self, room: Room) -> None:
        room.table.seat(self.side, self.player)


@attrs.frozen
class Pause(Action):
    on: bool

    def change(self, room: Room) -> None:
        room.table.paused, room.table.fault = self.on, ""


@attrs.frozen
class New(Action):
    scenario: str | None = None
    seed: str | None = None

    def change(self, room: Room) -> None:
        room.table.new_game(self.scenario, self.seed)


@attrs.frozen
class Switch(Action):
    rule: str
    on: bool

    def change(self, room: Room) -> None:
        room.table.change_rules(room.table.workshop.switched(self.rule, self.on))


@attrs.frozen
class Set(Action):
    name: str
    value: object

    def change(self, room: Room) -> None:
        room.table.change_rules(room.table.workshop.set(self.name, self.value))


@attrs.frozen
class Compare(Action):
    against: Literal["start", "plain"]
    games: int = attrs.field(metadata={"minimum": 2, "maximum": 100_000})

    def change(self, room: Room) -> None:
        if room.windows.trial and room.windows.trial.report["running"]:
            raise Conflict("already_comparing")
        first = room.first.rules if self.against == "start" else room.table.workshop.plain()
        room.windows.trial = Trial(room.table, first, self.games)


@attrs.frozen
class Stop(Action):
    def change(self, room: Room) -> None:
        if room.windows.trial:
            room.windows.trial.stop()


@attrs.frozen
class Open(Action):
    """Its request is the saved match itself."""

    saved: Mapping[str, Any]

    def change(self, room: Room) -> None:
        read = room.first.rules.convert
        without = read(self.saved.get("without", []), tuple[str, ...], "without")
        settings = read(self.saved.get("settings", {}), dict[str, object], "settings")
        room.table.open(self.saved, without, settings)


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
    )
}
