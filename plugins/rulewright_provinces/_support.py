"""What supporting does."""

from __future__ import annotations

import rulewright as rw

from ._battle import Battle
from ._events import order_event
from ._orders import Support
from ._plan import Plan, defence, support_void
from ._turn import turn_stage

SUPPORT = order_event(
    "support",
    "What became of a support, and who cut it.",
    {
        "given": "It adds its strength to {who} at {aim}.",
        "cut": "It is cut by {who}.",
        "not_as_ordered": "It is void, since {who} does something else.",
        "out_of_reach": "It is void, since it cannot enter {aim}.",
        "no_defence": "It is void, since {who} does not defend {aim}.",
        "no_unit": "It is void, since there is no unit for it to support in {aim}.",
    },
    {
        "unit": str,
        "origin": str,
        "target": str | None,
        "aim": str,
        "cut_by": tuple[str, ...],
        "cut_from": tuple[str, ...],
        "who": str,
    },
)


@rw.rule(turn_stage, id="provinces.support.orders", phase="orders")
def enter_supports(turn: rw.Turn, battle: Battle) -> None:
    """A support aims at its unit's destination if that advances, and else at its province."""
    plans = battle.plans
    for plan in battle.ordered(Support):
        order: Support = plan.order  # type: ignore[assignment]
        plan.helped = helped = plans[order.target]
        helped.backers = (*helped.backers, plan)


@rw.rule(defence, id="provinces.support.defence", phase="order")
def support_defence(turn: rw.Turn, plan: Plan) -> int | None:
    """A unit that supports defends with 0."""
    return 0 if isinstance(plan.order, Support) else None


def _stands_aside(battle: Battle, plan: Plan) -> bool:
    return plan in battle.others.get(plan.origin, ()) and plan not in battle.guards.get(plan.origin, ())


@rw.rule(turn_stage, id="provinces.support.report", phase="reports", owns=[SUPPORT])
def report_supports(turn: rw.Turn, battle: Battle) -> None:
    """Each support is reported as given, void or cut."""
    if not turn.recording:
        return
    name = battle.map.name_of
    for plan in battle.ordered(Support):
        helped: Plan = plan.helped  # type: ignore[assignment]
        attacked = plan.origin in battle.attacks
        if helped is plan:
            # Void and cut at once. The original rules' own example of this calls it cut.
            cutters = battle.cutters(plan) if attacked else []
            void, target, aim = None if cutters else "no_unit", None, plan.arrival
        else:
            void, target, aim = turn.call(support_void, plan), helped.unit.id, helped.aim
            if battle.others and not void and _stands_aside(battle, helped):
                void = "no_defence"
            cutters = battle.cutters(plan) if attacked and not void else []
        battle.emit(
            SUPPORT,
            order=str(plan.given),
            succeeded=not (void or cutters),
            result=void or ("cut" if cutters else "given"),
            unit=plan.unit.id,
            origin=plan.unit.at,
            target=target,
            aim=aim,
            who=" and ".join([name(c.unit, "from") for c in cutters]) if cutters else name(helped.unit),
            cut_by=tuple(cutter.unit.id for cutter in cutters) if cutters else (),
            cut_from=tuple(cutter.unit.at for cutter in cutters) if cutters else (),
        )
