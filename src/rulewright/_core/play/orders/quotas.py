"""How many orders are taken: from one actor, and from one side."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from attrs import evolve

from ...base.limits import SPARE_ORDERS
from ...base.names import Names, tidy
from ...model import refusals as reasons
from ...model.order import Batch, Order
from ...model.refusals import Refusal
from ...rules import hooks
from ...rules.rule import CORE
from ...rules.turn import Turn
from ..engine import checked_refusal
from .actors import acting, max_orders

Submission = tuple[Order | str, str | None]
"""An order as it was given, with the side that gave it if that is known."""


def attach_order_context(refusal: Refusal, index: int, given: Order | str, side: str | None) -> Refusal:
    return evolve(refusal, index=index, order=tidy(str(given)), side=side)


def start_of(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:57]}..."


def past_budget(turn: Turn, given: Sequence[Submission]) -> dict[int, Refusal]:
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
            refusals[index] = attach_order_context(refusal, index, start_of(str(item)), payer)
    return refusals


def enforce_batch_limits(turn: Turn, actor: str, orders: dict[int, Order]) -> dict[int, Refusal]:
    """Judge an actor's several orders together. Of any surplus, the last ones stand."""
    batch = Batch(actor, tuple(orders.values()), max_orders(turn, actor))
    turn.call(hooks.check_batch, batch)
    standing = [place for place in range(len(orders)) if place not in batch.refusals]
    for place in standing[: max(0, len(standing) - batch.limit)]:
        batch.refusals[place] = turn.refuse(
            reasons.TOO_MANY_ORDERS, actor=actor, count=len(standing), limit=batch.limit
        )
    indexes = list(orders)
    return {indexes[place]: checked_refusal(CORE, refusal) for place, refusal in batch.refusals.items()}
