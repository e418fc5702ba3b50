"""From typed values to JSON data that reads back as the same values, through cattrs hooks."""

from __future__ import annotations

import enum
import functools
import json
import typing
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from ...._core.base import field_types as types
from ...._core.base.equality import same
from ...._core.base.errors import RulewrightError
from ...._core.base.field_types import ANY_TAGS, TAG, VALUE, bare, kind_of, origin_of
from ...._core.base.fields import UnitValues
from ...._core.base.names import quote
from ...._core.base.values import FrozenList, canonical, default_of, is_record, native, plain, record_fields
from .mistakes import Mistakes
from .structure import Converter, Key, by_type, is_kind

Hook = Callable[[Any], Any]
_NOTHING = object()
_JSON_SCALARS = (int, str, bool, type(None))


class Writer:
    """Writes values as ``plain`` does, with a tag wherever the data would not say which type it is of.

    :param defaults: Write the attributes that are at their defaults too, since an upgrade may change those.
    """

    def __init__(self, converter: Converter, *, defaults: bool = False) -> None:
        self.converter, self._defaults = converter, defaults
        self._flaw = by_type(types.why_unstorable)
        self._writer = by_type(lambda cls: converter.cattrs.get_unstructure_hook(bare(cls), False))
        self._attributes = by_type(types.attributes)
        # A hook writes a value of another type all the same, for the reader to say what is wrong with it.
        for cls in (int, str, Fraction, type(None), enum.Enum):
            converter.cattrs.register_unstructure_hook(cls, _untyped)
        converter.cattrs.register_unstructure_hook(float, _float)
        factories: dict[types.Kind, Callable[[Any], Hook]] = {
            "any": lambda cls: self._any,
            "raw": lambda cls: _untyped,
            "choice": lambda cls: _untyped,
            "union": self._union,
            "collection": self._collection,
            "mapping": self._mapping,
            "unit values": lambda cls: self._unit_values,
            "record": lambda cls: functools.partial(self._record, cls=cls),
        }
        for kind, factory in factories.items():
            converter.cattrs.register_unstructure_hook_factory(is_kind(kind), factory)

    def stored(self, value: Any, cls: Any) -> Any:
        """The value as JSON data, which has been read back and found to be the same.

        :raises Mistakes: If there is no such data.
        """
        if type(value) is cls and cls in _JSON_SCALARS:
            return value
        if flaw := self._flaw(cls):
            raise Mistakes(flaw)
        try:
            data = self._write(value, cls)
            loaded = self.converter.reader(cls)(data)
        except Mistakes as mistakes:
            raise (mistakes if mistakes.found[0][0] else Mistakes(_misfit(value, cls))) from None
        except (RulewrightError, NameError, RecursionError) as error:
            raise Mistakes(f"{_misfit(value, cls)} {error}") from None
        if not same(value, loaded, exactly=False):
            raise Mistakes(f"{quote(value)} would load as {quote(loaded)}. Its type is {types.name_of(cls)}.")
        return data

    def shown(self, value: Any, cls: Any) -> Any:
        """As ``stored``, or as ``plain`` for a value that cannot be stored."""
        data = _attempt(self.stored, value, cls)
        return plain(value) if data is _NOTHING else data

    def _write(self, value: Any, cls: Any) -> Any:
        return value if type(value) is cls and cls in _JSON_SCALARS else self._writer(cls)(value)

    def _collection(self, cls: Any) -> Hook:
        items, fixed = types.item_types(cls)
        tags_lists = origin_of(cls) is not list and not types.is_set(cls)

        def write(value: Any) -> Any:
            if not isinstance(value, (tuple, list, frozenset, set)) or (fixed and len(value) != len(items)):
                return _untyped(value)
            data = [self._write(item, items[at if fixed else 0]) for at, item in enumerate(value)]
            if tags_lists and isinstance(value, FrozenList):
                return {TAG: "list", VALUE: data}
            return sorted(data, key=canonical) if isinstance(value, (frozenset, set)) else data

        return write

    def _mapping(self, cls: Any) -> Hook:
        key_type, item_type = types.entry_types(cls)

        def write(value: Any) -> Any:
            if not isinstance(value, Mapping):
                return _untyped(value)
            return {self._key(key, key_type): self._write(item, item_type) for key, item in value.items()}

        return write

    def _unit_values(self, value: Any) -> Any:
        return self._table(value, self.converter.unit_keys)

    def _table(self, value: Any, keys: Mapping[str, Key | types.Attribute]) -> Any:
        if not isinstance(value, Mapping):
            return _untyped(value)
        return {
            name: self._write(item, keys[name].type if name in keys else Any) for name, item in value.items()
        }

    def _record(self, value: Any, cls: Any) -> Any:
        if typing.is_typeddict(origin_of(cls)):
            return self._table(value, self._attributes(cls))
        if not (is_record(type(value)) and origin_of(cls) in type(value).__mro__):
            return _untyped(value)
        data: dict[str, Any] = {}
        if type(value) is not origin_of(cls):
            for tag in types.class_tags(type(value)):
                found = types.subclass_named(cls, tag, self.converter.is_visible)
                if origin_of(found) is type(value):
                    data[TAG], cls = tag, found
                    break
            else:
                raise RulewrightError(f"Another subclass is named {type(value).__name__} too. Rename one.")
        fields = self._attributes(cls)
        for field in record_fields(type(value)):
            name, item = field.name.rstrip("_"), getattr(value, field.name, None)
            if field.init and isinstance(item, UnitValues):
                data = {**self._unit_values(item), **data}
            elif field.init and self._is_written(item, field, fields[name].type):
                data[name] = self._write(item, fields[name].type)
        return data

    def _is_written(self, item: Any, field: Any, cls: Any) -> bool:
        if not same(item, default_of(field), exactly=True):
            return True
        # A default need not be of the attribute's type, and then only its absence reads back.
        return self._defaults and _attempt(self.stored, item, cls) is not _NOTHING

    def _key(self, key: Any, cls: Any) -> str:
        data = self._write(key, cls)
        if isinstance(data, str) and same(key, _attempt(self.converter.read_key, data, cls), exactly=False):
            return data
        return canonical({TAG: "key", VALUE: data} if bare(cls) is Any else data)

    def _any(self, value: Any) -> Any:
        if isinstance(value, (tuple, list)):
            items = [self._any(item) for item in value]
            return {TAG: "list", VALUE: items} if isinstance(value, FrozenList) else items
        tag = type(native(value)).__name__
        if isinstance(value, Mapping):
            tag = "Mapping" if all(isinstance(key, str) for key in value) else "Mapping[object]"
        if tag not in ANY_TAGS:
            return _untyped(value)
        data = self._write(value, ANY_TAGS[tag])
        return data if tag == "Mapping" and TAG not in data else {TAG: tag, VALUE: data}

    def _union(self, cls: Any) -> Hook:
        members = types.tagged_members(cls)
        others = [member for member in members.values() if member is not type(None)]
        return functools.partial(self._member, members=members, others=others)

    def _member(self, value: Any, members: Mapping[str | None, Any], others: list[Any]) -> Any:
        """:param others: The members but None."""
        if value is None and len(others) < len(members):
            return None
        if len(others) == 1 and kind_of(others[0]) in ("scalar", "collection"):
            return self._write(value, others[0])
        if len(others) == 1 and kind_of(others[0]) == "record":
            data = self._write(value, others[0])
            if not isinstance(data, dict) or data.get(TAG) not in members:
                return data
        reader, fitting = self.converter.reader, []
        for tag, member in members.items():
            data = _attempt(self._write, value, member)
            loaded = _NOTHING if data is _NOTHING else _attempt(reader(member), data)
            if same(value, loaded, exactly=False):
                inexact = not same(value, loaded, exactly=True), type(loaded) is not type(value)
                rank = *inexact, origin_of(member) is not type(value), tag
                fitting.append((rank, tag, data, loaded))
        if not fitting:
            return _untyped(value)
        _, tag, data, loaded = min(fitting, key=lambda fit: fit[0])
        if not isinstance(data, dict):
            # Every member is asked, so that the file does not depend on the order in which they are written.
            readings = [_attempt(reader(member), data) for member in members.values()]
            if all(each is _NOTHING or same(loaded, each, exactly=True) for each in readings):
                return data
        elif TAG not in data:
            # Tagged even if no other member reads this table today, since a later version of one might.
            if sum(kind_of(member) not in ("scalar", "collection") for member in others) == 1:
                return data
            if is_record(type(value)):
                return {TAG: tag, **data}
        return {TAG: tag, VALUE: data}


def _float(value: Any) -> Any:
    return {TAG: "int", VALUE: value} if type(value) is int else _untyped(value)


def _untyped(value: Any) -> Any:
    """``plain`` data, with its keys as text too."""
    data = plain(value, defaults=False)
    return json.loads(json.dumps(data)) if isinstance(data, (dict, list)) else data


def _misfit(value: Any, cls: Any) -> str:
    return f"{quote(value)} is not a value of its type, {types.name_of(cls)}."


def _attempt(function: Any, *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except (Mistakes, RulewrightError):
        return _NOTHING
