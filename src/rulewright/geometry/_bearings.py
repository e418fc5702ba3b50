"""The nearest direction, and the cell under a point."""

from __future__ import annotations

import math
from fractions import Fraction

import rulewright as rw

from ._lattice import Lattice, is_grid, require


def direction(board: rw.Board, a: str, b: str) -> str | None:
    """The one of the board's directions that points most nearly from ``a`` to ``b``, or None if they are one.

    A tie goes clockwise, so the direction back is always the opposite one. On a graph, whose directions are
    cells, it is the first cell of a shortest way, or None if there is no way.
    """
    require(board, a, b)
    if a == b:
        return None
    if not is_grid(board):
        return next(iter(board.path(a, b) or ()), None)
    lattice = board.cached(Lattice)
    (right, down), (wide, high) = lattice.offset(a, b), lattice.weights

    def nearness(name: str) -> tuple[int, int]:
        x, y = lattice.steps[name]
        dot = wide * x * right + high * y * down
        # The cosine, squared to avoid a root. Every step's squared length divides 4.
        return dot * abs(dot) * (4 // (wide * x * x + high * y * y)), right * y - down * x

    return max(lattice.steps, key=nearness)


def cell_at(board: rw.Board, x: float, y: float) -> str | None:
    """The cell under a point, in the coordinates of ``board.position``, or None if there is none.

    On a graph a cell is a disc that reaches half way to the nearest other cell.
    """
    if not (math.isfinite(x) and math.isfinite(y) and board.cells):
        return None
    if not is_grid(board):
        return _disc_at(board, x, y)
    lattice = board.cached(Lattice)
    (left, top), (width, height), (wide, high) = lattice._origin, lattice._size, lattice.weights
    right, down = Fraction(x - left) / Fraction(width), Fraction(y - top) / Fraction(height)
    distances = {
        (column, row): wide * (column - right) ** 2 + high * (row - down) ** 2
        for row in (math.floor(down), math.floor(down) + 1)
        for column in (math.floor(right), math.floor(right) + 1)
        if lattice._is_centre((column, row))
    }
    # A point on the board's very edge belongs to the cell that is there.
    return lattice.cells.get(min(distances, key=lambda place: (distances[place], place not in lattice.cells)))


def _disc_at(board: rw.Board, x: float, y: float) -> str | None:
    centres = {cell: board.position(cell) for cell in board.cells}
    nearest = min(centres, key=lambda cell: math.dist(centres[cell], (x, y)))
    centre = centres.pop(nearest)
    room = min((math.dist(centre, other) for other in centres.values()), default=1)
    return nearest if math.dist(centre, (x, y)) <= room / 2 else None
