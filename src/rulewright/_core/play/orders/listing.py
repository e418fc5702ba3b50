"""An actor's legal orders: what the rules list, less what they refuse."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from ...base.errors import RuleError
from ...model.order import Joined, Listing, ListingPart, Order
from ...model.question import Answer
from ...model.refusals import IllegalOrder
from ...model.state import pause_of
from ...model.template import template_of
from ...rules import hooks
from ...rules.turn import Turn
from ..engine import Engine
from ..knowledge.sight import as_seen_by, has_unseen_units
from .actors import acting, not_acting
from .offers import note_offer


def legal_orders(engine: Engine, turn: Turn, actor: str) -> Sequence[Order]:
    actors = acting(turn)
    if not (isinstance(actor, str) and actor in actors):
        raise IllegalOrder([not_acting(turn, str(actor), None)])
    orders = orders_of(engine, turn, actor)
    note_offer(turn, actors, actor, orders)
    return orders


def orders_of(engine: Engine, turn: Turn, actor: str) -> Sequence[Order]:
    """The legal orders of an actor that is known to be acting."""
    if engine.asks and (pause := pause_of(turn.before)):
        return [Answer(actor, option) for option in pause.question.options]
    if has_unseen_units(turn):
        turn = as_seen_by(turn, acting(turn)[actor])
    # Admission looks an order with a template up in the listing, so it is kept for that.
    listed = turn.cached(_listed, actor) if engine.templates else engine.chains["list_orders"](turn, actor)
    if engine.screening:
        listed = [_screened(engine, turn, orders) for orders in listed]
    elif Listing not in map(type, listed):
        built: list[Order] = []
        for orders in listed:
            built += orders
        if built:
            return built
    parts: list[ListingPart] = []
    length = 0
    for orders in listed:
        if type(orders) is Listing:
            items, build = orders._items, orders._build
        else:
            items, build = (*orders,), None
        if items:
            length += len(items)
            parts.append((length, items, build))
    if not parts:
        raise RuleError(
            f"{actor} must act, but has no legal order. The rules must leave it one, such as a pass."
        )
    return Joined(parts, length)


def _listed(turn: Turn, actor: str) -> list[Sequence[Order]]:
    listed = turn.call(hooks.list_orders, actor)
    return [orders if isinstance(orders, Listing) else tuple(orders) for orders in listed]


def templated_orders(turn: Turn, actor: str) -> Collection[Order]:
    """The orders with a template that the rules list for an actor, before any check."""
    return turn.cached(_templated_orders, actor)


def _templated_orders(turn: Turn, actor: str) -> dict[Order, None]:
    parts = turn.cached(_listed, actor)
    wanted = (part for part in parts if not isinstance(part, Listing) or template_of(part.order_type))
    return {order: None for part in wanted for order in part if template_of(type(order))}


def _screened(engine: Engine, turn: Turn, orders: Iterable[Order]) -> Sequence[Order]:
    if type(orders) is Listing and not engine.screens(orders.order_type):
        return orders
    rules = engine.order_rules
    return [order for order in orders if not (check := rules[type(order)].screen) or not check(turn, order)]
