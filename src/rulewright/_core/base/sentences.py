"""Filling a sentence's template, so that no collection in it reads as Python."""

from __future__ import annotations

import enum
import string
from collections.abc import Mapping, Set
from typing import Any

from .values import ATOMS, in_order


def in_words(value: Any) -> str:
    """A value as a person would write it: ``1, 4`` for a tuple, and ``ann 3, bob 0`` for a mapping."""
    if isinstance(value, Mapping):
        return ", ".join(f"{in_words(key)} {_as_item(item)}" for key, item in value.items()) or "none"
    if isinstance(value, (tuple, list, Set)):
        return ", ".join(map(_as_item, in_order(value) if isinstance(value, Set) else value)) or "none"
    if isinstance(value, enum.Enum):
        return value.value if isinstance(value.value, str) else str(value.name).lower()
    return str(value)


def _as_item(value: Any) -> str:
    words = in_words(value)
    return words if isinstance(value, str) else words.replace(", ", " ")


class _Formatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> Any:
        is_collection = isinstance(value, (Mapping, tuple, list, Set))
        return format(in_words(value) if is_collection else value, format_spec)


def fill(template: str, fields: Mapping[str, Any]) -> str:
    """``template.format_map(fields)``, with collections in words."""
    if ATOMS.issuperset(map(type, fields.values())):
        return template.format_map(fields)
    return _Formatter().vformat(template, (), fields)
