"""Reading the short form, in which programs write movement orders, without the grammar."""

from __future__ import annotations

import rulewright as rw

from .._map import ARMY, StandardMap, standard
from .._orders.types import Advance, Convoy, Hold, Support
from .._state import MOVEMENT


def _position(turn: rw.Turn) -> tuple[StandardMap, dict[str, rw.Piece]]:
    """The map, and the units by how they are written. Outside a movement phase there are none to order."""
    board, units = standard(), turn.units.values() if turn.phase in MOVEMENT else ()
    return board, {board.labels[unit.kind][unit.at]: unit for unit in units}


def read_short_form(turn: rw.Turn, line: rw.Line) -> rw.Order | None:
    """The movement order whose ``str`` is exactly this line, unless a coast or a convoy needs inferring."""
    board, units = turn.cached(_position)
    head, dash, place = line.text.partition(" - ")
    name, verb, helped = head.partition(" C " if " C " in head else " S ")
    unit = units.get(name if dash or verb else name[:-2])
    if unit is None or (line.side != unit.side and line.side is not None):
        return None
    if verb:
        other = units.get(helped)
        if other is None:
            return None
        to_province = board.province.get(place) == place
        if verb == " C ":
            return Convoy(unit.id, other.id, name, helped, place) if to_province else None
        if to_province or not dash or place in board.moves[other.kind][other.at]:
            return Support(unit.id, other.id, name, helped, place or None)
    elif not dash:
        return Hold(unit.id, name[:-2]) if name.endswith(" H") else None
    elif place in board.moves[unit.kind][unit.at]:
        return Advance(unit.id, place, name)
    elif unit.kind == ARMY and place[3:] == " VIA" and place[:3] in board.province:
        return Advance(unit.id, place[:3], name, via=True)
    return None
