"""The rule that reads orders, with a short cut for the form in which programs write them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import rulewright as rw
from rulewright import hooks

from .._map import ARMY, StandardMap
from .._orders.types import Advance, Convoy, Support
from .._quick import BlankAdvance, BlankConvoy, BlankSupport, advances, hold
from .._state import MOVEMENT
from .parser import REFUSALS, read_in_full


def _written_moves(board: StandardMap) -> dict[str, tuple[str, str]]:
    """Each advance overland, such as ``A par - bur``, with its unit as it is written and its destination."""
    return {
        f"{name} - {place}": (name, place)
        for kind, labels in board.labels.items()
        for at, name in labels.items()
        for place in board.moves[kind][at]
    }


def _as_written(turn: rw.Turn) -> tuple[dict[str, rw.Piece], dict[str, tuple[str, str]], Mapping[str, str]]:
    state = turn.before
    board: StandardMap = state.board  # type: ignore[assignment]
    labels, units = board.labels, state.units.values() if state.phase in MOVEMENT else ()
    return {labels[u.kind][u.at]: u for u in units}, board.cached(_written_moves), board.province


@rw.rule(hooks.parse_order, id="classic.notation.read", owns=REFUSALS)
def notation(turn: rw.Turn, line: rw.Line) -> Any:
    """A line names a unit by its province, and then says what it does. A wrong kind or coast is ignored."""
    # A line that is exactly a movement order's `str` is split, and its parts looked up. Whatever needs
    # inferring, such as a coast or a convoy, is left to the grammar.
    text, side = line.text, line.side
    units, moves, provinces = turn.cached(_as_written)
    # A branch for each class, so that the interpreter can specialise its stores.
    if text in moves:
        name, place = moves[text]
        if name not in units or (side != (unit := units[name]).side and side is not None):
            return read_in_full(turn, line)
        order = BlankAdvance()
        order.actor, order.unit = unit.id, name
        order.destination, order.via = place, False
        order.__class__ = Advance
        return order
    name, verb, cause = text.partition(" S " if " S " in text else " C ")
    if not verb:
        name, _, cause = text.partition(" - ") if text[-4:] == " VIA" else text.rpartition(" ")
    if name not in units or (side != (unit := units[name]).side and side is not None):
        return read_in_full(turn, line)
    if not verb:
        if cause[3:] == " VIA" and unit.kind == ARMY and cause[:3] in provinces:
            return advances(unit.id, name, (provinces[cause[:3]],), True)[0]
        return hold(unit.id, name) if cause == "H" else read_in_full(turn, line)
    target_name, dash, place = cause.partition(" - ")
    destination = provinces.get(place)
    if destination != place if dash else verb == " C ":  # A coast, an unknown name, or a convoy to nowhere.
        if verb == " C " or cause not in moves:
            return read_in_full(turn, line)
        destination = moves[cause][1]
    if target_name not in units:
        return read_in_full(turn, line)
    order = BlankSupport() if verb == " S " else BlankConvoy()
    order.actor, order.unit = unit.id, name
    order.target, order.target_unit, order.destination = units[target_name].id, target_name, destination
    order.__class__ = Support if verb == " S " else Convoy
    return order
