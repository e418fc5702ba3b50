"""Immutable values, and their JSON form."""

from __future__ import annotations

import copy
import dataclasses
import enum
import hashlib
import json
import operator
import re
import weakref
from collections import Counter, deque
from collections.abc import Iterable, Mapping, Set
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
        if len(unsorted) > 1:
            dict.update(self, dict.fromkeys(in_order(unsorted)))
        dict.update(self, unsorted)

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


def in_order(keys: Iterable[Any]) -> list[Any]:
    """Distinct values, sorted in the same way in every process."""
    try:
        ordered = sorted(keys)
        if not ordered or type(ordered[0]) is str or all(map(operator.lt, ordered, ordered[1:])):
            return ordered
    except TypeError:
        pass
    # Enums, sets and mixed keys have no order of their own.
    return sorted(keys, key=lambda key: (canonical(plain(key)), type(key).__name__))


class FrozenCounter(FrozenMap[int], Counter[str]):
    """A ``Counter`` in a state. It counts and adds as any other, and its ``copy`` can be changed."""

    def copy(self) -> Any:
        return Counter(dict(self))

    def __or__(self, other: Any, /) -> Any:
        return self.copy() | other if isinstance(other, Counter) else FrozenCounter({**self, **other})

    __ior__ = __or__
    __iadd__, __isub__, __iand__ = Counter.__add__, Counter.__sub__, Counter.__and__  # type: ignore[assignment]


class FrozenList(list[V]):
    """What an attribute that is declared as a list holds in a state. A tuple would not equal a list."""

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),)

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise RuleError("This list is immutable. Store a changed copy, such as `[*items, item]`.")

    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse


ATOMS: frozenset[type] = frozenset({str, int, bool, type(None), Fraction})
"""The types that a field takes as they are. A value of any other goes through :func:`frozen`."""


def is_record(cls: Any) -> bool:
    """Whether it is an attrs class or a dataclass."""
    return isinstance(cls, type) and (hasattr(cls, "__attrs_attrs__") or dataclasses.is_dataclass(cls))


def record_fields(cls: Any) -> tuple[Any, ...]:
    return getattr(cls, "__attrs_attrs__", None) or (() if attrs.has(cls) else dataclasses.fields(cls))


def native(value: Any) -> Any:
    """Python's own number, text or list for one of NumPy's, and any other value as it is."""
    return value.tolist() if type(value).__module__ == "numpy" and hasattr(value, "tolist") else value


def frozen(value: Any, *, floats: bool = False, lists: bool = False) -> Any:
    """A value as a field holds it: immutable throughout, so that no later step can change an earlier state.

    :param floats: Whether to let floats by, as is done inside a tuple, a class or a ``FrozenMap``.
    :param lists: Whether lists are to stay lists.
    """
    cls = type(value)
    if cls in ATOMS:
        return value
    if isinstance(value, (tuple, frozenset)):
        if ATOMS.issuperset(map(type, value)):
            return value
        items = [frozen(item, floats=True, lists=lists) for item in value]
        return value if all(map(operator.is_, items, value)) else getattr(cls, "_make", cls)(items)
    if isinstance(value, FrozenMap):
        if ATOMS.issuperset(map(type, value.values())) and ATOMS.issuperset(map(type, value)):
            return value
        keys = frozen(tuple(value))
        items = [frozen(item, floats=True, lists=lists) for item in value.values()]
        unchanged = all(map(operator.is_, (*keys, *items), (*value, *value.values())))
        return value if unchanged else cls(zip(keys, items, strict=True))
    if is_record(cls):
        return _frozen_record(value)
    if isinstance(value, Mapping):
        items = [frozen(item, floats=floats or cls is not dict, lists=lists) for item in value.values()]
        make = FrozenCounter if isinstance(value, Counter) else FrozenMap
        return make(zip(frozen(tuple(value)), items, strict=True))
    if isinstance(value, (list, deque)):
        items = [frozen(item, floats=floats, lists=lists) for item in value]
        return FrozenList(items) if lists else tuple(items)
    if isinstance(value, Set):
        return frozen(frozenset(value))
    if isinstance(value, float) and not floats:
        raise RuleError(f"State cannot hold the float {value}. Use an int (// divides) or a Fraction.")
    if isinstance(value, bytearray):
        return bytes(value)
    own = native(value)
    return value if type(own) is cls else frozen(own, floats=floats)


