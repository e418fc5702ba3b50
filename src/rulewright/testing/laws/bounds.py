"""The law that play keeps a field within the bounds that it declares."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import rulewright as rw

from .._fault import Fault
from .._monitor import RuleMonitor


def _bounded(rules: rw.RuleSet, kind: type[rw.Field[Any]]) -> list[Any]:
    return [
        field for field in rules.declared(kind).values() if (field.minimum, field.maximum) != (None, None)
    ]


def out_of_bounds(field: rw.Field[Any], value: object) -> str | None:
    """The default is always allowed, since it may stand for "not given"."""
    if value == field.default or not isinstance(value, (int, Fraction)):
        return None
    if field.minimum is not None and value < field.minimum:
        return f"{value}, under its minimum of {field.minimum}"
    if field.maximum is not None and value > field.maximum:
        return f"{value}, over its maximum of {field.maximum}"
    return None


def check_bounds(monitor: RuleMonitor, state: rw.State, cause: Callable[[], object]) -> None:
    """:param cause: Plays again the start or the step that led to the state."""
    rules = monitor.rules
    for field in rules.cached(_bounded, rw.GameField):
        if problem := out_of_bounds(field, state[field]):
            raise Fault("bounds", f"{field.name} is {problem}.", writer_of(monitor, cause, field, None))
    for field in rules.cached(_bounded, rw.UnitField):
        for id, unit in state.units.items():
            if problem := out_of_bounds(field, unit[field]):
                raise Fault(
                    "bounds", f"{field.name} of {id} is {problem}.", writer_of(monitor, cause, field, id)
                )


def writer_of(monitor: RuleMonitor, cause: Callable[[], object], field: Any, id: str | None) -> str | None:
    def broke(rule: rw.Rule, arguments: tuple[Any, ...], result: Any) -> bool:
        turns = [turn for turn in arguments if isinstance(turn, rw.Turn)]
        holders = turns if id is None else [turn.units[id] for turn in turns if id in turn.units]
        return any(out_of_bounds(field, holder[field]) for holder in holders)

    return monitor.first(cause, broke)
