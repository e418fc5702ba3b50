"""A turn of simultaneous orders, and its battles."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

import rulewright as rw

from ._battle import Battle
from ._hooks import turn_stage
from ._resolver import decide_advances

DISLODGED = rw.EventType(
    "dislodged",
    "{unit} is dislodged from {at} by {by}, from {origin}.",
    "Another unit took a unit's province.",
)


@attrs.frozen
class _Idle(rw.Order):
    """Stands in for the order of a unit that has none, so that it still occupies its province."""

    def __str__(self) -> str:
        return f"{self.actor} has no order"


def resolve_turn(turn: rw.Turn, orders: Sequence[rw.Order]) -> Battle:
    """Run every :func:`turn_stage` on a step's orders. A game calls this from its ``resolve`` rule."""
    units = turn.before.units
    given = {order.actor: order for order in orders}
    side_orders = () if given.keys() <= units.keys() else [o for o in orders if o.actor not in units]
    pairs = [(unit, given[id] if id in given else _Idle(id)) for id, unit in units.items() if unit.at]
    battle = Battle(turn, pairs, side_orders)
    turn.call(turn_stage, battle)
    return battle


@rw.rule(turn_stage, phase="battles")
def battles(turn: rw.Turn, battle: Battle) -> None:
    """An advance succeeds if it beats every rival, any head-to-head opponent, and the province's defence."""
    decide_advances(battle)
    units = turn.units
    for attacks in battle.attacks.values():
        for attack in attacks:
            if attack.moved:
                units[attack.unit.id].at = attack.arrival


@rw.rule(
    turn_stage,
    id="provinces.battles.report",
    phase="reports",
    after=("provinces.hold", "provinces.advance", "provinces.support", "provinces.convoy"),
    owns=[DISLODGED],
)
def report_dislodged(turn: rw.Turn, battle: Battle) -> None:
    """A field unit that has not left when another enters is dislodged."""
    for plan in battle.dislodged:
        if by := plan.dislodged_by:
            turn.emit(DISLODGED, unit=plan.unit.id, at=plan.unit.at, by=by.unit.id, origin=by.origin)