def copied(value: Any) -> Any:
    """A value that nothing can change through the original. Its types and the order of its keys stay."""
    cls = type(value)
    if cls in ATOMS:
        return value
    if cls is tuple and ATOMS.issuperset(map(type, value)):
        return value
    if cls is dict and ATOMS.issuperset(map(type, value.values())):
        return value.copy()
    if isinstance(value, (tuple, list)):
        return getattr(cls, "_make", tuple if isinstance(value, tuple) else list)(map(copied, value))
    if isinstance(value, Mapping):
        return {key: copied(item) for key, item in value.items()}
    return copy.deepcopy(value) if is_record(cls) else copy.copy(value)


# Records with others inside them that have been found immutable, by id. Every start writes the same ones
# from its scenario. An entry goes with its record, and changes no result.
_known_frozen: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()


def _frozen_record(record: Any) -> Any:
    if _known_frozen.get(id(record)) is record:
        return record
    result, nested = record, False
    for field in record_fields(type(record)):
        item = getattr(record, field.name, None)
        if type(item) in ATOMS:
            continue
        nested = True
        if (fixed := frozen(item, floats=True)) is not item:
            # Digests omit defaults, so a list that was not the default must not become it.
            if re.search(r"\b[Ll]ist\b", str(field.type)) or fixed == default_of(field) != item:
                fixed = frozen(item, floats=True, lists=True)
            result = copy.copy(record) if result is record else result
            object.__setattr__(result, field.name, fixed)
    hashed_by: object = type(result).__hash__
    if nested and hashed_by not in (None, object.__hash__) and hasattr(result, "__weakref__"):
        _known_frozen[id(result)] = result
    return result


_SCALARS = frozenset({str, int, bool, float, type(None)})


def plain(value: Any, *, defaults: bool = True) -> Any:
    """A value as fresh JSON data. A fraction becomes an int if whole, and else text such as ``"6/5"``.

    With ``defaults=False``, the attributes of an attrs instance or a dataclass that are at their defaults
    are left out. An attribute named after a keyword, such as ``class_``, is written without its underscore.
    """
    if type(value) in _SCALARS:
        return value
    if isinstance(value, (tuple, list)):
        return [plain(item, defaults=defaults) for item in value]
    if isinstance(value, (dict, Mapping)):
        table = {
            key: item if type(item) in _SCALARS else plain(item, defaults=defaults)
            for key, item in value.items()
        }
        return table if _TEXT.issuperset(map(type, table)) else _with_plain_keys(table)
    if isinstance(value, Fraction):
        return int(value.numerator) if value.denominator == 1 else str(value)
    if isinstance(value, enum.Enum):
        return plain(value.value)
    if isinstance(value, (frozenset, set)):
        return sorted((plain(item, defaults=defaults) for item in value), key=canonical)
    if is_record(type(value)):
        data: dict[str, Any] = {}
        for field in record_fields(type(value)):
            item = getattr(value, field.name)
            if getattr(item, "_inline", False):
                data = {**plain(item, defaults=defaults), **data}
            elif field.init and (defaults or item != default_of(field)):
                data[field.name.rstrip("_")] = plain(item, defaults=defaults)
        return data
    if type(own := native(value)) is not type(value):
        return plain(own)
    for base in (int, str, float):
        if isinstance(value, base):
            return base(value)
    raise RuleError(f"A {type(value).__name__} has no JSON form. Use plain values or frozen attrs classes.")


_TEXT = frozenset({str})


def _with_plain_keys(table: dict[Any, Any]) -> dict[Any, Any]:
    """Numbers stay numbers, which ``json`` writes as text: digests depend on their being sorted as such."""
    keys = [plain(key) for key in table]
    if not all(isinstance(key, (int, float)) for key in keys):
        keys = [key if isinstance(key, str) else canonical(key) for key in keys]
    return dict(zip(keys, table.values(), strict=True))


def default_of(field: Any) -> Any:
    """The default of an attribute of an attrs class or a dataclass, or else a value equal to no other."""
    default = field.default
    if default is dataclasses.MISSING and field.default_factory is not dataclasses.MISSING:
        return field.default_factory()
    if hasattr(default, "factory"):
        return attrs.NOTHING if default.takes_self else default.factory()
    return default


_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"))


def canonical(data: Any) -> str:
    """The one way that JSON data is written for hashing."""
    return _CANONICAL.encode(data)


def digest(data: Any) -> str:
    """The SHA-256 of JSON data, in hexadecimal."""
    return hashlib.sha256(canonical(data).encode()).hexdigest()
