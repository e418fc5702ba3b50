"""An actor's legal orders: what the rules list, less what they refuse."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ._admission import acting, not_acting
from ._errors import IllegalOrder, RuleError
from ._order import Joined, Listing, Order

if TYPE_CHECKING:
    from ._turn import Turn


def legal_orders(turn: Turn, actor: str) -> Sequence[Order]:
    if not (isinstance(actor, str) and actor in acting(turn)):
        raise IllegalOrder([not_acting(turn, str(actor), None)])
    engine = turn._engine
    listed = engine.chains["list_orders"](turn, actor)
    if not engine.screening and Listing not in map(type, listed):
        built: list[Order] = []
        for orders in listed:
            built += orders
        if built:
            return built
    parts: list[tuple[int, Sequence[Any], Callable[[Any], Order] | None]] = []
    length = 0
    items: Any
    for items in listed:
        build = None
        if type(items) is Listing and engine.screens[items.order_type] is None:
            build, items = items._build, items._items
        elif engine.screening:
            items = _screened(turn, items)
        elif type(items) is not tuple and type(items) is not list:
            items = tuple(items)
        if items:
            length += len(items)
            parts.append((length, items, build))
    if not parts:
        raise RuleError(
            f"{actor} must act, but has no legal order. The rules must leave it one, such as a pass."
        )
    return Joined(parts, length)


def _screened(turn: Turn, orders: Iterable[Order]) -> list[Order]:
    screens = turn._engine.screens
    return [order for order in orders if not (check := screens[type(order)]) or not check(turn, order)]
