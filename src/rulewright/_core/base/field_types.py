"""What a type annotation says about the values that are read and stored under it."""

from __future__ import annotations

import collections
import contextlib
import dataclasses
import enum
import inspect
import types
import typing
from collections import abc
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeVar

import attrs

from .fields import UnitValues
from .values import FrozenMap, is_record, record_fields

Kind = Literal[
    "any", "raw", "scalar", "choice", "union", "collection", "mapping", "unit values", "record", "other"
]

# Where data alone would not say which type it is of, a table names the type under the first key. Data that
# is not a class's attributes then goes under the second.
TAG, VALUE = "$type", "$value"
ANY_TAGS: Mapping[str | None, Any] = {
    "Fraction": Fraction,
    "float": float,
    "frozenset": frozenset[Any],
    "list": list[Any],
    "Mapping": Mapping[str, Any],
    "Mapping[object]": Mapping[abc.Hashable, Any],
}
"""What a value of the type ``Any`` may be, besides the values of JSON."""

_QUALIFIERS = (typing.Annotated, typing.Final, typing.Required, typing.NotRequired)
_SETS = (frozenset, set, abc.Set)
_SEQUENCES = (tuple, list, abc.Sequence, abc.Collection, abc.Iterable)
_MAPPINGS = (abc.Mapping, abc.MutableMapping, dict, FrozenMap, types.MappingProxyType, collections.Counter)


class Attribute(NamedTuple):
    """One attribute of an attrs class or a dataclass, or one key of a ``TypedDict``."""

    type: Any
    required: bool
    argument: str
    metadata: Mapping[str, Any]


def origin_of(cls: Any) -> Any:
    """``tuple`` for ``tuple[int, ...]``, and a plain class itself."""
    return typing.get_origin(cls) or cls


def bare(cls: Any) -> Any:
    """The type under any ``Annotated``, ``Final``, ``NewType``, alias or type variable."""
    origin = origin_of(cls)
    if origin in _QUALIFIERS:
        return bare((*typing.get_args(cls), Any)[0])
    if isinstance(cls, typing.NewType):
        return bare(cls.__supertype__)
    if isinstance(cls, TypeVar):
        return bare(cls.__bound__ or Any)
    if type(origin).__name__ == "TypeAliasType":
        given = dict(zip(origin.__type_params__, typing.get_args(cls), strict=False))
        return bare(_filled(origin.__value__, given))
    return type(None) if cls is None else cls


def kind_of(cls: Any) -> Kind:
    """How values of a bare type are read and written."""
    origin = origin_of(cls)
    if cls is Any or origin is abc.Hashable:
        return "any"
    if origin in (typing.Union, types.UnionType):
        return "union"
    if origin is Literal:
        return "choice"
    if not isinstance(origin, type):
        return "other"
    if origin is object:
        return "raw"
    if origin is UnitValues:
        return "unit values"
    if issubclass(origin, enum.Enum):
        return "choice"
    if origin in (float, Fraction, type(None)) or issubclass(origin, (int, str)):
        return "scalar"
    if origin in _SETS or origin in _SEQUENCES or _is_named_tuple(origin):
        return "collection"
    if origin in _MAPPINGS or origin in FrozenMap.__subclasses__():
        return "mapping"
    if typing.is_typeddict(origin) or any(map(is_record, _family(origin))):
        return "record"
    return "other"


def _is_named_tuple(cls: type) -> bool:
    return issubclass(cls, tuple) and hasattr(cls, "_fields")


def is_set(cls: Any) -> bool:
    return origin_of(cls) in _SETS


def is_counter(cls: Any) -> bool:
    return issubclass(origin_of(cls), collections.Counter)


def members(cls: Any) -> list[Any]:
    """The bare types that a union is made of."""
    cls = bare(cls)
    return [part for each in typing.get_args(cls) for part in members(each)] if _is_union(cls) else [cls]


def _is_union(cls: Any) -> bool:
    return origin_of(cls) in (typing.Union, types.UnionType)


