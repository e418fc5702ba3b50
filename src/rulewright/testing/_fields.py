"""Making up a field's value from its examples, or from its type and bounds."""

from __future__ import annotations

import enum
import math
import types
import typing
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, Literal

import attrs

import rulewright as rw

Maker = Callable[[rw.Sketch], Any]
_DEEPEST = 4


def makers(rules: rw.RuleSet, kind: type[rw.Field[Any]]) -> dict[str, Maker]:
    """What makes a JSON value for each field of a class that a scenario may give, where one can be made."""
    found = {}
    for name, field in rules.declared(kind).items():
        if field.examples:
            maker = _one_of(rw.plain(field.examples))
        else:
            maker = _maker(field.type, field.minimum, field.maximum, 0)
        if maker is not None and getattr(field, "scenario", True):
            found[name] = maker
    return found


def _one_of(options: list[Any]) -> Maker | None:
    return (lambda sketch: rw.plain(sketch.choice(options))) if options else None


def _maker(cls: Any, low: rw.Number | None, high: rw.Number | None, depth: int) -> Maker | None:
    """None for a type such as ``str``: text names something, and only its plugin knows what."""
    origin, parts = typing.get_origin(cls) or cls, typing.get_args(cls)
    if depth > _DEEPEST:
        return None
    if cls in (bool, type(None)):
        return _one_of([False, True] if cls is bool else [None])
    if cls in (int, Fraction):
        return lambda sketch: _number(sketch, low, high, 1 if cls is int else 2)
    if origin is Literal or (isinstance(cls, enum.EnumMeta)):
        return _one_of(rw.plain(list(parts or cls)))
    if isinstance(cls, type) and attrs.has(cls):
        return _instance(cls, depth)
    if origin in (typing.Union, types.UnionType):
        members = [maker for part in parts if (maker := _maker(part, low, high, depth + 1))]
        return (lambda sketch: sketch.choice(members)(sketch)) if members else None
    wanted = [_maker(part, None, None, depth + 1) for part in parts if part is not ...]
    items = [maker for maker in wanted if maker]
    if not items or len(items) < len(wanted):
        return None
    if origin is tuple and ... not in parts:
        return lambda sketch: [item(sketch) for item in items]
    if origin in (tuple, frozenset):
        return lambda sketch: [items[0](sketch) for _ in range(sketch.integer(0, 3))]
    if origin is Mapping:
        return lambda sketch: {items[0](sketch): items[1](sketch) for _ in range(sketch.integer(0, 3))}
    return None


def _number(sketch: rw.Sketch, low: rw.Number | None, high: rw.Number | None, parts: int) -> Any:
    """Mostly near the bottom of its range, as counters are, and sometimes anywhere in it."""
    if low is None:
        low = 0 if high is None or high > 0 else high - 100
    first = math.ceil(low * parts)
    last = math.floor((low + 100 if high is None else high) * parts)
    if last < first:
        return rw.plain(low)
    near = min(last, first + 3 * parts)
    top = sketch.choice([near, near, last, None])
    return rw.plain(Fraction(last if top is None else sketch.integer(first, top), parts))


def _instance(cls: type, depth: int) -> Maker | None:
    keys = {}
    for field in attrs.fields(attrs.resolve_types(cls)):
        maker = _maker(field.type, field.metadata.get("minimum"), field.metadata.get("maximum"), depth + 1)
        if field.init and maker is not None:
            keys[field.name.rstrip("_")] = maker
        elif field.init and field.default is attrs.NOTHING:
            return None
    return lambda sketch: {name: maker(sketch) for name, maker in keys.items()}
