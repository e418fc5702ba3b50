"""The paths across a board that an allowance of steps permits, worked out once and kept with the board."""

from __future__ import annotations

import functools
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Container, Hashable, Iterable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple, TypeVar, cast

import rulewright as rw

from ._geometry import VECTORS
from ._kinds import Direction

T = TypeVar("T")
Path = tuple[Direction, ...]
Cells = tuple[str, ...]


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
    """One way for a unit to end its move. Get one from :func:`routes` or :func:`route_of`."""

    __slots__ = ("ahead", "end", "facing", "path")

    def __init__(self, path: Path, end: str, facing: Direction, ahead: str | None) -> None:
        self.path = path
        """The direction of each step."""
        self.end = end
        """The cell that it ends on."""
        self.facing = facing
        """The way that it then faces."""
        self.ahead = ahead
        """The cell that it then faces, or None at the board's edge."""


_first_seen = functools.lru_cache(maxsize=8192)(lambda value: value)


def _shared(value: T) -> T:
    """Most cells have equal paths and masks. One copy of each stays in the processor's cache."""
    return cast(T, _first_seen(cast(Hashable, value)))


def _steps_from(board: rw.Board, start: str) -> list[tuple[Direction, str, str, str | None]]:
    """Each direction, with the cell that it enters, that cell's terrain, and the cell beyond."""
    return [
        (cast(Direction, way), cell, board.terrain(cell), board.exits(cell).get(way))
        for way, cell in board.exits(start).items()
    ]


def walks(
    board: rw.Board,
    start: str,
    allowed: Allowance,
    taken: Container[str],
    goes_on: Callable[[Cells, str, int], bool],
) -> Iterator[tuple[Route, Cells]]:
    """Legal paths, shortest first, with the cells that they leave.

    Paths multiply sixfold with each step, so one is followed further only if ``goes_on`` accepts the cells
    that it has left, the one that it has reached, and the most steps that it may then have.
    """
    first_cap = allowed.capped(board.terrain(start), allowed.most())
    queue: deque[tuple[Path, Cells, int]] = deque([((), (start,), first_cap)])
    while queue:
        path, cells, cap = queue.popleft()
        length = len(path) + 1
        for way, cell, terrain, beyond in board.cached(_steps_from, cells[-1]):
            new_cap = allowed.capped(terrain, cap) if allowed.caps else cap
            if cell in taken or length > new_cap:
                continue
            if length <= allowed.steps or length <= allowed.ending_on(terrain):
                yield Route(_shared((*path, way)), cell, way, beyond), cells
            if length < new_cap and goes_on(cells, cell, new_cap):
                queue.append(((*path, way), (*cells, cell), new_cap))


class Moves:
    """The routes from a cell, indexed so that a position's own can be picked out without a search.

    A *mask* is a number with one byte for each route, which is 1 if the route is in the mask.
    """

    __slots__ = (
        "_paths",
        "_routes",
        "_unhindered",
        "_ways",
        "allowed",
        "ending_on",
        "facing",
        "moving",
        "sight",
    )

    def __init__(
        self, board: rw.Board, start: str, allowed: Allowance, found: Iterable[tuple[Route, Cells]]
    ) -> None:
        ways: dict[tuple[str, Direction], list[tuple[Route, Cells]]] = defaultdict(list)
        for walk in found:
            ways[walk[0].end, walk[0].facing].append(walk)
        stays: list[list[tuple[Route, Cells]]] = [
            [(Route((), start, way, board.exits(start).get(way)), (start,))] for way in VECTORS
        ]
        self.allowed = allowed
        self._ways = [*stays, *ways.values()]
        self._routes = tuple([alike[0][0] for alike in self._ways])
        self._paths = _shared(tuple([route.path for route in self._routes]))
        self.ending_on: dict[str, int] = defaultdict(int)
        self.facing: dict[str | None, int] = defaultdict(int)
        # A route's last two cells are fixed by its end and facing, so a unit on either rules it out for
        # good. A unit on an earlier one calls for another way.
        needing: dict[str, int] = defaultdict(int)
        crossing: dict[str, tuple[int, ...]] = defaultdict(tuple)
        moving, left_out = 0, dict.fromkeys(VECTORS, 0)
        for place, ((route, cells), *_) in enumerate(self._ways):
            mask = 1 << 8 * place
            self.ending_on[route.end] |= mask
            self.facing[route.ahead] |= mask
            if route.end == start:  # Staying put and coming back end alike, so only one of them is kept.
                for way in VECTORS:
                    left_out[way] |= mask if (way == route.facing) == bool(route.path) else 0
            if route.path:
                moving |= mask
                needing[route.end] |= mask
                needing[cells[-1]] |= mask
                for cell in cells[1:-1]:
                    crossing[cell] += (place,)
        everything = moving | self.ending_on[start]
        self.moving = _shared(moving)
        self._unhindered = {way: _shared(everything ^ mask) for way, mask in left_out.items()}
        self.sight = {
            cell: _shared((everything ^ needing[cell], crossing[cell]))
            for cell in board.reach(start, allowed.most() + 1)
        }
        """The cells where a unit could block or be faced, with the routes that it spares and diverts."""

    def open(self, facing: Direction, taken: Collection[str]) -> tuple[Sequence[Route], Sequence[Path], int]:
        """The routes, their paths, and the mask of those left when other units stand on cells in sight."""
        mask = self._unhindered[facing]
        crossed: tuple[int, ...] = ()
        for cell in taken:
            spared, places = self.sight[cell]
            mask &= spared
            crossed += places
        if not crossed:
            return self._routes, self._paths, mask
        routes, paths, blocked = [*self._routes], [*self._paths], set(taken)
        for place in crossed:
            for route, cells in self._ways[place]:
                if blocked.isdisjoint(cells):
                    routes[place], paths[place] = route, route.path
                    break
            else:
                mask &= ~(1 << 8 * place)
        return routes, paths, mask


def pick(items: Sequence[T], mask: int) -> list[T]:
    """Of a list with an item for each route, those in a mask."""
    return [*compress(items, mask.to_bytes(len(items), "little"))]


def moves_anywhere(board: rw.Board, start: str, allowed: Allowance) -> Moves:
    """Moves that serve wherever other units stand. They have every path that has no short cut."""

    def has_no_short_cut(cells: Cells, cell: str, cap: int) -> bool:
        return cell not in cells and not any(cell in board.neighbours(earlier) for earlier in cells[:-1])

    return Moves(board, start, allowed, walks(board, start, allowed, (), has_no_short_cut))


def moves_around(board: rw.Board, start: str, allowed: Allowance, taken: Container[str]) -> Moves:
    """Moves for one position, which take time in proportion to the cells in reach."""
    seen: set[tuple[str, int]] = set()

    def is_new(cells: Cells, cell: str, cap: int) -> bool:
        count = len(seen)
        seen.add((cell, cap))
        return len(seen) > count

    return Moves(board, start, allowed, walks(board, start, allowed, taken, is_new))
