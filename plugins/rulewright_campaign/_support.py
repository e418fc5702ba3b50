"""Support: whom a unit may help, and when its help is lost."""

from __future__ import annotations

from functools import partial
from typing import ClassVar, Self

import attrs

import rulewright as rw
import rulewright_provinces as provinces
from rulewright import hooks
from rulewright_provinces import province_map

from ._advance import can_advance
from ._alliances import may_help
from ._orders import UnitOrder
from ._phrase import UNKNOWN_UNIT, Phrase
from ._sea import sea_lanes
from ._state import GARRISON, field_units, garrisons

GARRISON_SUPPORT = rw.Reason("garrison_support", "{unit} is a garrison. Only an army or a fleet can support.")
SELF_SUPPORT = rw.Reason("self_support", "{unit} cannot support itself. Order it to hold.")
OUT_OF_REACH = rw.Reason(
    "out_of_reach", "{unit} can enter neither {province} nor any province that {target} could advance to."
)


@attrs.frozen(slots=False)
class Support(provinces.Support, UnitOrder):
    """``Ejército 2: Apoyar a Ejército 1``"""

    type: ClassVar[str] = "support"
    verbs = ("Apoyar a", "Apoyar", "S", "Support")

    @classmethod
    def read(cls, phrase: Phrase) -> Self:
        return cls(phrase.actor, phrase.unit())

    def argument(self) -> str:
        return self.target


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
        return turn.refuse(UNKNOWN_UNIT, name=order.target, hint=rw.Names(turn.units).hint(order.target))
    if unit.kind == GARRISON:
        return turn.refuse(GARRISON_SUPPORT, unit=unit.id)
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
    if attack.side != supporter.side and supporter.helped and attack.origin != supporter.helped.aim:
        return True
    return None
