"""The search for the routes that an allowance of steps permits."""

from __future__ import annotations

import functools
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from typing import NamedTuple, cast

import attrs

import rulewright as rw

from ._kinds import FACING, Direction

Path = tuple[Direction, ...]
Ending = tuple[str, Direction]
"""The cell that a move ends on, and the way that the unit then faces."""
_NOBODY = frozenset[str]()


class Allowance(NamedTuple):
    """A finished ``Movement`` as a value, by which routes are cached."""

    steps: int
    bonuses: tuple[tuple[str, int], ...]
    """Each terrain on which a longer path may end, with that path's steps."""
    caps: tuple[tuple[str, int, str], ...]
    """Each terrain that shortens a path, with the steps that it leaves and the rule that says so."""

    def most(self) -> int:
        return max([self.steps, *(steps for _, steps in self.bonuses)])

    def ending_on(self, terrain: str) -> int:
        most = self.steps
        for end, steps in self.bonuses:
            if end == terrain and steps > most:
                most = steps
        return most

    def capped(self, terrain: str, cap: int) -> int:
        for touched, steps, _ in self.caps:
            if touched == terrain and steps < cap:
                cap = steps
        return cap


@attrs.define(eq=False)
class Route:
    """One way for a unit to end its move. Get one from :func:`routes` or :func:`route_of`."""

    path: Path
    """The direction of each step."""
    end: str
    """The cell that it ends on."""
    facing: Direction
    """The way that it then faces."""
    ahead: str | None
    """The cell that it then faces, or None at the board's edge."""
    _last_cells: tuple[str, ...] = attrs.field(default=(), repr=False)  # Those that its last step joins.


def search(
    board: rw.Board, start: str, allowed: Allowance, taken: Container[str], detours: int = 0
) -> Iterator[Route]:
    """Legal routes, shortest first and then clockwise. Among them is a shortest for each end and facing.

    :param detours: Every path of up to this many steps is given too, however roundabout it is.
    """
    queue: list[tuple[Path, str, int]] = [((), start, allowed.capped(board.terrain(start), allowed.most()))]
    reached = set()
    for path, cell, cap in queue:
        steps = len(path) + 1
        for way, end in cast("Mapping[Direction, str]", board.exits(cell)).items():
            terrain = board.terrain(end)
            most = allowed.capped(terrain, cap)
            if end in taken or steps > most:
                continue
            if steps <= allowed.ending_on(terrain):
                yield Route((*path, way), end, way, board.exits(end).get(way), (cell, end))
            if steps < most and (steps < detours if detours else (end, most) not in reached):
                reached.add((end, most))
                queue.append(((*path, way), end, most))


class _Found(NamedTuple):
    """What one search has found."""

    routes: dict[Route, None]
    by_ending: dict[Ending, Route]
    by_last_cell: dict[str, list[Route]]
    distances: Mapping[str, int]


class RouteCache:
    """The routes that one allowance gives on one board. Get it with ``board.cached``."""

    def __init__(self, board: rw.Board, allowed: Allowance) -> None:
        self._board, self._allowed, self._most = board, allowed, allowed.most()
        # A faster unit's routes take more room, so fewer searches are kept.
        keep = functools.lru_cache(maxsize=1 + 100_000 // max(2, self._most) ** 4)
        self._found: Callable[[str, frozenset[str]], _Found] = keep(self._search)

    def survey(self, unit: rw.Piece, units: Iterable[rw.Piece]) -> tuple[dict[str, rw.Piece], list[Route]]:
        """By cell, the units that could block a unit's way or be faced; and its shortest routes round them.

        An ending fixes a route's last two cells, so a unit on one of those rules the route out. Only a unit
        nearer the start can force a way round, and so positions that agree there share one search.
        """
        found = self._found(unit.at, _NOBODY)
        near, others, inner = found.distances, {}, []
        for other in units:
            if other.at in near and other is not unit:
                others[other.at] = other
                if near[other.at] <= self._most - 2:
                    inner.append(other.at)
        if inner:
            found = self._found(unit.at, frozenset(inner))
        moves = found.routes.copy()
        if like_standing_still := found.by_ending.get((unit.at, unit[FACING])):
            del moves[like_standing_still]
        for cell in others:
            for route in found.by_last_cell.get(cell, ()):
                moves.pop(route, None)
        return others, [*moves]

    def _search(self, start: str, taken: frozenset[str]) -> _Found:
        routes: dict[Ending, Route] = {}
        for route in search(self._board, start, self._allowed, taken):
            routes.setdefault((route.end, route.facing), route)
        # Seeded games depend on the order of a listing. Up to four steps, it is the order on an empty board.
        if taken and self._most <= 4:
            routes = {it: routes[it] for it in self._found(start, _NOBODY).by_ending if it in routes}
        by_last_cell: dict[str, list[Route]] = {}
        for route in routes.values():
            for cell in route._last_cells:
                by_last_cell.setdefault(cell, []).append(route)
        distances = (
            self._found(start, _NOBODY).distances if taken else self._board.reach(start, self._most + 1)
        )
        return _Found(dict.fromkeys(routes.values()), routes, by_last_cell, distances)
