"""Where a unit can go: how far its abilities let it, and the routes that listing draws on."""

from __future__ import annotations

from collections.abc import Container, Sequence
from itertools import compress
from typing import Any

import rulewright as rw
from rulewright_effects import stat

from ._kinds import ABILITIES, FACING, STEPS, Direction
from ._paths import Allowance, Cells, Moves, Path, Route, fans, moves_anywhere, moves_around, pick

# The routes of a faster unit would take megabytes for each cell, so the board does not keep them.
_FASTEST_KEPT = 4
# A listing looks at no longer paths than this for a way round a house rule.
_LONGEST_DETOUR = 5


class Movement:
    """How far a unit may move this turn. Each ``movement_rule`` changes it in place."""

    __slots__ = ("_bonuses", "_caps", "_turn", "abilities", "steps", "unit")

    def __init__(self, turn: rw.Turn, unit: rw.Piece) -> None:
        self.unit = unit
        """The unit."""
        self.abilities = unit[ABILITIES]
        """The names of its abilities."""
        self.steps = stat(turn, unit, STEPS)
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


def _moves(board: rw.Board, start: str, *allowance: Any) -> Moves | None:
    allowed = Allowance(*allowance)
    return moves_anywhere(board, start, allowed) if allowed.most() <= _FASTEST_KEPT else None


class Surroundings:
    """What a unit finds as its turn begins. Listing and checking share one, through ``turn.cached``."""

    __slots__ = ("_board", "_mask", "_moves", "_paths", "_unit", "allowed", "enemies", "others")

    def __init__(self, turn: rw.Turn, actor: str) -> None:
        units, board = turn.units, turn.board
        unit = units[actor]
        movement = Movement(turn, unit)
        turn.call(movement_rule, movement)
        moves = board.cached(_moves, unit.at, movement.steps, movement._bonuses, movement._caps)
        if moves is None:
            allowed = Allowance(movement.steps, movement._bonuses, movement._caps)
            taken = frozenset(other.at for other in units.values() if other is not unit)
            moves = moves_around(board, unit.at, allowed, taken)
        self.allowed, sight = moves.allowed, moves.sight
        self.others: dict[str, rw.Piece] = {}
        """By cell, the units near enough to block its way or to be faced."""
        self.enemies: list[str] = []
        """The cells of the enemies among them."""
        for other in units.values():
            if other.at in sight and other is not unit:
                self.others[other.at] = other
                if other.side != unit.side:
                    self.enemies.append(other.at)
        self._board, self._unit, self._moves = board, unit, moves
        self._paths, self._mask = moves.open(unit[FACING], self.others)

    def paths(self) -> list[Path]:
        """Those of the routes that move."""
        return pick(self._paths, self._mask)

    def routes(self) -> list[Route]:
        cell, facing, moves = self._unit.at, self._unit[FACING], self._moves
        found = zip(self.paths(), pick(moves.ends, self._mask), pick(moves.aheads, self._mask), strict=True)
        staying = Route((), cell, facing, self._board.exits(cell).get(facing))
        return [staying, *(Route(path, end, path[-1], ahead) for path, end, ahead in found)]

    def attacks(self) -> list[Path]:
        """The paths of the routes that end facing an enemy."""
        mask = self._mask & self._moves.facing(self.enemies)
        found = pick(self._paths, mask) if mask else []
        ahead = self._board.exits(self._unit.at).get(self._unit[FACING])
        return [(), *found] if ahead in self.enemies else found

    def ending_on(self, cells: Container[str]) -> list[Path]:
        """The paths of the routes that end on any of these cells."""
        ends = pick(self._moves.ends, self._mask)
        found = [*compress(self.paths(), map(cells.__contains__, ends))]
        return [(), *found] if self._unit.at in cells else found


def routes(turn: rw.Turn, actor: str) -> Sequence[Route]:
    """A shortest route for each cell and facing that the unit can end with. The first is staying put."""
    return turn.cached(Surroundings, actor).routes()


def every_path(turn: rw.Turn, actor: str) -> dict[tuple[str, Direction], list[Path]]:
    """All legal paths by end and facing."""
    near, start = turn.cached(Surroundings, actor), turn.units[actor].at
    found: dict[tuple[str, Direction], list[Path]] = {}
    for path, _, last in fans(turn.board, start, near.allowed, near.others, _is_short):
        for way, end in zip(last.ways, last.ends, strict=True):
            if end not in near.others:
                found.setdefault((end, way), []).append((*path, way))
    return found


def _is_short(cells: Cells, cell: str, cap: int) -> bool:
    return len(cells) < _LONGEST_DETOUR
