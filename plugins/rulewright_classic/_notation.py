"""From what a line says to an order for a unit of this position."""

from __future__ import annotations

import rulewright as rw
from rulewright import hooks

from ._map import ARMY, FLEET, standard
from ._orders import Advance, Build, Convoy, Disband, Hold, Retreat, Support, Waive
from ._quick import keep
from ._state import CENTRES, MOVEMENT, RETREATING, WINTER, standing, written
from ._wording import INCOMPLETE, REASONS, Misread, Wording, read

EMPTY_PROVINCE = rw.Reason("empty_province", "There is no unit in {province}. Name one that is on the map.")
NOT_YOURS = rw.Reason("not_yours", "{unit} belongs to {owner}, not to {side}.")


@rw.rule(hooks.parse_order, id="classic.notation.read", owns=[*REASONS, EMPTY_PROVINCE, NOT_YOURS])
def notation(turn: rw.Turn, line: rw.Line) -> rw.Order | None:
    """A line names a unit by its province, and then says what it does. A wrong kind or coast is ignored."""
    found = _understand(turn, line)
    # Another plugin's notation may read what this cannot. If none does, `explain` says what is wrong.
    return None if isinstance(found, rw.Refusal) else found


@rw.rule(hooks.parse_order, id="classic.notation.explain", phase="fallback")
def explain(turn: rw.Turn, line: rw.Line) -> rw.Order | rw.Refusal:
    """A line that cannot be read is refused with the nearest names."""
    return _understand(turn, line)


def _understand(turn: rw.Turn, line: rw.Line) -> rw.Order | rw.Refusal:
    wording = read(line.text)
    if isinstance(wording, Misread):
        return turn.refuse(wording.reason, **wording.fields)
    side, units = wording.power or line.side, turn.cached(standing)
    if wording.verb == "waive":
        return Waive(side) if side else turn.refuse(INCOMPLETE, wanted="a power", example="france: waive")
    if wording.verb == "build" and wording.place:
        return _build(turn, wording.kind, wording.place, side)
    for province in (wording.actor, wording.target):
        if province and province not in units:
            return turn.refuse(EMPTY_PROVINCE, province=province)
    unit = units[wording.actor]
    if side not in (None, unit.side):
        return turn.refuse(NOT_YOURS, unit=written(unit), owner=unit.side, side=side)
    order = _helping(wording, unit, units[wording.target]) if wording.target else _alone(turn, wording, unit)
    if turn.phase in MOVEMENT and not wording.power:
        keep(line.text, order)
    return order


def _build(turn: rw.Turn, kind: str | None, place: str, side: str | None) -> rw.Order | rw.Refusal:
    board, province = standard(), standard().province[place]
    kind = kind or (ARMY if board.terrain(province) == "land" else FLEET if place != province else None)
    if kind is None:
        return turn.refuse(INCOMPLETE, wanted="the kind of unit", example=f"A {province} B")
    owners = (power for power, centres in turn[CENTRES].items() if province in centres)
    side = side or next(owners, None) or board.centres.get(province)
    if side is None:
        return turn.refuse(INCOMPLETE, wanted=f"a power, and none owns {province}", example="france: A par B")
    return Build(side, kind, place if kind == FLEET else province)


def _alone(turn: rw.Turn, wording: Wording, unit: rw.Piece) -> rw.Order:
    board, name = standard(), written(unit)
    if wording.verb == "disband":
        return Disband(unit.side if turn.phase == WINTER else unit.id, unit.id, name)
    place, ways = wording.place if unit.kind == FLEET else wording.province, board.moves[unit.kind][unit.at]
    if place is None:
        return Hold(unit.id, name)
    if len(possible := [coast for coast in board.coasts.get(place, ()) if coast in ways]) == 1:
        place = possible[0]
    if wording.verb == "retreat" or (turn.phase in RETREATING and not wording.via):
        return Retreat(unit.id, place, name)
    overseas = (
        unit.kind == ARMY and place not in ways and board.is_coastal(unit.at) and board.is_coastal(place)
    )
    return Advance(unit.id, place, name, wording.via or overseas)


def _helping(wording: Wording, unit: rw.Piece, other: rw.Piece) -> rw.Order:
    if wording.verb == "convoy" and wording.province:
        return Convoy(unit.id, other.id, written(unit), written(other), wording.province)
    place = wording.place if other.kind == FLEET else wording.province
    return Support(unit.id, other.id, written(unit), written(other), place)
