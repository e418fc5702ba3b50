"""Which orders are accepted: the one path that parsing, checking and stepping share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from . import _refusals as reasons
from ._chains import Table
from ._errors import IllegalOrder, RuleError, RulewrightError, UnreadableOrder, blame, culprit
from ._limits import ORDER_LENGTH, ORDERS, enforce
from ._order import Batch, Line, Order
from ._refusals import Refusal
from ._rule import group_of
from ._text import Names, quote, tidy

if TYPE_CHECKING:
    from ._chains import Chain
    from ._engine import Engine
    from ._turn import Turn

_Own: TypeAlias = Order | str | Iterable[Order | str]
Orders: TypeAlias = _Own | Mapping[str, _Own] | Mapping[str | None, _Own]
"""One order or its text, several of them, or a mapping from each side (None for anyone) to its own."""

Submission = tuple[Order | str, str | None]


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
    """Each actor that may give an order now, with its side. The state remembers it for each engine."""
    state, engine = turn._state, turn._engine
    found: dict[str, str] | None = state._memo.get(engine)
    if found is not None:
        return found
    found = {}
    if state.outcome is None:
        units = state.units
        for actors in engine.chains["actors"](turn, None):
            if isinstance(actors, str):
                raise RuleError(f"An actors rule returns a list of ids, not the text {actors!r}.")
            if actors is units and not found:
                found = {id: unit.side for id, unit in units.items()}
                continue
            for actor in actors:
                found[actor] = units[actor].side if actor in units else actor
    state._memo[engine] = found
    return found


def max_orders(turn: Turn, actor: str) -> int:
    answer: int | None = turn._engine.chains["max_orders"](turn, actor)
    return 1 if answer is None else answer


def check_chain(engine: Engine, cls: type) -> Chain:
    """What checks a player's order of this class."""
    if not issubclass(cls, Order):
        raise RulewrightError(f"An order is an rw.Order or its text, not a {cls.__name__}.")
    name = getattr(cls, "type", cls.__name__)
    if not issubclass(cls, engine.order_types.get(name, ())):
        return lambda turn, order: turn.refuse(reasons.UNKNOWN_ORDER, type=name)
    if cls.host_only:
        return lambda turn, order: turn.refuse(reasons.HOST_ONLY, type=name)
    return engine.registry.by_subject["check_order", cls]


def lines_of(engine: Engine, side: str | None) -> Table[str, Line]:
    """The lines that one side has written, by their text, so that each is tidied once."""

    def line(text: str) -> Line:
        enforce(ORDER_LENGTH, engine.limits, len(text), "An order has {} characters")
        tidied = tidy(text)
        return Line(text if tidied == text else tidied, side)  # One object is faster.

    return Table(line, most=1 << 13)


def parse(turn: Turn, text: str, side: str | None) -> Order | Refusal:
    engine = turn._engine
    try:
        order: Order | Refusal | None = engine.chains["parse_order"](turn, engine.lines[side][text])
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
    state, actors = turn._state, acting(turn)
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


def _placed(refusal: Any, turn: Turn, index: int, given: Order | str, side: str | None) -> Refusal:
    if not isinstance(refusal, Refusal):
        error = RuleError(f"A check returns turn.refuse(REASON, ...) or None, not {quote(refusal)}.")
        blame(error, turn._answered.id)
        raise error
    return attrs.evolve(refusal, index=index, order=tidy(str(given)), side=side)


