"""Making movement orders quickly: by the hundred for listings, and from text in the short form.

Filling in a blank order, and then freezing it by changing its class, takes a fifth of the time of a frozen
class's ``__init__``. The orders are just the same.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import attrs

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
_BlankHold, _BlankAdvance, _BlankSupport = _BLANK[Hold], _BLANK[Advance], _BLANK[Support]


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


@attrs.frozen
class _Spellings:
    """The pieces of the short form, for a board."""

    moves: dict[str, tuple[str, str]]
    """Each advance overland, such as ``A par - bur``, with its unit as it is written and its destination."""
    provinces: dict[str, str | None]
    """Each ending of a support or convoy, such as `` - bur``, with its province."""


def _spellings(board: StandardMap) -> _Spellings:
    moves = {
        f"{name} - {place}": (name, place)
        for kind, labels in board.labels.items()
        for at, name in labels.items()
        for place in board.moves[kind][at]
    }
    return _Spellings(moves, {"": None} | {f" - {province}": province for province in board.names})


def _as_written(turn: rw.Turn) -> tuple[dict[str, rw.Piece], _Spellings]:
    state = turn.before
    board: StandardMap = state.board  # type: ignore[assignment]
    labels, units = board.labels, state.units.values() if state.phase in MOVEMENT else ()
    return {labels[unit.kind][unit.at]: unit for unit in units}, board.cached(_spellings)


def short_form(turn: rw.Turn, line: rw.Line) -> Any:
    """The movement order whose ``str`` is exactly this line, if its parts can simply be looked up; or None.

    Programs send little else. Whatever needs inferring, such as a coast or a convoy, is left to the grammar.
    """
    text, (units, spellings) = line.text, turn.cached(_as_written)
    move = spellings.moves.get(text)
    name = move[0] if move else text[:8] if text[5:6] == "/" else text[:5]
    unit = units.get(name)
    if unit is None or (line.side != unit.side and line.side is not None):
        return None
    # A branch for each class, so that the interpreter can specialise its stores.
    if move:
        order = _BlankAdvance()
        order.actor, order.unit = unit.id, name
        order.destination, order.via = move[1], False
        order.__class__ = Advance
        return order
    rest = text[len(name) :]
    if rest == " H":
        return hold(unit.id, name)
    verb, target_name = rest[:3], rest[3:11] if rest[8:9] == "/" else rest[3:8]
    target, ending = units.get(target_name), rest[3 + len(target_name) :]
    if target is None:
        province = spellings.provinces.get(rest[:-4]) if rest[-4:] == " VIA" else None
        return advances(unit.id, name, (province,), True)[0] if province and unit.kind == ARMY else None
    if ending not in spellings.provinces or not (verb == " S " or (verb == " C " and ending)):
        return None
    order = _BlankSupport() if verb == " S " else _BLANK[Convoy]()
    order.actor, order.unit = unit.id, name
    order.target, order.target_unit = target.id, target_name
    order.destination = spellings.provinces[ending]
    order.__class__ = Support if verb == " S " else Convoy
    return order
