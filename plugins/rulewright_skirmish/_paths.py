"""The paths across a board that an allowance of steps permits, worked out once and kept with the board."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from itertools import compress
from typing import NamedTuple, TypeVar, cast

import rulewright as rw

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


class _Steps(NamedTuple):
    """Some steps from one cell: their directions, the cells that they enter, and the cells beyond those."""

    ways: tuple[Direction, ...]
    ends: Cells
    aheads: tuple[str | None, ...]


def _steps_from(board: rw.Board, cell: str) -> _Steps:
    exits = cast("Mapping[Direction, str]", board.exits(cell))
    return _Steps(
        (*exits,), (*exits.values(),), (*[board.exits(end).get(way) for way, end in exits.items()],)
    )


def _last_steps(board: rw.Board, cell: str, allowed: Allowance, length: int) -> _Steps:
    """The steps from a cell on whose terrain a path of that length may end."""
    ways, ends, aheads = board.cached(_steps_from, cell)
    fit = [length <= allowed.capped(ground, allowed.ending_on(ground)) for ground in map(board.terrain, ends)]
    return _Steps((*compress(ways, fit),), (*compress(ends, fit),), (*compress(aheads, fit),))


Fan = tuple[Path, Cells, _Steps]
"""A path, its cells from the start, and each last step that may follow it.

A move's end and facing fix the cell from which its last step is taken. So one fan for each such cell gives
each ending once, and there are six times fewer fans to work out than routes.
"""


def fans(
    board: rw.Board,
    start: str,
    allowed: Allowance,
    taken: Container[str],
    goes_on: Callable[[Cells, str, int], bool],
) -> Iterator[Fan]:
    """The fans of legal paths, shortest first. Their last steps may still enter cells that are taken.

    Paths multiply sixfold with each step, so one is followed further only if ``goes_on`` accepts the cells
    that it has left, the one that it has reached, and the most steps that it may then have.
    """
    on_any_terrain = min([allowed.steps, *(steps for _, steps, _ in allowed.caps)])
    most = allowed.capped(board.terrain(start), allowed.most())
    queue: list[tuple[Path, Cells, int]] = [((), (start,), most)] if most > 0 else []
    for path, cells, cap in queue:
        length = len(cells)
        steps = board.cached(_steps_from, cells[-1])
        last = steps if length <= on_any_terrain else board.cached(_last_steps, cells[-1], allowed, length)
        yield path, cells, last
        if length < cap:
            for way, cell in zip(steps.ways, steps.ends, strict=True):
                new_cap = allowed.capped(board.terrain(cell), cap) if allowed.caps else cap
                if length < new_cap and cell not in taken and goes_on(cells, cell, new_cap):
                    queue.append(((*path, way), (*cells, cell), new_cap))


class Moves:
    """The moves from a cell, one for each ending, from which a position's own are picked without a search.

    A *mask* is a number with one byte for each move, which is 1 if the move is in the mask.
    """

    __slots__ = (
        *("_all", "_barred", "_diverted", "_faced", "_fans", "_paths", "_standing"),
        *("aheads", "allowed", "ends", "sight"),
    )

    def __init__(
        self, board: rw.Board, allowed: Allowance, found: Iterable[Fan], sight: frozenset[str]
    ) -> None:
        self.allowed = allowed
        self.sight = sight
        """The cells where a unit could block the way or be faced."""
        self.ends: list[str] = []
        self.aheads: list[str | None] = []
        self._paths: list[Path] = []
        # By the cell from which they take their last step: the place of their first move, and the fans.
        self._fans: dict[str, tuple[int, list[Fan]]] = {}
        # Stepping back and then forward ends as standing still does, so each facing leaves one move out.
        self._standing: dict[str, int] = {}
        for fan in found:
            path, cells, (ways, ends, aheads) = fan
            first = len(self._paths)
            if cells[-1] in self._fans:
                self._fans[cells[-1]][1].append(fan)
                continue
            self._fans[cells[-1]] = first, [fan]
            if len(path) == 1 and cells[0] in ends:
                back = ends.index(cells[0])
                self._standing[ways[back]] = 1 << 8 * (first + back)
            self._paths += board.cached(_continued, path, ways)
            self.ends += ends
            self.aheads += aheads
        self._all = _span(0, len(self._paths))
        # For a unit on each cell in sight: the moves that face it, those that it bars, the fans it diverts.
        self._faced = _masks(self.aheads, sight)
        self._barred = _masks(self.ends, sight)
        self._diverted: dict[str, Cells] = {}
        for last, (first, fans) in self._fans.items():
            _, cells, steps = fans[0]
            for cell in sight.intersection(cells):
                if cell == last or len(fans) == 1:
                    self._barred[cell] |= _span(first, len(steps.ends))
                else:
                    self._diverted[cell] = (*self._diverted.get(cell, ()), last)

    def open(self, facing: Direction, taken: Collection[str]) -> tuple[Sequence[Path], int]:
        """A path for each move, and the mask of those that are left when units stand on cells in sight."""
        barred = self._standing.get(facing, 0)
        diverted: Cells = ()
        for cell in taken:
            barred |= self._barred[cell]
            if cell in self._diverted:
                diverted += self._diverted[cell]
        mask = self._all ^ barred
        if not diverted:
            return self._paths, mask
        paths, blocked = [*self._paths], {*taken}
        for last in diverted:
            first, fans = self._fans[last]
            usual, left = fans[0][2].ways, 0
            for path, cells, steps in fans:
                if blocked.isdisjoint(cells):
                    for way in steps.ways:  # A longer way round may leave fewer last steps.
                        place = first + usual.index(way)
                        paths[place] = (*path, way)
                        left |= 1 << 8 * place
                    break
            mask &= ~_span(first, len(usual)) | left
        return paths, mask

    def facing(self, cells: Iterable[str]) -> int:
        """The mask of the moves that end facing one of these cells in sight."""
        mask = 0
        for cell in cells:
            mask |= self._faced[cell]
        return mask


def _continued(board: rw.Board, path: Path, ways: Path) -> list[Path]:
    """Most cells have equal paths. One copy of each is quick to get, and stays in the processor's cache."""
    return [(*path, way) for way in ways]


