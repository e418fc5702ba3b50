"""Where a unit can go: how far its abilities let it, and the routes that listing draws on."""

from __future__ import annotations

from collections.abc import Sequence

import rulewright as rw
from rulewright_effects import stat

from ._kinds import ABILITIES, FACING, STEPS
from ._paths import Allowance, Ending, Path, Route, RouteCache, search

# A listing looks at no longer paths than this for a way round a house rule.
_LONGEST_DETOUR = 5


class Movement:
    """How far a unit may move this turn. Each ``movement_rule`` changes it in place."""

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


class Surroundings:
    """What a unit finds as its turn begins. Listing and checking share one, through ``turn.cached``."""

    def __init__(self, turn: rw.Turn, actor: str) -> None:
        unit, board = turn.units[actor], turn.board
        movement = Movement(turn, unit)
        turn.call(movement_rule, movement)
        self.allowed = Allowance(movement.steps, movement._bonuses, movement._caps)
        others, moves = board.cached(RouteCache, self.allowed).survey(unit, turn.units.values())
        self.others = others
        """By cell, the units near enough to block its way or to be faced."""
        self.moves = moves
        """The routes that end otherwise than standing still does."""
        self._board, self._unit = board, unit

    def routes(self) -> list[Route]:
        """Standing still, and then the moves."""
        at, facing = self._unit.at, self._unit[FACING]
        return [Route((), at, facing, self._board.exits(at).get(facing)), *self.moves]


def routes(turn: rw.Turn, actor: str) -> Sequence[Route]:
    """A shortest route for each cell and facing that the unit can end with. The first is staying put."""
    return turn.cached(Surroundings, actor).routes()


def every_path(turn: rw.Turn, actor: str) -> dict[Ending, list[Path]]:
    """The legal paths by end and facing, detours included."""
    near, start = turn.cached(Surroundings, actor), turn.units[actor].at
    found: dict[Ending, list[Path]] = {}
    for route in search(turn.board, start, near.allowed, near.others, _LONGEST_DETOUR):
        found.setdefault((route.end, route.facing), []).append(route.path)
    return found
