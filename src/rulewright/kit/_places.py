"""Places on a host's object: reading them, and writing several so that all change or none does."""

from __future__ import annotations

import contextlib
import functools
import operator
import reprlib
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from typing import Any, NamedTuple

import attrs

import rulewright as rw

Getter = Callable[[Any], Any]
Setter = Callable[[Any, Any], object]
PlaceLike = str | Getter | tuple[Getter, Setter]


class Place:
    """A getter, with a setter if there is one."""

    def __init__(self, getter: Getter, setter: Setter | None, label: str) -> None:
        self.get, self._setter = getter, setter
        self.label = label
        """What messages call it."""

    def set(self, thing: Any, value: Any) -> None:
        assert self._setter is not None
        self._setter(thing, value)

    def why_read_only(self, thing: Any) -> str | None:
        return None if self._setter else "it has only a getter"


class Path(Place):
    """A dotted path through attributes and dicts."""

    def __init__(self, path: str) -> None:
        self.label, self._keys = path, path.split(".")
        self.key = self._keys[-1]
        self._by_attributes = operator.attrgetter(path)
        self._dict_could_answer = any(hasattr(dict, key) for key in self._keys)

    def get(self, thing: Any) -> Any:
        if not self._dict_could_answer:  # A dict's `items` or `values` is a method, and not its entry.
            try:
                return self._by_attributes(thing)
            except AttributeError:
                pass
        return _follow(thing, self._keys)

    def holder(self, thing: Any) -> Any:
        """The object or dict that has the last key."""
        return _follow(thing, self._keys[:-1])

    def set(self, thing: Any, value: Any) -> None:
        holder = self.holder(thing)
        if isinstance(holder, MutableMapping):
            holder[self.key] = value
        else:
            setattr(holder, self.key, value)

    def why_read_only(self, thing: Any) -> str | None:
        cls: Any = type(self.holder(thing))
        return _why_read_only(cls, self.key)


def _follow(thing: Any, keys: Sequence[str]) -> Any:
    for key in keys:
        thing = thing[key] if isinstance(thing, Mapping) else getattr(thing, key)
    return thing


@attrs.frozen
class _Frozen:
    """Every frozen attrs class has this one's ``__setattr__``."""


@functools.lru_cache(256)
def _why_read_only(cls: Any, key: str) -> str | None:
    attribute, options = getattr(cls, key, None), getattr(cls, "__dataclass_params__", None)
    if isinstance(attribute, property) and attribute.fset is None:
        return "it is a property with no setter"
    if issubclass(cls, (Mapping, tuple)):
        immutable = issubclass(cls, rw.FrozenMap) or not issubclass(cls, MutableMapping)
    else:
        immutable = bool(options and options.frozen) or cls.__setattr__ is _Frozen.__setattr__
    return f"a {cls.__name__} cannot be changed" if immutable else None


def place_of(name: str, given: object) -> Place:
    if isinstance(given, str) and all(given.split(".")):
        return Path(given)
    if callable(given):
        return Place(given, None, f"the getter of {name}")
    if isinstance(given, (tuple, list)) and len(given) == 2 and all(map(callable, given)):
        return Place(given[0], given[1], f"the place of {name}")
    raise rw.AssemblyError(
        f"The place of {name} is a dotted path such as 'fighter.hp', a getter, or a (getter, setter) pair, "
        f"not {given!r}."
    )


class Write(NamedTuple):
    thing: Any
    place: Place
    old: Any
    new: Any


def write_all(writes: list[Write]) -> None:
    """Make the writes, and take them back if one raises. Setters come last, since they may do more."""
    if len(writes) > 1:
        _refuse_shared_places(writes)
        writes.sort(key=lambda write: not isinstance(write.place, Path))
    begun = []
    try:
        for write in writes:
            begun.append(write)
            write.place.set(write.thing, write.new)
    except BaseException as error:
        error.add_note(f"in writing {write.new!r} to {write.place.label} of {reprlib.repr(write.thing)}")
        for thing, place, old, _ in reversed(begun):
            # The setter that raised may have stored its value first, and may raise again.
            with contextlib.suppress(Exception):
                place.set(thing, old)
        raise


def _refuse_shared_places(writes: list[Write]) -> None:
    """Of two changes to one value, such as in a component that two objects share, one would be lost."""
    holders = {}  # They are kept, so that no two have one id.
    for thing, place, _, _ in writes:
        if isinstance(place, Path):
            holder = place.holder(thing)
            if (key := (id(holder), place.key)) in holders:
                raise rw.RuleError(
                    f"The rules change {place.label} of {reprlib.repr(thing)} twice over, since two objects "
                    f"or fields share that {type(holder).__name__}'s {place.key!r}. Give each its own."
                )
            holders[key] = holder
