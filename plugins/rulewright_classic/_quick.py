"""Making movement orders quickly: by the hundred for listings, and from text in the short form.

Filling in a blank order, and then freezing it by changing its class, takes a fifth of the time of a frozen
class's ``__init__``. The orders are just the same.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import rulewright as rw

from ._map import ARMY, StandardMap
from ._orders import Advance, Convoy, Hold, Support
from ._state import MOVEMENT

Help = TypeVar("Help", Support, Convoy)
# What a unit may help: another's id, that unit as it is written, and where it is to go, if anywhere.
Cause = tuple[str, str, str | None]


def _unfrozen(cls: type) -> Any:
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(cls.__name__, (cls,), {"__slots__": (), **plain})


_BLANK = {cls: _unfrozen(cls) for cls in (Hold, Advance, Support, Convoy)}
_BlankHold, _BlankAdvance, _BlankSupport, _BlankConvoy = _BLANK.values()


def hold(actor: str, unit: str) -> Hold:
    order = _BlankHold()
    order.actor, order.unit, order.__class__ = actor, unit, Hold
    return order  # type: ignore[no-any-return]


def advances(actor: str, unit: str, destinations: Iterable[str], via: bool) -> list[Advance]:
    orders = []
    for destination in destinations:
        order = _BlankAdvance()
        order.actor, order.unit, order.via = actor, unit, via
        order.destination, order.__class__ = destination, Advance
        orders.append(order)
    return orders


def _helping(cls: type[Help]) -> Callable[[str, str, Iterable[Cause]], list[Help]]:
    blank = _BLANK[cls]

    def orders_for(actor: str, unit: str, causes: Iterable[Cause]) -> list[Help]:
        """An order for each cause that is not the unit's own."""
        orders = []
        for target, target_unit, destination in causes:
            if target != actor:
                order = blank()
                order.actor, order.unit = actor, unit
                order.target, order.target_unit = target, target_unit
                order.destination, order.__class__ = destination, cls
                orders.append(order)
        return orders

    # A code object for each class, since that is where the interpreter keeps what it has specialised.
    orders_for.__code__ = orders_for.__code__.replace()
    return orders_for


supports, convoys = _helping(Support), _helping(Convoy)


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


def short_form(turn: rw.Turn, line: rw.Line) -> Any:
    """The movement order whose ``str`` is exactly this line, if its parts can simply be looked up; or None.

    Programs send little else. Whatever needs inferring, such as a coast or a convoy, is left to the grammar.
    """
    text, side = line.text, line.side
    units, moves, provinces = turn.cached(_as_written)
    # A branch for each class, so that the interpreter can specialise its stores.
    if text in moves:
        name, place = moves[text]
        if name not in units or (side != (unit := units[name]).side and side is not None):
            return None
        order = _BlankAdvance()
        order.actor, order.unit = unit.id, name
        order.destination, order.via = place, False
        order.__class__ = Advance
        return order
    name, verb, cause = text.partition(" S " if " S " in text else " C ")
    if not verb:
        name, _, cause = text.partition(" - ") if text[-4:] == " VIA" else text.rpartition(" ")
    if name not in units or (side != (unit := units[name]).side and side is not None):
        return None
    if not verb:
        if cause[3:] == " VIA" and unit.kind == ARMY and cause[:3] in provinces:
            return advances(unit.id, name, (provinces[cause[:3]],), True)[0]
        return hold(unit.id, name) if cause == "H" else None
    target_name, dash, place = cause.partition(" - ")
    destination = provinces.get(place)
    if destination != place if dash else verb == " C ":  # A coast, an unknown name, or a convoy to nowhere.
        if verb == " C " or cause not in moves:
            return None
        destination = moves[cause][1]
    if target_name not in units:
        return None
    order = _BlankSupport() if verb == " S " else _BlankConvoy()
    order.actor, order.unit = unit.id, name
    order.target, order.target_unit, order.destination = units[target_name].id, target_name, destination
    order.__class__ = Support if verb == " S " else Convoy
    return order
