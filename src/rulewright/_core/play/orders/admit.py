"""Which orders are accepted: the one way in, which checking, stepping and odds all share."""

from __future__ import annotations

import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice, repeat
from typing import Any, TypeAlias

from attrs import evolve

from ...base.errors import RulewrightError
from ...base.limits import ORDERS, enforce
from ...base.names import Names
from ...model import refusals as reasons
from ...model.order import Order
from ...model.question import Answer
from ...model.refusals import IllegalOrder, Refusal
from ...model.state import State, pause_of
from ...rules.rule import CORE, Rule
from ...rules.turn import Turn
from ..engine import Engine, checked_refusal
from ..knowledge.sight import as_seen_by, has_unseen_units
from .actors import acting, find_side, not_acting
from .answers import check_answer
from .listing import orders_of, templated_orders
from .parse import parse
from .quotas import Submission, attach_order_context, enforce_batch_limits, past_budget, start_of

OrderLike: TypeAlias = Order | str | Mapping[str, Any]
"""An order, its text, or its JSON data as ``describe`` gives it."""
_Own: TypeAlias = OrderLike | Iterable[OrderLike]
Orders: TypeAlias = _Own | Mapping[str, _Own] | Mapping[str | None, _Own]
"""One order, several of them, or a mapping from each side (None for anyone) to its own."""


def submissions(engine: Engine, orders: Any, side: str | None = None) -> list[Submission]:
    """Each order with the side that gave it, if known."""
    most = engine.limits["orders"]
    if isinstance(orders, str):
        return [(orders, side)]
    if (type(orders) is list or type(orders) is tuple) and len(orders) <= most:
        return [*zip(orders, repeat(side))]
    if isinstance(orders, (dict, Mapping)):
        if side is not None:
            raise RulewrightError("Give either a mapping from side to orders, or `side`, not both.")
        given: list[Submission] = []
        for key, own in orders.items():
            if key is not None and not isinstance(key, str):
                raise RulewrightError("The keys of a mapping of orders are the names of sides.")
            given += submissions(engine, own, key)
        return given
    if isinstance(orders, bytes) or not isinstance(orders, Iterable):
        return [(orders, side)]  # type: ignore[list-item]
    given = [(order, side) for order in islice(orders, most + 1)]
    enforce(ORDERS, engine.limits, len(given), "The step has {} orders or more")
    return given


def admit(
    engine: Engine, turn: Turn, given: Sequence[Submission], lenient: bool = False
) -> tuple[dict[int, Order], list[Refusal]]:
    """The accepted orders by their place among those given, and the refusals of the rest.

    Each side's orders are judged by what it can see.

    :param lenient: Refuse an order that is past the limit on length, rather than raise.
    """
    limits, state, actors, order_rules = engine.limits, turn._state, acting(turn), engine.order_rules
    if len(given) > limits["orders"]:
        enforce(ORDERS, limits, len(given), "The step has {} orders")
    refused = past_budget(turn, given) if len(given) > limits["spare_orders"] else {}
    longest = limits["order_length"] if lenient else sys.maxsize
    pause, senders, unseen = state._pause, {None, *state._sides}, has_unseen_units(turn)
    accepted: dict[int, Order] = {}
    order: Order | Refusal
    refusal: Refusal | None
    for index, (item, side) in enumerate(given):
        if refused and index in refused:
            continue
        if side not in senders:
            found = find_side(turn, str(side))
            if isinstance(found, Refusal):
                refused[index] = attach_order_context(found, index, item, None)
                continue
            side = found
        if state._outcome is not None:
            order = turn.refuse(reasons.GAME_ENDED)
        elif not isinstance(item, str):
            order = item
        elif len(item) > longest:
            order, item = turn.refuse(reasons.ORDER_TOO_LONG, length=len(item), limit=longest), start_of(item)
        else:
            order = parse(engine, turn, item, side)
        if isinstance(order, Refusal):
            refused[index] = attach_order_context(order, index, item, side)
            continue
        rules, owner = order_rules[type(order)], actors.get(order.actor)
        if pause is not None:
            refusal = check_answer(turn, pause.question, order, side)
        elif owner is None or (side is not None and side != owner):
            refusal = _misdirected(engine, turn, order, side)
        else:
            seen = as_seen_by(turn, owner) if unseen else turn
            failed = (rules.must_be_listed and _unlisted(seen, order)) or rules.check(seen, order)
            refusal = checked_refusal(*failed) if failed else None
        if refusal is None:
            accepted[index] = order
        else:
            if side is None and state.side_of(order.actor) in senders:
                side = state.side_of(order.actor)
            refused[index] = attach_order_context(refusal, index, item, side)
    if len(accepted) > 1 and len({order.actor for order in accepted.values()}) < len(accepted):
        for actor, own in _by_actor(accepted).items():
            seen = as_seen_by(turn, actors[actor])
            for index, refusal in enforce_batch_limits(seen, actor, own).items() if len(own) > 1 else ():
                del accepted[index]
                refused[index] = attach_order_context(refusal, index, given[index][0], actors[actor])
    if not refused:
        return accepted, []
    return accepted, [refused[index] for index in sorted(refused)]


def _by_actor(accepted: dict[int, Order]) -> dict[str, dict[int, Order]]:
    grouped: dict[str, dict[int, Order]] = {}
    for index, order in accepted.items():
        grouped.setdefault(order.actor, {})[index] = order
    return grouped


def _misdirected(engine: Engine, turn: Turn, order: Order, side: str | None) -> Refusal:
    """Why an order is not for this side to give now, whatever it says."""
    for_nobody = order.host_only or isinstance(order, Answer)
    return (for_nobody and engine.check(turn, order)) or not_acting(turn, order.actor, side)


