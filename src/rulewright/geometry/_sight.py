"""Straight lines, and sight along them.

Every grid is treated alike. Two adjacent directions span a sector. Its ring ``r`` is the cells ``r`` steps
away, and cell ``i`` of that ring is reached by ``i`` steps in the second direction and ``r - i`` in the
first. A line of slope ``s``, from 0 to 1, crosses each ring at the cell nearest to ``i = s * r``. So each
cell owns a range of slopes, and ``visible`` follows the ranges that are still lit instead of drawing a line
to every cell.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Set
from numbers import Integral
from typing import NamedTuple

import rulewright as rw

from ._lattice import Lattice, Place, is_grid, require

# A slope is kept as the whole part of itself times this. Slopes with denominators under 2**30 stay distinct.
_WHOLE = 1 << 60
_VIEWS_KEPT, _LARGEST_VIEW_KEPT = 1024, 400


def line(board: rw.Board, a: str, b: str) -> tuple[str, ...]:
    """The cells from ``a`` to ``b``, both included, each one step from the last. Missing cells are left out.

    Where the line runs between two cells it takes the one that is on the board, or else the upper, or else
    the left. So the line back has the same cells.
    """
    require(board, a, b)
    if not is_grid(board):
        raise rw.RulewrightError("A line needs a hex or square board. On a graph, use `path`.")
    if a == b:
        return (a,)
    lattice = board.cached(Lattice)
    (x, y), (right, down) = lattice.places[a], lattice.offset(a, b)
    for (first_x, first_y), (second_x, second_y) in lattice._sectors:
        area = first_x * second_y - first_y * second_x
        firsts = (right * second_y - down * second_x) // area
        seconds = (down * first_x - right * first_y) // area
        if firsts >= 0 and seconds >= 0:
            break
    length, along_x, along_y = firsts + seconds, second_x - first_x, second_y - first_y
    crossed = []
    for ring in range(length + 1):
        index, rest = divmod(2 * ring * seconds + length, 2 * length)
        place = x + ring * first_x + index * along_x, y + ring * first_y + index * along_y
        if rest == 0 and _wins_tie(lattice.cells, before := (place[0] - along_x, place[1] - along_y), place):
            place = before
        if place in lattice.cells:
            crossed.append(lattice.cells[place])
    return tuple(crossed)


def _wins_tie(cells: Mapping[Place, str], place: Place, rival: Place) -> bool:
    """Whether a line that runs exactly between two places goes through the first."""
    return (place not in cells, place[1], place[0]) < (rival not in cells, rival[1], rival[0])


def visible(board: rw.Board, cell: str, radius: int | None, blocks: Callable[[str], object]) -> Set[str]:
    """The cells in sight, as a set that iterates nearest first, starting with ``cell``.

    An open cell is in sight when no cell between the ends of its :func:`line` blocks or is missing, and the
    line does not slip diagonally between two such cells. A cell that blocks is in sight when any part of it
    is, so all the walls of a room are seen. On a graph a cell is in sight when some shortest way to it is
    clear.

    :param radius: The most steps away, counted as if nothing were in the way. None for no limit.
    :param blocks: ``blocks(cell)`` is true of a cell that hides what lies beyond it.
    """
    require(board, cell)
    if radius is not None and not (isinstance(radius, (int, Integral)) and radius >= 0):
        raise rw.RulewrightError(
            f"A radius is a whole number of at least 0, or None for no limit, not {radius!r:.60}."
        )
    # A view depends only on what `blocks` answered, so the last one stands while it gives the same answers.
    views = board.cached(_recent_views)
    view = views.get((cell, radius))
    if view and [*map(bool, map(blocks, view.asked))] == view.answers:
        return view.seen
    answers: dict[str, bool] = {}

    def ask(other: str) -> bool:
        if other not in answers:
            answers[other] = bool(blocks(other))
        return answers[other]

    seen = (_visible_on_grid if is_grid(board) else _visible_on_graph)(board, cell, radius, ask)
    if len(answers) <= _LARGEST_VIEW_KEPT:
        if len(views) >= _VIEWS_KEPT:
            views.clear()
        views[cell, radius] = _View(seen, [*answers], [*answers.values()])
    return seen


class _View(NamedTuple):
    seen: Set[str]
    asked: list[str]
    answers: list[bool]


def _recent_views(board: rw.Board) -> dict[tuple[str, int | None], _View]:
    return {}


def _visible_on_grid(
    board: rw.Board, cell: str, radius: int | None, blocks: Callable[[str], bool]
) -> Set[str]:
    lattice = board.cached(Lattice)
    cells, (x, y) = lattice.cells, lattice.places[cell]
    diagonals = board.shape == "square" and "ne" in lattice.steps

    def opaque(place: Place) -> bool:
        return place not in cells or blocks(cells[place])

    def behind_diagonal_wall(to_x: int, to_y: int) -> bool:
        """Whether both of a square's sides that face the eye are shut."""
        if not diagonals or to_x == x or to_y == y:
            return False
        return opaque((to_x - (1 if to_x > x else -1), to_y)) and opaque(
            (to_x, to_y - (1 if to_y > y else -1))
        )

    seen = {cell: None}
    # A beam is a sector's first direction, its step along a ring, and the lowest and highest lit slopes.
    beams = [
        (*first, second[0] - first[0], second[1] - first[1], 0, _WHOLE) for first, second in lattice._sectors
    ]
    ring = 0
    while beams and ring != radius:
        ring += 1
        arriving, beams = beams, []
        for first_x, first_y, along_x, along_y, low, high in arriving:
            ring_x, ring_y = x + ring * first_x, y + ring * first_y
            lowest, highest = low * ring, (high + 1) * ring - 1
            first_seen, last_seen = -(-lowest // _WHOLE), highest // _WHOLE
            # The beam may also graze one more cell at each end, without reaching its centre.
            for index in range((lowest + _WHOLE // 2 - 1) // _WHOLE, (highest + _WHOLE // 2) // _WHOLE + 1):
                place = ring_x + index * along_x, ring_y + index * along_y
                solid = opaque(place)
                if not (solid or behind_diagonal_wall(*place)):
                    if first_seen <= index <= last_seen:
                        seen[cells[place]] = None
                    continue
                before = place[0] - along_x, place[1] - along_y
                after = place[0] + along_x, place[1] + along_y
                last_lit = (2 * index - 1) * _WHOLE // (2 * ring) - _wins_tie(cells, place, before)
                next_lit = (2 * index + 1) * _WHOLE // (2 * ring) + _wins_tie(cells, place, after)
                if solid and place in cells and low < next_lit and last_lit < high:
                    seen[cells[place]] = None
                if low <= min(last_lit, high):
                    beams.append((first_x, first_y, along_x, along_y, low, min(last_lit, high)))
                low = max(low, next_lit)
            if low <= high:
                beams.append((first_x, first_y, along_x, along_y, low, high))
    return seen.keys()


def _visible_on_graph(
    board: rw.Board, cell: str, radius: int | None, blocks: Callable[[str], object]
) -> Set[str]:
    distances = board.reach(cell, radius)
    seen = {cell: None}
    for near, distance in distances.items():
        if near in seen and (near == cell or not blocks(near)):
            seen.update((far, None) for far in board.neighbours(near) if distances.get(far) == distance + 1)
    return seen.keys()
