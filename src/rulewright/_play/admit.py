"""Which orders are accepted: the one way in, which checking, stepping and odds all share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import TypeAlias

import attrs

from .. import hooks
from .._base.errors import RulewrightError
from .._base.limits import ORDERS, SPARE_ORDERS, enforce
from .._base.names import Names, tidy
from .._model import refusals as reasons
from .._model.order import Batch, Order
from .._model.question import Answer
from .._model.refusals import IllegalOrder, Refusal
from .._model.state import State, pause_of
from .._rules.rule import CORE
from .._rules.turn import Turn
from .actors import acting, find_side, max_orders, not_acting
from .answers import check_answer
from .engine import Engine, OrderRules, checked_refusal
from .legal_orders import templated_orders
from .read_order import parse, parse_for_host
from .sight import as_seen_by

_Own: TypeAlias = Order | str | Iterable[Order | str]
Orders: TypeAlias = _Own | Mapping[str, _Own] | Mapping[str | None, _Own]
"""One order or its text, several of them, or a mapping from each side (None for anyone) to its own."""

Submission = tuple[Order | str, str | None]
"""An order as it was given, with the side that gave it if that is known."""


def submissions(engine: Engine, orders: Orders, side: str | None = None) -> list[Submission]:
    """Each order with the side that gave it, if known."""
    most = engine.limits["orders"]
    if (type(orders) is list or type(orders) is tuple) and len(orders) <= most:
        return [(order, side) for order in orders]
    if isinstance(orders, Mapping):
        if side is not None:
            raise RulewrightError("Give either a mapping from side to orders, or `side`, not both.")
        if not all(key is None or isinstance(key, str) for key in orders):
            raise RulewrightError("The keys of a mapping of orders are the names of sides.")
        return [pair for key, own in orders.items() for pair in submissions(engine, own, key)]
    if isinstance(orders, (str, bytes)) or not isinstance(orders, Iterable):
        return [(orders, side)]
    given = [(order, side) for order in islice(orders, most + 1)]
    enforce(ORDERS, engine.limits, len(given), "The step has {} orders or more")
    return given


def _attach_order_context(refusal: Refusal, index: int, given: Order | str, side: str | None) -> Refusal:
    return attrs.evolve(refusal, index=index, order=tidy(str(given)), side=side)


def admit(
    engine: Engine, turn: Turn, given: Sequence[Submission], lenient: bool = False
) -> tuple[dict[str, dict[int, Order]], list[Refusal]]:
    """The accepted orders, by actor and then by place among those given; and the refusals of the rest.

    Each side's orders are judged by what it can see.

    :param lenient: Refuse an order that is past the limit on length, rather than raise.
    """
    limits = engine.limits
    if len(given) > limits["orders"]:
        enforce(ORDERS, limits, len(given), "The step has {} orders")
    state, actors, order_rules = turn.before, acting(turn), engine.order_rules
    pause, over = pause_of(state), state.outcome is not None
    unread = _past_budget(turn, given) if len(given) > limits["spare_orders"] else ()
    accepted: dict[str, dict[int, Order]] = {}
    refusals: list[Refusal] = []
    order: Order | Refusal
    refusal: Refusal | None
    for index, (item, side) in enumerate(given):
        if index in unread:
            refusals.append(unread[index])
            continue
        if side is not None and side not in state.sides:
            found = find_side(turn, side)
            if isinstance(found, Refusal):
                refusals.append(_attach_order_context(found, index, item, None))
                continue
            side = found
        if over:
            order = turn.refuse(reasons.GAME_ENDED)
        elif not isinstance(item, str):
            order = item
        elif lenient and len(item) > limits["order_length"]:
            order = turn.refuse(reasons.ORDER_TOO_LONG, length=len(item), limit=limits["order_length"])
            item = _start_of(item)
        else:
            order = parse(engine, turn, item, side)
        if isinstance(order, Refusal):
            refusals.append(_attach_order_context(order, index, item, side))
            continue
        rules, actor = order_rules[type(order)], order.actor
        owner = actors.get(actor)
        if pause is not None:
            refusal, side = check_answer(turn, pause.question, order, side), side or owner
        elif owner is None or (side is not None and side != owner) or isinstance(order, Answer):
            refusal = _misdirected(engine, turn, order, side)
            if side is None and state.side_of(actor) in state.sides:
                side = state.side_of(actor)
        else:
            refusal, side = (
                _judge(rules, as_seen_by(engine, turn, owner) if engine.has_fog else turn, order),
                owner,
            )
        if refusal is not None:
            refusals.append(_attach_order_context(refusal, index, item, side))
        elif actor in accepted:
            accepted[actor][index] = order
        else:
            accepted[actor] = {index: order}
    if len(accepted) + len(refusals) < len(given):
        for actor, own in accepted.items():
            seen = as_seen_by(engine, turn, actors[actor])
            for index, refusal in _enforce_batch_limits(seen, actor, own).items():
                del own[index]
                refusals.append(_attach_order_context(refusal, index, given[index][0], actors[actor]))
        refusals.sort(key=lambda refusal: refusal.index)
    return accepted, refusals


def _start_of(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:57]}..."


def _past_budget(turn: Turn, given: Sequence[Submission]) -> dict[int, Refusal]:
    """Refusals by place for what a side gives far beyond its needs, so that it cannot hold a step up."""
    budgets = dict.fromkeys((*turn.sides, None), turn[SPARE_ORDERS])
    for actor, side in acting(turn).items():
        for payer in {side, None} & budgets.keys():
            budgets[payer] += 10 * max_orders(turn, actor)
    sides, spent = Names(turn.sides), Counter[str | None]()
    refusals = {}
    for index, (item, written) in enumerate(given):
        payer = None if written is None else sides.find(str(written))
        spent[payer] += 1
        if spent[payer] > budgets[payer]:
            refusal = turn.refuse(reasons.ORDER_UNREAD, limit=budgets[payer])
            refusals[index] = _attach_order_context(refusal, index, _start_of(str(item)), payer)
    return refusals


def _misdirected(engine: Engine, turn: Turn, order: Order, side: str | None) -> Refusal:
    """Why an order is not for this side to give now, whatever it says."""
    for_nobody = order.host_only or isinstance(order, Answer)
    return (for_nobody and engine.check(turn, order)) or not_acting(turn, order.actor, side)


def _judge(rules: OrderRules, turn: Turn, order: Order) -> Refusal | None:
    """Why the rules refuse an order whose actor may act, if they do."""
    if rules.must_be_listed and order not in (listed := templated_orders(turn, order.actor)):
        texts = Names(str(other) for other in listed if turn.check(other) is None)
        nearest = tuple(texts.nearest(str(order)))
        hint = f"It could: {'; '.join(nearest)}." if nearest else ""
        return turn.refuse(reasons.NOT_LISTED, actor=order.actor, hint=hint, nearest=nearest)
    refused = rules.check(turn, order)
    return None if refused is None else checked_refusal(*refused)


def _enforce_batch_limits(turn: Turn, actor: str, orders: dict[int, Order]) -> dict[int, Refusal]:
    """Judge an actor's orders together if it has several. Of any surplus, the last ones stand."""
    if len(orders) == 1:
        return {}
    batch = Batch(actor, tuple(orders.values()), max_orders(turn, actor))
    turn.call(hooks.check_batch, batch)
    standing = [place for place in range(len(orders)) if place not in batch.refusals]
    for place in standing[: max(0, len(standing) - batch.limit)]:
        batch.refusals[place] = turn.refuse(
            reasons.TOO_MANY_ORDERS, actor=actor, count=len(standing), limit=batch.limit
        )
    indexes = list(orders)
    return {indexes[place]: checked_refusal(CORE, refusal) for place, refusal in batch.refusals.items()}


