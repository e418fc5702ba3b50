"""From JSON data to typed values, strictly, with every mistake and its place.

cattrs makes flags and subclasses of int and str. Its hooks for the rest would
read ``true`` as 1 and 3.9 as 3, and stop at the first mistake in a union, so these replace them.
"""

from __future__ import annotations

import contextlib
import enum
import functools
import inspect
import json
import math
import typing
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from ..._core.base import field_types as types
from ..._core.base.errors import AssemblyError, InvalidData, Problem
from ..._core.base.field_types import ANY_TAGS, TAG, VALUE, Kind, bare, kind_of, origin_of
from ..._core.base.fields import REQUIRED, Field, UnitValues
from ..._core.base.names import Names, quote
from ..._core.base.values import FrozenCounter, FrozenList, FrozenMap, Number, canonical, is_record, plain
from ..files import FRACTION, Place, place_text

T = TypeVar("T")
Reader = Callable[[Any], Any]
MOST_PROBLEMS = 100
_FINEST = 10**30  # So that a few such numbers multiplied still fit a dump's fractions.


class Mistakes(Exception):
    def __init__(self, found: str | list[tuple[Place, str]]) -> None:
        self.found: list[tuple[Place, str]] = [((), found)] if isinstance(found, str) else found

    def under(self, key: str | int) -> list[tuple[Place, str]]:
        return [((key, *place), message) for place, message in self.found]

    def problems(self) -> list[Problem]:
        return [Problem(place_text(place), message) for place, message in self.found]


class Key(NamedTuple):
    """One key of a table."""

    type: Any
    required: bool = False
    minimum: Number | None = None
    maximum: Number | None = None

    @classmethod
    def of(cls, field: Field[Any]) -> Key:
        return cls(field.type, field.default is REQUIRED, field.minimum, field.maximum)


def _wrong(wanted: str, value: Any, fix: object = None) -> Mistakes:
    words: dict[type, str] = {dict: "a table", list: "a list", type(None): "null"}
    shown = str(value).lower() if isinstance(value, bool) else words.get(type(value)) or quote(value)
    return Mistakes(f"Must be {wanted}, not {shown}." + (f" Did you mean {fix}?" if fix is not None else ""))


