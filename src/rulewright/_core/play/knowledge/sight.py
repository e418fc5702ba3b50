"""What each side sees, from the ``sight`` and ``conceal`` rules."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from ...base.errors import RuleError
from ...base.names import quote
from ...model.board import Board
from ...model.state import State, replace
from ...rules import hooks
from ...rules.turn import Turn


@attrs.frozen
class Sight:
    """What one side sees of a position."""

    board: Board
    cells: frozenset[str] | None
    """None when it sees them all."""
    units: frozenset[str]

    def has_cell(self, place: str) -> bool:
        return self.cells is None or self.board.cell_of(place) in self.cells


def sight_of(turn: Turn, side: str | None) -> Sight:
    """What a side sees of ``turn.before``. A spectator, None, sees what every side does."""
    return turn.cached(_shared_sight) if side is None else turn.cached(_own_sight, side)


def concealed_from(turn: Turn, side: str) -> frozenset[str]:
    return _union(turn.call(hooks.conceal, side), "conceal", "ids")


def _own_sight(turn: Turn, side: str) -> Sight:
    cell_of, cells = turn.board.cell_of, None
    if turn.implements(hooks.sight):
        cells = frozenset(map(cell_of, _union(turn.call(hooks.sight, side), "sight", "cells")))
    concealed = concealed_from(turn, side)
    units = [
        id
        for id, unit in turn.units.items()
        if unit.side == side or ((cells is None or cell_of(unit.at) in cells) and id not in concealed)
    ]
    return Sight(turn.board, cells, frozenset(units))


def _union(results: list[Iterable[str]], hook: str, what: str) -> frozenset[str]:
    for result in results:
        if isinstance(result, str):
            raise RuleError(f"A {hook} rule returns a collection of {what}, not the text {quote(result)}.")
    return frozenset[str]().union(*results)


def _shared_sight(turn: Turn) -> Sight:
    first, *others = [sight_of(turn, side) for side in turn.sides] or [
        Sight(turn.board, frozenset(), frozenset())
    ]
    cells = first.cells and first.cells.intersection(*(other.cells or () for other in others))
    return Sight(turn.board, cells, first.units.intersection(*(other.units for other in others)))


def has_unseen_units(turn: Turn) -> bool:
    """Whether there is any unit that some side cannot see."""
    return turn._engine.has_fog and len(sight_of(turn, None).units) < len(turn.units)


def as_seen_by(turn: Turn, side: str | None) -> Turn:
    """A read-only turn without the units that the side cannot see. With no side it is the host's."""
    if not turn._engine.has_fog or side is None or side not in turn.sides:
        return turn
    seen = turn.cached(_without_unseen, side)
    return turn if seen is None else Turn(turn._engine, seen)


def _without_unseen(turn: Turn, side: str) -> State | None:
    seen = sight_of(turn, side).units
    if len(seen) == len(turn.units):
        return None
    return replace(turn.before, units={id: unit for id, unit in turn.units.items() if id in seen})
