"""Retreats, which each unit's own list decides within the turn."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import Battle, Plan, Refuge, retreat_barred, turn_stage, unit_event

from .._notation.names import no_province
from .._notation.parser import NO_RETREAT
from .._state import GARRISON
from .base import HiddenRetreatList, UnitOrder

AUTOMATIC_RETREATS = rw.Setting(
    "campaign.automatic_retreats",
    False,
    "Whether a unit without a retreat list tries its neighbours in alphabetical order.",
)
_CAUSES = {
    "a unit stands there": "occupied",
    "it cannot enter it": "out_of_reach",
    "another side's garrison is there": "garrison",
    "several units picked it": "contested",
}
RETREAT = unit_event(
    "retreat",
    "{unit} retreats from {origin} to {destination}.",
    "A dislodged unit found a province.",
    fields={"unit": str, "origin": str, "destination": str},
)
RETREAT_BARRED = unit_event(
    "retreat_barred",
    "{unit} cannot retreat to {province}: {why}.",
    "A dislodged unit passed over a province on its list. Its `cause` is one of: "
    f"{', '.join(_CAUSES.values())}; or None where another plugin's rule gave the `why`.",
    {"unit": str, "province": str, "why": str, "cause": str | None},
)
RETREAT_LIST = unit_event(
    "retreat_list",
    lambda fields: f"If dislodged, {fields['unit']} tries {', then '.join(fields['provinces'])}.",
    "A unit was given a retreat list. Only its own side is told.",
    fields={"unit": str, "provinces": tuple[str, ...]},
)


@rw.rule(turn_stage, id="campaign.secret_retreats", phase="muster", owns=[RETREAT_LIST])
def seal_retreat_lists(turn: rw.Turn, battle: Battle) -> None:
    """Only its own side is told a unit's retreat list. The others learn just the provinces that it tries."""
    for plan in battle.ordered(UnitOrder) if turn.recording else ():
        order = plan.given
        if isinstance(order, UnitOrder) and order.retreat:
            battle.emit(RETREAT_LIST, audience=[plan.side], unit=plan.unit.id, provinces=order.retreat)
            plan.given = attrs.evolve(order, retreat=HiddenRetreatList(order.retreat))
            if plan.order is order:
                plan.order = plan.given


@rw.rule(hooks.check_order, id="campaign.retreat.legality", on=UnitOrder, phase="main", in_listing=True)
def check_retreat_list(turn: rw.Turn, order: UnitOrder) -> rw.Refusal | None:
    """A retreat list of any provinces may follow a field unit's order."""
    if order.retreat and turn.units[order.actor].kind == GARRISON:
        return turn.refuse(NO_RETREAT, actor=order.actor)
    for name in order.retreat:
        if name not in turn.board:
            return no_province(turn, name)
    return None


@rw.rule(retreat_barred, id="campaign.retreat.garrisons")
def barred_by_garrison(turn: rw.Turn, refuge: Refuge) -> str | None:
    """No unit retreats to a province with another side's garrison."""
    for guard in refuge.battle.others.get(refuge.province, ()):
        if guard.side != refuge.plan.side:
            return "another side's garrison is there"
    return None


def _choices(turn: rw.Turn, battle: Battle, plan: Plan) -> Iterator[str]:
    listed = plan.given.retreat if isinstance(plan.given, UnitOrder) else ()
    if listed or not turn[AUTOMATIC_RETREATS]:
        return iter(dict.fromkeys(listed))
    return iter(sorted(battle.map.entries[plan.unit.kind][plan.unit.at], key=rw.fold))


def _report_barred(battle: Battle, plan: Plan, province: str, why: str) -> None:
    battle.emit(RETREAT_BARRED, unit=plan.unit.id, province=province, why=why, cause=_CAUSES.get(why))


@rw.rule(
    turn_stage, id="campaign.retreat", phase="retreats", owns=[AUTOMATIC_RETREATS, RETREAT, RETREAT_BARRED]
)
def retreat(turn: rw.Turn, battle: Battle) -> None:
    """Dislodged units pick the first open province on their lists. If several pick one, all pick again."""
    choices = {plan: _choices(turn, battle, plan) for plan in battle.dislodged}
    closed: dict[str, str] = {}
    picking = battle.dislodged
    while picking:
        picks: dict[str, list[Plan]] = {}
        for plan in picking:
            for province in choices[plan]:
                why = closed.get(province) or battle.retreat_bar(plan, province)
                if why is None:
                    picks.setdefault(province, []).append(plan)
                    break
                _report_barred(battle, plan, province, why)
        picking = []
        for province, plans in picks.items():
            if len(plans) == 1:
                closed[province] = "a unit stands there"
                plans[0].refuge = turn.units[plans[0].unit.id].at = province
                battle.emit(RETREAT, unit=plans[0].unit.id, origin=plans[0].origin, destination=province)
            else:
                closed[province] = why = "several units picked it"
                picking += plans
                for plan in plans:
                    _report_barred(battle, plan, province, why)
