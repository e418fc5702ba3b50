"""An actor's legal orders: what the rules list, less what they refuse."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from .._base.errors import RuleError
from .._model.order import Joined, Listing, ListingPart, Order
from .._model.refusals import IllegalOrder
from .._rules.turn import Turn
from .admit import acting, not_acting
from .engine import Engine


def legal_orders(engine: Engine, turn: Turn, actor: str) -> Sequence[Order]:
    if not (isinstance(actor, str) and actor in acting(turn)):
        raise IllegalOrder([not_acting(turn, str(actor), None)])
    listed = engine.chains["list_orders"](turn, actor)
    if not engine.screening and Listing not in map(type, listed):
        built: list[Order] = []
        for orders in listed:
            built += orders
        if built:
            return built
    parts: list[ListingPart] = []
    length = 0
    items: Any
    for items in listed:
        build = None
        if type(items) is Listing and engine.order_rules[items.order_type].screen is None:
            build, items = items._build, items._items
        elif engine.screening:
            items = _screened(engine, turn, items)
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


def _screened(engine: Engine, turn: Turn, orders: Iterable[Order]) -> list[Order]:
    rules = engine.order_rules
    return [order for order in orders if not (check := rules[type(order)].screen) or not check(turn, order)]
