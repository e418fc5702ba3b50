"""Directions and facing, on any hex board."""

from __future__ import annotations

import math
from collections.abc import Iterable

import rulewright as rw

from ._kinds import FACING, Direction

# In columns and half rows, which keeps the arithmetic on regular hexes in whole numbers.
VECTORS: dict[Direction, tuple[int, int]] = {
    "n": (0, -2),
    "ne": (1, -1),
    "se": (1, 1),
    "s": (0, 2),
    "sw": (-1, 1),
    "nw": (-1, -1),
}
_OPPOSITE = {"n": "s", "ne": "sw", "se": "nw", "s": "n", "sw": "ne", "nw": "se"}


def ahead(turn: rw.Turn, unit: rw.Piece) -> str | None:
    """The cell that the unit faces, or None at the board's edge."""
    return turn.board.exits(unit.at).get(unit[FACING])


def behind(turn: rw.Turn, unit: rw.Piece) -> str | None:
    """The cell straight behind the unit, or None at the board's edge."""
    return turn.board.exits(unit.at).get(_OPPOSITE[unit[FACING]])


def lattice(board: rw.Board) -> dict[str, tuple[int, int]]:
    """Each cell's column and half row, whatever scale a host's board is drawn at."""
    pairs = ((cell, other) for cell in board.cells for other in board.neighbours(cell))
    size = next((math.dist(board.position(cell), board.position(other)) for cell, other in pairs), 1) or 1
    positions = {cell: board.position(cell) for cell in board.cells}
    left, top = next(iter(positions.values()), (0, 0))
    return {
        cell: (round((x - left) / size * 2 / math.sqrt(3)), round((y - top) / size * 2))
        for cell, (x, y) in positions.items()
    }


class Centre:
    """The mean of some cells' centres."""

    def __init__(self, board: rw.Board, cells: Iterable[str]) -> None:
        self._lattice = board.cached(lattice)
        places = [self._lattice[cell] for cell in cells]
        self._count = len(places)
        self._sums = sum(x for x, _ in places), sum(y for _, y in places)

    def seen_from(self, cell: str) -> Direction:
        """The direction that points most nearly at it, the first on a tie."""
        column, half_row = self._lattice[cell]
        right, down = self._sums[0] - column * self._count, self._sums[1] - half_row * self._count
        # A column is sqrt(3) half rows wide, hence the 3 in the dot product.
        return max(VECTORS, key=lambda way: 3 * VECTORS[way][0] * right + VECTORS[way][1] * down)
