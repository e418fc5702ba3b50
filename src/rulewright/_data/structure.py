"""From JSON data to typed values, strictly, with every mistake and its place.

cattrs dispatches on the types. Its own hooks would read ``true`` as 1 and 3.9 as 3, so these replace them.
"""

from __future__ import annotations

import enum
import functools
import math
import types
import typing
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeVar

import attrs

from .._base.errors import AssemblyError, InvalidData, Problem
from .._base.fields import REQUIRED, Field, UnitValues
from .._base.names import Names, quote
from .._base.values import FrozenMap, Number, plain
from .files import FRACTION, Place, place_text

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


def _read_int(value: Any, _: Any = None) -> int:
    if type(value) is int:
        return value
    near = _nearest_number(value)
    fixes = () if near is None else dict.fromkeys((str(math.floor(near)), str(math.ceil(near))))
    raise _wrong("a whole number", value, " or ".join(fixes) or None)


def _read_fraction(value: Any, _: Any = None) -> Fraction:
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        exact = Fraction(repr(value) if type(value) is float else value)  # The decimal as it was written.
        if exact.denominator > _FINEST:
            raise _wrong("a number with at most 30 decimal places", value)
        return exact
    if isinstance(value, str) and (found := FRACTION.fullmatch(value)) and int(found[2]):
        return Fraction(value)
    near = _nearest_number(value.replace(",", ".") if isinstance(value, str) else value)
    raise _wrong('a number such as 3, 1.2 or "1/3"', value, None if near is None else f"{near:g}")


def _read_float(value: Any, _: Any = None) -> float:
    if type(value) in (int, float) and (number := _nearest_number(value)) is not None:
        return number
    raise _wrong("a number", value)


def _read_bool(value: Any, _: Any = None) -> bool:
    if type(value) is bool:
        return value
    meant = {"true": "true", "yes": "true", "1": "true", "false": "false", "no": "false", "0": "false"}
    raise _wrong("true or false", value, meant.get(quote(value).strip("'").lower()))


def _read_str(value: Any, _: Any = None) -> str:
    if isinstance(value, str):
        return value
    raise _wrong("text in quotes", value, f'"{quote(value)}"' if type(value) in (int, float) else None)


def _read_none(value: Any, _: Any = None) -> None:
    if value is not None:
        raise _wrong("null", value)


def _read_any(value: Any) -> Any:
    if isinstance(value, dict):
        return FrozenMap(
            zip(value, _each((key, _read_any, item) for key, item in value.items()), strict=True)
        )
    if isinstance(value, list):
        return tuple(_each((index, _read_any, item) for index, item in enumerate(value)))
    if isinstance(value, float):
        return _read_fraction(value)
    if value is None or isinstance(value, (str, int)):
        return value
    raise _wrong("text, a number, a list or a table", value)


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


def _origin(cls: Any) -> Any:
    return typing.get_origin(cls) or cls


def _is(cls: Any, *bases: type) -> bool:
    return isinstance(_origin(cls), type) and issubclass(_origin(cls), bases)


def _takes(cls: Any, value: Any) -> bool:
    """Whether a member of a union is the one for a value of this shape."""
    if _is(cls, Mapping) or attrs.has(_origin(cls)):
        return isinstance(value, dict)
    if _is(cls, tuple, frozenset):
        return isinstance(value, list)
    return (cls is type(None)) == (value is None) and not isinstance(value, (dict, list))


