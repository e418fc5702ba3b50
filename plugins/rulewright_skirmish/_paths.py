"""The paths across a board that an allowance of steps permits, worked out once and kept with the board."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from itertools import filterfalse
from typing import NamedTuple, cast

import rulewright as rw

from ._kinds import Direction

Path = tuple[Direction, ...]
# Paths multiply sixfold with each step, so a listing looks no further than this for a way round a house rule.
_LONGEST_DETOUR = 5
# A unit of three steps can be hemmed in 63 ways. A faster one has too many ways to keep them all.
_DETOURS_KEPT = 64


class Allowance(NamedTuple):
    """A finished ``Movement`` as a value, by which routes are cached."""

    steps: int
    bonuses: tuple[tuple[str, int], ...]
    caps: tuple[tuple[str, int, str], ...]

    def most(self) -> int:
        return max([self.steps, *(steps for _, steps in self.bonuses)])

    def ending_on(self, terrain: str) -> int:
        return max([self.steps, *(steps for end, steps in self.bonuses if end == terrain)])

    def capped(self, terrain: str, cap: int) -> int:
        return min([cap, *(steps for touched, steps, _ in self.caps if touched == terrain)])


class Route:
    """One way for a unit to end its move."""

    __slots__ = ("ahead", "end", "facing", "path")

    def __init__(self, board: rw.Board, path: Path, end: str, facing: Direction) -> None:
        self.path = path
        """The direction of each step."""
        self.end = end
        """The cell that it ends on."""
        self.facing = facing
        """The way that it then faces."""
        self.ahead = board.exits(end).get(facing)
        """The cell that it then faces, or None at the board's edge."""


def walks(
    board: rw.Board, start: str, allowed: Allowance, taken: Container[str], every: bool = False
) -> Iterator[tuple[Route, tuple[str, ...]]]:
    """Legal paths, shortest first, with the cells that they leave. Unless ``every``, only enough of them."""
    first_cap = allowed.capped(board.terrain(start), allowed.most())
    queue: deque[tuple[Path, tuple[str, ...], int]] = deque([((), (start,), first_cap)])
    seen: set[tuple[str, ...] | tuple[str, int]] = set()
    while queue:
        path, cells, cap = queue.popleft()
        for way, cell in cast("Mapping[Direction, str]", board.exits(cells[-1])).items():
            terrain, length = board.terrain(cell), len(path) + 1
            new_cap = allowed.capped(terrain, cap) if allowed.caps else cap
            if cell in taken or length > new_cap:
                continue
            fits = length <= allowed.steps or length <= allowed.ending_on(terrain)
            if fits and (every or (cell, way) not in seen):
                seen.add((cell, way))
                yield Route(board, (*path, way), cell, way), cells
            if length < new_cap and (length < _LONGEST_DETOUR if every else (cell, new_cap) not in seen):
                seen.add((cell, new_cap))
                queue.append(((*path, way), (*cells, cell), new_cap))


class Moves:
    """The shortest routes from a cell that go round some cells, indexed to strike more out quickly."""

    def __init__(
        self, board: rw.Board, start: str, allowed: Allowance, around: frozenset[str] = frozenset()
    ) -> None:
        self.allowed = allowed
        self.sight = frozenset(board.reach(start, allowed.most() + 1))
        """The cells where another unit could block a route, or be faced at its end."""
        self._board, self._start, self._around = board, start, around
        found = list(walks(board, start, allowed, around))
        self._moves = [route for route, _ in found]
        # A route's last two cells are fixed by its end and facing, so a unit on either rules it out for
        # good. A unit on an earlier one calls for a detour.
        self._crossings = frozenset(cell for _, cells in found for cell in cells[:-1])
        self._needing: dict[str, set[Route]] = {}
        for route, cells in found:
            for cell in (cells[-1], route.end):
                self._needing.setdefault(cell, set()).add(route)
        self._detours: dict[frozenset[str], Moves] = {}
        self._by_facing: dict[Direction, tuple[Route, ...]] = {}

    def routes(self, facing: Direction, taken: Collection[str]) -> Sequence[Route]:
        """Staying put, and then the routes that are left when other units stand on the taken cells."""
        if not self._crossings.isdisjoint(taken):
            return self._detour(taken).routes(facing, taken)
        routes = self._by_facing.get(facing) or self._facing(facing)
        for cell in taken:
            if cell in self._needing:
                routes = tuple(filterfalse(self._needing[cell].__contains__, routes))
        return routes

    def _facing(self, facing: Direction) -> tuple[Route, ...]:
        start = self._start
        elsewhere = [route for route in self._moves if route.end != start or route.facing != facing]
        return self._by_facing.setdefault(facing, (Route(self._board, (), start, facing), *elsewhere))

    def _detour(self, taken: Collection[str]) -> Moves:
        around = self._around | self._crossings.intersection(taken)
        if (detour := self._detours.get(around)) is None:
            detour = Moves(self._board, self._start, self.allowed, around)
            detour._detours = self._detours
            if len(self._detours) < _DETOURS_KEPT:
                self._detours[around] = detour
        return detour
