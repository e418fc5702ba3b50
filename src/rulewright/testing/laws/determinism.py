"""The law of determinism, for anything that rules do."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from .._fault import Fault, difference
from .._monitor import RuleMonitor

T = TypeVar("T")
RETRIES = 30


def isolated(monitor: RuleMonitor, action: Callable[[], T]) -> T:
    """What the action gives, which must owe nothing to the clock or to Python's ``random``."""
    with monitor.outside_reads() as readings:
        result = action()
    if readings:
        with monitor.outside_reads() as readings:  # Once more, in case that was a library warming up.
            action()
    for rule, what in readings:
        detail = f"It reads {what}. Take chance from `turn.rng`, and time from the game."
        raise Fault("determinism", detail, rule)
    return result


def check_same(
    monitor: RuleMonitor, action: Callable[[], T], first: T, again: T, show: Callable[[T], object]
) -> None:
    if again != first:
        detail = (
            f"Done twice, it goes two ways: {difference(show(first), show(again))}. "
            "Keep whatever a rule remembers in a UnitField or a GameField."
        )
        fault = Fault("determinism", detail, monitor.first_to_differ(action, action, RETRIES))
        fault.suspects = monitor.groups(action)
        raise fault


def check_repeatable(
    monitor: RuleMonitor, action: Callable[[], T], first: T, times: int, show: Callable[[T], object]
) -> None:
    """The action must give what it first gave, so many more times."""
    check_same(monitor, action, first, isolated(monitor, action), show)
    for _ in range(times - 1):
        check_same(monitor, action, first, action(), show)
