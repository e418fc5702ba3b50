"""Orders as JSON data: describing one, and reading one that comes as such data."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, TypeVar

from .._core.base.errors import RulewrightError
from .._core.base.field_types import attributes
from .._core.base.names import Names, quote
from .._core.base.values import plain
from .._core.model.order import Order
from .._core.model.question import Answer
from .._core.model.refusals import Refusal, UnreadableOrder
from .._core.model.state import State
from .._core.play.engine import Engine
from .._core.play.knowledge.sight import as_seen_by
from .._core.play.orders.admit import Orders, submissions
from .._core.play.orders.parse import TextFromData, parse
from .._core.play.orders.quotas import Submission, start_of
from .._core.rules import hooks
from .._core.rules.turn import Turn
from .._services.data_limits import bounded_copy, invalid
from .._services.storage.values.converters import converter_of
from .._services.storage.values.structure import convert

T = TypeVar("T")


def describe_order(engine: Engine, state: State, order: Order) -> dict[str, Any]:
    """The order's own fields, and what the ``describe_order`` rules add from what its side sees."""
    engine.order_rules[type(order)]  # Raises for what is no order at all.
    data = {"type": order.type, **plain(order), "text": str(order)}
    turn = Turn(engine, state)
    seen = turn if order.host_only else as_seen_by(turn, state.side_of(order.actor))
    for more in () if isinstance(order, Answer) else seen.call(hooks.describe_order, order):
        data.update(plain(more))
    return data


def parse_order(engine: Engine, state: State, given: str | Mapping[str, Any], side: str | None) -> Order:
    """The order that some text or data stands for, whether or not it is legal."""
    text = read_order(engine, given)
    if not isinstance(text, str):
        raise UnreadableOrder(f"An order's text is a str, not {quote(text)}.")
    order = parse(engine, Turn(engine, state), text, side)
    if isinstance(order, Refusal):
        raise UnreadableOrder(order)
    return order


def read_orders(engine: Engine, state: State, orders: Orders, side: str | None = None) -> list[Submission]:
    """Each order with the side that gave it, if known. None of them is a mapping any more."""
    listed: Any = orders
    if type(orders) not in (list, str) and isinstance(orders, (dict, Mapping)):
        if {"type", "actor"}.difference(Turn(engine, state).sides).isdisjoint(orders):
            listed = {key: [own] if hasattr(own, "keys") else own for key, own in orders.items()}
        else:
            listed = [orders]
    given = submissions(engine, listed, None if side is None else str(side))
    for order, _ in given:
        if type(order) is not str and hasattr(order, "keys"):  # `isinstance` with an abstract class is slow.
            return [(read_order(engine, order), sender) for order, sender in given]
    return given


def read_order(engine: Engine, given: T | Mapping[str, Any]) -> T | str:
    """A mapping as its text, which then meets the checks of a typed order. All else stays as it is."""
    if not isinstance(given, Mapping):
        return given
    try:
        order = _build(engine, given)
        return TextFromData.of(_one_line(order), order)
    except RulewrightError as error:
        named = {key: given[key] for key in ("type", "actor") if isinstance(given.get(key), str)}
        return TextFromData.of(start_of(json.dumps(named)), " ".join(str(error).splitlines()[:3]))


def _build(engine: Engine, data: Mapping[str, Any]) -> Order:
    classes: dict[str, type[Order]] = {Answer.type: Answer, **engine.order_types}
    name = data.get("type")
    if not isinstance(name, str) or name not in classes:
        hint = Names(classes).hint(name if isinstance(name, str) else "")
        raise invalid("order", "type", f"There is no order {quote(name)}. {hint}")
    own = {key: data[key] for key in engine.cached(_attribute_names, classes[name]) if key in data}
    return convert(bounded_copy(own, "order", engine.limits), classes[name], "order", converter_of(engine))


def _attribute_names(engine: Engine, cls: type[Order]) -> list[str]:
    return list(attributes(cls))


def _one_line(order: Order) -> str:
    try:
        text = str(order)
    except (LookupError, ValueError, TypeError, AttributeError):  # A class expects only its parser's values.
        text = ""
    if text.splitlines() != [text]:
        raise invalid("order", "", "Its fields do not make one line of text.")
    return text
