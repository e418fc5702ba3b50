"""Reading the short form, in which programs write movement orders, without the grammar."""

from __future__ import annotations

import functools
from collections.abc import Callable

import rulewright as rw

from .._map import standard
from .._orders.types import Advance, Convoy, Hold, Support
from .._state import MOVEMENT

_Reading = tuple[Callable[..., rw.Order], str, str, tuple[object, ...]]
"""An order's class, its unit and any that it helps as they are written, and its attributes after the ids."""


def read_short_form(turn: rw.Turn, line: rw.Line) -> rw.Order | None:
    """The movement order whose ``str`` is exactly this line, unless a coast or a convoy needs inferring."""
    if (reading := _read(line.text)) is None:
        return None
    (build, name, helped, attributes), units = reading, turn.cached(_units_by_label)
    unit = units.get(name)
    if unit is None or (line.side != unit.side and line.side is not None):
        return None
    if not helped:
        return build(unit.id, *attributes)
    return build(unit.id, units[helped].id, *attributes) if helped in units else None


def _units_by_label(turn: rw.Turn) -> dict[str, rw.Piece]:
    """The units by how they are written. Outside a movement phase there are none to order."""
    labels, units = standard().labels, turn.units.values() if turn.phase in MOVEMENT else ()
    return {labels[unit.kind][unit.at]: unit for unit in units}


@functools.cache
def _moves_by_label() -> dict[str, tuple[str, ...]]:
    board = standard()
    return {board.labels[kind][at]: ends for kind, own in board.moves.items() for at, ends in own.items()}


@functools.lru_cache(maxsize=1 << 13)
def _read(text: str) -> _Reading | None:
    """What the text says on the map, wherever the units are."""
    province, moves = standard().province, _moves_by_label()
    head, dash, place = text.partition(" - ")
    name, verb, helped = head.partition(" C " if " C " in head else " S ")
    if verb:
        if helped not in moves:
            return None
        to_province = province.get(place) == place
        if verb == " C ":
            return (Convoy, name, helped, (name, helped, place)) if to_province else None
        if to_province or not dash or place in moves[helped]:
            return Support, name, helped, (name, helped, place or None)
    elif not dash:
        return (Hold, name[:-2], "", (name[:-2],)) if name.endswith(" H") else None
    elif place in moves.get(name, ()):
        return Advance, name, "", (place, name)
    elif name.startswith("A ") and place[3:] == " VIA" and place[:3] in province:
        return Advance, name, "", (place[:3], name, True)
    return None
