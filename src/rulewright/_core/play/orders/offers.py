"""Admitting the very orders that ``legal_orders`` has just offered, without checking them again."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from itertools import repeat
from typing import Any, cast

from ...model.order import Joined, Order
from ...model.state import State
from ...rules.turn import Turn
from ..engine import Engine
from ..knowledge.sight import has_unseen_units
from .quotas import Submission


def note_offer(turn: Turn, actors: dict[str, str], actor: str, orders: Sequence[Order]) -> None:
    """Remember an actor's legal orders with the state, unless something unseen could yet stop them."""
    state, engine = turn._state, cast(Engine, turn._engine)
    if state._pause is None and not has_unseen_units(turn):
        offers = state._memo.get(engine) or state._memo.setdefault(engine, (actors, {}))
        offers[1][actor] = orders if type(orders) is Joined else tuple(orders)


def as_offered(engine: Engine, state: State, given: Sequence[Submission]) -> tuple[Order, ...] | None:
    """The orders in their actors' sequence, if each actor has one and it is an object that was offered."""
    offers = state._memo.get(engine) if type(state) is State else None
    if offers is None or len(given) != len(offers[0]):
        return None
    actors, listings = offers
    orders: dict[str, Any] = {}
    for order, side in given:
        actor = getattr(order, "actor", "")
        listed = listings.get(actor, ())
        offered = (
            listed.chosen is order
            if type(listed) is Joined
            else any(map(operator.is_, listed, repeat(order)))
        )
        if not offered or actor in orders or (side is not None and side != actors[actor]):
            return None
        orders[actor] = order
    return (*orders.values(),) if len(orders) == 1 else tuple(map(orders.__getitem__, actors))
