"""From JSON data to immutable typed values, through cattrs hooks that are strict and know class tags."""

from __future__ import annotations

import contextlib
import functools
import inspect
import json
import typing
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar, cast

from ...._core.base import field_types as types
from ...._core.base.errors import AssemblyError, InvalidData
from ...._core.base.field_types import ANY_TAGS, TAG, VALUE, bare, kind_of, origin_of
from ...._core.base.fields import REQUIRED, Field, UnitValues
from ...._core.base.names import Names, quote
from ...._core.base.values import FrozenCounter, FrozenList, FrozenMap, Number, is_record
from .mistakes import Mistakes, read_each, wrong
from .scalars import SCALARS, Hook, choice_hook

T = TypeVar("T")
Reader = Callable[[Any], Any]
_MISSING = object()


class Key(NamedTuple):
    """One key of a table."""

    type: Any
    required: bool = False
    minimum: Number | None = None
    maximum: Number | None = None
    was: tuple[str, ...] = ()

    @classmethod
    def of(cls, field: Field[Any]) -> Key:
        return cls(field.type, field.default is REQUIRED, field.minimum, field.maximum, field.was)


class Converter:
    """Reads data as a type, or raises ``Mistakes``. It keeps alive the types that it meets.

    :param unit_keys: The unit fields that a ``UnitValues`` attribute takes.
    :param ignored: Those of removed rules, which are checked and then left out.
    :param absent: For some unknown keys, the rule that would bring them.
    :param is_visible: Whether the rules can see a class, to choose among subclasses of one name.
    """

    def __init__(
        self,
        unit_keys: Mapping[str, Key] | None = None,
        ignored: Iterable[str] = (),
        absent: Mapping[str, str] | None = None,
        is_visible: Callable[[type], bool] = lambda cls: False,
    ) -> None:
        import cattrs  # Here, since it would double the time of `import rulewright`.

        self.unit_keys, self.is_visible = unit_keys or {}, is_visible
        self._ignored, self._absent = frozenset(ignored), absent or {}
        self.reader = by_type(self._reader)
        self._attributes = by_type(self._attribute_reader)
        self.cattrs = cattrs.BaseConverter()
        for cls, hook in SCALARS.items():
            self.cattrs.register_structure_hook(cls, hook)
        factories: dict[types.Kind, Callable[[Any], Hook]] = {
            "any": lambda cls: self._any,
            "raw": lambda cls: lambda value, _: value,  # To be read later, by its owner.
            "union": self._union,
            "collection": self._collection,
            "mapping": self._mapping,
            "unit values": self._unit_values,
            "record": self._record,
            "other": lambda cls: _unsupported,
        }
        for kind, factory in factories.items():
            self.cattrs.register_structure_hook_factory(is_kind(kind), factory)

    def _reader(self, annotation: Any) -> Reader:
        cls = bare(annotation)
        # cattrs would take an IntEnum for an int. `by_type` caches, as not every type can be hashed.
        hook = choice_hook(cls) if kind_of(cls) == "choice" else self.cattrs.get_structure_hook(cls, False)
        return lambda value: hook(value, cls)

    def read_key(self, text: str, cls: Any) -> Any:
        """JSON's keys are text, so any other key is written as its own JSON."""
        if bare(cls) is not str:
            with contextlib.suppress(Mistakes, ValueError, RecursionError):
                data = json.loads(text)
                if bare(cls) is not Any:
                    return self.reader(cls)(data)
                if _tag(data) == "key":  # With no type to go by, "1" is text unless a tag says otherwise.
                    return self.reader(cls)(data.get(VALUE))
        return self.reader(cls)(text)

    def table(self, keys: Mapping[str, Key]) -> Callable[[Any], dict[str, Any]]:
        """A reader of a table with these keys, written in any case."""
        names, readers = Names(keys), {name: self._bounded(key) for name, key in keys.items()}
        former = {old: name for name, key in keys.items() for old in key.was}
        former_names = Names(former)

        def find(key: str) -> str | None:
            return names.find(key) or former.get(former_names.find(key) or "")

        required = {name for name, key in keys.items() if key.required}

        def read(value: Any) -> dict[str, Any]:
            table: dict[str, Any] = {}

            def enter(item: Any, key: str) -> None:
                name = key if key in readers else find(key)
                if name is None:
                    rule = self._absent.get(key)
                    hint = f"It belongs to the rule {rule}: add that rule." if rule else names.hint(key)
                    raise Mistakes(f"Unknown key. {hint}")
                if item is _MISSING:
                    raise Mistakes("This key is required. Add it.")
                if name in table:
                    how = "once by a former name" if keys[name].was else "in different cases"
                    raise Mistakes(f"The key is given twice, {how}. Keep one.")
                table[name] = None
                table[name] = readers[name](item)

            if not required <= _table(value).keys():
                missing = required - {*map(find, value)}
                value = value | {name: _MISSING for name in keys if name in missing}
            read_each(value.items(), enter)
            return table

        return read

    def _bounded(self, key: Key) -> Reader:
        reader, low, high = self.reader(key.type), key.minimum, key.maximum

        def read(value: Any) -> Any:
            result = reader(value)
            for number in result.values() if isinstance(result, Mapping) else (result,):
                if isinstance(number, (int, Fraction)):
                    if low is not None and number < low:
                        raise wrong(f"at least {low}", value)
                    if high is not None and number > high:
                        raise wrong(f"at most {high}", value)
            return result

        return reader if low is None and high is None else read

    def _any(self, value: Any, _: Any) -> Any:
        if value is None or isinstance(value, (str, int)):
            return value
        if _tag(value) in ANY_TAGS and VALUE in value:
            return self.reader(ANY_TAGS[value[TAG]])(value[VALUE])
        for shape, cls in ((dict, Mapping[str, Any]), (list, tuple), (float, Fraction)):
            if isinstance(value, shape):
                return self.reader(cls)(value)
        raise wrong("text, a number, a list or a table", value)

    def _collection(self, cls: Any) -> Hook:
        origin, (items, fixed) = origin_of(cls), types.item_types(cls)
        readers = functools.cache(lambda: [*map(self.reader, items)])  # A NamedTuple may contain itself.
        make: Any = FrozenList if origin is list else frozenset if types.is_set(cls) else tuple
        named, fewest = hasattr(origin, "_fields"), len(items) - len(getattr(origin, "_field_defaults", ()))

        def read(value: Any, _: Any) -> Any:
            if _tag(value) == "list" and make is tuple and not named:
                return FrozenList(read(value.get(VALUE), cls))
            if not isinstance(value, list):
                raise wrong("a list", value, f"[{quote(value)}]" if isinstance(value, str) else None)
            if fixed and not fewest <= len(value) <= len(items):
                raise Mistakes(f"Must be a list of {len(items)} values, not of {len(value)}.")
            values = read_each(enumerate(value), lambda item, at: readers()[at if fixed else 0](item))
            return origin(*values) if named else make(values)

        return read

    def _mapping(self, cls: Any) -> Hook:
        key_type, item_type = types.entry_types(cls)
        reader, make = self.reader(item_type), FrozenCounter if types.is_counter(cls) else FrozenMap

        def read_entry(item: Any, key: str) -> tuple[Any, Any]:
            return key if key_type is str else self.read_key(key, key_type), reader(item)

        def read(value: Any, _: Any) -> Any:
            table = make(read_each(_table(value).items(), read_entry))
            if len(table) < len(value):
                raise Mistakes("A key is given twice, written in two ways. Keep one.")
            return table

        return read

    def _union(self, cls: Any) -> Hook:
        members, tagged = types.members(cls), types.tagged_members(cls)
        is_number = int in members and Fraction in members
        tried = [member for member in members if not (is_number and member is int)]

        @functools.cache
        def readers(shape: type) -> list[Reader]:
            return [*map(self.reader, [member for member in tried if _takes(member, shape)] or tried)]

        def read(value: Any, _: Any) -> Any:
            if (is_number and type(value) is int) or (value is None and type(None) in members):
                return value
            if (tag := _tag(value)) in tagged:
                return self.reader(tagged[tag])(_untagged(value))
            failures = []
            for reader in readers(cast(Hashable, type(value))):
                try:
                    result = reader(value)
                except Mistakes as mistakes:
                    failures.append(mistakes)
                else:
                    whole = is_number and type(result) is Fraction and result.denominator == 1
                    return result.numerator if whole else result
            raise min(failures, key=lambda mistakes: len(mistakes.found))

        return read

    def _unit_values(self, cls: Any) -> Hook:
        table = functools.cache(lambda: self.table(self.unit_keys))  # A unit field may be of this type.
        return lambda value, _: self._kept(table()(value))

    def _kept(self, values: Mapping[str, Any]) -> UnitValues:
        return UnitValues({name: value for name, value in values.items() if name not in self._ignored})

    def _record(self, cls: Any) -> Hook:
        origin = origin_of(cls)
        is_table, concrete = typing.is_typeddict(origin), is_record(origin) and not inspect.isabstract(origin)

        def read(value: Any, _: Any) -> Any:
            tag = _tag(value)
            if is_table or (tag is None and concrete):
                return self._attributes(cls)(value)
            if tag is None:
                raise wrong(f'a table whose "{TAG}" names a subclass of {origin.__name__}', value)
            found = types.subclass_named(cls, tag, self.is_visible)
            if found is None:
                raise Mistakes(f"No one subclass of {origin.__name__} is named {quote(tag)}. Add its plugin.")
            return self._attributes(found)(_untagged(value))

        return read

    def _attribute_reader(self, cls: Any) -> Reader:
        origin, fields = origin_of(cls), types.attributes(cls)
        rest = next((name for name, field in fields.items() if field.type is UnitValues), None)
        keys = {
            name: Key(
                field.type, field.required, field.metadata.get("minimum"), field.metadata.get("maximum")
            )
            for name, field in fields.items()
            if name != rest
        }
        table = self.table(keys if rest is None else {**self.unit_keys, **keys})
        if typing.is_typeddict(origin):
            return lambda value: FrozenMap(table(value))

        def read(value: Any) -> Any:
            given = table(value)
            arguments = {fields[name].argument: given.pop(name) for name in keys if name in given}
            if rest is not None:
                arguments[fields[rest].argument] = self._kept(given)
            try:
                return origin(**arguments)
            except (ValueError, TypeError) as error:  # From the class's own validators.
                raise Mistakes(str(error.args[0] if error.args else error)) from None

        return read


