"""Reading the short form, in which programs write movement orders, without the grammar."""

from __future__ import annotations

import rulewright as rw

from .._map import ARMY, standard
from .._orders.types import Advance, Convoy, Hold, Support
from .._state import MOVEMENT


def _units_as_written(turn: rw.Turn) -> dict[str, rw.Piece]:
    labels = standard().labels
    return {labels[u.kind][u.at]: u for u in turn.units.values()} if turn.phase in MOVEMENT else {}


def read_short_form(turn: rw.Turn, line: rw.Line) -> rw.Order | None:
    """The movement order whose ``str`` is exactly this line, unless a coast or a convoy needs inferring."""
    units, board, words = turn.cached(_units_as_written), standard(), line.text.split(" ")
    if len(words) < 3:
        return None
    unit = units.get(name := f"{words[0]} {words[1]}")
    if unit is None or line.side not in (None, unit.side):
        return None
    match words[2:]:
        case ["-", place] if place in board.moves[unit.kind][unit.at]:
            return Advance(unit.id, place, name)
        case ["S", kind, at, "-", place] if other := units.get(helped := f"{kind} {at}"):
            if board.province.get(place) == place or place in board.moves[other.kind][other.at]:
                return Support(unit.id, other.id, name, helped, place)
        case ["S", kind, at] if other := units.get(helped := f"{kind} {at}"):
            return Support(unit.id, other.id, name, helped)
        case ["H"]:
            return Hold(unit.id, name)
        case ["-", place, "VIA"] if unit.kind == ARMY and board.province.get(place) == place:
            return Advance(unit.id, place, name, via=True)
        case ["C", kind, at, "-", place] if other := units.get(helped := f"{kind} {at}"):
            if board.province.get(place) == place:
                return Convoy(unit.id, other.id, name, helped, place)
    return None
