"""A hex or square board's cells at whole-number places, so that no result depends on floats."""

from __future__ import annotations

import math
from typing import NamedTuple

import rulewright as rw

Place = tuple[int, int]


class _Tiling(NamedTuple):
    steps: dict[str, Place]
    """How far right and down the neighbour in each direction lies."""
    weights: Place
    """The squares of the lengths of one to the right and of one down, in proportion."""
    size: tuple[float, float]
    """Those lengths on the core's own boards, whose neighbours are 1 apart."""


_SQUARES = _Tiling(
    steps={
        **{"n": (0, -1), "ne": (1, -1), "e": (1, 0), "se": (1, 1)},
        **{"s": (0, 1), "sw": (-1, 1), "w": (-1, 0), "nw": (-1, -1)},
    },
    weights=(1, 1),
    size=(1, 1),
)
# Flat-top hexes are counted in columns and half rows, and pointy ones in half columns and rows.
_FLAT_HEXES = _Tiling(
    steps={"n": (0, -2), "ne": (1, -1), "se": (1, 1), "s": (0, 2), "sw": (-1, 1), "nw": (-1, -1)},
    weights=(3, 1),
    size=(math.sqrt(3) / 2, 1 / 2),
)
_POINTY_HEXES = _Tiling(
    steps={"ne": (1, -1), "e": (2, 0), "se": (1, 1), "sw": (-1, 1), "w": (-2, 0), "nw": (-1, -1)},
    weights=(1, 3),
    size=(1 / 2, math.sqrt(3) / 2),
)


class Lattice:
    """Where each cell of a grid lies, whatever scale it is drawn at. Get it with ``board.cached(Lattice)``.

    Squares are counted in columns and rows, flat-topped hexes in columns and half rows, and pointy ones in
    half columns and rows. So arithmetic on them is exact.
    """

    places: dict[str, Place]
    """How far right and down each cell lies from the board's first."""
    cells: dict[Place, str]
    """The cell at each place."""
    steps: dict[str, Place]
    """How far right and down the neighbour in each direction lies, clockwise from north."""
    weights: Place
    """The squares of the lengths of one to the right and of one down, in proportion."""

    def __init__(self, board: rw.Board) -> None:
        if not is_grid(board):
            raise rw.RulewrightError("A lattice needs a hex or square board.")
        self._hexes = board.shape == "hex"
        tiling = (_POINTY_HEXES if board.pointy else _FLAT_HEXES) if self._hexes else _SQUARES
        self.weights = tiling.weights
        self.steps = {name: tiling.steps[name] for name in board.directions}
        clockwise = list(self.steps.values())
        self._sectors = list(zip(clockwise, clockwise[1:] + clockwise[:1], strict=True))
        """Each pair of adjacent directions. A shortest way over open ground uses only one such pair."""

        positions = {cell: board.position(cell) for cell in board.cells}
        self._origin = next(iter(positions.values()), (0, 0))
        self._size = tiling.size if type(board) in (rw.HexBoard, rw.SquareBoard) else _measure(board, tiling)
        (left, top), (width, height) = self._origin, self._size
        self.places = {
            cell: (round((x - left) / width), round((y - top) / height)) for cell, (x, y) in positions.items()
        }
        self.cells = {}
        for cell, place in self.places.items():
            if self.cells.setdefault(place, cell) != cell or not self._is_centre(place):
                raise rw.RulewrightError(
                    f"The cell {cell!r} is not on the grid of the others. "
                    f"Give each cell of a {board.shape} board its own `position`, evenly spaced."
                )

    def _is_centre(self, place: Place) -> bool:
        """Whether a cell could be here. Between hexes, every other place is on an edge."""
        return not self._hexes or sum(place) % 2 == 0

    def offset(self, start: str, end: str) -> Place:
        """How far right and down one cell lies from another."""
        (x, y), (end_x, end_y) = self.places[start], self.places[end]
        return end_x - x, end_y - y


def _measure(board: rw.Board, tiling: _Tiling) -> tuple[float, float]:
    """The scale of a host's board along each axis, averaged since it may be rounded to pixels."""
    drawn, counted = [0.0, 0.0], [0, 0]
    for cell in board.cells:
        here = board.position(cell)
        for name, other in board.exits(cell).items():
            there = board.position(other)
            for axis, step in enumerate(tiling.steps[name]):
                if step:
                    drawn[axis] += abs(there[axis] - here[axis])
                    counted[axis] += abs(step)
    scales = [drawn[axis] / counted[axis] / tiling.size[axis] if drawn[axis] else None for axis in (0, 1)]
    # An axis that no border crosses is taken to be drawn at the other's scale.
    return tiling.size[0] * (scales[0] or scales[1] or 1), tiling.size[1] * (scales[1] or scales[0] or 1)


def is_grid(board: rw.Board) -> bool:
    return board.shape in ("hex", "square")


def require(board: rw.Board, *cells: str) -> None:
    """Raise the board's own error, which names the nearest cell, for one that it lacks."""
    for cell in cells:
        if cell not in board:
            board.reach(cell, 0)