class Converter:
    """Readers by type. Each takes JSON data and gives an immutable value, or raises ``Mistakes``."""

    def __init__(
        self,
        unit_keys: Mapping[str, Key] | None = None,
        ignored: Iterable[str] = (),
        absent: Mapping[str, str] | None = None,
    ) -> None:
        import cattrs  # Here, since it would double the time of `import rulewright`.

        self._unit_keys = unit_keys or {}
        self._ignored = frozenset(ignored)  # Unit fields of removed rules: checked, then left out.
        self._absent = absent or {}  # The rule that would bring a key.
        self._cattrs = cattrs.BaseConverter()
        self.reader: Callable[[Any], Reader] = functools.cache(self._reader)
        scalars = {int: _read_int, float: _read_float, Fraction: _read_fraction, bool: _read_bool}
        hooks: dict[Any, Any] = {**scalars, str: _read_str, type(None): _read_none}
        factories: list[tuple[Callable[[Any], bool], Callable[[Any], Reader]]] = [
            (lambda cls: True, self._unsupported),
            (lambda cls: cls is Any, lambda cls: _read_any),
            (lambda cls: cls is object, lambda cls: lambda value: value),  # To be read later, by its owner.
            (lambda cls: _is(cls, tuple, frozenset), self._sequence),
            (lambda cls: _origin(cls) is Mapping or _is(cls, FrozenMap), self._mapping),
            (lambda cls: cls is UnitValues, lambda cls: self._unit_values),
            (lambda cls: _origin(cls) is Literal or _is(cls, enum.Enum), self._choice),
            (lambda cls: _origin(cls) in (typing.Union, types.UnionType), self._union),
            (lambda cls: isinstance(cls, type) and attrs.has(cls), self._instance),
            (lambda cls: cls in hooks, hooks.__getitem__),
        ]
        for applies, factory in factories:  # The last registered wins.
            self._cattrs.register_structure_hook_factory(applies, functools.partial(_as_hook, factory))
        for cls, hook in hooks.items():
            self._cattrs.register_structure_hook(cls, hook)
        self._cattrs.register_structure_hook_func(lambda cls: _is(cls, enum.Enum), self._enum)

    def _enum(self, value: Any, cls: Any) -> Any:
        return self._choice(cls)(value)

    def _reader(self, cls: Any) -> Reader:
        # Looked up when it is first needed, so that a class can contain itself.
        hook = functools.cache(lambda: self._cattrs.get_structure_hook(cls))
        return lambda value: hook()(value, cls)

    def _unsupported(self, cls: Any) -> Reader:
        raise AssemblyError(f"Values of type {cls} cannot be read. See rw.Field for the types that can.")

    def _sequence(self, cls: Any) -> Reader:
        arguments, make = typing.get_args(cls) or (Any, ...), _origin(cls)
        readers = [self.reader(argument) for argument in arguments if argument is not ...]
        fixed = make is tuple and ... not in arguments

        def read(value: Any) -> Any:
            if not isinstance(value, list):
                raise _wrong("a list", value, f"[{quote(value)}]" if isinstance(value, str) else None)
            if fixed and len(value) != len(readers):
                raise Mistakes(f"Must be a list of {len(readers)} values, not of {len(value)}.")
            return make(_each((at, readers[at if fixed else 0], item) for at, item in enumerate(value)))

        return read

    def _mapping(self, cls: Any) -> Reader:
        item = self.reader((typing.get_args(cls) or (Any,))[-1])

        def read(value: Any) -> Any:
            if not isinstance(value, dict):
                raise _wrong("a table", value)
            return FrozenMap(zip(value, _each((key, item, each) for key, each in value.items()), strict=True))

        return read

    def _choice(self, cls: Any) -> Reader:
        options = {plain(option): option for option in (typing.get_args(cls) or cls)}
        names = Names(option for option in options if isinstance(option, str))

        def read(value: Any) -> Any:
            wanted = names.find(value) or value if isinstance(value, str) else value
            for written, option in options.items():
                if type(written) is type(wanted) and written == wanted:
                    return option
            near = names.nearest(value, 1) if isinstance(value, str) else []
            raise _wrong(f"one of {', '.join(map(str, options))}", value, repr(near[0]) if near else None)

        return read

    def _union(self, cls: Any) -> Reader:
        members = typing.get_args(cls)
        exact = int in members and Fraction in members
        readers = [(member, self.reader(member)) for member in members if not (exact and member is int)]
        by_shape: dict[type, list[Reader]] = {}

        def read(value: Any) -> Any:
            if exact and type(value) is int:
                return value
            if type(value) not in by_shape:
                fitting = [reader for member, reader in readers if _takes(member, value)]
                by_shape[type(value)] = fitting or [readers[0][1]]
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

        def refuse(message: str) -> Reader:
            def read(value: Any) -> Any:
                if message:
                    raise Mistakes(message)
                rule = self._absent.get(value)
                hint = f"It belongs to the rule {rule}: add that rule." if rule else names.hint(value)
                raise Mistakes(f"Unknown key. {hint}")

            return read

        unknown, twice = refuse(""), refuse("The key is given twice, in different cases. Keep one.")
        missing = refuse("This key is required. Add it.")

        def read(value: Any) -> dict[str, Any]:
            if not isinstance(value, dict):
                raise _wrong("a table", value)
            found: dict[str, None] = {}
            entries = []
            for key, item in value.items():
                name = key if key in readers else names.find(key)
                if name is None or name in found:
                    entries.append((key, unknown if name is None else twice, key))
                else:
                    found[name] = None
                    entries.append((key, readers[name], item))
            entries += [(name, missing, None) for name in required if name not in found]
            return dict(zip(found, _each(entries), strict=True))

        return read

    def _bounded(self, key: Key) -> Reader:
        reader, low, high = self.reader(key.type), key.minimum, key.maximum
        if low is None and high is None:
            return reader

        def read(value: Any) -> Any:
            result = reader(value)
            if isinstance(result, (int, Fraction)):
                if low is not None and result < low:
                    raise _wrong(f"at least {low}", value)
                if high is not None and result > high:
                    raise _wrong(f"at most {high}", value)
            return result

        return read

    @functools.cached_property
    def _unit_table(self) -> Callable[[Any], dict[str, Any]]:
        return self.table(self._unit_keys)

    def _unit_values(self, value: Any) -> UnitValues:
        return self._kept(self._unit_table(value))

    def _kept(self, values: Mapping[str, Any]) -> UnitValues:
        return UnitValues({name: value for name, value in values.items() if name not in self._ignored})

    def _instance(self, cls: Any) -> Reader:
        fields = {
            field.name.rstrip("_"): field for field in attrs.fields(attrs.resolve_types(cls)) if field.init
        }
        keys = {
            name: Key(
                type=field.type,
                required=field.default is attrs.NOTHING,
                minimum=field.metadata.get("minimum"),
                maximum=field.metadata.get("maximum"),
            )
            for name, field in fields.items()
        }
        rest = next((name for name, field in fields.items() if field.type is UnitValues), None)
        if rest is not None:
            keys = {**self._unit_keys, **keys}
            del keys[rest]
        table = self.table(keys)

        def read(value: Any) -> Any:
            given = table(value)
            own = {name: given.pop(name) for name in fields if name in given and name != rest}
            if rest is not None:
                own[rest] = self._kept(given)
            try:
                return cls(**{fields[name].alias: item for name, item in own.items()})
            except ValueError as error:  # From the class's own validators.
                raise Mistakes(str(error.args[0] if error.args else error)) from None

        return read


def _as_hook(factory: Callable[[Any], Reader], cls: Any) -> Callable[[Any, Any], Any]:
    read = factory(cls)
    return lambda value, _: read(value)


plain_converter = functools.cache(Converter)


def convert(data: Any, cls: type[T], source: str = "data", converter: Converter | None = None) -> T:
    try:
        value: T = (converter or plain_converter()).reader(cls)(data)
    except Mistakes as mistakes:
        raise InvalidData(source, mistakes.problems()) from None
    return value
