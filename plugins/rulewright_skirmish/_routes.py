"""Where a unit can go: how far its abilities let it, and the routes that listing draws on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import rulewright as rw

from ._kinds import FACING, STEPS, Direction
from ._paths import Allowance, Moves, Path, Route, walks

# The routes of a faster unit would take megabytes for each cell, so the board does not keep them.
_FASTEST_KEPT = 5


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


def _moves(board: rw.Board, start: str, *allowance: Any) -> Moves:
    return Moves(board, start, Allowance(*allowance))


class Surroundings:
    """What a unit finds as its turn begins. Listing and checking share one, through ``turn.cached``."""

    __slots__ = ("allowed", "enemies", "others", "routes")

    def __init__(self, turn: rw.Turn, actor: str) -> None:
        units = turn.units
        unit = units[actor]
        movement = Movement(turn, unit)
        turn.call(movement_rule, movement)
        if movement.steps <= _FASTEST_KEPT:
            moves = turn.board.cached(_moves, unit.at, movement.steps, movement._bonuses, movement._caps)
        else:
            moves = _moves(turn.board, unit.at, movement.steps, movement._bonuses, movement._caps)
        sight = moves.sight
        self.allowed = moves.allowed
        self.others: dict[str, rw.Piece] = {}
        """By cell, the units near enough to block its way or to be faced."""
        self.enemies: list[str] = []
        """The cells of the enemies among them."""
        for other in units.values():
            if other.at in sight and other is not unit:
                self.others[other.at] = other
                if other.side != unit.side:
                    self.enemies.append(other.at)
        self.routes = moves.routes(unit[FACING], self.others)


def routes(turn: rw.Turn, actor: str) -> Sequence[Route]:
    """A shortest route for each cell and facing that the unit can end with. The first is staying put."""
    return turn.cached(Surroundings, actor).routes


def every_path(turn: rw.Turn, actor: str) -> dict[tuple[str, Direction], list[Path]]:
    """All legal paths by end and facing."""
    near = turn.cached(Surroundings, actor)
    found: dict[tuple[str, Direction], list[Path]] = {}
    for route, _ in walks(turn.board, turn.units[actor].at, near.allowed, near.others, every=True):
        found.setdefault((route.end, route.facing), []).append(route.path)
    return found
