"""Making movement orders quickly: by the hundred for listings, and again from text that was read before.

Filling in a blank order, and then freezing it by changing its class, takes a fifth of the time of a frozen
class's ``__init__``. The orders are just the same.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import rulewright as rw
from rulewright import hooks

from ._map import standard
from ._orders import Advance, Convoy, Hold, Support
from ._state import MOVEMENT

Help = TypeVar("Help", Support, Convoy)
# What a unit may help: another's id, that unit as it is written, and where it is to go, if anywhere.
Cause = tuple[str, str, str | None]


def _unfrozen(cls: type) -> Any:
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(cls.__name__, (cls,), {"__slots__": (), **plain})


_BLANK = {cls: _unfrozen(cls) for cls in (Hold, Advance, Support, Convoy)}
_MOST_KEPT = 1 << 15
# By text, all of an order but its ids: its class, a blank one's, `unit`, `target_unit`, `destination`, `via`.
_KEPT: dict[str, tuple[Any, Any, str, str | None, str | None, bool]] = {}


def advances(actor: str, unit: str, destinations: Iterable[str], via: bool) -> list[Advance]:
    blank, orders = _BLANK[Advance], []
    for destination in destinations:
        order = blank()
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


def keep(text: str, order: rw.Order) -> None:
    """Note how a text was read. It reads so in any movement phase in which units stand as the order says."""
    if isinstance(order, (Hold, Advance, Support, Convoy)):
        if len(_KEPT) >= _MOST_KEPT:
            _KEPT.clear()
        target_unit, destination = getattr(order, "target_unit", None), getattr(order, "destination", None)
        via = isinstance(order, Advance) and order.via
        _KEPT[text] = type(order), _BLANK[type(order)], order.unit, target_unit, destination, via


def _as_written(turn: rw.Turn) -> dict[str | None, rw.Piece]:
    labels = standard().labels
    return {labels[u.kind][u.at]: u for u in turn.units.values()} if turn.phase in MOVEMENT else {}


@rw.rule(hooks.parse_order, id="classic.notation.recall", before="classic.notation.read")
def recall(turn: rw.Turn, line: rw.Line) -> rw.Order | None:
    """A line that was read before gives the same order, for the units that now stand as it says."""
    kept = _KEPT.get(line.text)
    if kept is None:
        return None
    cls, blank, name, target_name, destination, via = kept
    units = turn.cached(_as_written)
    unit = units.get(name)
    if unit is None or (line.side != unit.side and line.side is not None):
        return None
    order = blank()
    # A branch for each class, so that the interpreter can specialise its stores.
    if cls is Advance:
        order.actor, order.unit = unit.id, name
        order.destination, order.via = destination, via
    elif cls is Hold:
        order.actor, order.unit = unit.id, name
    elif target_name in units:
        order.actor, order.unit = unit.id, name
        order.target, order.target_unit, order.destination = units[target_name].id, target_name, destination
    else:
        return None
    order.__class__ = cls
    return order  # type: ignore[no-any-return]
