"""A turn of simultaneous orders, and its battles."""

from __future__ import annotations

from collections.abc import Sequence

import rulewright as rw

from ._battle import Battle
from ._events import unit_event
from ._resolver import decide_advances

STAGES = ("muster", "orders", "convoys", "battles", "reports", "retreats", "conversions", "sieges", "control")
DISLODGED = unit_event(
    "dislodged",
    "{name} is dislodged from {at} by {who}.",
    "Another unit took a unit's province.",
    fields={"name": str, "at": str, "who": str, "unit": str, "by": str, "origin": str},
)


@rw.hook(phases=STAGES)
def turn_stage(turn: rw.Turn, battle: Battle) -> None:
    """One stage of a turn of simultaneous orders.

    In ``muster`` units join the turn, and in ``orders`` each order type enters its plans in the battle. In
    ``convoys`` armies sail or are stranded, and in ``battles`` advances succeed or fail, with the supports
    that then count. ``reports`` tells what became of those orders. ``retreats``, ``conversions``,
    ``sieges`` and ``control`` are for what follows the fighting.
    """


def resolve_turn(turn: rw.Turn, orders: Sequence[rw.Order]) -> None:
    """Run every :func:`turn_stage` on a step's orders. A game calls this from its ``resolve`` rule."""
    battle = Battle(turn, orders)
    turn.call(turn_stage, battle)
    # Plans that refer to one another would wait for the garbage collector.
    for plan in battle.plans.values():
        if plan.helped or plan.opponent or plan._verdict or plan.breaks:
            plan.helped = plan.opponent = plan._verdict = None
            plan.breaks = ()


@rw.rule(turn_stage, phase="battles")
def battles(turn: rw.Turn, battle: Battle) -> None:
    """An advance succeeds if it beats every rival, any head-to-head opponent, and the province's defence."""
    units = turn.units
    for plan in decide_advances(battle, turn.recording):
        units[plan.unit.id].at = plan.arrival


@rw.rule(
    turn_stage,
    id="provinces.battles.report",
    phase="reports",
    after=("provinces.hold", "provinces.advance", "provinces.support", "provinces.convoy"),
    owns=[DISLODGED],
)
def report_dislodged(turn: rw.Turn, battle: Battle) -> None:
    """A field unit that has not left when another enters is dislodged."""
    for plan in battle.dislodged if turn.recording else ():
        if by := plan.dislodged_by:
            name, who = battle.map.name_of(plan.unit), battle.map.name_of(by.unit, "from")
            battle.emit(
                DISLODGED,
                unit=plan.unit.id,
                name=name,
                at=plan.unit.at,
                by=by.unit.id,
                origin=by.origin,
                who=who,
            )
