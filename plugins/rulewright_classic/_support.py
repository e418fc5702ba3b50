"""Support: whom a unit may help, and when its help is lost."""

from __future__ import annotations

from typing import cast

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import Plan, Threat, support_cut, support_void

from ._advance import why_not
from ._map import ARMY, standard
from ._orders import Support
from ._phases import misnamed
from ._sea import could_sail, crossings
from ._state import MOVEMENT, written

SELF_SUPPORT = rw.Reason("self_support", "{unit} cannot support itself. Order it to hold.")
OUT_OF_REACH = rw.Reason("out_of_reach", "{unit} cannot support in {province}, which it could not enter.")
NEEDED_TO_CONVOY = rw.Reason(
    "needed_to_convoy", "{target} reaches {province} only if {unit} convoys it, so {unit} cannot support it."
)

# What may be supported in a province: a unit's id, its label, any destination, and the seas that it must use.
Cause = tuple[str, str, str | None, frozenset[str]]
_OVERLAND: frozenset[str] = frozenset()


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


def _causes(turn: rw.Turn) -> dict[str, list[Cause]]:
    board = standard()
    found: dict[str, list[Cause]] = {province: [] for province in board.cells}
    for id, unit in turn.units.items():
        name, entries = board.labels[unit.kind][unit.at], board.entries[unit.kind][unit.at]
        found[board.province[unit.at]].append((id, name, None, _OVERLAND))
        for province in entries:
            found[province].append((id, name, province, _OVERLAND))
        if unit.kind == ARMY:
            for shore, (first, *others) in turn.cached(crossings, unit.at).items():
                if shore not in entries:
                    found[shore].append((id, name, shore, frozenset(first).intersection(*others)))
        else:
            for place in board.moves[unit.kind][unit.at]:
                if place not in entries:
                    found[board.province[place]].append((id, name, place, _OVERLAND))
    return found


@rw.rule(hooks.list_orders, id="provinces.support.listing")
def list_supports(turn: rw.Turn, actor: str) -> list[rw.Order] | None:
    """A unit's supports are listed province by province. A fleet's move to a coast is listed both ways."""
    if turn.phase not in MOVEMENT:
        return None
    unit, causes = turn.units[actor], turn.cached(_causes)
    name, at = written(unit), unit.at
    return [
        Support(actor, target, name, target_name, destination)
        for province in standard().entries[unit.kind][at]
        for target, target_name, destination, seas in causes[province]
        if target != actor and at not in seas
    ]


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
    return attack.side != supporter.side and (
        attack.moved or attack.origin != cast(Plan, supporter.helped).aim
    )