def _masks(cells: Sequence[str | None], wanted: frozenset[str]) -> dict[str, int]:
    """Given a cell for each move, the mask of the moves that have each of the wanted ones."""
    masks = dict.fromkeys(wanted, 0)
    for place, cell in enumerate(cells):
        if cell in masks:
            masks[cell] |= 1 << 8 * place
    return masks


def _span(first: int, count: int) -> int:
    return (1 << 8 * count) // 255 << 8 * first


def pick(items: Sequence[T], mask: int) -> list[T]:
    """Of a list with an item for each move, those in a mask."""
    return [*compress(items, mask.to_bytes(len(items), "little"))]


def _within(board: rw.Board, cell: str, steps: int) -> frozenset[str]:
    """What ``board.reach`` finds, put together from what is known of the neighbours."""
    around = board.exits(cell).values()
    if steps <= 1:
        return frozenset((cell, *around))
    return frozenset([cell]).union(*[board.cached(_within, other, steps - 1) for other in around])


def moves_anywhere(board: rw.Board, start: str, allowed: Allowance) -> Moves:
    """Moves that serve wherever other units stand. They have every path that has no short cut."""

    def has_no_short_cut(cells: Cells, cell: str, cap: int) -> bool:
        return len(cells) == 1 or board.cached(_within, cell, 1).isdisjoint(cells[:-1])

    found = fans(board, start, allowed, (), has_no_short_cut)
    return Moves(board, allowed, found, board.cached(_within, start, allowed.most() + 1))


def moves_around(board: rw.Board, start: str, allowed: Allowance, taken: frozenset[str]) -> Moves:
    """Moves for one position, which take time in proportion to the cells in reach."""
    seen: set[tuple[str, int]] = set()

    def is_new(cells: Cells, cell: str, cap: int) -> bool:
        count = len(seen)
        seen.add((cell, cap))
        return len(seen) > count

    found = fans(board, start, allowed, taken, is_new)
    return Moves(board, allowed, found, taken.intersection(board.reach(start, allowed.most() + 1)))
