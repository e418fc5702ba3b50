"""Reading a unit's stat after the rules that modify it."""

from __future__ import annotations

import numbers
from typing import Any, NamedTuple, TypeVar

import attrs

import rulewright as rw

T = TypeVar("T")


def _exact(reading: Reading, attribute: object, value: Any) -> Any:
    """Checked as it is assigned, so that the error names the rule that assigned it."""
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational):
        raise rw.RuleError(f"`{reading.field.name}` must stay exact, not {value}. Use an int or a Fraction.")
    return value


@attrs.define(eq=False)
class Reading:
    """One stat of one unit, as it is being read."""

    unit: rw.Piece
    """Whose stat it is."""
    field: rw.UnitField[Any]
    """Which stat it is."""
    value: Any = attrs.field(on_setattr=_exact)
    """Its value so far, for each rule to change."""


class Modification(NamedTuple):
    """A stat's value once one rule has changed it."""

    rule: str
    """The rule's id: the group's, for a member of a group. It is ``base`` for the unit's own value."""
    phase: str
    """The phase that it ran in."""
    value: Any
    """The value after it."""


@rw.hook(phases=("set", "add", "multiply", "clamp"), default_phase="add")
def modify_stat(turn: rw.Turn, reading: Reading) -> None:
    """Change ``reading.value``, as an aura or a curse does. The unit keeps its own value.

    It runs for every stat that is read, in queries too, so look at ``reading.field`` first, and neither write
    nor draw.
    """


def stat(turn: rw.Turn, unit: rw.Piece, field: rw.UnitField[T]) -> T:
    """The unit's field after :func:`modify_stat`. A field of whole numbers is rounded down at the end."""
    if not turn.implements(modify_stat):
        return unit[field]
    reading = Reading(unit, field, unit[field])
    turn.call(modify_stat, reading)
    value: T = _rounded(reading)
    return value


def explain_stat(turn: rw.Turn, unit: rw.Piece, field: rw.UnitField[Any]) -> list[Modification]:
    """The unit's own value, then each rule that changed it. The last value is what :func:`stat` gives."""
    reading = Reading(unit, field, unit[field])
    steps = [Modification("base", "", reading.value)]

    def note(rule: rw.Rule) -> None:
        if reading.value != steps[-1].value:
            steps.append(Modification(rule.group, rule.phase or "", reading.value))

    if turn.implements(modify_stat):
        turn.watch(modify_stat, reading, note)
    return [*steps[:-1], steps[-1]._replace(value=_rounded(reading))]


def _rounded(reading: Reading) -> Any:
    value = reading.value
    return value // 1 if type(value) is not int and reading.field.type is int else value
