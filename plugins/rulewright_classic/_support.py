"""Support: whom a unit may help, and when its help is lost."""

from __future__ import annotations

from collections import defaultdict

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import Plan, Threat, support_cut, support_void

from ._advance import why_not
from ._map import ARMY, standard
from ._orders import Support, helping
from ._phases import misnamed
from ._sea import all_crossings, could_sail
from ._state import MOVEMENT, written

SELF_SUPPORT = rw.Reason("self_support", "{unit} cannot support itself. Order it to hold.")
OUT_OF_REACH = rw.Reason("out_of_reach", "{unit} cannot support in {province}, which it could not enter.")
NEEDED_TO_CONVOY = rw.Reason(
    "needed_to_convoy", "{target} reaches {province} only if {unit} convoys it, so {unit} cannot support it."
)

# What may be supported: a unit's id, its label, and any destination.
Cause = tuple[str, str, str | None]


@rw.rule(
    hooks.check_order,
    id="provinces.support.legality",
    on=Support,
    phase="main",
    in_listing=True,
    owns=[Support, SELF_SUPPORT, OUT_OF_REACH, NEEDED_TO_CONVOY],
)
def check_support(turn: rw.Turn, order: Support) -> rw.Refusal | None:
    """A unit may support another in a province that it could enter itself, to stay or to advance there."""
    board, units, place = standard(), turn.units, order.destination
    unit, target = units[order.actor], units.get(order.target)
    if target is None or board.labels[target.kind][target.at] != order.target_unit:
        return misnamed(turn, order.target, order.target_unit)
    if target is unit:
        return turn.refuse(SELF_SUPPORT, unit=order.unit)
    aim = board.province.get(target.at if place is None else place)
    if aim is not None and aim not in board.entries[unit.kind][unit.at]:
        return turn.refuse(OUT_OF_REACH, unit=order.unit, province=aim)
    if place is None or place in board.entries[target.kind][target.at]:
        return None
    if place in board.moves[target.kind][target.at]:
        return None
    if target.kind != ARMY or not could_sail(turn, target.at, place):
        return why_not(turn, target, place, False)
    if unit.at in board.seas and not could_sail(turn, target.at, place, without=unit.at):
        return turn.refuse(NEEDED_TO_CONVOY, unit=order.unit, target=order.target_unit, province=place)
    return None


def _causes(turn: rw.Turn) -> tuple[dict[str, list[Cause]], dict[str, set[Cause]]]:
    """What could be supported in each province, and for each sea the crossings that cannot do without it."""
    board = standard()
    found: dict[str, list[Cause]] = defaultdict(list)
    needing: dict[str, set[Cause]] = defaultdict(set)
    crossings = turn.cached(all_crossings)
    for id, unit in turn.units.items():
        name, entries = board.labels[unit.kind][unit.at], board.entries[unit.kind][unit.at]
        found[board.province[unit.at]].append((id, name, None))
        for province in entries:
            found[province].append((id, name, province))
        if id in crossings:
            for shore, routes in crossings[id].items():
                if shore not in entries:
                    found[shore].append(cause := (id, name, shore))
                    # Only a route's last sea borders the shore, so no other fleet of it could support there.
                    last = routes[0][-1]
                    if len(routes) == 1 or all(route[-1] == last for route in routes):
                        needing[last].add(cause)
        elif unit.kind != ARMY:
            for place in board.moves[unit.kind][unit.at]:
                if place not in entries:
                    found[board.province[place]].append((id, name, place))
    return dict(found), dict(needing)


@rw.rule(hooks.list_orders, id="provinces.support.listing")
def list_supports(turn: rw.Turn, actor: str) -> list[Support] | None:
    """A unit's supports are listed province by province. A fleet's move to a coast is listed both ways."""
    if turn.phase not in MOVEMENT:
        return None
    unit, (causes, needing) = turn.units[actor], turn.cached(_causes)
    within = standard().entries[unit.kind][unit.at]
    others = [cause for province in within for cause in causes[province] if cause[0] != actor]
    if needs_it := needing.get(unit.at):
        others = [cause for cause in others if cause not in needs_it]
    return helping(Support, actor, written(unit), others)


@rw.rule(support_void, id="provinces.support.void")
def void_supports(turn: rw.Turn, plan: Plan) -> str | None:
    """A support is void unless its unit does just what it says. It may omit a coast, but not mistake one."""
    order, helped = plan.order, plan.helped
    if helped and isinstance(order, Support) and order.destination in (helped.destination, helped.arrival):
        return None
    return "not_as_ordered"


@rw.rule(support_cut, id="classic.support_cuts")
def cut_supports(turn: rw.Turn, threat: Threat) -> bool:
    """Another power's advance cuts a support. From the province aimed at, it must dislodge the supporter."""
    attack, supporter = threat.attack, threat.victim
    from_the_aim = supporter.helped is not None and attack.origin == supporter.helped.aim
    return attack.side != supporter.side and (attack.moved or not from_the_aim)