def _unlisted(turn: Turn, order: Order) -> tuple[Rule, Refusal] | None:
    """The check of an order with a template, which must be among those that the rules list."""
    if order in (listed := templated_orders(turn, order.actor)):
        return None
    texts = Names(str(other) for other in listed if type(other) is type(order) and turn.check(other) is None)
    nearest = tuple(texts.nearest(str(order)))
    hint = f"It could: {'; '.join(nearest)}." if nearest else ""
    return CORE, turn.refuse(reasons.NOT_LISTED, actor=order.actor, hint=hint, nearest=nearest)


def admit_with_defaults(
    engine: Engine, state: State, given: Sequence[Submission], lenient: bool, legacy: bool = False
) -> tuple[tuple[Order, ...], list[Refusal]]:
    """The step's orders, defaults included, in the actors' own sequence; and those that were dropped.

    :param legacy: Rulewright 0.2 or earlier played the step, when a missing order was a pass.
    """
    turn = Turn(engine, state)
    accepted, refusals = admit(engine, turn, given, lenient)
    if state._outcome is not None:
        raise IllegalOrder(refusals or [turn.refuse(reasons.GAME_ENDED)])
    if refusals and not lenient:
        raise IllegalOrder(refusals)
    if engine.asks and (pause := pause_of(state)):
        return tuple(accepted.values()) or (Answer(pause.question.side, pause.question.options[0]),), refusals
    if has_unseen_units(turn):
        refusals += _drop_obstructed(engine, turn, accepted, given)
    actors = acting(turn)
    orders = with_defaults(engine, turn, accepted, actors)
    if len(orders) == len(actors) == 1 or legacy or not engine.requires_orders:
        return orders, refusals
    return _with_missing_orders(engine, turn, orders, refusals, lenient)


def _with_missing_orders(
    engine: Engine, turn: Turn, orders: tuple[Order, ...], dropped: list[Refusal], lenient: bool
) -> tuple[tuple[Order, ...], list[Refusal]]:
    """In a game with no defaults, a missing order is no free pass: the step is refused.

    In a lenient step, or if something unseen has stopped its own order, the actor plays its first legal one.
    """
    actors, ordered = acting(turn), {order.actor for order in orders}
    missing = {
        actor: evolve(
            turn.refuse(reasons.MISSING_ORDER, actor=actor),
            index=-1,
            side=side if side in turn.sides else None,
        )
        for actor, side in actors.items()
        if actor not in ordered
    }
    if not missing:
        return orders, dropped
    if not lenient and len(missing) > len(dropped):
        raise IllegalOrder(missing.values())
    played = {actor: _first_possible(engine, turn, actor) for actor in missing}
    notes = [evolve(missing[actor], order=str(order)) for actor, order in played.items() if order]
    places = {actor: place for place, actor in enumerate(actors)}
    complete = sorted((*orders, *filter(None, played.values())), key=lambda order: places[order.actor])
    return tuple(complete), [*dropped, *notes]


def _first_possible(engine: Engine, turn: Turn, actor: str) -> Order | None:
    """The first of an actor's legal orders that nothing unseen prevents."""
    listed = orders_of(engine, turn, actor)
    return next((order for order in listed if not _is_obstructed(engine, turn, order)), None)


def with_defaults(
    engine: Engine, turn: Turn, accepted: dict[int, Order], actors: Collection[str]
) -> tuple[Order, ...]:
    """The actors' orders in their own sequence, with the default for each that has none."""
    if len(accepted) == len(actors) == 1:
        return (*accepted.values(),)
    latest = {order.actor: order for order in accepted.values()}
    if len(accepted) == len(actors) == len(latest):
        return (*map(latest.__getitem__, actors),)
    several = _by_actor(accepted) if len(latest) < len(accepted) else None
    orders: list[Order] = []
    for actor in actors:
        if several and actor in several:
            orders += several[actor].values()
        elif actor in latest:
            orders.append(latest[actor])
        elif (default := engine.chains["default_order"](turn, actor)) is not None:
            orders.append(default)
    return tuple(orders)


def _drop_obstructed(
    engine: Engine, turn: Turn, accepted: dict[int, Order], given: Sequence[Submission]
) -> list[Refusal]:
    """Take out the orders that only looked legal. The real reason could name what the side cannot see."""
    refusals = []
    for index, order in list(accepted.items()):
        if _is_obstructed(engine, turn, order):
            side = acting(turn)[order.actor]
            del accepted[index]
            refusal = turn.refuse(reasons.UNSEEN_OBSTACLE, side=side)
            refusals.append(attach_order_context(refusal, index, given[index][0], side))
    return refusals


def _is_obstructed(engine: Engine, turn: Turn, order: Order) -> bool:
    if as_seen_by(turn, acting(turn)[order.actor]) is turn:
        return False
    rules = engine.order_rules[type(order)]
    return bool((rules.must_be_listed and _unlisted(turn, order)) or rules.check(turn, order))


def is_for_host(engine: Engine, state: State, given: Order | str) -> bool:
    """Whether it is, or writes, an order that is reserved for the host."""
    order = parse(engine, Turn(engine, state), given, None, host=True) if isinstance(given, str) else given
    return isinstance(order, Order) and order.host_only


def admit_from_host(engine: Engine, state: State, given: Order | str) -> Order:
    """The host's order, or ``IllegalOrder`` if it is refused."""
    turn = Turn(engine, state)
    order: Order | Refusal
    refusal: Refusal | None
    if pause := pause_of(state):
        order = turn.refuse(reasons.QUESTION_OPEN, side=pause.question.side)
    else:
        order = parse(engine, turn, given, None, host=True) if isinstance(given, str) else given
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
    raise IllegalOrder([attach_order_context(refusal, 0, given, None)])
