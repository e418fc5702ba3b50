"""Whether two values are the same to a game, where ``==`` would say so too readily."""

from __future__ import annotations

import enum
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from .field_types import unions_within
from .fields import Field
from .values import is_record, native, record_fields

_JSON_SCALARS = (int, str, bool, type(None))
_NOTHING = object()


def only_equals_default(field: Field[Any], value: Any) -> bool:
    """Whether a value that equals the field's default is of another member of a union, and must be kept.

    Python finds two ``NamedTuple``s equal by their items, and two ``IntEnum``s by their numbers.
    """
    return not same(value, field.default, exactly=True) and any(unions_within(field.type))


def same(value: Any, loaded: Any, *, exactly: bool) -> bool:
    """Whether play and digests cannot tell the two apart.

    :param exactly: Also tell a ``StrEnum`` from its text, a ``NamedTuple`` from a tuple, and their like.
    """
    if type(value) is type(loaded) and type(value) in _JSON_SCALARS:
        return bool(value == loaded)
    value = native(value)
    if is_record(type(value)):
        compared = [
            f.name
            for f in record_fields(type(value))
            if f.init or getattr(f, "eq", None) or getattr(f, "compare", None)
        ]
        return type(value) is type(loaded) and all(
            same(getattr(value, name, None), getattr(loaded, name, None), exactly=exactly)
            for name in compared
        )
    if exactly and _class_of(value) is not _class_of(loaded):
        return False
    if isinstance(value, enum.Enum):
        return bool(value == loaded) and not isinstance(loaded, (bool, float))
    if isinstance(value, (tuple, list)):
        return (
            isinstance(loaded, (tuple, list))
            and len(value) == len(loaded)
            and all(same(one, other, exactly=exactly) for one, other in zip(value, loaded, strict=True))
        )
    if isinstance(value, (Mapping, frozenset, set)):
        if not isinstance(loaded, Mapping if isinstance(value, Mapping) else (frozenset, set)):
            return False
        twins = {key: key for key in loaded}
        return len(value) == len(twins) and all(
            same(key, twins.get(key, _NOTHING), exactly=exactly)
            and (not isinstance(value, Mapping) or same(value[key], loaded[key], exactly=exactly))  # type: ignore[index]
            for key in value
        )
    return value == loaded and all(isinstance(value, cls) == isinstance(loaded, cls) for cls in (bool, float))


def _class_of(value: Any) -> type:
    if isinstance(value, Fraction) and value.denominator == 1:
        return int
    return next((cls for cls in (Counter, Mapping, list) if isinstance(value, cls)), type(value))
