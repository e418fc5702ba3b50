"""Which way a unit faces, on any hex board."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import cast

import rulewright as rw
from rulewright import geometry

from ._kinds import FACING, Direction

_OPPOSITE: dict[Direction, Direction] = {"n": "s", "ne": "sw", "e": "w", "se": "nw"}
_OPPOSITE |= {back: way for way, back in _OPPOSITE.items()}


def ahead(turn: rw.Turn, unit: rw.Piece) -> str | None:
    """The cell that the unit faces, or None at the board's edge."""
    return turn.board.exits(unit.at).get(unit[FACING])


def behind(turn: rw.Turn, unit: rw.Piece) -> str | None:
    """The cell straight behind the unit, or None at the board's edge."""
    return turn.board.exits(unit.at).get(_OPPOSITE[unit[FACING]])


def directions(board: rw.Board) -> Sequence[Direction]:
    """The board's six, clockwise."""
    return cast(Sequence[Direction], board.directions)


class Centre:
    """The mean of some cells' centres."""

    def __init__(self, board: rw.Board, cells: Iterable[str]) -> None:
        self._board = board
        self._lattice = board.cached(geometry.Lattice)
        places = [self._lattice.places[cell] for cell in cells]
        self._count = len(places)
        self._sums = sum(x for x, _ in places), sum(y for _, y in places)

    def seen_from(self, cell: str) -> Direction:
        """The direction that points most nearly at it, the first on a tie."""
        x, y = self._lattice.places[cell]
        right, down = self._sums[0] - x * self._count, self._sums[1] - y * self._count
        steps, (wide, high) = self._lattice.steps, self._lattice.weights
        return max(
            directions(self._board),
            key=lambda way: wide * steps[way][0] * right + high * steps[way][1] * down,
        )
