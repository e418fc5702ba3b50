"""The bot that plays at random."""

from __future__ import annotations

from collections.abc import Iterable

import rulewright as rw


def fitting(rules: rw.RuleSet, state: rw.State, wanted: Iterable[rw.Order], count: int) -> list[rw.Order]:
    """The first of one actor's legal orders, up to a count, that are also accepted together."""
    orders: list[rw.Order] = []
    for order in wanted:
        if not orders or not rules.check(state, [*orders, order]):
            orders.append(order)
            if len(orders) >= count:
                break
    return orders


def _pick(rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng) -> list[rw.Order]:
    """Gives each actor one of its legal orders, each as likely, or several where it may give several."""
    orders = []
    for actor in rules.actors(state, side):
        legal, count = rules.legal_orders(state, actor), rules.max_orders(state, actor)
        if count > 1:
            orders += fitting(rules, state, rng.shuffled(legal), count)
        else:
            orders.append(rng.choice(legal))
    return orders


random = rw.Bot("random", _pick, answers=True, view_only=True)