def admit_with_defaults(
    engine: Engine, state: State, given: Sequence[Submission], lenient: bool
) -> tuple[tuple[Order, ...], list[Refusal]]:
    """The step's orders, defaults included, in the actors' own sequence; and those that were dropped."""
    turn = Turn(engine, state)
    accepted, refusals = admit(engine, turn, given, lenient)
    if state.outcome is not None:
        raise IllegalOrder(refusals or [turn.refuse(reasons.GAME_ENDED)])
    if refusals and not lenient:
        raise IllegalOrder(refusals)
    if engine.asks and (pause := pause_of(state)):
        side, options = pause.question.side, pause.question.options
        return tuple(accepted.get(side, {}).values()) or (Answer(side, options[0]),), refusals
    if engine.has_fog:
        refusals += _drop_obstructed(engine, turn, accepted, given)
    orders: list[Order] = []
    for actor in acting(turn):
        if own := accepted.get(actor):
            orders += own.values()
        elif (default := engine.chains["default_order"](turn, actor)) is not None:
            orders.append(default)
    return tuple(orders), refusals


def _drop_obstructed(
    engine: Engine, turn: Turn, accepted: dict[str, dict[int, Order]], given: Sequence[Submission]
) -> list[Refusal]:
    """Take out the orders that only looked legal. The real reason could name what the side cannot see."""
    refusals = []
    for actor, own in accepted.items():
        side = acting(turn)[actor]
        for index, order in list(own.items()) if as_seen_by(engine, turn, side) is not turn else ():
            if _judge(engine.order_rules[type(order)], turn, order) is not None:
                del own[index]
                refusal = turn.refuse(reasons.UNSEEN_OBSTACLE, side=side)
                refusals.append(_attach_order_context(refusal, index, given[index][0], side))
    return refusals


def admit_from_host(engine: Engine, state: State, given: Order | str) -> Order:
    """The host's order, or ``IllegalOrder`` if it is refused."""
    turn = Turn(engine, state)
    order: Order | Refusal
    refusal: Refusal | None
    if pause := pause_of(state):
        order = turn.refuse(reasons.QUESTION_OPEN, side=pause.question.side)
    else:
        order = parse_for_host(engine, turn, given) if isinstance(given, str) else given
    if isinstance(order, Refusal):
        refusal = order
    elif state.outcome is not None:
        refusal = turn.refuse(reasons.GAME_ENDED)
    elif not isinstance(order, engine.order_types.get(getattr(order, "type", ""), ())):
        refusal = engine.check(turn, order)
    elif not order.host_only:
        refusal = turn.refuse(reasons.NOT_FOR_HOST, type=order.type)
    elif refused := engine.chain_for("check_order", type(order), "credited")(turn, order):
        refusal = checked_refusal(*refused)
    else:
        return order
    assert refusal is not None
    raise IllegalOrder([_attach_order_context(refusal, 0, given, None)])
