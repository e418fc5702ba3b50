"""Convoy: who may be carried, which armies go by sea, and what breaks a convoy."""

from __future__ import annotations

from collections import defaultdict
from typing import cast

import rulewright as rw
import rulewright_provinces as provinces
from rulewright import hooks
from rulewright_provinces import Battle, Threat, convoy_break, turn_stage

from .._map import ARMY, standard
from .._phases import misnamed, wrong_phase_or_name
from .._state import written
from .advance import NOT_AN_ARMY, why_not
from .overland import overland
from .sea_routes import armies_ways, routes
from .types import Advance, Convoy

NOT_AT_SEA = rw.Reason("not_at_sea", "Only a fleet at sea can convoy, and {unit} is in {province}.")
NOT_NEEDED = rw.Reason("not_needed", "No route for {target} to {province} needs {unit}.")


@rw.rule(
    hooks.check_order,
    id="provinces.convoy.legality",
    on=Convoy,
    phase="main",
    in_listing=True,
    owns=[Convoy, NOT_AT_SEA, NOT_NEEDED],
)
def check_convoy(turn: rw.Turn, order: Convoy) -> rw.Refusal | None:
    """A fleet at sea may convoy an army, if some route by the fleets now at sea needs it."""
    if refusal := wrong_phase_or_name(turn, order):
        return refusal
    board, unit, army = standard(), turn.units[order.actor], turn.units.get(order.target)
    if army is None or written(army) != order.target_unit:
        return misnamed(turn, order.target, order.target_unit)
    if unit.at not in board.seas:
        return turn.refuse(NOT_AT_SEA, unit=order.unit, province=unit.at)
    if army.kind != ARMY:
        return turn.refuse(NOT_AN_ARMY, target=order.target_unit)
    shores = board.shores[unit.at]
    if army.at in shores and order.destination in shores and army.at != order.destination:
        return None
    possible = routes(turn, army.at, order.destination)
    if not possible:
        return why_not(turn, army, order.destination, True)
    if any(unit.at in route for route in possible):
        return None
    return turn.refuse(NOT_NEEDED, unit=order.unit, target=order.target_unit, province=order.destination)


def _all_convoys(turn: rw.Turn) -> dict[str, list[Convoy]]:
    """For each fleet at sea, the crossings that could need it."""
    options = turn.cached(overland)
    passages: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
    for id, ways in turn.cached(armies_ways).items() if options else ():
        name = options[id].name
        for way in ways:
            crossings = [(id, name, shore) for shore in way.shores]
            for sea in way.route:
                passages[sea] += crossings
    return {
        id: [Convoy(id, army, own.name, name, shore) for army, name, shore in dict.fromkeys(passages[own.at])]
        for id, own in options.items()
        if own.at in passages
    }


@rw.rule(hooks.list_orders, id="provinces.convoy.listing")
def list_convoys(turn: rw.Turn, actor: str) -> list[Convoy] | None:
    """A fleet at sea lists each crossing that could need it."""
    return turn.cached(_all_convoys).get(actor)


@rw.rule(turn_stage, id="provinces.convoy.intent", phase="convoys", before="provinces.convoy.routes")
def choose_the_sea(turn: rw.Turn, battle: Battle) -> None:
    """A fleet carries an army only to the province that it names.

    An army goes by sea to an adjacent province on ``VIA``, or when a fleet of its own power convoys it.
    """
    for plan in battle.ordered(Advance):
        if plan.order.via:  # type: ignore[attr-defined]
            plan.by_sea, plan.stranded = True, "no_route"
    for fleet in battle.ordered(provinces.Convoy):
        army = fleet.helped
        if army is None or army.destination != cast(Convoy, fleet.order).destination:
            fleet.helped = None
        elif army.side == fleet.side:
            army.by_sea, army.stranded = True, "no_route"


@rw.rule(convoy_break, id="provinces.convoy.threats")
def dislodgement_breaks(turn: rw.Turn, threat: Threat) -> bool | None:
    """A fleet leaves its convoy only if it is dislodged."""
    return True if threat.battle.winner(threat.victim.origin) is threat.attack else None