def admit(turn: Turn, given: Sequence[Submission]) -> tuple[dict[str, list[Order]], list[Refusal]]:
    """The accepted orders by actor, and the refusals of the rest."""
    engine, actors = turn._engine, acting(turn)
    if len(given) > engine.limits["orders"]:
        enforce(ORDERS, engine.limits, len(given), "The step has {} orders")
    checks, sides, over = engine.checks, turn._state.sides, turn._state.outcome is not None
    accepted: dict[str, list[Order]] = {}
    places: list[tuple[int, str]] = []
    refusals: list[Refusal] = []
    crowded = False
    for index, (item, side) in enumerate(given):
        if side is not None and side not in sides:
            found = find_side(turn, side)
            if isinstance(found, Refusal):
                refusals.append(_placed(found, turn, index, item, None))
                continue
            side = found
        if over:
            refusals.append(_placed(turn.refuse(reasons.GAME_ENDED), turn, index, item, side))
            continue
        order = parse(turn, item, side) if isinstance(item, str) else item
        if isinstance(order, Refusal):
            refusals.append(_placed(order, turn, index, item, side))
            continue
        check = checks[type(order)]
        actor = order.actor
        owner = actors.get(actor)
        if owner is None or (side is not None and side != owner):
            refusal = check(turn, order) if order.host_only else not_acting(turn, actor, side)
            if side is None and turn._state.side_of(actor) in sides:
                side = turn._state.side_of(actor)
            refusals.append(_placed(refusal, turn, index, item, side))
        elif (refusal := check(turn, order)) is not None:
            refusals.append(_placed(refusal, turn, index, item, owner))
        else:
            places.append((index, actor))
            if actor in accepted:
                accepted[actor].append(order)
                crowded = True
            else:
                accepted[actor] = [order]
    if crowded:
        refusals += _thin(turn, accepted, places, given)
        refusals.sort(key=lambda refusal: refusal.index)
    return accepted, refusals


def _thin(
    turn: Turn, accepted: dict[str, list[Order]], places: list[tuple[int, str]], given: Sequence[Submission]
) -> list[Refusal]:
    """Judge together the orders of each actor that has several. Of any surplus, the last ones stand."""
    indexes: dict[str, list[int]] = {}
    for index, actor in places:
        indexes.setdefault(actor, []).append(index)
    refusals = []
    for actor, orders in accepted.items():
        if len(orders) > 1:
            batch = Batch(actor, tuple(orders), max_orders(turn, actor))
            turn._engine.chains["check_batch"](turn, batch)
            standing = [place for place in range(len(orders)) if place not in batch.refusals]
            for place in standing[: max(0, len(standing) - batch.limit)]:
                batch.refusals[place] = turn.refuse(
                    reasons.TOO_MANY_ORDERS, actor=actor, count=len(standing), limit=batch.limit
                )
            orders[:] = [order for place, order in enumerate(orders) if place not in batch.refusals]
            for place, refusal in batch.refusals.items():
                index = indexes[actor][place]
                refusals.append(_placed(refusal, turn, index, given[index][0], turn._state.side_of(actor)))
    return refusals


def settle(
    turn: Turn, orders: Sequence[Submission], lenient: bool
) -> tuple[tuple[Order, ...], list[Refusal]]:
    """The step's orders, defaults included, in the actors' own sequence; and those that were dropped."""
    accepted, refusals = admit(turn, orders)
    if turn._state.outcome is not None:
        raise IllegalOrder(refusals or [turn.refuse(reasons.GAME_ENDED)])
    if refusals and not lenient:
        raise IllegalOrder(refusals)
    settled: list[Order] = []
    for actor in acting(turn):
        if own := accepted.get(actor):
            settled += own
        elif (default := turn._engine.chains["default_order"](turn, actor)) is not None:
            settled.append(default)
    return tuple(settled), refusals


def admit_from_host(turn: Turn, given: Order | str) -> Order:
    order = parse(turn, given, None) if isinstance(given, str) else given
    refusal: Refusal | None
    if isinstance(order, Refusal):
        refusal = order
    else:
        check = turn._engine.checks[type(order)]
        if turn._state.outcome is not None:
            refusal = turn.refuse(reasons.GAME_ENDED)
        elif not isinstance(order, turn._engine.order_types.get(getattr(order, "type", ""), ())):
            refusal = check(turn, order)
        elif not order.host_only:
            refusal = turn.refuse(reasons.NOT_FOR_HOST, type=order.type)
        else:
            refusal = turn._engine.chains["check_order"](turn, order)
        if refusal is None:
            return order
    raise IllegalOrder([_placed(refusal, turn, 0, given, None)])
