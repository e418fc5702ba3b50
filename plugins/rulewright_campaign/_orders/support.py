"""Support: whom a unit may help, and when its help is lost."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import ClassVar, Self

import attrs

import rulewright as rw
import rulewright_provinces as provinces
from rulewright import hooks
from rulewright_provinces import Battle, province_map, turn_stage

from .._alliances import may_help
from .._notation.names import EMPTY_PROVINCE, no_province, no_unit, refuse, unit_in
from .._notation.phrase import Phrase, unit_or_province
from .._state import GARRISON, field_units, garrisons
from .advance import Advance, can_advance
from .base import UnitOrder
from .sea_routes import sea_lanes

GARRISON_SUPPORT = rw.Reason("garrison_support", "{unit} is a garrison. Only an army or a fleet can support.")
SELF_SUPPORT = rw.Reason("self_support", "{unit} cannot support itself. Order it to hold.")
OUT_OF_REACH = rw.Reason(
    "out_of_reach", "{unit} can enter neither {province} nor any province that {target} could advance to."
)


@attrs.frozen(slots=False)
class Support(provinces.Support, UnitOrder):
    """``Ejército 2: Apoyar a Ejército 1``, or ``Ejército 2: Apoyar a Módena``"""

    type: ClassVar[str] = "support"
    verbs = ("Apoyar a", "Apoyar", "S", "Support")

    province: str | None = attrs.field(default=None, kw_only=True)
    """The province that it names, where the side's other orders decide which unit is meant. Until they do,
    ``target`` is a unit that may be meant or, with none, the supporter."""

    @classmethod
    def read(cls, phrase: Phrase) -> Self:
        turn, named = phrase.turn, unit_or_province(phrase)
        if not isinstance(named, str):
            return cls(phrase.actor, named.id)
        unit, there = turn.units[phrase.actor], unit_in(turn, named)
        if there and there.side == unit.side and there.kind != GARRISON:
            return cls(unit.id, there.id)
        within = province_map(turn.board).can_enter(unit, named)
        if not (there or within):
            refuse(turn, EMPTY_PROVINCE, province=named)
        if within and not (there and may_help(turn, unit.side, there.side)):
            own = turn.cached(_able_to_advance, unit.side, named)
            there = next((other for other in own if other.id != unit.id), there)
        return cls(unit.id, (there or unit).id, province=named)

    def argument(self) -> str:
        return self.province or self.target


def _able_to_advance(turn: rw.Turn, side: str, province: str) -> list[rw.Piece]:
    board, in_field = province_map(turn.board), turn.cached(field_units)
    origins = (*board.neighbours(province), *sea_lanes(turn, side).landings(province))
    near = (in_field[origin] for origin in origins if origin in in_field)
    return [unit for unit in near if unit.side == side and can_advance(turn, unit, province)]


def advancing(turn: rw.Turn, orders: Iterable[rw.Order]) -> dict[tuple[str, str], str]:
    """By side and province, the first unit by id that the side advances there."""
    found: dict[tuple[str, str], str] = {}
    for order in sorted(orders, key=lambda order: order.actor):
        if isinstance(order, Advance):
            found.setdefault((turn.before.side_of(order.actor), order.destination), order.actor)
    return found


def for_unit(turn: rw.Turn, order: Support, meant: str | None) -> Support | None:
    """A support of a province as one of the unit that is meant, if there is one that it may support."""
    named = attrs.evolve(order, target=meant, province=None) if meant else None
    return named if named and turn.check(named) is None else None


@rw.rule(turn_stage, id="provinces.support.province", phase="orders", before="provinces.support.orders")
def support_provinces(turn: rw.Turn, battle: Battle) -> None:
    """A support of a province is for the side's own advance into it, or else for the unit that is there."""
    attackers = None
    for plan in battle.ordered(Support):
        order = plan.order
        if not isinstance(order, Support) or (province := order.province) is None:
            continue
        if attackers is None:
            attackers = advancing(turn, (advance.given for advance in battle.ordered(Advance)))
        there = battle.occupants.get(province) or next(iter(battle.others.get(province, ())), None)
        meant = there.unit.id if there else None
        if not (there and there.side == plan.side and there.unit.kind != GARRISON):
            meant = attackers.get((plan.side, province), meant)
        if named := for_unit(turn, order, meant):
            plan.order = plan.given = named
        else:
            plan.order, plan.arrival = attrs.evolve(order, target=order.actor), province


def _reaches(turn: rw.Turn, unit: rw.Piece, target: rw.Piece) -> bool:
    within = province_map(turn.board).entries[unit.kind][unit.at]
    return target.at in within or any(can_advance(turn, target, province) for province in within)


@rw.rule(
    hooks.check_order,
    id="provinces.support.legality",
    on=Support,
    phase="main",
    in_listing=True,
    owns=[Support, GARRISON_SUPPORT, SELF_SUPPORT, OUT_OF_REACH],
)
def check_support(turn: rw.Turn, order: Support) -> rw.Refusal | None:
    """A field unit may support another if it can enter that one's province, or one it could advance to."""
    unit, target = turn.units[order.actor], turn.units.get(order.target)
    if target is None:
        return no_unit(turn, order.target)
    if unit.kind == GARRISON:
        return turn.refuse(GARRISON_SUPPORT, unit=unit.id)
    if order.province is not None and order.province not in turn.board:
        return no_province(turn, order.province)
    if target is unit and order.province and province_map(turn.board).can_enter(unit, order.province):
        return None
    if target is unit:
        return turn.refuse(SELF_SUPPORT, unit=unit.id)
    if not _reaches(turn, unit, target):
        return turn.refuse(OUT_OF_REACH, unit=unit.id, target=target.id, province=target.at)
    return None


@rw.rule(hooks.list_orders, id="provinces.support.listing")
def list_supports(turn: rw.Turn, actor: str) -> rw.Listing | None:
    """A field unit's supports are listed for the units in and around each province that it can enter."""
    unit = turn.units.get(actor)
    if unit is None or unit.kind == GARRISON:
        return None
    board, lanes = province_map(turn.board), sea_lanes(turn, None)
    in_field, in_cities = turn.cached(field_units), turn.cached(garrisons)
    targets: dict[str, str] = {}
    for province in board.moves[unit.kind][unit.at]:
        for other in (in_field.get(province), in_cities.get(province)):
            if other:
                targets[other.id] = other.side
        for origin in (*board.neighbours(province), *lanes.landings(province)):
            other = in_field.get(origin)
            if other and other.id not in targets and can_advance(turn, other, province):
                targets[other.id] = other.side
    ids = [id for id, side in targets.items() if id != actor and may_help(turn, unit.side, side)]
    return rw.Listing(Support, ids, partial(Support, actor))


@rw.rule(provinces.support_void, id="provinces.support.void")
def void_supports(turn: rw.Turn, plan: provinces.Plan) -> str | None:
    """A support is void unless its unit advances, holds or besieges, where the supporter could enter."""
    helped = plan.helped
    if helped is None or not (isinstance(helped.order, UnitOrder) and helped.order.takes_support):
        return "not_as_ordered"
    return None if province_map(turn.board).can_enter(plan.unit, helped.aim) else "out_of_reach"


@rw.rule(provinces.support_cut, id="campaign.support_cuts")
def cut_supports(turn: rw.Turn, threat: provinces.Threat) -> bool | None:
    """Another side's advance on a supporter cuts its support, unless it starts in the province aimed at."""
    attack, supporter = threat.attack, threat.victim
    if attack.side == supporter.side or supporter.helped is None:
        return None
    return True if attack.origin != (supporter.arrival or supporter.helped.aim) else None