def name_of(cls: Any) -> str:
    """A type as its author would write it, without modules, which differ in a worker process."""
    if cls is ...:
        return "..."
    cls = bare(cls)
    if _is_union(cls):
        return " | ".join(sorted(map(name_of, members(cls)), key=lambda name: (name == "None", name)))
    origin, arguments = origin_of(cls), typing.get_args(cls)
    name = "None" if cls is type(None) else getattr(origin, "__name__", str(origin))
    shown = sorted(map(repr, arguments)) if origin is Literal else map(name_of, arguments)
    return f"{name}[{', '.join(shown)}]" if arguments else name


def tagged_members(cls: Any) -> dict[str | None, Any]:
    """A union's members by their tags. Namesakes are told apart by their modules."""
    names = [name_of(member) for member in members(cls)]
    return {
        name if names.count(name) == 1 else _full_name(origin_of(member)): member
        for name, member in zip(names, members(cls), strict=True)
    }


def item_types(cls: Any) -> tuple[list[Any], bool]:
    """The type of each item of a collection and True, or else the type of them all and False."""
    origin, arguments = origin_of(cls), typing.get_args(cls)
    if _is_named_tuple(origin):
        hints = _hints(cls)
        return [hints.get(name, Any) for name in origin._fields], True
    if origin is tuple and ... not in arguments and (arguments or cls == tuple[()]):
        return list(arguments), True
    return [(*arguments, Any)[0]], False


def entry_types(cls: Any) -> tuple[Any, Any]:
    """The types of a mapping's keys and of its values."""
    arguments = typing.get_args(cls)
    if is_counter(cls):
        return (*arguments, str)[0], int
    return arguments if len(arguments) == 2 else (str, (*arguments, Any)[0])


def attributes(cls: Any) -> dict[str, Attribute]:
    """What a class is made from, by the names that are written."""
    origin, hints = origin_of(cls), _hints(cls)
    if typing.is_typeddict(origin):
        return {
            name: Attribute(hint, name in origin.__required_keys__ and not _optional(hint), name, {})
            for name, hint in hints.items()
        }
    return {
        field.name.rstrip("_"): Attribute(
            type=hints.get(field.name, Any),
            required=field.default is attrs.NOTHING
            or field.default is getattr(field, "default_factory", ...) is dataclasses.MISSING,
            argument=getattr(field, "alias", field.name),
            metadata=field.metadata,
        )
        for field in record_fields(origin)
        if field.init
    }


def _optional(hint: Any) -> bool:
    return origin_of(hint) is typing.NotRequired


def _hints(cls: Any) -> dict[str, Any]:
    """A class's annotations, with the arguments of a generic class filled in."""
    origin = origin_of(cls)

    def resolved(names: dict[str, Any] | None) -> dict[str, Any]:
        if not attrs.has(origin):
            return typing.get_type_hints(origin, localns=names, include_extras=True)
        fields = attrs.fields(attrs.resolve_types(origin, localns=names))
        return {field.name: field.type for field in fields if field.type is not None}

    try:
        hints = resolved(None)
    except NameError:  # A class that is defined in a function can still name itself and its bases.
        hints = resolved({base.__name__: base for base in origin.__mro__})
    given = _type_arguments(cls)
    return {name: _filled(hint, given) for name, hint in hints.items()}


def _type_arguments(cls: Any) -> dict[Any, Any]:
    origin = origin_of(cls)
    given = dict(zip(getattr(origin, "__parameters__", ()), typing.get_args(cls), strict=False))
    for base in getattr(origin, "__orig_bases__", ()):
        if is_record(origin_of(base)):
            given = _type_arguments(_filled(base, given)) | given
    return given


def _filled(hint: Any, given: Mapping[Any, Any]) -> Any:
    if isinstance(hint, TypeVar):
        return given.get(hint, hint)
    if given and typing.get_origin(hint) and (variables := getattr(hint, "__parameters__", ())):
        return hint[tuple(given.get(variable, variable) for variable in variables)]
    return hint


