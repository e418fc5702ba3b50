"""Disbanding: in place of a retreat, in winter, and by civil disorder."""

from __future__ import annotations

from collections.abc import Sequence

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import order_event, report, unit_event

from .._map import FLEET, standard
from .._phases import misnamed, wrong_phase
from .._state import CENTRES, DISLODGED, MOVEMENT, RETREATING, WINTER, written
from .._supply import adjustments
from .types import Disband

NONE_DUE = rw.Reason("no_disband_due", "{side} has a centre for every unit, so it cannot disband one.")
NOT_ITS_OWN = rw.Reason("not_yours", "{actor} cannot disband {unit}.")
DISBAND = order_event(
    "disband",
    "A unit was disbanded by order.",
    {"disbanded": "It leaves the board."},
    {"unit": str, "origin": str},
)
DESTROYED = unit_event(
    "destroyed",
    "{name} is destroyed: {why}.",
    "A unit left the game without an order to.",
    {"name": str, "why": str, "unit": str, "at": str},
)


@rw.rule(
    hooks.check_order,
    id="classic.disband.legality",
    on=Disband,
    phase="main",
    in_listing=True,
    owns=[Disband, NONE_DUE, NOT_ITS_OWN],
)
def check_disband(turn: rw.Turn, order: Disband) -> rw.Refusal | None:
    """A dislodged unit may disband. In winter, so may any unit of a power with more units than centres."""
    if turn.phase in MOVEMENT:
        return wrong_phase(turn, order.type)
    if refusal := misnamed(turn, order.target, order.unit):
        return refusal
    if order.actor not in (order.target, turn.units[order.target].side):
        return turn.refuse(NOT_ITS_OWN, actor=order.actor, unit=order.unit)
    if turn.phase == WINTER and turn.cached(adjustments).get(order.actor, 0) >= 0:
        return turn.refuse(NONE_DUE, side=order.actor)
    return None


@rw.rule(hooks.list_orders, id="classic.disband.listing", after="classic.retreat")
def list_disbands(turn: rw.Turn, actor: str) -> list[rw.Order] | None:
    """A dislodged unit lists its own disbanding, and a power that has too many units lists each one's."""
    if turn.phase in MOVEMENT:
        return None
    if turn.phase in RETREATING:
        return [Disband(actor, actor, written(turn.units[actor]))]
    if turn.cached(adjustments)[actor] < 0:
        return [Disband(actor, id, written(unit)) for id, unit in turn.units.items() if unit.side == actor]
    return None


@rw.rule(hooks.resolve, id="classic.disband", owns=[DISBAND])
def disband(turn: rw.Turn, orders: Sequence[rw.Order]) -> None:
    """A unit that is disbanded leaves the board."""
    for order in orders if turn.phase not in MOVEMENT else ():
        if isinstance(order, Disband):
            at = turn.units[order.target].at
            turn.remove(order.target)
            report(
                turn,
                DISBAND,
                order=str(order),
                succeeded=True,
                result="disbanded",
                unit=order.target,
                origin=at,
            )


def _destroy(turn: rw.Turn, unit: rw.Piece, why: str) -> None:
    report(turn, DESTROYED, unit=unit.id, name=standard().name_of(unit), at=unit.at, why=why)
    turn.remove(unit.id)


@rw.rule(
    hooks.resolve,
    id="classic.dislodgement.losses",
    after=("classic.retreat", "classic.disband"),
    owns=[DESTROYED],
)
def destroy_stragglers(turn: rw.Turn, orders: Sequence[rw.Order]) -> None:
    """A dislodged unit that has not retreated when the retreat phase ends is destroyed."""
    for unit in [*turn.units.values()] if turn.phase in RETREATING else ():
        if unit[DISLODGED]:
            _destroy(turn, unit, "it did not retreat")


def _remoteness(turn: rw.Turn, unit: rw.Piece) -> tuple[int, bool, str]:
    """Sorts the first unit to go first."""
    board = standard()
    province = board.province[unit.at]
    steps = board.reach(province)
    distance = min((steps[centre] for centre in turn[CENTRES].get(unit.side, ())), default=0)
    return -distance, unit.kind != FLEET, board.names[province]


@rw.rule(hooks.resolve, after="classic.disband", owns=[DESTROYED])
def civil_disorder(turn: rw.Turn, orders: Sequence[rw.Order]) -> None:
    """A power that disbands too few loses the units farthest from its centres, over land and sea alike.

    Of those equally far, fleets go first, and then units go in the alphabetical order of their provinces.
    """
    for side, count in adjustments(turn).items() if turn.phase == WINTER else ():
        if count < 0:
            units = [unit for unit in turn.units.values() if unit.side == side]
            for unit in sorted(units, key=lambda unit: _remoteness(turn, unit))[:-count]:
                _destroy(turn, unit, "its power disbanded too few")
