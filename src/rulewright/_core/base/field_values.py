"""Checking and freezing a value as a rule writes it to a field."""

from __future__ import annotations

import numbers
import typing
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from . import field_types as types
from .errors import RuleError
from .fields import Field
from .names import quote
from .values import ATOMS, FrozenMap, frozen, record_fields

Fits = Callable[[Any], bool]
_ABSENT = object()


class FieldCheck:
    """Gives the value that a field is to hold, or raises if the value is not of the field's type."""

    __slots__ = ("_cls", "_field", "_fits", "_item_fits", "_key_fits", "plain_types")

    def __init__(self, field: Field[Any]) -> None:
        cls = self._cls = types.bare(getattr(field, "entry_type", field.type))
        self._field = field
        self._fits = _test_for(cls)
        self.plain_types = (
            frozenset(member for member in types.members(cls) if isinstance(member, type)) & ATOMS
        )
        """The types whose values the field takes as they are, with no call needed."""
        self._key_fits: Fits | None = None
        self._item_fits: Fits | None = None
        if types.kind_of(cls) == "mapping":
            self._key_fits, self._item_fits = (_test_for(part) for part in types.entry_types(cls))
        elif types.origin_of(cls) is tuple and not types.item_types(cls)[1]:
            self._item_fits = _test_for(types.item_types(cls)[0][0])

    def __call__(self, value: Any, old: Any) -> Any:
        if self._item_fits is not None and self._new_parts_fit(value, old, self._item_fits):
            return value
        value = frozen(value)
        if not self._fits(value):
            raise RuleError(
                f"The field {self._field.name} holds {types.name_of(self._cls)}, and cannot take "
                f"{quote(value)}. Write a value of that type, or give the field's type in brackets, as in "
                f"{type(self._field).__name__}[int | None](...)."
            )
        return value

    def _new_parts_fit(self, value: Any, old: Any, item_fits: Fits) -> bool:
        """Most writes change one entry of a mapping or a tuple, and the rest has been checked before."""
        if type(value) is not type(old):
            return False
        if type(value) is FrozenMap and self._key_fits is not None:
            keys = tuple([key for key, item in value.items() if old.get(key, _ABSENT) is not item])
            if frozen(keys) is not keys or not all(map(self._key_fits, keys)):
                return False
            items = tuple([value[key] for key in keys])
        elif type(value) is tuple and self._key_fits is None:
            kept = set(map(id, old))
            items = tuple([item for item in value if id(item) not in kept])
        else:
            return False
        return frozen(items) is items and all(map(item_fits, items))


def _test_for(annotation: Any) -> Fits:
    """The test of whether a frozen value is of a type."""
    cls = types.bare(annotation)
    kind, origin = types.kind_of(cls), types.origin_of(cls)
    if kind == "union":
        tests = [_test_for(member) for member in types.members(cls)]
        return lambda value: any(test(value) for test in tests)
    if kind == "choice":
        options = [*(typing.get_args(cls) or cls)]
        return lambda value: type(value) is cls or value in options
    if kind == "scalar":
        return _scalar_test(origin)
    if kind == "collection":
        return _collection_test(cls)
    if kind == "mapping":
        key_fits, item_fits = (_test_for(part) for part in types.entry_types(cls))
        return lambda value: (
            isinstance(value, Mapping) and all(map(key_fits, value)) and all(map(item_fits, value.values()))
        )
    if kind == "record":
        return _table_test(cls) if typing.is_typeddict(origin) else _record_test(cls)
    return lambda value: True


def _scalar_test(cls: type) -> Fits:
    def fits(value: Any) -> bool:
        if type(value) is cls:
            return True
        if cls is bool or isinstance(value, bool):
            return False
        if issubclass(cls, int):
            return isinstance(value, numbers.Rational) and value.denominator == 1
        if cls is Fraction or cls is float:
            return isinstance(value, numbers.Rational)
        return issubclass(cls, str) and isinstance(value, str)

    return fits


def _collection_test(cls: Any) -> Fits:
    parts, one_for_each = types.item_types(cls)
    tests = [_test_for(part) for part in parts]
    holder = frozenset if types.is_set(cls) else (tuple, list)
    if not one_for_each:
        return lambda value: isinstance(value, holder) and all(map(tests[0], value))
    return lambda value: (
        isinstance(value, holder)
        and len(value) == len(tests)
        and all(test(item) for test, item in zip(tests, value, strict=True))
    )


def _table_test(cls: Any) -> Fits:
    keys = types.attributes(cls)
    required = {name for name, key in keys.items() if key.required}
    return lambda value: isinstance(value, Mapping) and required <= value.keys() <= keys.keys()


def _record_test(cls: Any) -> Fits:
    origin = types.origin_of(cls)
    by_class: dict[type, list[tuple[str, Fits]]] = {}  # Filled on use, since a class may contain itself.

    def fits(value: Any) -> bool:
        if not isinstance(value, origin):
            return False
        if (tests := by_class.get(type(value))) is None:
            declared = types.attributes(cls if type(value) is origin else type(value))
            names = (field.name for field in record_fields(type(value)) if field.init)
            tests = [(name, _test_for(declared[name.rstrip("_")].type)) for name in names]
            by_class[type(value)] = tests
        return all(test(getattr(value, name)) for name, test in tests)

    return fits
