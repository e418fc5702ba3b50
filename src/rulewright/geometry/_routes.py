"""Cheapest ways over a board whose steps have costs."""

from __future__ import annotations

import functools
import heapq
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from numbers import Rational, Real
from types import MappingProxyType

import rulewright as rw

from ._lattice import require

Cost = Callable[[str, str], rw.Number | None]

_DISTANCES_KEPT = 60_000


def distances(board: rw.Board, cell: str) -> Mapping[str, int]:
    """The fewest steps from a cell to each that it is linked to, nearest first.

    It is ``board.reach(cell)``, read-only and remembered for the cells that were asked for most recently.
    """
    return board.cached(_remembered_distances)(cell)


def _remembered_distances(board: rw.Board) -> Callable[[str], Mapping[str, int]]:
    keep = functools.lru_cache(maxsize=4 + _DISTANCES_KEPT // (len(board.cells) or 1))
    return keep(lambda cell: MappingProxyType(board.reach(cell)))


def reach(board: rw.Board, start: str, budget: rw.Number | None, cost: Cost) -> dict[str, rw.Number]:
    """The least cost of each cell within the budget, cheapest first. ``start`` is included, at 0.

    :param budget: None for no limit.
    :param cost: ``cost(from_cell, to_cell)`` for neighbours: an int or a Fraction of at least 0, or None
        where there is no way.
    """
    require(board, start)
    if budget is not None and not isinstance(budget, Real):
        raise rw.RulewrightError(f"A budget is a number, or None for no limit, not {budget!r:.60}.")
    return {cell: spent for cell, _, spent in _cheapest_first(board, start, budget, cost)}


def path(board: rw.Board, start: str, end: str, cost: Cost) -> tuple[str, ...] | None:
    """The cells entered on a cheapest way, ``end`` last, or None if there is no way.

    Of equally cheap ways it takes one with the fewest steps, and always the same one.

    :param cost: As for :func:`reach`.
    """
    require(board, start, end)
    came_from = {}
    for cell, previous, _ in _cheapest_first(board, start, None, cost):
        came_from[cell] = previous
        if cell == end:
            entered = []
            while cell != start:
                entered.append(cell)
                cell = came_from[cell]
            return tuple(reversed(entered))
    return None


def _cheapest_first(
    board: rw.Board, start: str, budget: rw.Number | None, cost: Cost
) -> Iterator[tuple[str, str, rw.Number]]:
    """Dijkstra's search: each cell, the cell that it is entered from, and its least cost."""
    found = count()  # Breaks ties by the board's order of neighbours.
    queue: list[tuple[rw.Number, int, int, str, str]] = [(0, 0, next(found), start, start)]
    best: dict[str, tuple[rw.Number, int]] = {}
    settled = set()
    while queue:
        spent, steps, _, cell, previous = heapq.heappop(queue)
        if cell in settled:
            continue
        settled.add(cell)
        yield cell, previous, spent
        for other in board.neighbours(cell):
            if other in settled or (price := cost(cell, other)) is None:
                continue
            if type(price) is not int or price < 0:
                _check_price(price, cell, other)
            way = spent + price, steps + 1
            if (budget is None or way[0] <= budget) and (other not in best or way < best[other]):
                best[other] = way
                heapq.heappush(queue, (*way, next(found), other, cell))


def _check_price(price: object, cell: str, other: str) -> None:
    # False would count as 0, and so make the very step that was meant to be barred free.
    if isinstance(price, bool) or not isinstance(price, Rational) or price < 0:
        raise rw.RulewrightError(
            f"The cost from {cell} to {other} is {price!r:.60}. Give an int or a Fraction of at least 0, "
            "such as Fraction(3, 2), or None where there is no way."
        )
