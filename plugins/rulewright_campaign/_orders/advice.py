"""Notes on a side's orders that are legal but futile."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import province_map

from .._notation.names import unit_in
from .._state import CITIES, GARRISON, field_units
from .advance import Advance, can_advance
from .base import UnitOrder
from .convert import Convert
from .convoy import Convoy
from .garrison import GARRISONS_DEFEND, Recruit
from .hold import UNWRITTEN, Hold
from .retreat import AUTOMATIC_RETREATS
from .sea_routes import sea_lanes
from .support import Support, advancing, for_unit

TAKES_NO_SUPPORT = rw.Reason(
    "support_not_taken",
    "The support of {unit} will be void: {target} neither advances, holds nor besieges.",
)
AIMS_TOO_FAR = rw.Reason(
    "support_too_far", "The support of {unit} for {target} will be void: it cannot enter {province}."
)
NOBODY_THERE = rw.Reason(
    "support_for_nobody",
    "The support of {unit} will be void: no unit that it may help is in {province}, or is sent there.",
)
IDLE_GARRISON = rw.Reason(
    "support_for_idle_garrison", "The support of {unit} will be void: {target} does not defend {province}."
)
AGAINST_OWN = rw.Reason(
    "support_against_own",
    "The support of {unit} is for {target}: if that stays in {province}, it is defended against {attacker}.",
)
NO_PASSENGER = rw.Reason("convoy_not_taken", "{unit} will carry nothing: {target} makes no advance by sea.")
OVERLAND = rw.Reason(
    "convoy_not_needed", "{unit} goes to {province} by itself, and no convoy carries it: they share a border."
)
BAD_RETREAT = rw.Reason(
    "retreat_out_of_reach", "{unit} cannot retreat to {province}, since it cannot enter it from {origin}."
)
NO_RETREAT_LIST = rw.Reason(
    "no_retreat_list", "{unit} has no retreat list, so it is destroyed if it is dislodged from {origin}."
)
SHUT_IN = rw.Reason(
    "conversion_blocked", "{unit} will stay a garrison if {other} stands in {province} after the battles."
)

Notes = Iterator[tuple[rw.Order, rw.Refusal]]


def _by_actor(batch: rw.Batch) -> dict[str, rw.Order]:
    return {order.actor: order for order in batch.orders}


def _support_note(
    turn: rw.Turn, order: Support, orders: Mapping[str, rw.Order], attackers: Mapping[tuple[str, str], str]
) -> rw.Refusal | None:
    unit, target = turn.units[order.actor], turn.units[order.target]
    if (province := order.province) is not None:
        there = unit_in(turn, province)
        meant = attackers.get((unit.side, province)) or (there.id if there else None)
        if meant is None or not for_unit(turn, order, meant):
            own = orders.get(unit.side)
            raised = (
                meant is None and isinstance(own, Recruit) and turn[CITIES][own.city].province == province
            )
            return None if raised else turn.refuse(NOBODY_THERE, unit=unit.id, province=province)
        target = turn.units[meant]
    names = {"unit": unit.id, "target": target.id}
    if target.side != unit.side:
        attacker = attackers.get((unit.side, target.at))
        if attacker and province_map(turn.board).can_enter(unit, target.at):
            return turn.refuse(AGAINST_OWN, **names, province=target.at, attacker=attacker)
        return None
    helped = orders.get(target.id) or Hold(target.id)
    if not (isinstance(helped, UnitOrder) and helped.takes_support):
        return turn.refuse(TAKES_NO_SUPPORT, **names)
    aim = helped.destination if isinstance(helped, Advance) else target.at
    if not province_map(turn.board).can_enter(unit, aim):
        return turn.refuse(AIMS_TOO_FAR, **names, province=aim)
    occupant = turn.cached(field_units).get(aim)
    if target.kind == GARRISON and (not turn[GARRISONS_DEFEND] or (occupant and occupant.side != unit.side)):
        return turn.refuse(IDLE_GARRISON, **names, province=aim)
    return None


@rw.rule(
    hooks.advise,
    id="provinces.support.advice",
    owns=[TAKES_NO_SUPPORT, AIMS_TOO_FAR, NOBODY_THERE, IDLE_GARRISON, AGAINST_OWN],
)
def advise_supports(turn: rw.Turn, batch: rw.Batch) -> Notes:
    """A side is warned of a support that its own orders make void, or that opposes its own advance."""
    orders, attackers = _by_actor(batch), advancing(turn, batch.orders)
    for order in orders.values():
        if isinstance(order, Support) and (note := _support_note(turn, order, orders, attackers)):
            yield order, note


@rw.rule(hooks.advise, id="provinces.convoy.advice", owns=[NO_PASSENGER, OVERLAND])
def advise_convoys(turn: rw.Turn, batch: rw.Batch) -> Notes:
    """A side is warned of `(via convoy)` on a step overland, and of a convoy that its army does not take."""
    orders, board = _by_actor(batch), province_map(turn.board)

    def sails(order: rw.Order) -> bool:
        return isinstance(order, Advance) and not board.can_enter(turn.units[order.actor], order.destination)

    for id, order in orders.items():
        if isinstance(order, Advance) and order.via_convoy and not sails(order):
            yield order, turn.refuse(OVERLAND, unit=id, province=order.destination)
        elif isinstance(order, Convoy) and order.target in orders and not sails(orders[order.target]):
            yield order, turn.refuse(NO_PASSENGER, unit=id, target=order.target)


def _outnumbered(turn: rw.Turn, unit: rw.Piece) -> bool:
    """Whether other sides have the two units in reach that it takes to dislodge one that holds."""
    origins = dict.fromkeys((*turn.board.neighbours(unit.at), *sea_lanes(turn, None).landings(unit.at)))
    near = filter(None, map(turn.cached(field_units).get, origins))
    return sum(other.side != unit.side and can_advance(turn, other, unit.at) for other in near) > 1


@rw.rule(hooks.advise, id="campaign.retreat.advice", owns=[BAD_RETREAT, NO_RETREAT_LIST])
def advise_retreats(turn: rw.Turn, batch: rw.Batch) -> Notes:
    """A side is warned of a retreat that a unit cannot make, and of a field unit with no retreat list.

    One that has no order at all is mentioned only if it could be dislodged.
    """
    board = province_map(turn.board)
    for order in batch.orders:
        if not isinstance(order, UnitOrder) or (unit := turn.units[order.actor]).kind == GARRISON:
            continue
        for province in dict.fromkeys(order.retreat):
            if not board.can_enter(unit, province):
                yield order, turn.refuse(BAD_RETREAT, unit=unit.id, province=province, origin=unit.at)
        listless = not order.retreat and not turn[AUTOMATIC_RETREATS]
        if listless and (order.retreat is not UNWRITTEN or _outnumbered(turn, unit)):
            yield order, turn.refuse(NO_RETREAT_LIST, unit=unit.id, origin=unit.at)


@rw.rule(hooks.advise, id="campaign.convert.advice", owns=[SHUT_IN])
def advise_conversions(turn: rw.Turn, batch: rw.Batch) -> Notes:
    """A side is warned of a garrison's conversion under a field unit, or one that it sends there."""
    orders, attackers = _by_actor(batch), advancing(turn, batch.orders)
    for order in orders.values():
        if isinstance(order, Convert) and (unit := turn.units[order.actor]).kind == GARRISON:
            occupant = turn.cached(field_units).get(unit.at)
            stays = occupant and not isinstance(orders.get(occupant.id), Advance)
            if other := occupant.id if occupant and stays else attackers.get((unit.side, unit.at)):
                yield order, turn.refuse(SHUT_IN, unit=unit.id, other=other, province=unit.at)
