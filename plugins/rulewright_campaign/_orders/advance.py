"""Advance: where a unit may go, and whom it meets."""

from __future__ import annotations

from functools import partial
from typing import ClassVar, Self

import attrs

import rulewright as rw
import rulewright_provinces as provinces
from rulewright import hooks
from rulewright_provinces import province_map

from .._notation.names import no_province
from .._notation.phrase import Phrase
from .._state import ARMY, GARRISON
from .base import UnitOrder
from .sea_routes import sea_lanes

IMMOBILE = rw.Reason("immobile", "{unit} is a garrison, which never moves. Convert it to an army first.")
ALREADY_THERE = rw.Reason("already_there", "{unit} is in {province} already. Order it to hold.")
WRONG_TERRAIN = rw.Reason("wrong_terrain", "{unit} cannot enter {province}: no {kind} goes on {terrain}.")
NOT_ADJACENT = rw.Reason(
    "not_adjacent", "{province} does not border {origin}. {unit} can enter: {choices}.", fields=("provinces",)
)
CLOSED_BORDER = rw.Reason(
    "closed_border", "{unit} cannot go from {origin} to {province}: no {kind} may cross that border."
)
NO_CONVOY = rw.Reason(
    "no_convoy", "{province} does not border {origin}, and no fleets now at sea could carry {unit} there."
)


@attrs.frozen(slots=False)
class Advance(provinces.Advance, UnitOrder):
    """``Ejército 1: Avanzar a Módena``"""

    type: ClassVar[str] = "advance"
    verbs = ("Avanzar a", "Avanzar", "A", "→", "Advance to", "Advance")
    takes_support = True

    via_convoy: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)
    """Whether the player added ``(via convoy)``. It is a remark that only advice reads."""

    @classmethod
    def read(cls, phrase: Phrase) -> Self:
        return cls(phrase.actor, phrase.province())

    def argument(self) -> str:
        return self.destination


def can_advance(turn: rw.Turn, unit: rw.Piece, province: str) -> bool:
    if province_map(turn.board).can_enter(unit, province):
        return True
    return unit.kind == ARMY and sea_lanes(turn, unit.side).link(unit.at, province)


@rw.rule(
    hooks.check_order,
    id="provinces.advance.legality",
    on=Advance,
    phase="main",
    in_listing=True,
    owns=[Advance, IMMOBILE, ALREADY_THERE, WRONG_TERRAIN, NOT_ADJACENT, CLOSED_BORDER, NO_CONVOY],
)
def check_advance(turn: rw.Turn, order: Advance) -> rw.Refusal | None:
    """A unit advances to a province that it can enter, or an army to a coast that fleets could link."""
    board, unit, province = province_map(turn.board), turn.units[order.actor], order.destination
    if province not in board:
        return no_province(turn, province)
    if can_advance(turn, unit, province):
        return None
    if unit.kind == GARRISON:
        return turn.refuse(IMMOBILE, unit=unit.id)
    if province == unit.at:
        return turn.refuse(ALREADY_THERE, unit=unit.id, province=province)
    if province not in board.moves[unit.kind]:
        terrain = board.terrain(province)
        return turn.refuse(WRONG_TERRAIN, unit=unit.id, province=province, kind=unit.kind, terrain=terrain)
    if province in board.neighbours(unit.at):
        return turn.refuse(CLOSED_BORDER, unit=unit.id, province=province, origin=unit.at, kind=unit.kind)
    if unit.kind == ARMY and board.is_coastal(unit.at) and board.is_coastal(province):
        return turn.refuse(NO_CONVOY, unit=unit.id, province=province, origin=unit.at)
    ways = board.moves[unit.kind][unit.at][:12]
    choices = ", ".join(ways) or "nowhere"
    return turn.refuse(
        NOT_ADJACENT, unit=unit.id, province=province, origin=unit.at, choices=choices, provinces=ways
    )


@rw.rule(hooks.list_orders, id="provinces.advance.listing")
def list_advances(turn: rw.Turn, actor: str) -> rw.Listing | None:
    """A field unit's advances are listed overland first, and then by convoy."""
    unit = turn.units.get(actor)
    if unit is None or unit.kind == GARRISON:
        return None
    places = province_map(turn.board).moves[unit.kind][unit.at]
    if unit.kind == ARMY:
        places = tuple(dict.fromkeys((*places, *sea_lanes(turn, unit.side).landings(unit.at))))
    return rw.Listing(Advance, places, partial(Advance, actor))


@rw.rule(provinces.head_to_head, id="campaign.head_to_head")
def enemies_never_swap(turn: rw.Turn, threat: provinces.Threat) -> bool | None:
    """Units of different sides that advance overland into each other's provinces fight, and never swap."""
    return True if threat.attack.side != threat.victim.side else None
