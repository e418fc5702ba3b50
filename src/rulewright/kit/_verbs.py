"""Calling a verb, and the one verb that the kit has of its own."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from types import CoroutineType, GeneratorType
from typing import Any, TypeVar

import rulewright as rw

T = TypeVar("T")


def tick(turn: rw.Turn, *units: rw.Piece) -> None:
    """A verb that passes one turn for these units: burns burn, and effects wear off.

    Bystanders' auras apply, but no time passes for them. The turn's number goes up by one.
    """
    turn.pass_turn(units)


def call_verb(
    verb: Callable[..., T], turn: rw.Turn, units: Sequence[rw.Piece], values: Mapping[str, Any]
) -> T:
    try:
        value = verb(turn, *units, **values)
    except Exception as error:
        if mistake := _mistake_in_call(verb, units, values):
            error.add_note(
                f"{mistake} A kit calls verb(turn, *objects, **values), so give it the verb first, then your "
                "objects by position, and plain values by keyword."
            )
        raise
    if isinstance(value, (GeneratorType, CoroutineType)):
        value.close()
        raise rw.RuleError(
            f"{value.__name__} would run only after the call. A verb cannot yield or be async."
        )
    return value


def _mistake_in_call(verb: Callable[..., Any], units: Sequence[rw.Piece], values: Mapping[str, Any]) -> str:
    """What is wrong with the arguments of a verb that has failed, if anything is."""
    try:
        signature = inspect.signature(verb)
        signature.bind(None, *units, **values)
    except (TypeError, ValueError):
        return f"The call has {len(units)} object{'s' * (len(units) != 1)}."
    for name in values.keys() & signature.parameters:
        if "Piece" in str(signature.parameters[name].annotation):
            return f"`{name}=` was given by keyword, and so it was not read as a unit."
    return ""
