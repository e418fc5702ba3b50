"""What convoying does."""

from __future__ import annotations

from typing import cast

import rulewright as rw

from ._battle import Battle
from ._events import order_event
from ._orders import Convoy
from ._plan import Plan, defence
from ._turn import turn_stage

CONVOY = order_event(
    "convoy",
    "What became of a fleet's part in a convoy.",
    {
        "carried": "It carries {who} across {origin}.",
        "spare": "It stands by, while {who} sails another way.",
        "broken": "It is broken by {who}.",
        "convoy_broken": "It carries nothing, since another fleet of the convoy is broken.",
        "no_route": "It carries nothing, since it is linked to no complete chain for {who}.",
        "not_as_ordered": "It carries nothing, since {who} makes no such advance by sea.",
        "paradox": "It carries nothing, since the convoy is part of a paradox.",
    },
    {"unit": str, "origin": str, "target": str, "broken_by": tuple[str, ...], "who": str},
)


def _armies(battle: Battle) -> dict[Plan, None]:
    """The armies that have a convoy."""
    found: dict[Plan, None] = {}
    for fleet in battle.ordered(Convoy):
        if fleet.helped and fleet.helped.route:
            found[fleet.helped] = None
    return found


@rw.rule(turn_stage, id="provinces.convoy.orders", phase="orders")
def enter_convoys(turn: rw.Turn, battle: Battle) -> None:
    """A fleet that convoys stands ready for the army that it names."""
    for plan in battle.ordered(Convoy):
        plan.helped = battle.plans[cast(Convoy, plan.order).target]


@rw.rule(turn_stage, id="provinces.convoy.routes", phase="convoys")
def find_routes(turn: rw.Turn, battle: Battle) -> None:
    """An army's convoy is every fleet ordered to carry it that is linked to a complete chain of them."""
    ready: dict[Plan, dict[str, Plan]] = {}
    for fleet in battle.ordered(Convoy):
        if fleet.helped and fleet.helped.by_sea:
            ready.setdefault(fleet.helped, {})[fleet.origin] = fleet
    for army, fleets in ready.items():
        army.route = battle.map.sea_route(army.origin, army.aim, fleets)
        if army.route:
            army.fleets, army.stranded = [*fleets.values()], None
            if len(army.route) < len(fleets):
                chain, waters = battle.map.chains(fleets), battle.map.waters
                start, end = ({chain.get(sea) for sea in waters[shore]} for shore in (army.origin, army.aim))
                linked = start & end
                army.fleets = [fleet for sea, fleet in fleets.items() if chain[sea] in linked]


@rw.rule(turn_stage, id="provinces.convoy.breaks", phase="convoys", after="provinces.convoy.routes")
def break_fleets(turn: rw.Turn, battle: Battle) -> None:
    """Advances on a convoy's fleets may take them out of it."""
    for army in _armies(battle):
        attacked = [fleet for fleet in army.fleets if fleet.origin in battle.attacks]
        army.breaks = [threat for fleet in attacked for threat in battle.breaks(fleet)]


@rw.rule(turn_stage, id="provinces.convoy.detours", phase="convoys", after="provinces.convoy.breaks")
def sail_round(turn: rw.Turn, battle: Battle) -> None:
    """An army sails by the fleets that are left, and is stranded if they make no chain."""
    for army in _armies(battle):
        if army.breaks and not army.stranded:
            left = {fleet.origin for fleet in army.fleets} - {hit.victim.origin for hit in army.breaks}
            if detour := battle.map.sea_route(army.origin, army.aim, left):
                army.route = detour
            else:
                army.stranded = "convoy_broken"


@rw.rule(defence, id="provinces.convoy.defence", phase="order")
def convoy_defence(turn: rw.Turn, plan: Plan) -> int | None:
    """A fleet that convoys defends with 0."""
    return 0 if isinstance(plan.order, Convoy) else None


@rw.rule(turn_stage, id="provinces.convoy.report", phase="reports", owns=[CONVOY])
def report_convoys(turn: rw.Turn, battle: Battle) -> None:
    """Each fleet's convoy is reported as carried, or with why it was not."""
    if not turn.recording:
        return
    results: dict[Plan, str] = {}
    breakers: dict[Plan, list[rw.Piece]] = {}
    for army in _armies(battle):
        route = set(army.route)
        for fleet in army.fleets:
            results[fleet] = army.stranded or ("carried" if fleet.origin in route else "spare")
        for hit in army.breaks:
            results[hit.victim] = "broken"
            breakers.setdefault(hit.victim, []).append(hit.attack.unit)
    for plan in battle.ordered(Convoy):
        result = results.get(plan, "no_route" if plan.helped and plan.helped.by_sea else "not_as_ordered")
        target = cast(Convoy, plan.given).target
        battle.emit(
            CONVOY,
            order=str(plan.given),
            succeeded=result in ("carried", "spare"),
            result=result,
            unit=plan.unit.id,
            origin=plan.origin,
            target=target,
            broken_by=tuple([unit.id for unit in breakers.get(plan, ())]),
            who=" and ".join(map(battle.map.name_of, breakers.get(plan) or [battle.plans[target].unit])),
        )
