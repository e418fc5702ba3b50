"""Convoy: who may be carried, and how easily a convoy breaks."""

from __future__ import annotations

from functools import partial
from typing import ClassVar, Self

import attrs

import rulewright as rw
import rulewright_provinces as provinces
from rulewright import hooks
from rulewright_provinces import Battle, province_map, turn_stage

from .._alliances import allies
from .._notation.names import no_unit
from .._notation.phrase import Phrase
from .._state import ARMY
from .advance import Advance
from .base import UnitOrder
from .hold import Hold

SPARE_ROUTE = rw.Setting(
    "campaign.spare_route_saves_convoy",
    False,
    "Whether a chain of fleets that nobody attacks saves a convoy.",
)
NOT_AT_SEA = rw.Reason("not_at_sea", "Only a fleet at sea can convoy, and {unit} is in {province}.")
NOT_AN_ARMY = rw.Reason("not_an_army", "Only an army can be convoyed, and {target} is a {kind}.")
NOT_COASTAL = rw.Reason("not_coastal", "{target} cannot embark: {province} borders no sea.")


@attrs.frozen(slots=False)
class Convoy(provinces.Convoy, UnitOrder):
    """``Flota 1: Convoy Ejército 1``"""

    type: ClassVar[str] = "convoy"
    verbs = ("Convoy", "C")

    @classmethod
    def read(cls, phrase: Phrase) -> Self:
        return cls(phrase.actor, phrase.unit())

    def argument(self) -> str:
        return self.target


@rw.rule(
    hooks.check_order,
    id="provinces.convoy.legality",
    on=Convoy,
    phase="main",
    in_listing=True,
    owns=[Convoy, NOT_AT_SEA, NOT_AN_ARMY, NOT_COASTAL],
)
def check_convoy(turn: rw.Turn, order: Convoy) -> rw.Refusal | None:
    """A fleet at sea may convoy an army in a coastal province."""
    board, unit, target = province_map(turn.board), turn.units[order.actor], turn.units.get(order.target)
    if target is None:
        return no_unit(turn, order.target)
    if unit.at not in board.seas:
        return turn.refuse(NOT_AT_SEA, unit=unit.id, province=unit.at)
    if target.kind != ARMY:
        return turn.refuse(NOT_AN_ARMY, target=target.id, kind=target.kind)
    if not board.is_coastal(target.at):
        return turn.refuse(NOT_COASTAL, target=target.id, province=target.at)
    return None


def _passengers(turn: rw.Turn, sides: frozenset[str] | None) -> list[str]:
    board = province_map(turn.board)
    return [
        unit.id
        for unit in turn.units.values()
        if unit.kind == ARMY and board.is_coastal(unit.at) and (sides is None or unit.side in sides)
    ]


@rw.rule(hooks.list_orders, id="provinces.convoy.listing")
def list_convoys(turn: rw.Turn, actor: str) -> rw.Listing | None:
    """A fleet at sea lists a convoy for each army on a coast."""
    unit = turn.units.get(actor)
    if unit is None or unit.at not in province_map(turn.board).seas:
        return None
    return rw.Listing(
        Convoy, turn.cached(_passengers, turn.cached(allies, unit.side)), partial(Convoy, actor)
    )


@rw.rule(provinces.convoy_break, id="provinces.convoy.threats")
def any_attack_breaks(turn: rw.Turn, threat: provinces.Threat) -> bool | None:
    """Another side's advance on a fleet breaks it, successful or not."""
    return True if threat.attack.side != threat.victim.side else None


@rw.rule(
    turn_stage,
    id="provinces.convoy.one_route",
    phase="convoys",
    after="provinces.convoy.breaks",
    before="provinces.convoy.detours",
    owns=[SPARE_ROUTE],
)
def no_second_route(turn: rw.Turn, battle: Battle) -> None:
    """One broken fleet strands the army, even if there is a second route."""
    if not turn[SPARE_ROUTE]:
        for plan in battle.ordered(Advance):
            if plan.breaks:
                plan.stranded = "convoy_broken"


@rw.rule(turn_stage, id="provinces.convoy.stranded", phase="convoys", after="provinces.convoy.detours")
def stranded_armies(turn: rw.Turn, battle: Battle) -> None:
    """The order of an army whose convoy fails becomes Hold."""
    for plan in battle.ordered(Advance):
        if plan.stranded:
            plan.order, plan.destination = Hold(plan.unit.id), None
