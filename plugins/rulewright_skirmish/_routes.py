"""Where a unit can go: how far its abilities let it, and the routes that listing draws on."""

from __future__ import annotations

from collections import deque
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

import rulewright as rw

from ._kinds import FACING, STEPS, Direction

Path = tuple[Direction, ...]
# Paths multiply sixfold with each step, so a listing looks no further than this for a way round a house rule.
_LONGEST_DETOUR = 5


class Movement:
    """How far a unit may move this turn. Each ``movement_rule`` changes it in place."""

    __slots__ = ("_bonuses", "_caps", "_turn", "steps", "unit")

    def __init__(self, turn: rw.Turn, unit: rw.Piece) -> None:
        self.unit = unit
        """The unit."""
        self.steps = unit[STEPS]
        """The steps that it may take."""
        self._turn = turn
        self._bonuses: tuple[tuple[str, int], ...] = ()
        self._caps: tuple[tuple[str, int, str], ...] = ()

    def allow(self, steps: int, *, ending_on: str) -> None:
        """Allow this many steps on a path whose last cell has that terrain."""
        self._bonuses += ((ending_on, steps),)

    def cap(self, steps: int, *, touching: str) -> None:
        """Allow no more than this many on a path that starts on that terrain or enters it."""
        self._caps += ((touching, steps, self._turn.rule.group),)


@rw.hook
def movement_rule(turn: rw.Turn, movement: Movement) -> None:
    """Change how far a unit may move. Listing and checking both follow it.

    A limit that this cannot express, such as a cell that nobody may enter, is a ``check_order`` rule.
    """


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


def allowance(turn: rw.Turn, actor: str) -> Allowance:
    movement = Movement(turn, turn.units[actor])
    turn.call(movement_rule, movement)
    return Allowance(movement.steps, movement._bonuses, movement._caps)


class Route:
    """One way for a unit to end its move."""

    __slots__ = ("_via", "ahead", "end", "facing", "path")

    def __init__(self, board: rw.Board, path: Path, via: str, end: str, facing: Direction) -> None:
        self.path = path
        """The direction of each step."""
        self.end = end
        """The cell that it ends on."""
        self.facing = facing
        """The way that it then faces."""
        self.ahead = board.exits(end).get(facing)
        """The cell that it then faces, or None at the board's edge."""
        self._via = via


def occupants(turn: rw.Turn, actor: str) -> dict[str, rw.Piece]:
    """Every other unit, by cell."""
    return {unit.at: unit for unit in turn.units.values() if unit.id != actor}


def _walks(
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
                yield Route(board, (*path, way), cells[-1], cell, way), cells
            if length < new_cap and (length < _LONGEST_DETOUR if every else (cell, new_cap) not in seen):
                seen.add((cell, new_cap))
                queue.append(((*path, way), (*cells, cell), new_cap))


def _open_ground(board: rw.Board, start: str, allowed: Allowance) -> tuple[list[Route], frozenset[str]]:
    """The routes on an empty board, and the cells where a unit might force one to go round."""
    walks = list(_walks(board, start, allowed, ()))
    return [route for route, _ in walks], frozenset(cell for _, cells in walks for cell in cells[:-1])


def _with_staying(board: rw.Board, start: str, facing: Direction, moves: Sequence[Route]) -> list[Route]:
    elsewhere = [route for route in moves if route.end != start or route.facing != facing]
    return [Route(board, (), start, start, facing), *elsewhere]


def _facing_open_ground(
    board: rw.Board, start: str, facing: Direction, allowed: Allowance
) -> tuple[list[Route], frozenset[str]]:
    moves, crossings = board.cached(_open_ground, start, allowed)
    return _with_staying(board, start, facing, moves), crossings


def _routes(turn: rw.Turn, actor: str) -> list[Route]:
    unit, board = turn.units[actor], turn.board
    allowed, taken = turn.cached(allowance, actor), turn.cached(occupants, actor)
    table, crossings = board.cached(_facing_open_ground, unit.at, unit[FACING], allowed)
    if crossings.isdisjoint(taken):
        # A route's last two cells are fixed by its end and facing, so a unit on either rules it out for good.
        return [route for route in table if route.end not in taken and route._via not in taken]
    moves = [route for route, _ in _walks(board, unit.at, allowed, taken)]
    return _with_staying(board, unit.at, unit[FACING], moves)


def routes(turn: rw.Turn, actor: str) -> Sequence[Route]:
    """A shortest route for each cell and facing that the unit can end with. The first is staying put."""
    return turn.cached(_routes, actor)


def every_path(turn: rw.Turn, actor: str) -> dict[tuple[str, Direction], list[Path]]:
    """All legal paths by end and facing."""
    allowed, taken = turn.cached(allowance, actor), turn.cached(occupants, actor)
    found: dict[tuple[str, Direction], list[Path]] = {}
    for route, _ in _walks(turn.board, turn.units[actor].at, allowed, taken, every=True):
        found.setdefault((route.end, route.facing), []).append(route.path)
    return found
