"""The error for triggers, or other rules at the end of a step, that never stop."""

from __future__ import annotations

from collections.abc import Iterable

from ..base.errors import LimitExceeded
from ..base.limits import REACTIONS
from ..rules.rule import Rule
from .engine import Engine


def endless(engine: Engine, what: str, events: Iterable[str], others: Iterable[Rule] = ()) -> LimitExceeded:
    """The error for a loop of the triggers on these events, and of any other rules."""
    rules = [*(rule for event in set(events) for rule in engine.triggers[event]), *others]
    named = ", ".join(sorted({rule.id for rule in rules}))
    return REACTIONS.exceeded(engine.limits[REACTIONS.name], f"{what} ({named})")
