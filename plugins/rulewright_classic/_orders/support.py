"""Support: whom a unit may help, and when its help is lost."""

from __future__ import annotations

from collections import defaultdict

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import Plan, Threat, support_cut, support_void

from .._map import ARMY, standard
from .._phases import misnamed, wrong_phase_or_name
from .._state import MOVEMENT
from .advance import why_not
from .overland import HelpTarget, Overland, overland
from .sea_routes import armies_ways, routes
from .types import Support

SELF_SUPPORT = rw.Reason("self_support", "{unit} cannot support itself. Order it to hold.")
OUT_OF_REACH = rw.Reason("out_of_reach", "{unit} cannot support in {province}, which it could not enter.")
NEEDED_TO_CONVOY = rw.Reason(
    "needed_to_convoy", "{target} reaches {province} only if {unit} convoys it, so {unit} cannot support it."
)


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
    state, board, place = turn.before, standard(), order.destination
    units = state.units
    unit = units[order.actor] if state.phase in MOVEMENT else None
    if unit is None or order.unit != board.labels[unit.kind][unit.at]:
        return wrong_phase_or_name(turn, order)
    target = units.get(order.target)
    if target is None or board.labels[target.kind][target.at] != order.target_unit:
        return misnamed(turn, order.target, order.target_unit)
    if target is unit:
        return turn.refuse(SELF_SUPPORT, unit=order.unit)
    aim = board.province.get(target.at if place is None else place)
    if aim is not None and aim not in board.entries[unit.kind][unit.at]:
        return turn.refuse(OUT_OF_REACH, unit=order.unit, province=aim)
    if place is None or place in board.moves[target.kind][target.at] or board.can_enter(target, place):
        return None
    by_sea = routes(turn, target.at, place) if target.kind == ARMY else ()
    if not by_sea:
        return why_not(turn, target, place, False)
    if all(unit.at in route for route in by_sea):
        return turn.refuse(NEEDED_TO_CONVOY, unit=order.unit, target=order.target_unit, province=place)
    return None


def _help_targets(
    turn: rw.Turn,
) -> tuple[dict[str, Overland], dict[str, list[HelpTarget]], dict[str, dict[HelpTarget, str | None]]]:
    """What could be supported in each province: overland, and by convoy with any sea that it must end in.

    The units' own options come first, which saves each listing a look-up.
    """
    options = turn.cached(overland)
    by_land: dict[str, list[HelpTarget]] = {province: [] for province in standard().cells}
    by_sea: dict[str, dict[HelpTarget, str | None]] = defaultdict(dict)
    for own in options.values():
        for province, cause in own.help_targets:
            by_land[province].append(cause)
    for id, ways in turn.cached(armies_ways).items() if options else ():
        name = options[id].name
        for way in ways:
            for shore in way.far_shores:
                if by_sea[shore].setdefault((id, name, shore), way.sea) != way.sea:
                    by_sea[shore][id, name, shore] = None
    return options, by_land, by_sea


@rw.rule(hooks.list_orders, id="provinces.support.listing")
def list_supports(turn: rw.Turn, actor: str) -> list[Support] | None:
    """A unit's supports are listed province by province. A fleet's move to a coast is listed both ways."""
    options, by_land, by_sea = turn.cached(_help_targets)
    if (own := options.get(actor)) is None:
        return None
    near: list[HelpTarget] = []
    for province in own.reach:
        near += by_land[province]
        if province in by_sea:
            # Of a route's fleets only the last borders the shore, so only it could be asked to do both.
            for cause, last_sea in by_sea[province].items():
                if last_sea != own.at:
                    near.append(cause)
    return [Support(actor, id, own.name, name, place) for id, name, place in near if id != actor]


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