def is_kind(kind: types.Kind) -> Callable[[Any], bool]:
    return lambda cls: kind_of(cls) == kind


def _unsupported(value: Any, cls: Any) -> Any:
    raise AssemblyError(f"Values of type {cls} cannot be read. See rw.Field for the types that can.")


def _takes(member: Any, shape: type) -> bool:
    """Whether a member of a union is written as data of this class."""
    kind = kind_of(member)
    if kind in ("mapping", "record", "unit values"):
        return issubclass(shape, dict)
    if kind == "collection":
        return issubclass(shape, list)
    both_or_neither_null = (member is type(None)) == (shape is type(None))
    return kind in ("any", "choice") or (both_or_neither_null and not issubclass(shape, (dict, list)))


def _table(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise wrong("a table", value)
    return value


def _tag(value: Any) -> str | None:
    return tag if isinstance(value, dict) and isinstance(tag := value.get(TAG), str) else None


def _untagged(value: dict[str, Any]) -> Any:
    return value[VALUE] if VALUE in value else {key: item for key, item in value.items() if key != TAG}


def by_type(make: Callable[[Any], T]) -> Callable[[Any], T]:
    """``functools.cache``, but for types, of which ``Annotated[int, []]`` cannot be hashed."""
    cached = functools.cache(make)

    def find(cls: Any) -> T:
        try:
            return cached(cls)
        except TypeError:
            return make(cls)

    return find


# Shared by all rule sets, so it is given no class but the core's own.
_core_converter = functools.cache(Converter)


def convert(data: Any, cls: type[T], source: str = "data", converter: Converter | None = None) -> T:
    try:
        value: T = (converter or _core_converter()).reader(cls)(data)
    except Mistakes as mistakes:
        raise InvalidData(source, mistakes.problems()) from None
    return value
