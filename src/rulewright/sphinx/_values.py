"""Types and values in the words of a TOML or JSON file. Text in backquotes is code."""

from __future__ import annotations

import dataclasses
import enum
import json
import types
import typing
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import attrs

import rulewright as rw

_WORDS = {
    int: "integer",
    str: "text",
    bool: "boolean",
    Fraction: "number",
    float: "number",
    type(None): "null",
}


def code(*values: object) -> str:
    return ", ".join(f"``{value}``" for value in values)


def type_text(kind: Any) -> str:
    origin, parts = typing.get_origin(kind) or kind, typing.get_args(kind)
    if origin is typing.Literal:
        return " or ".join(map(code, parts))
    if origin in (typing.Union, types.UnionType):
        words = dict.fromkeys(type_text(part) for part in parts if not (part is int and Fraction in parts))
        return " or ".join(words)
    if origin in (tuple, frozenset):
        return f"list of {', '.join(type_text(part) for part in parts if part is not ...) or 'anything'}"
    if kind is rw.UnitValues:
        return "table of unit fields"
    if isinstance(origin, type) and issubclass(origin, Mapping):
        return f"table of {type_text(parts[-1])}" if parts else "table"
    if isinstance(origin, type) and issubclass(origin, enum.Enum):
        return " or ".join(code(member.value) for member in origin)
    is_record = attrs.has(origin) or dataclasses.is_dataclass(origin)
    return str(origin.__name__).strip("_") if is_record else _WORDS.get(kind, "anything")


def bounded_type_text(kind: Any, minimum: object, maximum: object) -> str:
    bounds = [f"{word} {bound}" for word, bound in (("from", minimum), ("to", maximum)) if bound is not None]
    return " ".join([type_text(kind), *bounds])


def value_text(value: object) -> str:
    if value is rw.REQUIRED or value is attrs.NOTHING:
        return "required"
    return code(value if isinstance(value, Fraction) else json.dumps(rw.plain(value), ensure_ascii=False))
