"""What each side sees while a step is being played."""

from __future__ import annotations

from typing import Any

from ...model.state import State, replace
from ...model.unit import make_piece
from ...rules.turn import Turn
from ..engine import Engine
from ..journal import StepInProgress
from .sight import sight_of


class StepSight:
    """A side sees what it saw as the step began, and what it sees at this moment of it."""

    def __init__(self, engine: Engine, start: State) -> None:
        self._engine = engine
        self._start = self._now = Turn(engine, start)
        self._last_with: dict[str, Turn] = {}  # For a unit that has left the game: the last position with it.
        self._writes_seen = 0
        self._fields_read: set[str] | None = None  # By the sight rules, in `_now`. None is not known.

    def look(self, turn: StepInProgress) -> None:
        """Catch up with the step. Sight is worked out again only if something that it read has changed."""
        writes, read = (turn.journal or [])[self._writes_seen :], self._fields_read
        self._writes_seen += len(writes)
        if not any(read is None or not write.field or write.field in read for write in writes):
            return
        position, read = turn.snapshot(), set()
        self._last_with |= dict.fromkeys(self._now.units.keys() - position.units.keys(), self._now)
        units = {
            id: make_piece(id, unit.side, unit.kind, unit.at, _NotingReads(unit._values, read))
            for id, unit in position.units.items()
        }
        self._now = Turn(
            self._engine, replace(position, units=units, values=_NotingReads(position._values, read))
        )
        self._fields_read = read

    def is_unit(self, id: str) -> bool:
        return id in self._now.units or id in self._last_with

    def is_cell(self, name: str) -> bool:
        return name in self._now.board

    def sees_unit(self, side: str | None, id: str) -> bool:
        latest = self._now if id in self._now.units else self._last_with[id]
        return id in sight_of(self._start, side).units or id in sight_of(latest, side).units

    def sees_cell(self, side: str | None, cell: str) -> bool:
        return sight_of(self._start, side).has_cell(cell) or sight_of(self._now, side).has_cell(cell)


class _NotingReads(dict[str, Any]):
    """A table of fields that notes the name of each one that is read."""

    __slots__ = ("_read",)

    def __init__(self, values: dict[str, Any], read: set[str]) -> None:
        super().__init__(values)
        self._read = read

    def get(self, name: str, default: Any = None, /) -> Any:
        self._read.add(name)
        return super().get(name, default)