def _family(cls: type) -> Iterator[type]:
    yield cls
    if cls.__module__ not in ("builtins", "typing", "abc", "collections.abc"):
        subclass: type
        for subclass in type.__subclasses__(cls):
            yield from _family(subclass)


def _full_name(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}"


def class_tags(cls: type) -> tuple[str, str]:
    """The names by which a subclass can be found, the shorter first."""
    return cls.__name__, _full_name(cls)


def subclass_named(cls: Any, tag: str, is_visible: Callable[[type], bool]) -> Any:
    """The class, or the one of its subclasses, that a tag names; or None. Nothing is imported."""
    origin = origin_of(cls)
    if tag in class_tags(origin) and is_record(origin):
        return cls
    found = [each for each in dict.fromkeys(_family(origin)) if is_record(each) and tag in class_tags(each)]
    # A class with slots leaves its undecorated self behind, and other rule sets may have namesakes.
    found = [each for each in found if "__slots__" in vars(each)] or found
    found = [each for each in found if is_visible(each)] or found
    if len(set(map(_full_name, found))) != 1:
        return None
    variables, arguments = getattr(found[-1], "__parameters__", ()), typing.get_args(cls)
    return found[-1][arguments] if arguments and len(variables) == len(arguments) else found[-1]  # type: ignore[index]


def why_unstorable(annotation: Any) -> str | None:
    """Why values of a type cannot be saved and loaded, as a sentence; or None if they can."""
    for cls in within(annotation):
        if kind_of(cls) == "other":
            return (
                f"A value of the type {name_of(cls)} cannot be stored. Use numbers, text, enums, tuples, "
                "frozensets, mappings, and frozen attrs classes or dataclasses."
            )
        try:
            _parts(cls)
        except NameError as error:
            return f"The annotations of {name_of(cls)} cannot be read: {error}. Define it at the top level."
    return None


@attrs.frozen
class _Frozen:
    """Every frozen attrs class has this one's ``__setattr__``."""


def _is_frozen(cls: Any) -> bool:
    return cls.__setattr__ is _Frozen.__setattr__ if attrs.has(cls) else bool(cls.__dataclass_params__.frozen)


def unfrozen_class(annotation: Any) -> type | None:
    """A class within the type whose attributes can be assigned, if there is one."""
    for cls in map(origin_of, within(annotation)):
        if is_record(cls) and not _is_frozen(cls):
            return typing.cast(type, cls)
    return None


def unions_within(annotation: Any) -> Iterator[list[Any]]:
    """The members of each union within the type that offers more than one thing or None, or a number."""
    for cls in filter(_is_union, within(annotation)):
        choices = [member for member in members(cls) if member is not type(None)]
        if len(choices) > 1 and not all(member in (int, Fraction) for member in choices):
            yield choices


def within(annotation: Any) -> Iterator[Any]:
    """The bare type and all that it is made of, as far as its annotations can be read."""
    seen: list[Any] = []
    waiting = [annotation]
    while waiting and len(seen) < 1000:  # A generic class can contain ever larger versions of itself.
        cls = bare(waiting.pop())
        if cls not in seen:
            seen.append(cls)
            yield cls
            with contextlib.suppress(NameError):
                waiting += _parts(cls)


def _parts(cls: Any) -> list[Any]:
    kind, origin = kind_of(cls), origin_of(cls)
    if kind == "union":
        return members(cls)
    if kind == "collection":
        return item_types(cls)[0]
    if kind == "mapping":
        return list(entry_types(cls))
    if kind == "choice":
        values = [getattr(option, "value", option) for option in typing.get_args(cls) or cls]
        return [type(value) for value in values]
    if (
        kind == "record"
        and (typing.is_typeddict(origin) or is_record(origin))
        and not inspect.isabstract(origin)
    ):
        return [field.type for field in attributes(cls).values()]
    return []
