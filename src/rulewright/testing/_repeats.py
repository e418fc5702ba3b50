"""The law of determinism, for anything that rules do."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from ._fault import Fault, difference
from ._watch import Watch

T = TypeVar("T")
RETRIES = 30


def isolated(watch: Watch, action: Callable[[], T]) -> T:
    """What the action gives, which must owe nothing to the clock or to Python's ``random``."""
    with watch.listening() as readings:
        result = action()
    if readings:
        with watch.listening() as readings:  # Once more, in case that was a library warming up.
            action()
    for rule, what in readings:
        detail = f"It reads {what}. Take chance from `turn.rng`, and time from the game."
        raise Fault("determinism", detail, rule)
    return result


def check_same(
    watch: Watch, action: Callable[[], T], first: T, again: T, show: Callable[[T], object]
) -> None:
    if again != first:
        detail = (
            f"Done twice, it goes two ways: {difference(show(first), show(again))}. "
            "Keep whatever a rule remembers in a UnitField or a GameField."
        )
        fault = Fault("determinism", detail, watch.parting(action, action, RETRIES))
        fault.suspects = watch.groups(action)
        raise fault


def check_repeatable(
    watch: Watch, action: Callable[[], T], first: T, times: int, show: Callable[[T], object]
) -> None:
    """The action must give what it first gave, so many more times."""
    check_same(watch, action, first, isolated(watch, action), show)
    for _ in range(times - 1):
        check_same(watch, action, first, action(), show)