def _nearest_number(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def _read_int(value: Any) -> int:
    if type(value) is int:
        return value
    if isinstance(value, enum.IntEnum):
        return int(value)
    near = _nearest_number(value)
    fixes = () if near is None else dict.fromkeys((str(math.floor(near)), str(math.ceil(near))))
    raise _wrong("a whole number", value, " or ".join(fixes) or None)


def _read_fraction(value: Any) -> Fraction:
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        exact = Fraction(repr(value) if type(value) is float else value)  # The decimal as it was written.
        if exact.denominator > _FINEST:
            raise _wrong("a number with at most 30 decimal places", value)
        return exact
    if isinstance(value, str) and (found := FRACTION.fullmatch(value)) and int(found[2]):
        return Fraction(value)
    near = _nearest_number(value.replace(",", ".") if isinstance(value, str) else value)
    raise _wrong('a number such as 3, 1.2 or "1/3"', value, None if near is None else f"{near:g}")


def _read_float(value: Any) -> float:
    if type(value) in (int, float) and (number := _nearest_number(value)) is not None:
        return number
    if isinstance(value, dict) and value.get(TAG) == "int":
        return _read_int(value.get(VALUE))
    raise _wrong("a number", value)


def _read_bool(value: Any) -> bool:
    if type(value) is bool:
        return value
    meant = {"true": "true", "yes": "true", "1": "true", "false": "false", "no": "false", "0": "false"}
    raise _wrong("true or false", value, meant.get(quote(value).strip("'").lower()))


def _read_str(value: Any) -> str:
    if isinstance(value, str):
        return value
    raise _wrong("text in quotes", value, f'"{quote(value)}"' if type(value) in (int, float) else None)


def _read_none(value: Any) -> None:
    if value is not None:
        raise _wrong("null", value)


def _each(entries: Iterable[tuple[str | int, Reader, Any]]) -> list[Any]:
    values, found = [], []
    for key, read, value in entries:
        try:
            values.append(read(value))
        except Mistakes as mistakes:
            found += mistakes.under(key)
            if len(found) > MOST_PROBLEMS:
                break
    if found:
        raise Mistakes(found)
    return values


def _takes(cls: Any, value: Any) -> bool:
    """Whether a member of a union is the one for a value of this shape."""
    kind = kind_of(cls)
    if kind in ("mapping", "record", "unit values"):
        return isinstance(value, dict)
    if kind == "collection":
        return isinstance(value, list)
    if kind == "any" or (kind == "choice" and value is not None):
        return True
    return kind == "choice" or (
        (cls is type(None)) == (value is None) and not isinstance(value, (dict, list))
    )


def _untagged(value: dict[str, Any]) -> Any:
    return value[VALUE] if VALUE in value else {key: item for key, item in value.items() if key != TAG}


def _tag(value: Any) -> str | None:
    return tag if isinstance(value, dict) and isinstance(tag := value.get(TAG), str) else None


_SCALARS: dict[Any, Reader] = {
    int: _read_int,
    float: _read_float,
    Fraction: _read_fraction,
    bool: _read_bool,
    str: _read_str,
    type(None): _read_none,
}


class Converter:
    """Readers by type. Each takes JSON data and gives an immutable value, or raises ``Mistakes``.

    It keeps the types that it has read, so each rule set has its own.

    :param at_home: Whether a class is the rule set's own, to choose among subclasses of one name.
    """

    def __init__(
        self,
        unit_keys: Mapping[str, Key] | None = None,
        ignored: Iterable[str] = (),
        absent: Mapping[str, str] | None = None,
        at_home: Callable[[type], bool] = lambda cls: False,
    ) -> None:
        import cattrs  # Here, since it would double the time of `import rulewright`.

        self.unit_keys = unit_keys or {}
        self.at_home = at_home
        self._ignored = frozenset(ignored)  # Unit fields of removed rules: checked, then left out.
        self._absent = absent or {}  # The rule that would bring a key.
        self._cattrs = cattrs.BaseConverter()
        self.reader: Callable[[Any], Reader] = by_type(self._reader)
        self.key_reader: Callable[[Any], Reader] = by_type(self._key_reader)
        self._attributes: Callable[[Any], Reader] = by_type(self._attribute_reader)

    def preferring(self, at_home: Callable[[type], bool]) -> Converter:
        """A converter like this one, with that way to choose among subclasses."""
        return Converter(self.unit_keys, self._ignored, self._absent, at_home)

    def _reader(self, annotation: Any) -> Reader:
        cls = bare(annotation)
        if isinstance(cls, type) and cls in _SCALARS:
            return _SCALARS[cls]
        factories: dict[Kind, Callable[[Any], Reader]] = {
            "any": lambda cls: self._any,
            "raw": lambda cls: lambda value: value,  # To be read later, by its owner.
            "scalar": self._derived,
            "choice": self._choice,
            "union": self._union,
            "collection": self._collection,
            "mapping": self._mapping,
            "unit values": lambda cls: self._unit_values,
            "record": self._record,
            "other": self._unsupported,
        }
        # Made when it is first needed, so that a class can contain itself.
        made = functools.cache(lambda: factories[kind_of(cls)](cls))
        return lambda value: made()(value)

    def _unsupported(self, cls: Any) -> Reader:
        raise AssemblyError(f"Values of type {cls} cannot be read. See rw.Field for the types that can.")

    def _any(self, value: Any) -> Any:
        if isinstance(value, dict):
            if _tag(value) in ANY_TAGS and VALUE in value:
                return self.reader(ANY_TAGS[value[TAG]])(value[VALUE])
            return self.reader(Mapping[str, Any])(value)
        if isinstance(value, list):
            return self.reader(tuple)(value)
        if isinstance(value, float):
            return _read_fraction(value)
        if value is None or isinstance(value, (str, int)):
            return value
        raise _wrong("text, a number, a list or a table", value)

    def _made(self, value: Any, cls: Any, wanted: str) -> Any:
        try:
            return self._cattrs.structure(value, cls)
        except ValueError:
            raise _wrong(wanted, value) from None

    def _derived(self, cls: Any) -> Reader:
        base = _read_int if issubclass(cls, int) else _read_str
        return lambda value: self._made(base(value), cls, f"a {cls.__name__}")

    def _collection(self, cls: Any) -> Reader:
        origin, (items, fixed) = origin_of(cls), types.item_types(cls)
        readers = [self.reader(item) for item in items]
        make: Any = FrozenList if origin is list else frozenset if types.is_set(cls) else tuple
        make = getattr(origin, "_make", make)
        defaults = len(getattr(origin, "_field_defaults", ()))

        def read(value: Any) -> Any:
            if not isinstance(value, list):
                if _tag(value) == "list" and make is tuple:
                    return FrozenList(read(value.get(VALUE)))
                raise _wrong("a list", value, f"[{quote(value)}]" if isinstance(value, str) else None)
            if fixed and not len(readers) - defaults <= len(value) <= len(readers):
                raise Mistakes(f"Must be a list of {len(readers)} values, not of {len(value)}.")
            values = _each((at, readers[at if fixed else 0], item) for at, item in enumerate(value))
            return origin(*values) if defaults else make(values)

        return read

    def _key_reader(self, cls: Any) -> Reader:
        """JSON's keys are text, so any other key is written as its own JSON."""
        read = self.reader(cls)

        def read_key(text: str) -> Any:
            try:
                data = json.loads(text)
                if bare(cls) is not Any:
                    return read(data)
                # With no type to go by, "1" is text as it always was, and only a tag says otherwise.
                return read(data.get(VALUE)) if _tag(data) == "key" else text
            except (Mistakes, ValueError, RecursionError):
                return read(text)

        return read if bare(cls) is str else read_key

    def _mapping(self, cls: Any) -> Reader:
        key_type, item_type = types.entry_types(cls)
        read_key, item = self.key_reader(key_type), self.reader(item_type)
        make = FrozenCounter if types.is_counter(cls) else FrozenMap

        def read(value: Any) -> Any:
            if not isinstance(value, dict):
                raise _wrong("a table", value)
            keys = value if read_key is _read_str else _each((key, read_key, key) for key in value)
            table = make(zip(keys, _each((key, item, each) for key, each in value.items()), strict=True))
            if len(table) < len(value):
                raise Mistakes("A key is given twice, written in two ways. Keep one.")
            return table

        return read

    def _choice(self, cls: Any) -> Reader:
        members = typing.get_args(cls) or cls.__members__.values()
        options = {canonical(plain(option)): option for option in members}
        names = Names(text for text in map(plain, members) if isinstance(text, str))
        listed = ", ".join(dict.fromkeys(str(plain(option)) for option in members))
        flags = isinstance(cls, type) and issubclass(cls, enum.Flag)

        def read(value: Any) -> Any:
            if isinstance(value, enum.Enum) and (type(value) is cls or value in members):
                return value
            if flags:
                return self._made(_read_int(value), cls, f"a sum of some of {listed}")
            wanted = names.find(value) or value if isinstance(value, str) else value
            with contextlib.suppress(KeyError, TypeError):
                return options[canonical(wanted)]
            near = names.nearest(value, 1) if isinstance(value, str) else []
            raise _wrong(f"one of {listed}", value, repr(near[0]) if near else None)

        return read

    def _union(self, cls: Any) -> Reader:
        members = types.members(cls)
        exact, optional = int in members and Fraction in members, type(None) in members
        readers = [(member, self.reader(member)) for member in members if not (exact and member is int)]
        tagged = {tag: self.reader(member) for tag, member in types.tagged_members(cls).items()}
        by_shape: dict[type, list[Reader]] = {}

        def read(value: Any) -> Any:
            if (exact and type(value) is int) or (value is None and optional):
                return value
            if (tag := _tag(value)) in tagged:
                return tagged[tag](_untagged(value))
            if type(value) not in by_shape:
                fitting = [reader for member, reader in readers if _takes(member, value)]
                by_shape[type(value)] = fitting or [reader for _, reader in readers]
            failures = []
            for reader in by_shape[type(value)]:
                try:
                    result = reader(value)
                except Mistakes as mistakes:
                    failures.append(mistakes)
                else:
                    whole = exact and type(result) is Fraction and result.denominator == 1
                    return result.numerator if whole else result
            raise min(failures, key=lambda mistakes: len(mistakes.found))

        return read

    def table(self, keys: Mapping[str, Key]) -> Callable[[Any], dict[str, Any]]:
        """A reader of a table with these keys, written in any case."""
        names = Names(keys)
        readers = {name: self._bounded(key) for name, key in keys.items()}
        required = [name for name, key in keys.items() if key.required]

        def read(value: Any) -> dict[str, Any]:
            if not isinstance(value, dict):
                raise _wrong("a table", value)
            table: dict[str, Any] = {}
            found: list[tuple[Place, str]] = []
            for key, item in value.items():
                name = key if key in readers else names.find(key)
                if name is None:
                    rule = self._absent.get(key)
                    hint = f"It belongs to the rule {rule}: add that rule." if rule else names.hint(key)
                    found.append(((key,), f"Unknown key. {hint}"))
                elif name in table:
                    found.append(((key,), "The key is given twice, in different cases. Keep one."))
                else:
                    try:
                        table[name] = readers[name](item)
                    except Mistakes as mistakes:
                        table[name] = None
                        found += mistakes.under(key)
                if found and len(found) > MOST_PROBLEMS:
                    raise Mistakes(found)
            if len(table) < len(readers):
                found += [
                    ((name,), "This key is required. Add it.") for name in required if name not in table
                ]
            if found:
                raise Mistakes(found)
            return table

        return read

    def _bounded(self, key: Key) -> Reader:
        reader, low, high = self.reader(key.type), key.minimum, key.maximum
        if low is None and high is None:
            return reader

        def read(value: Any) -> Any:
            result = reader(value)
            for number in result.values() if isinstance(result, Mapping) else (result,):
                if isinstance(number, (int, Fraction)):
                    if low is not None and number < low:
                        raise _wrong(f"at least {low}", value)
                    if high is not None and number > high:
                        raise _wrong(f"at most {high}", value)
            return result

        return read

    @functools.cached_property
    def _unit_table(self) -> Callable[[Any], dict[str, Any]]:
        return self.table(self.unit_keys)

    def _unit_values(self, value: Any) -> UnitValues:
        return self._kept(self._unit_table(value))

    def _kept(self, values: Mapping[str, Any]) -> UnitValues:
        return UnitValues({name: value for name, value in values.items() if name not in self._ignored})

    def _record(self, cls: Any) -> Reader:
        origin = origin_of(cls)
        if typing.is_typeddict(origin):
            return self._attributes(cls)
        own = self._attributes(cls) if is_record(origin) and not inspect.isabstract(origin) else None

        def read(value: Any) -> Any:
            tag = _tag(value)
            if tag is None and own is not None:
                return own(value)
            if tag is None:
                raise _wrong(f'a table whose "{TAG}" names a subclass of {origin.__name__}', value)
            found = types.subclass_named(cls, tag, self.at_home)
            if found is None:
                raise Mistakes(f"No one subclass of {origin.__name__} is named {quote(tag)}. Add its plugin.")
            return self._attributes(found)(_untagged(value))

        return read

    def _attribute_reader(self, cls: Any) -> Reader:
        origin, fields = origin_of(cls), types.attributes(cls)
        keys = {
            name: Key(
                field.type, field.required, field.metadata.get("minimum"), field.metadata.get("maximum")
            )
            for name, field in fields.items()
        }
        rest = next((name for name, field in fields.items() if field.type is UnitValues), None)
        if rest is not None:
            keys = {**self.unit_keys, **keys}
            del keys[rest]
        table = self.table(keys)
        if typing.is_typeddict(origin):
            return lambda value: FrozenMap(table(value))

        renamed = any(name != field.argument for name, field in fields.items())

        def read(value: Any) -> Any:
            own = given = table(value)
            if rest is not None:
                own = {name: given.pop(name) for name in fields if name in given and name != rest}
                own[rest] = self._kept(given)
            try:
                return origin(
                    **({fields[name].argument: item for name, item in own.items()} if renamed else own)
                )
            except (ValueError, TypeError) as error:  # From the class's own validators.
                raise Mistakes(str(error.args[0] if error.args else error)) from None

        return read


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
