"""Immutable values, and their JSON form."""

from __future__ import annotations

import enum
import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NoReturn, TypeAlias, TypeVar

import attrs

from .errors import RuleError

V = TypeVar("V")

Number: TypeAlias = int | Fraction
"""An exact number. Read from a file it is an int when whole, and ``1.2`` is six fifths."""


class FrozenMap(dict[str, V]):
    """The immutable mapping that states hold. ``frozen | {key: value}`` gives a changed copy.

    Its keys are always sorted, so that a database which reorders a dump's keys changes no game.
    """

    __slots__ = ()

    def __init__(self, items: Mapping[str, V] | Iterable[tuple[str, V]] = (), /) -> None:
        unsorted = dict(items)
        super().__init__([(key, unsorted[key]) for key in sorted(unsorted)])

    def __or__(self, other: Mapping[str, V], /) -> FrozenMap[V]:  # type: ignore[override]
        return FrozenMap({**self, **other})

    __ior__ = __or__  # type: ignore[assignment]

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise RuleError("This mapping is immutable. Store a changed copy: `turn[FIELD] |= {key: value}`.")

    __setitem__ = __delitem__ = clear = pop = popitem = setdefault = update = _refuse


def _frozen(value: Any) -> Any:
    freezer = FREEZERS.get(type(value))
    return value if freezer is None else freezer(value)


def _no_floats(value: float) -> NoReturn:
    raise RuleError(f"State cannot hold the float {value}. Use an int (// divides) or a Fraction.")


# How a value is made immutable as it is written to a field. Other types are stored as they are.
FREEZERS: dict[type, Callable[[Any], Any]] = {
    dict: lambda value: FrozenMap({key: _frozen(item) for key, item in value.items()}),
    list: lambda value: tuple(map(_frozen, value)),
    set: frozenset,
    float: _no_floats,
}
_SCALARS = frozenset({str, int, bool, float, type(None)})


def plain(value: Any, *, defaults: bool = True) -> Any:
    """A value as fresh JSON data. A fraction becomes an int if whole, and else text such as ``"6/5"``.

    With ``defaults=False``, the attributes of an attrs instance that are at their defaults are left out.
    An attribute named after a keyword, such as ``class_``, is written without its underscore.
    """
    if type(value) in _SCALARS:
        return value
    if isinstance(value, (tuple, list)):
        return [plain(item, defaults=defaults) for item in value]
    if isinstance(value, Mapping):
        return {key: plain(item, defaults=defaults) for key, item in value.items()}
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else str(value)
    if isinstance(value, enum.Enum):
        return plain(value.value)
    if isinstance(value, (frozenset, set)):
        return sorted((plain(item, defaults=defaults) for item in value), key=canonical)
    if attrs.has(type(value)):
        data: dict[str, Any] = {}
        for field in attrs.fields(type(value)):
            item = getattr(value, field.name)
            if getattr(item, "_inline", False):
                data = {**plain(item, defaults=defaults), **data}
            elif field.init and (defaults or item != _default(field)):
                data[field.name.rstrip("_")] = plain(item, defaults=defaults)
        return data
    raise RuleError(f"A {type(value).__name__} has no JSON form. Use plain values or frozen attrs classes.")


def _default(field: attrs.Attribute[Any]) -> Any:
    default: Any = field.default
    if hasattr(default, "factory"):
        return attrs.NOTHING if default.takes_self else default.factory()
    return default


def canonical(data: Any) -> str:
    """The one way that JSON data is written for hashing."""
    return json.dumps(data, sort_keys=True, separators=(",", ":"))


def digest(data: Any) -> str:
    """The SHA-256 of JSON data, in hexadecimal."""
    return hashlib.sha256(canonical(data).encode()).hexdigest()
