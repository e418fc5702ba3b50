"""Making movement orders quickly: by the hundred for listings, and for text in the short form.

A blank order is filled in, and then frozen by changing its class. The orders are just the same. With a frozen
class's ``__init__``, a listing takes 2.3 times the instructions, and a movement step 13% more.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ._orders.types import Advance, Convoy, Hold, Support

Help = TypeVar("Help", Support, Convoy)
# What a unit may help: another's id, that unit as it is written, and where it is to go, if anywhere.
Cause = tuple[str, str, str | None]


def _unfrozen(cls: type) -> Any:
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(cls.__name__, (cls,), {"__slots__": (), **plain})


_BLANK = {cls: _unfrozen(cls) for cls in (Hold, Advance, Support, Convoy)}
BlankHold, BlankAdvance, BlankSupport, BlankConvoy = _BLANK.values()


def hold(actor: str, unit: str) -> Hold:
    order = BlankHold()
    order.actor, order.unit, order.__class__ = actor, unit, Hold
    return order  # type: ignore[no-any-return]


def advances(actor: str, unit: str, destinations: Iterable[str], via: bool) -> list[Advance]:
    orders = []
    for destination in destinations:
        order = BlankAdvance()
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
