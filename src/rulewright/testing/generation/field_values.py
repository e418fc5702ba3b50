"""Making up a field's value from its examples, or from its type and bounds."""

from __future__ import annotations

import dataclasses
import enum
import json
import math
import types
import typing
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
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


def value_maker(cls: Any, low: rw.Number, high: rw.Number) -> Maker | None:
    """What makes a JSON value of a type, with any number in it between the bounds."""
    return _maker(cls, low, high, 0)


def _one_of(options: list[Any]) -> Maker | None:
    return (lambda sketch: rw.plain(sketch.choice(options))) if options else None


def _bare(cls: Any) -> Any:
    """The type under any ``Annotated``, ``NewType`` or alias."""
    origin = typing.get_origin(cls) or cls
    if origin in (typing.Annotated, typing.Final, typing.Required, typing.NotRequired):
        return _bare(typing.get_args(cls)[0])
    if isinstance(cls, typing.NewType):
        return _bare(cls.__supertype__)
    if type(origin).__name__ == "TypeAliasType":
        return _bare(_filled(origin.__value__, origin.__type_params__, cls))
    return cls


def _filled(hint: Any, variables: Sequence[Any], generic: Any) -> Any:
    """A hint with the arguments of a generic type in place of its variables."""
    given = dict(zip(variables, typing.get_args(generic), strict=False))
    if isinstance(hint, typing.TypeVar):
        return given.get(hint, hint)
    if given and typing.get_origin(hint) and hint.__parameters__:
        return hint[tuple(given.get(variable, variable) for variable in hint.__parameters__)]
    return hint


def _is_record(cls: Any) -> bool:
    return isinstance(cls, type) and (attrs.has(cls) or dataclasses.is_dataclass(cls))


def _maker(cls: Any, low: rw.Number | None, high: rw.Number | None, depth: int) -> Maker | None:
    """None for a type such as ``str``: text names something, and only its plugin knows what."""
    cls = _bare(cls)
    origin, parts = typing.get_origin(cls) or cls, typing.get_args(cls)
    if depth > _DEEPEST:
        return None
    if cls in (bool, type(None), None):
        return _one_of([False, True] if cls is bool else [None])
    if cls in (int, Fraction):
        return lambda sketch: _number(sketch, low, high, 1 if cls is int else 2)
    if cls is float:
        return lambda sketch: float(Fraction(_number(sketch, low, high, 2)))
    if isinstance(cls, enum.EnumMeta) and issubclass(cls, enum.Flag):
        return lambda sketch: sum(flag.value for flag in cls if sketch.flag())
    if origin is Literal or isinstance(cls, enum.EnumMeta):
        return _one_of(rw.plain(list(parts or cls)))
    if origin in (typing.Union, types.UnionType):
        return _union([_bare(part) for part in parts], low, high, depth)
    if not isinstance(origin, type):
        return None
    if _is_record(origin) or typing.is_typeddict(origin):
        return _instance(cls, depth)
    if issubclass(origin, tuple) and (fields := getattr(origin, "_fields", ())):
        origin, parts = tuple, tuple(_hints(cls).get(name, Any) for name in fields)
    elif origin is Counter:
        parts = (*parts, int)
    return _collection(origin, parts, depth)


def _union(members: list[Any], low: rw.Number | None, high: rw.Number | None, depth: int) -> Maker | None:
    def tagged(cls: Any, maker: Maker) -> Maker:
        """Two classes may have the same attributes."""
        return lambda sketch: {"$type": cls.__name__, **maker(sketch)}

    several = sum(map(_is_record, members)) > 1
    found = [
        tagged(cls, maker) if several and _is_record(cls) else maker
        for cls in members
        if (maker := _maker(cls, low, high, depth + 1))
    ]
    return (lambda sketch: sketch.choice(found)(sketch)) if found else None


def _collection(origin: type, parts: Sequence[Any], depth: int) -> Maker | None:
    wanted = [_maker(part, None, None, depth + 1) for part in parts if part is not ...]
    items = [maker for maker in wanted if maker]
    if not items or len(items) < len(wanted):
        return None
    if origin is tuple and ... not in parts:
        return lambda sketch: [item(sketch) for item in items]
    if issubclass(origin, Mapping):
        if len(items) != 2:
            return None
        return lambda sketch: {_key(items[0](sketch)): items[1](sketch) for _ in range(sketch.integer(0, 3))}
    if issubclass(origin, Iterable):
        return lambda sketch: [items[0](sketch) for _ in range(sketch.integer(0, 3))]
    return None


def _key(data: Any) -> str:
    return data if isinstance(data, str) else json.dumps(data, separators=(",", ":"))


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


def _hints(cls: Any) -> dict[str, Any]:
    origin = typing.get_origin(cls) or cls
    try:
        if attrs.has(origin):
            hints = {field.name: field.type for field in attrs.fields(attrs.resolve_types(origin))}
        else:
            hints = typing.get_type_hints(origin)
    except NameError:  # Assembly has warned of it.
        return {}
    return {name: _filled(hint, getattr(origin, "__parameters__", ()), cls) for name, hint in hints.items()}


def _attributes(cls: Any) -> list[tuple[str, bool, Mapping[str, Any]]]:
    """The name of each, whether it is required, and its metadata."""
    if typing.is_typeddict(cls):
        return [(name, name in cls.__required_keys__, {}) for name in cls.__annotations__]
    if attrs.has(cls):
        return [(it.name, it.default is attrs.NOTHING, it.metadata) for it in attrs.fields(cls) if it.init]
    fields = [field for field in dataclasses.fields(cls) if field.init]
    return [(it.name, it.default is it.default_factory is dataclasses.MISSING, it.metadata) for it in fields]


def _instance(cls: Any, depth: int) -> Maker | None:
    hints, keys = _hints(cls), {}
    for name, required, metadata in _attributes(typing.get_origin(cls) or cls):
        maker = _maker(hints.get(name, Any), metadata.get("minimum"), metadata.get("maximum"), depth + 1)
        if maker is not None:
            keys[name.rstrip("_")] = maker
        elif required:
            return None
    return lambda sketch: {name: maker(sketch) for name, maker in keys.items()}
