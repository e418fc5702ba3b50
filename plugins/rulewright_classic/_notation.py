"""From what a line says to an order for a unit of this position."""

from __future__ import annotations

import functools
from typing import cast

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
    order = _understand(turn, line)
    # Another plugin's notation may read what this cannot. If none does, `explain` says what is wrong.
    return None if type(order) is rw.Refusal else order  # type: ignore[return-value]


@rw.rule(hooks.parse_order, id="classic.notation.explain", phase="fallback")
def explain(turn: rw.Turn, line: rw.Line) -> rw.Order | rw.Refusal:
    """A line that cannot be read is refused with the nearest names."""
    return _understand(turn, line)


def _understand(turn: rw.Turn, line: rw.Line) -> rw.Order | rw.Refusal:
    wording = read(line.text)
    if isinstance(wording, Misread):
        return turn.refuse(wording.reason, **wording.fields)
    side, spot = wording.power or line.side, wording.unit
    if spot is None:
        return Waive(side) if side else turn.refuse(INCOMPLETE, wanted="a power", example="france: waive")
    if wording.verb == "build":
        return _build(turn, spot, side)
    units = turn.cached(standing)
    unit = units.get(spot.province)
    if unit is None:
        return turn.refuse(EMPTY_PROVINCE, province=spot.province)
    if side is not None and side != unit.side:
        return turn.refuse(NOT_YOURS, unit=written(unit), owner=unit.side, side=side)
    if wording.verb == "disband":
        return Disband(unit.side if turn.phase == WINTER else unit.id, unit.id, written(unit))
    if wording.target is None:
        return _alone(wording, unit.id, unit.kind, unit.at, turn.phase in RETREATING)
    target = units.get(wording.target.province)
    if target is None:
        return turn.refuse(EMPTY_PROVINCE, province=wording.target.province)
    return _helping(wording, unit.id, unit.kind, unit.at, target.id, target.kind, target.at)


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
def _alone(wording: Wording, id: str, kind: str, at: str, retreating: bool) -> rw.Order:
    board, spot = standard(), wording.destination
    unit = board.labels[kind][at]
    if spot is None:
        return Hold(id, unit)
    place = spot.place if kind == FLEET else spot.province
    if kind == FLEET and place in board.coasts:
        possible = [coast for coast in board.coasts[place] if coast in board.moves[FLEET][at]]
        place = possible[0] if len(possible) == 1 else place
    if wording.verb == "retreat" or (retreating and not wording.via):
        return Retreat(id, place, unit)
    overseas = kind == ARMY and place not in board.moves[ARMY][at]
    return Advance(
        id, place, unit, wording.via or (overseas and board.is_coastal(at) and board.is_coastal(place))
    )


@functools.lru_cache(maxsize=1 << 15)
def _helping(
    wording: Wording, id: str, kind: str, at: str, target: str, target_kind: str, target_at: str
) -> rw.Order:
    labels, spot = standard().labels, wording.destination
    units = labels[kind][at], labels[target_kind][target_at]
    if wording.verb == "convoy":
        return Convoy(id, target, *units, cast(Spot, spot).province)
    return Support(id, target, *units, spot and (spot.place if target_kind == FLEET else spot.province))
