"""Directions and facing, on any hex board."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import cast

import rulewright as rw

from ._kinds import FACING, Direction

_FLAT = {"n": (0, -2), "ne": (1, -1), "se": (1, 1), "s": (0, 2), "sw": (-1, 1), "nw": (-1, -1)}
_POINTY = {"ne": (1, -1), "e": (2, 0), "se": (1, 1), "sw": (-1, 1), "w": (-2, 0), "nw": (-1, -1)}
_DISTANCES_KEPT = 60_000
_OPPOSITE: dict[Direction, Direction] = {"n": "s", "ne": "sw", "e": "w", "se": "nw"}
_OPPOSITE |= {back: way for way, back in _OPPOSITE.items()}


def ahead(turn: rw.Turn, unit: rw.Piece) -> str | None:
    """The cell that the unit faces, or None at the board's edge."""
    return turn.board.exits(unit.at).get(unit[FACING])


def behind(turn: rw.Turn, unit: rw.Piece) -> str | None:
    """The cell straight behind the unit, or None at the board's edge."""
    return turn.board.exits(unit.at).get(_OPPOSITE[unit[FACING]])


def cell_names(board: rw.Board) -> rw.Names:
    return rw.Names(board.cells)


def distances(board: rw.Board) -> Callable[[str], Mapping[str, int]]:
    """Gives a cell's distance to every other. The board keeps only so many, since each is as large as it."""
    return functools.lru_cache(maxsize=max(4, _DISTANCES_KEPT // len(board.cells)))(board.reach)


def directions(board: rw.Board) -> Sequence[Direction]:
    """The board's six, clockwise."""
    return cast(Sequence[Direction], board.directions)


def vectors(board: rw.Board) -> Mapping[str, tuple[int, int]]:
    """Where each direction leads on the lattice."""
    return _POINTY if board.pointy else _FLAT


def lattice(board: rw.Board) -> dict[str, tuple[int, int]]:
    """Each cell's place in whole numbers, whatever scale a host's board is drawn at.

    Flat-topped hexes count columns and half rows, and pointy-topped ones half columns and rows.
    """
    pairs = ((cell, other) for cell in board.cells for other in board.neighbours(cell))
    size = next((math.dist(board.position(cell), board.position(other)) for cell, other in pairs), 1) or 1
    half, whole = size / 2, size * math.sqrt(3) / 2
    across, down = (half, whole) if board.pointy else (whole, half)
    positions = {cell: board.position(cell) for cell in board.cells}
    left, top = next(iter(positions.values()), (0, 0))
    return {cell: (round((x - left) / across), round((y - top) / down)) for cell, (x, y) in positions.items()}


class Centre:
    """The mean of some cells' centres."""

    def __init__(self, board: rw.Board, cells: Iterable[str]) -> None:
        self._board = board
        self._lattice = board.cached(lattice)
        places = [self._lattice[cell] for cell in cells]
        self._count = len(places)
        self._sums = sum(x for x, _ in places), sum(y for _, y in places)

    def seen_from(self, cell: str) -> Direction:
        """The direction that points most nearly at it, the first on a tie."""
        x, y = self._lattice[cell]
        right, down = self._sums[0] - x * self._count, self._sums[1] - y * self._count
        # The lattice's long unit is sqrt(3) of its short one, hence the 3 in the dot product.
        right, down = (right, 3 * down) if self._board.pointy else (3 * right, down)
        steps = vectors(self._board)
        return max(directions(self._board), key=lambda way: steps[way][0] * right + steps[way][1] * down)
