"""From what a line says to an order for a unit of this position."""

from __future__ import annotations

import functools

import rulewright as rw
from rulewright import hooks

from ._map import ARMY, FLEET, standard
from ._orders import Advance, Build, Convoy, Disband, Hold, Retreat, Support, Waive
from ._state import CENTRES, RETREATING, WINTER, standing, written
from ._wording import INCOMPLETE, REASONS, Misread, Spot, Wording, read

EMPTY_PROVINCE = rw.Reason("empty_province", "There is no unit in {province}. Name one that is on the map.")
NOT_YOURS = rw.Reason("not_yours", "{unit} belongs to {owner}, not to {side}.")


@rw.rule(hooks.parse_order, owns=[*REASONS, EMPTY_PROVINCE, NOT_YOURS])
def notation(turn: rw.Turn, line: rw.Line) -> rw.Order | None:
    """A line names a unit by its province, and then says what it does. A wrong kind or coast is ignored."""
    # Another plugin's notation may read what this cannot. If none does, `explain` says what is wrong.
    wording = read(line.text)
    if isinstance(wording, Misread):
        return None
    side, units = wording.power or line.side, turn.cached(standing)
    if wording.actor not in units:
        order = _for_a_power(turn, wording, side)
        return None if isinstance(order, rw.Refusal) else order
    unit = units[wording.actor]
    if side != unit.side and side is not None:
        return None
    if wording.target is None:
        return _alone(wording, turn.phase, unit.id, unit.side, unit.kind, unit.at)
    other = units.get(wording.target)
    return other and _helping(wording, unit.id, unit.kind, unit.at, other.id, other.kind, other.at)


@rw.rule(hooks.parse_order, id="classic.notation.explain", phase="fallback")
def explain(turn: rw.Turn, line: rw.Line) -> rw.Order | rw.Refusal | None:
    """A line that cannot be read is refused with the nearest names."""
    wording = read(line.text)
    if isinstance(wording, Misread):
        return turn.refuse(wording.reason, **wording.fields)
    side, units = wording.power or line.side, turn.cached(standing)
    if wording.actor not in units:
        return _for_a_power(turn, wording, side)
    unit = units[wording.actor]
    if side not in (None, unit.side):
        return turn.refuse(NOT_YOURS, unit=written(unit), owner=unit.side, side=side)
    return turn.refuse(EMPTY_PROVINCE, province=wording.target)


def _for_a_power(turn: rw.Turn, wording: Wording, side: str | None) -> rw.Order | rw.Refusal:
    """A build or a waiver, which alone need no unit on the board."""
    if wording.actor:
        return turn.refuse(EMPTY_PROVINCE, province=wording.actor)
    if wording.spot:
        return _build(turn, wording.spot, side)
    return Waive(side) if side else turn.refuse(INCOMPLETE, wanted="a power", example="france: waive")


def _build(turn: rw.Turn, spot: Spot, side: str | None) -> rw.Order | rw.Refusal:
    board, province = standard(), spot.province
    kind = spot.kind or (ARMY if board.terrain(province) == "land" else FLEET if spot.coast else None)
    if kind is None:
        return turn.refuse(INCOMPLETE, wanted="the kind of unit", example=f"A {province} B")
    owners = (power for power, centres in turn[CENTRES].items() if province in centres)
    side = side or next(owners, None) or board.centres.get(province)
    if side is None:
        return turn.refuse(INCOMPLETE, wanted=f"a power, and none owns {province}", example="france: A par B")
    return Build(side, kind, spot.place if kind == FLEET else province)


@functools.lru_cache(maxsize=1 << 15)
def _alone(wording: Wording, phase: str, id: str, side: str, kind: str, at: str) -> rw.Order:
    board, spot = standard(), wording.spot
    unit = board.labels[kind][at]
    if wording.verb == "disband":
        return Disband(side if phase == WINTER else id, id, unit)
    if spot is None:
        return Hold(id, unit)
    place = spot.place if kind == FLEET else spot.province
    if kind == FLEET and place in board.coasts:
        possible = [coast for coast in board.coasts[place] if coast in board.moves[FLEET][at]]
        place = possible[0] if len(possible) == 1 else place
    if wording.verb == "retreat" or (phase in RETREATING and not wording.via):
        return Retreat(id, place, unit)
    overseas = kind == ARMY and place not in board.moves[ARMY][at]
    return Advance(
        id, place, unit, wording.via or (overseas and board.is_coastal(at) and board.is_coastal(place))
    )


@functools.lru_cache(maxsize=1 << 15)
def _helping(
    wording: Wording, id: str, kind: str, at: str, target: str, target_kind: str, target_at: str
) -> rw.Order:
    labels, spot = standard().labels, wording.spot
    units = labels[kind][at], labels[target_kind][target_at]
    if spot is None:
        return Support(id, target, *units)
    if wording.verb == "convoy":
        return Convoy(id, target, *units, spot.province)
    return Support(id, target, *units, spot.place if target_kind == FLEET else spot.province)
