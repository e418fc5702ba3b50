"""The short cut for the usual step, which needs none of the records from which refusals are made."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._admission import Orders, acting
from ._order import Line, Order

if TYPE_CHECKING:
    from ._turn import Turn


def routine(turn: Turn, orders: Orders) -> tuple[Order, ...] | None:
    """What ``settle`` would give, if these are lists of legal orders with no two for one actor; else None."""
    engine, actors = turn._engine, acting(turn)
    if type(orders) is list and len(orders) == len(actors) == 1 and type(orders[0]) is not str:
        check = engine.checks[type(orders[0])]
        return (orders[0],) if orders[0].actor in actors and check(turn, orders[0]) is None else None
    found: dict[str, Any] = actors.copy()
    try:
        count = _enter(turn, orders, found) if actors else None
    except Exception:  # The long way meets it too, and knows what to say of it.
        return None
    if count is None or count > engine.limits["orders"]:
        return None
    if count == len(actors):
        return tuple(found.values())
    default = engine.chains["default_order"]
    filled = (default(turn, actor) if type(own) is str else own for actor, own in found.items())
    return tuple([order for order in filled if order is not None])


def _enter(turn: Turn, orders: Any, found: dict[str, Any]) -> int | None:
    """Put each order in the place of its actor's side, and count them.

    It calls each hook's first rule itself, which saves two calls for every order.
    """
    engine, count = turn._engine, 0
    reader, read, read_on = engine.registry.split["parse_order", Line]
    checks = engine.split_checks
    for side, own in orders.items() if type(orders) is dict else ((None, orders),):
        if type(own) is not list or (side is not None and side not in turn._state.sides):
            return None
        lines = engine.lines[side]
        count += len(own)
        for order in own:
            if type(order) is str:
                line, turn._rule = lines[order], reader
                if (order := read(turn, line)) is None and read_on:
                    order = read_on(turn, line)
            turn._rule, check, check_on = checks[type(order)]
            owner = found.get(actor := order.actor)
            if type(owner) is not str or (owner != side and side is not None):
                return None
            if check(turn, order) is not None or (check_on and check_on(turn, order) is not None):
                return None
            found[actor] = order
    return count
