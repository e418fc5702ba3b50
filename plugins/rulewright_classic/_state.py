"""Classic's own state, and an index of a position."""

from __future__ import annotations

from collections.abc import Mapping

import rulewright as rw

from ._map import standard

SPRING, SPRING_RETREAT = "spring-movement", "spring-retreat"
FALL, FALL_RETREAT = "fall-movement", "fall-retreat"
WINTER = "winter-adjustment"
PHASES = (SPRING, SPRING_RETREAT, FALL, FALL_RETREAT, WINTER)
_DECLARED_PHASES = rw.Phases(*PHASES)
MOVEMENT, RETREATING = (SPRING, FALL), (SPRING_RETREAT, FALL_RETREAT)

YEAR = rw.GameField("year", 1901, "The year.", scenario=True, minimum=0, examples=[1901])
CENTRES = rw.GameField[Mapping[str, tuple[str, ...]]](
    "centres", {}, "The supply centres of each power that has any, in alphabetical order."
)
RAISED = rw.GameField[Mapping[str, int]](
    "raised", {}, "How many units each power has had, so that no id is used twice.", shown=False
)
DISLODGED = rw.UnitField("dislodged", False, "Whether it must retreat or disband.", scenario=False)
RETREATS = rw.UnitField[tuple[str, ...]](
    "retreats", (), "The places to which it may retreat, if it is dislodged.", scenario=False
)


def standing(turn: rw.Turn) -> dict[str, rw.Piece]:
    """The unit in each province. Where there are two, it is the dislodged one, which alone takes orders."""
    province, units = standard().province, turn.units.values()
    found = {province[unit.at]: unit for unit in units}
    if turn.phase in RETREATING:
        found |= {province[unit.at]: unit for unit in units if unit[DISLODGED]}
    return found


def written(unit: rw.Unit) -> str:
    """The unit as orders write it, such as ``A par``."""
    return standard().labels[unit.kind][unit.at]


def raise_unit(turn: rw.Turn, side: str, kind: str, at: str) -> rw.Piece:
    """Add a unit, with an id that its power has never used."""
    number = turn[RAISED].get(side, 0) + 1
    while f"{side}-{number}" in turn.units:
        number += 1
    turn[RAISED] = {**turn[RAISED], side: number}
    return turn.add(f"{side}-{number}", side, kind, at)
