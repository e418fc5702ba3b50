"""The secret orders that sides have handed in for a step that has yet to be played."""

from __future__ import annotations

from collections.abc import Sequence

import attrs
from attrs import evolve

from ..._core.base.errors import RulewrightError
from ..._core.base.limits import ORDERS, enforce
from ..._core.base.names import quote
from ..._core.model import refusals as reasons
from ..._core.model.order import Order
from ..._core.model.refusals import IllegalOrder, Refusal
from ..._core.model.state import State, pause_of
from ..._core.play.engine import Engine
from ..._core.play.orders.actors import acting
from ..._core.play.orders.admit import Orders, admit
from ..._core.play.orders.listing import legal_orders
from ..._core.play.orders.parse import TextFromData
from ..._core.play.orders.quotas import Submission
from ..._core.rules.turn import Turn
from ..order_data import read_orders
from .history import Record
from .recording import replace_lone_surrogates


@attrs.frozen
class Entry:
    """One order, with its actor so that a later one can replace it."""

    actor: str
    text: str


@attrs.frozen
class SideOrders:
    """What one side has handed in."""

    side: str
    orders: tuple[Entry, ...]
    step: int
    """The match's step when the side last submitted."""
    answer: bool = False
    """Whether it is for an open question. A host's order may ask one while the sides' orders wait."""
    awaited: bool = False
    """Whether an upgrade has removed one of its orders, so that the side must look again."""


Pending = tuple[SideOrders, ...]


def orders_of(pending: Pending, state: State, side: str) -> SideOrders | None:
    answer = pause_of(state) is not None
    return next((each for each in pending if (each.side, each.answer) == (side, answer)), None)


def _handed_in(pending: Pending, state: State) -> list[SideOrders]:
    """What the sides have submitted for this step, in the order of the sides."""
    return [found for side in state.sides if (found := orders_of(pending, state, side))]


def has_submitted(pending: Pending, state: State, side: str) -> bool:
    own = orders_of(pending, state, side)
    return own is not None and not own.awaited


def withdraw(pending: Pending, state: State, side: str) -> Pending:
    own = orders_of(pending, state, side)
    return tuple(each for each in pending if each is not own)


def after_step(pending: Pending, before: State, host: bool) -> Pending:
    """What still waits once a step from this state is played. A host's order takes nobody's turn."""
    return tuple(each for each in pending if not each.answer) if host or pause_of(before) else ()


def after_undo(pending: Pending, undone: Record) -> Pending:
    """What still waits once a step is taken back: the orders that were not written for its result."""
    return tuple(each for each in pending if not each.answer and (undone.host or each.step < undone.step))


def submit(
    engine: Engine, state: State, pending: Pending, side: str, orders: Orders, step: int
) -> tuple[Pending, list[Refusal]]:
    turn, lines = Turn(engine, state), _lines(engine, state, orders, side)
    end = next((at for at, line in enumerate(lines) if line.strip() == "---"), len(lines))
    accepted, refusals = admit(engine, turn, [(line, side) for line in lines[:end]], lenient=True)
    if end < len(lines):  # What follows is meant for a later turn, and must not replace this turn's orders.
        refusal = turn.refuse(
            reasons.UNREADABLE, problem="Orders are for one step, so none is read after ---."
        )
        refusals.append(evolve(refusal, index=end, order="---", side=side))
    if state.outcome is not None:
        return pending, refusals or [evolve(turn.refuse(reasons.GAME_ENDED), side=side)]
    given = sorted((at, order.actor) for at, order in accepted.items())
    if refusals and not given:
        return pending, refusals
    earlier = orders_of(pending, state, side)
    ordered = {actor for _, actor in given}
    entries = [entry for entry in (earlier.orders if earlier else ()) if entry.actor not in ordered]
    entries += [Entry(actor, str(lines[at])) for at, actor in given]
    own = SideOrders(side, tuple(entries), step, answer=pause_of(state) is not None)
    pending = (*withdraw(pending, state, side), own)
    enforce(ORDERS, engine.limits, sum(len(each.orders) for each in pending), "The step has {} orders")
    return pending, refusals


def stale(engine: Engine, state: State, side: str, step: int, current: int) -> Refusal:
    return evolve(Turn(engine, state).refuse(reasons.STALE_STEP, step=step, current=current), side=side)


def _lines(engine: Engine, state: State, orders: Orders, side: str) -> list[str]:
    """Each order as text, since that is what is saved and played. Pasted text has an order on each line."""
    lines: list[str] = []
    for order, _ in read_orders(engine, state, orders, side):
        if not isinstance(order, (str, Order)):
            raise RulewrightError(f"An order is an rw.Order or its text, not {quote(order)}.")
        if isinstance(order, TextFromData):
            lines.append(order)
        else:
            lines += filter(str.strip, replace_lone_surrogates(str(order)).splitlines())
        enforce(ORDERS, engine.limits, len(lines), "The step has {} orders or more")
    return lines


def waiting(engine: Engine, state: State, pending: Pending) -> tuple[str, ...]:
    turn, found = Turn(engine, state), set[str]()
    for actor, side in acting(turn).items():
        if side not in found and not has_submitted(pending, state, side) and _has_choice(engine, turn, actor):
            found.add(side)
    return tuple(side for side in state.sides if side in found)


def _has_choice(engine: Engine, turn: Turn, actor: str) -> bool:
    if pause_of(turn.before) is not None or engine.has_private_holdings:
        # Having no choice would show what the side holds.
        return True
    listed = legal_orders(engine, turn, actor)
    return len(listed) > 1 or engine.chains["default_order"](turn, actor) not in (None, listed[0])


def with_submitted(
    engine: Engine, state: State, pending: Pending, given: Sequence[Submission], lenient: bool
) -> tuple[Sequence[Submission], bool]:
    """The given orders and those submitted for other actors; and whether their step must be lenient."""
    by_side = _handed_in(pending, state)
    if not by_side:
        return given, lenient
    turn = Turn(engine, state)
    accepted, refusals = admit(engine, turn, given, lenient)
    if refusals and not lenient:
        raise IllegalOrder(refusals)
    ordered = {order.actor for order in accepted.values()}
    kept = [(it.text, each.side) for each in by_side for it in each.orders if it.actor not in ordered]
    # One that a host's order has made illegal is dropped, as `resolve` would drop it.
    return [*given, *kept], lenient or bool(admit(engine, turn, kept, lenient=True)[1])


def orders_to_play(engine: Engine, state: State, pending: Pending) -> Sequence[Submission]:
    """What was handed in, side by side, and the only order of each actor that has no default to give it."""
    by_side = _handed_in(pending, state)
    given: list[Submission] = [(entry.text, each.side) for each in by_side for entry in each.orders]
    turn, ordered = Turn(engine, state), {entry.actor for each in by_side for entry in each.orders}
    for actor, side in acting(turn).items() if pause_of(state) is None else ():
        if actor not in ordered and engine.chains["default_order"](turn, actor) is None:
            listed = legal_orders(engine, turn, actor)
            given += [(listed[0], side if side in state.sides else None)] if len(listed) == 1 else []
    return given
