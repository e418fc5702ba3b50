"""Dropping an order that its side's earlier orders in the same step have made illegal."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.order import Order
from ...model.refusals import UNSEEN_OBSTACLE, Refusal
from ...rules.turn import Turn
from ..engine import Engine, checked_refusal
from ..knowledge.sight import as_seen_by


def late_refusal(engine: Engine, turn: Turn, order: Order, orders: Sequence[Order]) -> Refusal | None:
    """Why the order, which was legal as the step began, is not legal in the draft as it stands.

    Orders of several sides are simultaneous, so none of those is judged by what another has done.
    """
    side_of = turn.before.side_of
    side = side_of(order.actor)
    if any(side_of(other.actor) != side for other in orders):
        return None
    now, check = Turn(engine, turn.snapshot()), engine.order_rules[type(order)].check
    if not check(now, order):
        return None
    failed = check(as_seen_by(now, side), order)  # The real reason could name what the side cannot see.
    return checked_refusal(*failed) if failed else now.refuse(UNSEEN_OBSTACLE, side=side)
