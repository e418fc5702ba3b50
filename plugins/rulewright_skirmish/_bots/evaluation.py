"""How good a position is, for the bots that look ahead.

It is a count of points for the animals, whose weights were chosen by play against ``greedy`` on ``island``.
It takes units to move as the bundled kinds do. That is only a guess about later turns: a bot's own order is
always played by the real rules.
"""

from __future__ import annotations

from collections.abc import Container
from fractions import Fraction

import rulewright as rw
from rulewright import geometry, hooks
from rulewright_damage import HP

from .._abilities import COOLDOWN, DODGE
from .._kinds import ANIMALS, FACING, MOUNTAIN, ROBOTS, WATER, has_ability
from .._orders.shield import SHIELDED
from .._rounds import QUARRY, QUEUE, ROUNDS

_HEAD_START = 1000
_ROUND_LEFT = 10
_ROBOT, _GUARD, _LIFE, _COOLING = 200, 250, 200, 3
_DUCK_COVER = 600  # For each blow that it would survive.
_STRIKE_NOW, _STRIKE_LATER = 1500, 300  # For each robot that can strike the duck, before or after it moves.
_ROOM, _MOST_ROOM = 5, 40
_ESCAPE, _MOST_ESCAPES = 80, 4
_GAP, _WIDEST_GAP = 60, 6  # For each cell between the duck and the nearest robot.
_ROBOT_AWAY, _GUARD_AWAY, _GUARD_OFF_TARGET = 20, 3, 2  # For each cell.
_CUT_OFF = 50  # The distance of a unit that has no way there.
_THREE_TO_ONE = 4000  # The lead that is worth three chances in four.


class _Grid:
    """Sets of cells as the bits of a number, so that a whole front advances in three shifts."""

    def __init__(self, board: rw.Board) -> None:
        places = {
            cell: at[::-1] if board.pointy else at
            for cell, at in board.cached(geometry.Lattice).places.items()
        }
        axial = {cell: (line, (along - line) // 2) for cell, (line, along) in places.items()}
        lines, rows = zip(*axial.values(), strict=True)
        left, top = min(lines), min(rows)
        self._width: int = max(lines) - left + 2  # With a gap, so that no front wraps round the edge.
        self.bit = {cell: (row - top) * self._width + line - left for cell, (line, row) in axial.items()}
        self.cells = sum(1 << bit for bit in self.bit.values())
        self.water = sum(1 << bit for cell, bit in self.bit.items() if board.terrain(cell) == WATER.name)
        self.level = sum(1 << bit for cell, bit in self.bit.items() if board.terrain(cell) != MOUNTAIN.name)

    def spread(self, cells: int) -> int:
        """These cells and all beside them, some of which may be off the board."""
        cells |= cells << 1
        cells |= cells << self._width - 1
        return cells | cells >> self._width


def _room(grid: _Grid, duck: rw.Piece, robots: int, guards: int) -> int:
    """Points for the cells that the duck reaches before any robot, and for its next moves that are safe."""
    spread, own = grid.spread, 1 << grid.bit[duck.at]
    free = grid.cells & ~(robots | guards)
    level, water = free & grid.level, free & grid.water if has_ability(duck, "swim") else 0
    escapes = 0
    for moves in range(4):
        robots |= spread(robots) & free | spread(spread(robots & grid.level) & level) & level
        reach = spread(spread(own) & free) & free
        reach |= spread(reach) & water
        if not moves:
            escapes = (reach & ~spread(robots)).bit_count()
        own |= reach & ~robots
    return _ROOM * min(own.bit_count(), _MOST_ROOM) + _ESCAPE * min(escapes, _MOST_ESCAPES)


def _can_strike(board: rw.Board, robot: rw.Piece, cell: str, taken: Container[str]) -> bool:
    """Whether a move can leave the robot facing the cell. Its last step must point straight at it."""
    if board.exits(robot.at).get(robot[FACING]) == cell:
        return True
    for way, end in board.exits(cell).items():
        before = board.exits(end).get(way)
        if before is None or (end in taken and end != robot.at):
            continue
        if before == robot.at or (
            before in board.neighbours(robot.at)
            and before not in taken
            and MOUNTAIN.name not in map(board.terrain, (robot.at, before, end))
        ):
            return True
    return False


def _lead(turn: rw.Turn) -> int:
    board, units = turn.board, turn.units
    duck, queue = units[turn[QUARRY]], turn[QUEUE]
    grid, from_duck = board.cached(_Grid), geometry.distances(board, duck.at)
    lead = _HEAD_START - _ROUND_LEFT * (turn[ROUNDS] - turn.number)
    lead += _DUCK_COVER * (duck[HP] - 1 + duck[SHIELDED] + duck[DODGE])
    robots = guards = 0
    nearest, gap = duck.at, _CUT_OFF
    for unit in units.values():
        if unit.side == ROBOTS:
            robots |= 1 << grid.bit[unit.at]
            away = from_duck.get(unit.at, _CUT_OFF)
            lead += _ROBOT_AWAY * away - _ROBOT - _LIFE * unit[HP]
            if away < gap:
                nearest, gap = unit.at, away
            if away <= 3 and _can_strike(board, unit, duck.at, {other.at for other in units.values()}):
                lead -= _STRIKE_NOW if unit.id in queue and duck.id not in queue else _STRIKE_LATER
    from_nearest = geometry.distances(board, nearest)
    for unit in units.values():
        if unit.side != ROBOTS and unit is not duck:
            guards |= 1 << grid.bit[unit.at]
            lead += _GUARD + _LIFE * (unit[HP] + unit[SHIELDED] + unit[DODGE]) - _COOLING * unit[COOLDOWN]
            lead -= _GUARD_AWAY * from_duck.get(unit.at, 0) + _GUARD_OFF_TARGET * from_nearest.get(unit.at, 0)
    return lead + _GAP * min(gap, _WIDEST_GAP) + _room(grid, duck, robots, guards)


@rw.rule(hooks.evaluate, id="skirmish.evaluate")
def evaluate(turn: rw.Turn, side: str) -> Fraction:
    """The animals stand well if the duck has room and cover, and if they have more lives than the robots."""
    if turn[QUARRY] not in turn.units:
        return Fraction(side == ROBOTS)
    lead = turn.cached(_lead) if side == ANIMALS else -turn.cached(_lead)
    span = abs(lead) + _THREE_TO_ONE
    return Fraction(span + lead, 2 * span)
