"""Advance: where a unit may go, and whom it can dislodge."""

from __future__ import annotations

from collections.abc import Sequence

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import Threat, attack_strength, head_to_head

from .._map import ARMY, FLEET, standard
from .._notation.cursor import UNKNOWN_PROVINCE, province_hint
from .._phases import wrong_phase_or_name
from .._state import MOVEMENT, written
from .overland import overland
from .sea_routes import armies_ways, routes
from .types import Advance

ALREADY_THERE = rw.Reason("already_there", "{unit} is in {province} already.")
WRONG_TERRAIN = rw.Reason("wrong_terrain", "{unit} cannot enter {province}: no {kind} goes on {terrain}.")
MISSING_COAST = rw.Reason("missing_coast", "{province} has two coasts. Write {choices}.")
NOT_ADJACENT = rw.Reason("not_adjacent", "{unit} cannot reach {province}. It can enter: {choices}.")
NO_CONVOY = rw.Reason("no_convoy", "No fleets now at sea could carry {unit} to {province}.")
NOT_AN_ARMY = rw.Reason("not_an_army", "Only an army can be convoyed, and {target} is a fleet.")


def why_not(turn: rw.Turn, unit: rw.Piece, place: str, by_sea: bool) -> rw.Refusal:
    """What keeps a unit from a place to which it cannot advance."""
    board, name = standard(), written(unit)
    if place not in board:
        return turn.refuse(UNKNOWN_PROVINCE, name=place, hint=province_hint(place))
    province = board.province[place]
    if province == board.province[unit.at]:
        return turn.refuse(ALREADY_THERE, unit=name, province=province)
    if by_sea and unit.kind != ARMY:
        return turn.refuse(NOT_AN_ARMY, target=name)
    if (terrain := board.terrain(province)) == ("sea" if unit.kind == ARMY else "land"):
        return turn.refuse(WRONG_TERRAIN, unit=name, province=province, kind=unit.kind, terrain=terrain)
    if by_sea:
        return turn.refuse(NO_CONVOY, unit=name, province=province)
    if unit.kind == FLEET and place in board.coasts and board.can_enter(unit, province):
        return turn.refuse(MISSING_COAST, province=province, choices=" or ".join(board.coasts[province]))
    choices = ", ".join(board.moves[unit.kind][unit.at])
    return turn.refuse(NOT_ADJACENT, unit=name, province=place, choices=choices)


@rw.rule(
    hooks.check_order,
    id="provinces.advance.legality",
    on=Advance,
    phase="main",
    in_listing=True,
    owns=[Advance, ALREADY_THERE, WRONG_TERRAIN, MISSING_COAST, NOT_ADJACENT, NO_CONVOY, NOT_AN_ARMY],
)
def check_advance(turn: rw.Turn, order: Advance) -> rw.Refusal | None:
    """A unit advances to a place that it can enter, or an army to a coast that fleets at sea could link."""
    state, board = turn.before, standard()
    unit = state.units[order.actor] if state.phase in MOVEMENT else None
    if unit is None or order.unit != board.labels[unit.kind][unit.at]:
        return wrong_phase_or_name(turn, order)
    if order.via:
        if unit.kind == ARMY and routes(turn, unit.at, order.destination):
            return None
    elif order.destination in board.moves[unit.kind][unit.at]:
        return None
    return why_not(turn, unit, order.destination, order.via)


@rw.rule(hooks.list_orders, id="provinces.advance.listing")
def list_advances(turn: rw.Turn, actor: str) -> Sequence[Advance] | None:
    """A unit's advances are listed overland first, and then by convoy."""
    return turn.cached(_all_advances).get(actor)


def _all_advances(turn: rw.Turn) -> dict[str, tuple[Advance, ...]]:
    options = turn.cached(overland)
    found = {id: own.advances for id, own in options.items()}
    for id, ways in turn.cached(armies_ways).items() if options else ():
        shores = {shore: None for way in ways for shore in way.shores}
        found[id] += tuple(Advance(id, shore, options[id].name, via=True) for shore in shores)
    return found


@rw.rule(head_to_head, id="classic.head_to_head")
def never_swap(turn: rw.Turn, threat: Threat) -> bool:
    """Two units never swap provinces overland, even if they are of one power."""
    return True


@rw.rule(attack_strength, id="classic.no_self_dislodgement")
def no_help_against_own(turn: rw.Turn, threat: Threat) -> int | None:
    """A power's support does not help to dislodge its own unit."""
    attack, side = threat.attack, threat.victim.side
    for backer in attack.backers:
        if backer.side == side:
            return attack.force + sum(b.force for b in threat.battle.supports(attack) if b.side != side)
    return None
