"""How much one message may ask for."""

from __future__ import annotations

from collections.abc import Mapping

import rulewright as rw

MESSAGE_BYTES = rw.Limit("message_bytes", 100_000, "Bytes in one message, unless it is a start or a load.")
BATCH_CALLS = rw.Limit("batch_calls", 20, "Calls in one batch.")
PAGE_ORDERS = rw.Limit("page_orders", 1_000, "Orders that one call lists.")
ODDS_WAYS = rw.Limit("odds_ways", 1_000, "Ways through a step that the odds of one message follow.")

LIMITS: Mapping[str, rw.Limit] = rw.FrozenMap(
    (limit.name, limit) for limit in (MESSAGE_BYTES, BATCH_CALLS, PAGE_ORDERS, ODDS_WAYS)
)
"""The limits that a :class:`Session` takes, by name."""


def with_defaults(given: Mapping[str, int]) -> dict[str, int]:
    for name, value in given.items():
        if name not in LIMITS:
            raise rw.RulewrightError(f"A session has no limit {name!r}. {rw.Names(LIMITS).hint(str(name))}")
        if type(value) is not int or value < 1:
            raise rw.RulewrightError(f"The limit {name!r} is a whole number from 1, not {value!r}.")
    return {name: given.get(name, limit.default) for name, limit in LIMITS.items()}
