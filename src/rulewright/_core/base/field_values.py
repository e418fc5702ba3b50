"""Checking and freezing a value as a rule writes it to a field."""

from __future__ import annotations

import typing
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from . import field_types as types
from .errors import RuleError
from .fields import Field
from .names import quote
from .values import ATOMS, FrozenList, FrozenMap, frozen, record_fields

Fits = Callable[[Any], bool]
"""Whether a value is of a type, and immutable throughout."""
_REMEMBERED = 64


class FieldCheck:
    """The check of what is written to one field."""

    __slots__ = ("_by_parts", "_cls", "_field", "_fits", "plain_types")

    def __init__(self, field: Field[Any]) -> None:
        cls = self._cls = types.bare(getattr(field, "entry_type", field.type))
        self._field = field
        self._fits = _test_for(cls)
        self.plain_types = _plain_types(cls)
        """The types whose values the field takes as they are, with no call needed."""
        self._by_parts = _is_checked_by_parts(cls)

    def checked(self, value: Any, old: Any) -> Any:
        """The value that the field is to hold in place of ``old``. It raises if that is not of its type."""
        given = FrozenMap(value) if type(value) is dict else value
        unchecked = _new_parts(given, old) if self._by_parts and old else given
        if type(given) is not float and self._fits(unchecked):
            return given
        value = frozen(value)
        if not self._fits(value):
            raise RuleError(
                f"The field {self._field.name} holds {types.name_of(self._cls)}, and cannot take "
                f"{quote(value)}. Write a value of that type, or give the field's type in brackets, as in "
                f"{type(self._field).__name__}[int | None](...)."
            )
        return value


class _Entries(dict[Any, Any]):
    """Some of the entries of a ``FrozenMap``."""


def _is_checked_by_parts(cls: Any) -> bool:
    """Whether it is a mapping or a tuple of any length, with items that take longer to check than to skip."""
    if types.kind_of(cls) == "mapping":
        return not _plain_types(types.entry_types(cls)[1])
    if types.origin_of(cls) is not tuple:
        return False
    parts, one_for_each = types.item_types(cls)
    return not (one_for_each or _plain_types(parts[0]))


def _new_parts(value: Any, old: Any) -> Any:
    """Most writes change one entry of a mapping or a tuple, and the rest has been checked before."""
    if type(value) is type(old) is FrozenMap:
        return _Entries([entry for entry in value.items() if old.get(entry[0], old) is not entry[1]])
    if type(value) is type(old) is tuple and len(value) > 4:
        kept = set(map(id, old))
        return tuple([item for item in value if id(item) not in kept])
    return value


def _plain_types(annotation: Any) -> frozenset[type]:
    return ATOMS.intersection(member for member in types.members(annotation) if isinstance(member, type))


def _is_frozen(value: Any) -> bool:
    return type(value) in ATOMS or frozen(value, floats=True) is value


def _test_for(annotation: Any) -> Fits:
    cls = types.bare(annotation)
    kind, origin = types.kind_of(cls), types.origin_of(cls)
    if kind == "union":
        return _union_test(cls)
    if kind == "choice":
        options = [*(typing.get_args(cls) or cls)]
        return lambda value: type(value) is cls or value in options
    if kind == "scalar":
        return _scalar_test(origin)
    if kind == "collection":
        return _collection_test(cls)
    if kind == "mapping":
        keys_fit, items_fit = map(_test_for_all, types.entry_types(cls))
        return lambda value: (
            isinstance(value, (FrozenMap, _Entries)) and keys_fit(value) and items_fit(value.values())
        )
    if kind == "record":
        return _table_test(cls) if typing.is_typeddict(origin) else _record_test(cls)
    return _is_frozen


def _test_for_all(annotation: Any) -> Fits:
    """The test of whether every item of a collection fits."""
    plain, fits = _plain_types(annotation), _test_for(annotation)
    if plain:
        return lambda items: plain.issuperset(map(type, items)) or all(map(fits, items))
    return lambda items: all(map(fits, items))


def _union_test(cls: Any) -> Fits:
    plain, tests = _plain_types(cls), [_test_for(member) for member in types.members(cls)]

    def fits(value: Any) -> bool:
        if type(value) in plain:
            return True
        for test in tests:  # noqa: SIM110 - A generator would double the time.
            if test(value):
                return True
        return False

    return fits


def _scalar_test(cls: type) -> Fits:
    def fits(value: Any) -> bool:
        if type(value) is cls:
            return True
        if cls is bool or isinstance(value, bool):
            return False
        if issubclass(cls, int):
            return isinstance(value, (int, Fraction)) and value.denominator == 1
        if cls is Fraction or cls is float:
            return isinstance(value, (int, Fraction))
        return issubclass(cls, str) and isinstance(value, str)

    return fits


def _collection_test(cls: Any) -> Fits:
    parts, one_for_each = types.item_types(cls)
    tests = [_test_for(part) for part in parts]
    holder = frozenset if types.is_set(cls) else (tuple, FrozenList)
    if not one_for_each:
        plain = _plain_types(parts[0])
        return lambda value: (
            isinstance(value, holder) and (plain.issuperset(map(type, value)) or all(map(tests[0], value)))
        )
    return lambda value: (
        isinstance(value, holder)
        and len(value) == len(tests)
        and all(test(item) for test, item in zip(tests, value, strict=True))
    )


def _table_test(cls: Any) -> Fits:
    keys = types.attributes(cls)
    required = {name for name, key in keys.items() if key.required}
    return lambda value: (
        isinstance(value, FrozenMap) and required <= value.keys() <= keys.keys() and _is_frozen(value)
    )


def _record_test(cls: Any) -> Fits:
    origin = types.origin_of(cls)
    # Filled on use, since a class may contain itself.
    by_class: dict[type, list[tuple[str, frozenset[type], Fits]]] = {}
    # The latest records that fitted, by id. Every start writes the same ones from its scenario.
    passed: dict[int, Any] = {}

    def fits(value: Any) -> bool:
        if id(value) in passed:
            return True
        if not isinstance(value, origin):
            return False
        if (tests := by_class.get(type(value))) is None:
            declared = types.attributes(cls if type(value) is origin else type(value))
            hints = {
                it.name: declared[it.name.rstrip("_")].type if it.init else Any
                for it in record_fields(type(value))
            }
            tests = [(name, _plain_types(hint), _test_for(hint)) for name, hint in hints.items()]
            by_class[type(value)] = tests
        for name, plain, test in tests:
            if type(item := getattr(value, name)) not in plain and not test(item):
                return False
        if len(passed) >= _REMEMBERED:
            passed.clear()
        passed[id(value)] = value
        return True

    return fits
