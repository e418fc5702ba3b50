"""Which orders are accepted: the one way in, which checking, stepping and odds all share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import TypeAlias

import attrs

from .. import hooks
from .._base.errors import RuleError, RulewrightError, culprit
from .._base.limits import ORDERS, enforce
from .._base.names import Names, quote, tidy
from .._model import refusals as reasons
from .._model.order import Batch, Order
from .._model.refusals import IllegalOrder, Refusal, UnreadableOrder
from .._model.state import State
from .._rules.rule import CORE, group_of
from .._rules.turn import Turn
from .engine import Engine, checked_refusal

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


def acting(turn: Turn) -> dict[str, str]:
    """Each actor that may give an order now, with its side."""
    return turn.cached(_find_actors)


def _find_actors(turn: Turn) -> dict[str, str]:
    state, found = turn.before, {}
    if state.outcome is None:
        units = state.units
        for actors in turn.bind(hooks.actors)(turn, None):
            if isinstance(actors, str):
                raise RuleError(f"An actors rule returns a list of ids, not the text {actors!r}.")
            for actor in actors:
                found[actor] = units[actor].side if actor in units else actor
    return found


def max_orders(turn: Turn, actor: str) -> int:
    answer = turn.call(hooks.max_orders, actor)
    return 1 if answer is None else answer


def parse(engine: Engine, turn: Turn, text: str, side: str | None) -> Order | Refusal:
    """The order that the text writes, legal or not, or why it writes none."""
    try:
        order: Order | Refusal | None = engine.chains["parse_order"](turn, engine.lines[text, side])
    except UnreadableOrder as error:
        return attrs.evolve(error.refusal, rule=error.refusal.rule or group_of(culprit(error) or "core"))
    if order is None:
        return turn.refuse(reasons.UNREADABLE, problem=f"{quote(tidy(text))} is not an order of this game.")
    return order


def find_side(turn: Turn, side: str) -> str | Refusal:
    sides = Names(turn.sides)
    side = str(side)
    return sides.find(side) or turn.refuse(reasons.UNKNOWN_SIDE, side=side, hint=sides.hint(side))


def _names_of(turn: Turn, side: str | None) -> Names:
    return Names(id for id, unit in turn.units.items() if side in (None, unit.side))


def not_acting(turn: Turn, actor: str, side: str | None) -> Refusal:
    """Why that side, or anyone, cannot order this actor now."""
    state, actors = turn.before, acting(turn)
    if state.outcome is not None:
        return turn.refuse(reasons.GAME_ENDED)
    known = actor in state.units or actor in state.sides
    if side is not None and not (known and state.side_of(actor) == side):
        hint = turn.cached(_names_of, side).hint(actor)
        return turn.refuse(reasons.NOT_YOURS, actor=actor, side=side, hint=hint)
    if not known:
        return turn.refuse(reasons.UNKNOWN_ACTOR, actor=actor, hint=turn.cached(_names_of, None).hint(actor))
    # Another side's actors go by the side's name, since the units may be hidden.
    waiting = list(dict.fromkeys(id if side in (None, owner) else owner for id, owner in actors.items()))
    shown = ", ".join(waiting[:5]) + (" and others" if len(waiting) > 5 else "")
    return turn.refuse(reasons.OUT_OF_TURN, actor=actor, waiting=shown or "nobody")


def _attach_order_context(refusal: Refusal, index: int, given: Order | str, side: str | None) -> Refusal:
    return attrs.evolve(refusal, index=index, order=tidy(str(given)), side=side)


def admit(
    engine: Engine, turn: Turn, given: Sequence[Submission]
) -> tuple[dict[str, dict[int, Order]], list[Refusal]]:
    """The accepted orders, by actor and then by place among those given; and the refusals of the rest."""
    if len(given) > engine.limits["orders"]:
        enforce(ORDERS, engine.limits, len(given), "The step has {} orders")
    state, actors, order_rules = turn.before, acting(turn), engine.order_rules
    accepted: dict[str, dict[int, Order]] = {}
    refusals: list[Refusal] = []
    order: Order | Refusal
    for index, (item, side) in enumerate(given):
        if side is not None and side not in state.sides:
            found = find_side(turn, side)
            if isinstance(found, Refusal):
                refusals.append(_attach_order_context(found, index, item, None))
                continue
            side = found
        if state.outcome is not None:
            order = turn.refuse(reasons.GAME_ENDED)
        else:
            order = parse(engine, turn, item, side) if isinstance(item, str) else item
        if isinstance(order, Refusal):
            refusals.append(_attach_order_context(order, index, item, side))
            continue
        check, actor = order_rules[type(order)].check, order.actor
        owner = actors.get(actor)
        if owner is None or (side is not None and side != owner):
            refusal = (order.host_only and engine.check(turn, order)) or not_acting(turn, actor, side)
            if side is None and state.side_of(actor) in state.sides:
                side = state.side_of(actor)
            refusals.append(_attach_order_context(refusal, index, item, side))
        elif (refused := check(turn, order)) is not None:
            refusals.append(_attach_order_context(checked_refusal(*refused), index, item, owner))
        elif actor in accepted:
            accepted[actor][index] = order
        else:
            accepted[actor] = {index: order}
    if len(accepted) + len(refusals) < len(given):
        for actor, own in accepted.items():
            for index, refusal in _enforce_batch_limits(turn, actor, own).items():
                del own[index]
                refusals.append(_attach_order_context(refusal, index, given[index][0], actors[actor]))
        refusals.sort(key=lambda refusal: refusal.index)
    return accepted, refusals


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
    accepted, refusals = admit(engine, turn, given)
    if state.outcome is not None:
        raise IllegalOrder(refusals or [turn.refuse(reasons.GAME_ENDED)])
    if refusals and not lenient:
        raise IllegalOrder(refusals)
    orders: list[Order] = []
    for actor in acting(turn):
        if own := accepted.get(actor):
            orders += own.values()
        elif (default := engine.chains["default_order"](turn, actor)) is not None:
            orders.append(default)
    return tuple(orders), refusals


def admit_from_host(engine: Engine, state: State, given: Order | str) -> Order:
    """The host's order, or ``IllegalOrder`` if it is refused."""
    turn = Turn(engine, state)
    order = parse(engine, turn, given, None) if isinstance(given, str) else given
    refusal: Refusal | None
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
