"""Checking a field's value, on its way from a host's object and on its way back."""

from __future__ import annotations

import enum
import math
import numbers
import reprlib
import uuid
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Generic, TypeVar

import rulewright as rw

_NUMBERS = (int, numbers.Integral, uuid.UUID)

F = TypeVar("F", bound=rw.Field[Any])


class FieldCodec(Generic[F]):
    """Reads and writes one field's values. Its methods raise ``ValueError``, with what is wrong."""

    def __init__(self, rules: rw.RuleSet, field: F) -> None:
        self._rules, self._type, self.field = rules, field.type, field
        self._least = -math.inf if field.minimum is None else field.minimum
        self._most = math.inf if field.maximum is None else field.maximum
        listed = field.names_of if isinstance(field, rw.UnitField) else None
        self._names = None if listed is None else rules.declared(listed, removed=True)
        # Values of this class need no converting. Nearly all values are.
        self._plain = (
            int if self._type == rw.Number else self._type if self._type in (int, bool, str) else None
        )

    def read(self, given: Any) -> Any:
        """The field's value, from JSON data or from what a host's object holds."""
        if type(given) is self._plain is int and self._least <= given <= self._most:
            return given
        if type(given) is not self._plain:
            try:
                given = self._rules.convert(self._as_data(given), self._type)
            except rw.InvalidData as error:
                raise ValueError(str(error.problems[0])) from None
        if self._names is not None and (unknown := [name for name in given if name not in self._names]):
            hint = rw.Names(self._names).hint(unknown[0])
            raise ValueError(f"None of the kit's rules declares {unknown[0]!r}. Add its rule. {hint}")
        return self.within_bounds(given, " Correct it, or map a getter that clamps it.")

    def _as_data(self, given: Any) -> Any:
        try:
            return self._rules.to_data(given, self._type)  # Its tags tell the members of a union apart.
        except rw.RuleError:
            pass
        try:
            return rw.plain(given)
        except rw.RuleError:
            raise ValueError(
                f"Rules cannot read {reprlib.repr(given)}, which is a {type(given).__name__}. Map a getter "
                "that gives a plain value."
            ) from None

    def write(self, value: Any) -> Any:
        """A value that rules have left, as JSON data."""
        self.within_bounds(value)
        try:
            return value if type(value) is self._plain else self._rules.to_data(value, self._type)
        except rw.RuleError as error:
            raise ValueError(str(error)) from None

    def within_bounds(self, value: Any, fix: str = "") -> Any:
        """The default is always allowed, since it may stand for "not given"."""
        if (
            type(value) in (int, Fraction)
            and not self._least <= value <= self._most
            and value != self.field.default
        ):
            limit = f"at least {self._least}" if value < self._least else f"at most {self._most}"
            raise ValueError(f"Must be {limit}, not {value}.{fix}")
        return value


def as_text(value: Any) -> str:
    """A host's id, kind or side as text. An enum's member gives its value if that is text, or its name."""
    if isinstance(value, enum.Enum):
        value = value.value if isinstance(value.value, str) else value.name
    if (isinstance(value, str) and value) or (isinstance(value, _NUMBERS) and not isinstance(value, bool)):
        return str(value)
    raise ValueError(
        f"It must be some text, an integer, a UUID or an enum's member, not {reprlib.repr(value)}. Give the "
        "object such a value, or map a getter that does."
    )


def like(old: Any, new: Any) -> Any:
    """A new value in the form that the host's old one had, such as a list for a list."""
    if type(old) is type(new):
        return new
    if isinstance(old, enum.Enum) and not isinstance(new, enum.Enum):
        members = {as_text(member): member for member in type(old)}
        return members[new] if new in members else type(old)(new)
    if isinstance(old, numbers.Integral) and isinstance(new, str):
        return int(new)
    if isinstance(old, float) and isinstance(new, Fraction):
        return float(new)
    if isinstance(new, (tuple, frozenset)):
        if isinstance(old, (list, set)):
            return list(new) if isinstance(old, list) else set(new)
        if hasattr(old, "_make"):  # A named tuple.
            return old._make(new)
        if hasattr(old, "dtype"):  # An array.
            array = old.copy()
            array[...] = new
            return array
    if type(old) is dict and isinstance(new, Mapping):
        return {key: list(item) if type(item) is tuple else item for key, item in new.items()}
    return new
