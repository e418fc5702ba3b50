"""Strict cattrs hooks for single values. Its own would read ``true`` as 1, and 3.9 as 3."""

from __future__ import annotations

import contextlib
import enum
import math
import typing
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ...._core.base.field_types import TAG, VALUE
from ...._core.base.names import Names, quote
from ...._core.base.values import canonical, plain
from ...data_limits import FRACTION
from .mistakes import wrong

Hook = Callable[[Any, Any], Any]
"""A cattrs structure hook: a function of some data and the type to read it as."""
_FINEST = 10**30  # So that a few such numbers multiplied still fit a dump's fractions.
_MEANT = {"true": "true", "yes": "true", "1": "true", "false": "false", "no": "false", "0": "false"}


def _nearest_number(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def _instance(value: Any, cls: Any) -> Any:
    """cattrs gives subclasses of int and str the hooks of those."""
    try:
        return cls(value)
    except ValueError:
        raise wrong(f"a {cls.__name__}", value) from None


def _int(value: Any, cls: Any) -> Any:
    if type(value) is int or isinstance(value, enum.IntEnum):
        return _instance(value, cls)
    near = _nearest_number(value)
    fixes = () if near is None else dict.fromkeys((str(math.floor(near)), str(math.ceil(near))))
    raise wrong("a whole number", value, " or ".join(fixes))


def _str(value: Any, cls: Any) -> Any:
    if isinstance(value, str):
        return value if cls is str else _instance(value, cls)
    raise wrong("text in quotes", value, f'"{quote(value)}"' if type(value) in (int, float) else None)


def _fraction(value: Any, _: Any) -> Fraction:
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        exact = Fraction(repr(value) if type(value) is float else value)  # The decimal as it was written.
        if exact.denominator > _FINEST:
            raise wrong("a number with at most 30 decimal places", value)
        return exact
    if isinstance(value, str) and (found := FRACTION.fullmatch(value)) and int(found[2]):
        return Fraction(value)
    near = _nearest_number(value.replace(",", ".") if isinstance(value, str) else value)
    raise wrong('a number such as 3, 1.2 or "1/3"', value, None if near is None else f"{near:g}")


def _float(value: Any, _: Any) -> Any:
    if type(value) in (int, float) and (number := _nearest_number(value)) is not None:
        return number
    if isinstance(value, dict) and value.get(TAG) == "int":
        return _int(value.get(VALUE), int)
    raise wrong("a number", value)


def _bool(value: Any, _: Any) -> bool:
    if type(value) is bool:
        return value
    raise wrong("true or false", value, _MEANT.get(quote(value).strip("'").lower()))


def _none(value: Any, _: Any) -> None:
    if value is not None:
        raise wrong("null", value)


SCALARS: dict[type, Hook] = {
    int: _int,
    str: _str,
    Fraction: _fraction,
    float: _float,
    bool: _bool,
    type(None): _none,
}


def choice_hook(cls: Any) -> Hook:
    """The hook of an enum or a ``Literal``, which takes its options in any letter case."""
    members = typing.get_args(cls) or cls.__members__.values()
    options = {canonical(plain(option)): option for option in members}
    names = Names(text for text in map(plain, members) if isinstance(text, str))
    listed = ", ".join(dict.fromkeys(str(plain(option)) for option in members))

    def read(value: Any, _: Any) -> Any:
        if isinstance(value, enum.Enum) and (type(value) is cls or value in members):
            return value
        if isinstance(cls, type) and issubclass(cls, enum.Flag):
            with contextlib.suppress(ValueError):
                return cls(_int(value, int))
            raise wrong(f"a sum of some of {listed}", value)
        with contextlib.suppress(KeyError, TypeError):
            return options[canonical(names.find(value) or value if isinstance(value, str) else value)]
        near = names.nearest(value, 1) if isinstance(value, str) else []
        raise wrong(f"one of {listed}", value, repr(near[0]) if near else None)

    return read
