"""Checking a field's value, on its way from a host's object and on its way back."""

from __future__ import annotations

import enum
import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Generic, TypeVar

import rulewright as rw

F = TypeVar("F", bound=rw.Field[Any])


class FieldCodec(Generic[F]):
    """Reads and writes one field's values. Its methods raise ``ValueError``, with what is wrong."""

    def __init__(self, rules: rw.RuleSet, field: F) -> None:
        self._rules, self._type, self.field = rules, field.type, field
        self._least = -math.inf if field.minimum is None else field.minimum
        self._most = math.inf if field.maximum is None else field.maximum
        # Values of this class need no converting. Nearly all values are.
        self._plain = (
            int if self._type == rw.Number else self._type if self._type in (int, bool, str) else None
        )

    def read(self, given: Any) -> Any:
        """The field's value, from JSON data or from what a host's object holds."""
        if type(given) is not self._plain:
            try:
                given = self._rules.convert(self._as_data(given), self._type)
            except rw.InvalidData as error:
                raise ValueError(str(error.problems[0])) from None
        return self.within_bounds(given)

    def _as_data(self, given: Any) -> Any:
        try:
            return self._rules.to_data(given, self._type)  # Its tags tell the members of a union apart.
        except rw.RuleError:
            pass
        try:
            return rw.plain(given)
        except rw.RuleError as error:
            raise ValueError(str(error)) from None

    def write(self, value: Any) -> Any:
        """A value that rules have left, as JSON data."""
        self.within_bounds(value)
        try:
            return value if type(value) is self._plain else self._rules.to_data(value, self._type)
        except rw.RuleError as error:
            raise ValueError(str(error)) from None

    def within_bounds(self, value: Any) -> Any:
        """The default is always allowed, since it may stand for "not given"."""
        if (
            type(value) in (int, Fraction)
            and not self._least <= value <= self._most
            and value != self.field.default
        ):
            limit = f"at least {self._least}" if value < self._least else f"at most {self._most}"
            raise ValueError(f"Must be {limit}, not {value}.")
        return value


def like(old: Any, new: Any) -> Any:
    """A new value in the form that the host's old one had, such as a list for a list."""
    if isinstance(old, enum.Enum) and not isinstance(new, enum.Enum):
        return type(old)(new)
    if isinstance(old, (list, set)) and isinstance(new, (tuple, frozenset)):
        return list(new) if isinstance(old, list) else set(new)
    if type(old) is dict and isinstance(new, Mapping):
        return {key: list(item) if type(item) is tuple else item for key, item in new.items()}
    return new
