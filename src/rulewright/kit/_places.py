"""Places on a host's object: reading them, and writing several so that all change or none does."""

from __future__ import annotations

import operator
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
        self._by_attributes = operator.attrgetter(path)
        self._dict_could_answer = any(hasattr(dict, key) for key in self._keys)

    def get(self, thing: Any) -> Any:
        if not self._dict_could_answer:  # A dict's `items` or `values` is a method, and not its entry.
            try:
                return self._by_attributes(thing)
            except AttributeError:
                pass
        return _follow(thing, self._keys)

    def set(self, thing: Any, value: Any) -> None:
        holder = _follow(thing, self._keys[:-1])
        if isinstance(holder, MutableMapping):
            holder[self._keys[-1]] = value
        else:
            setattr(holder, self._keys[-1], value)

    def why_read_only(self, thing: Any) -> str | None:
        cls = type(_follow(thing, self._keys[:-1]))
        attribute = getattr(cls, self._keys[-1], None)
        if isinstance(attribute, property) and attribute.fset is None:
            return "it is a property with no setter"
        return f"a {cls.__name__} cannot be changed" if _is_immutable(cls) else None


def _follow(thing: Any, keys: Sequence[str]) -> Any:
    for key in keys:
        thing = thing[key] if isinstance(thing, Mapping) else getattr(thing, key)
    return thing


@attrs.frozen
class _Frozen:
    """Every frozen attrs class has this one's ``__setattr__``."""


def _is_immutable(cls: Any) -> bool:
    if issubclass(cls, (Mapping, tuple)):
        return issubclass(cls, rw.FrozenMap) or not issubclass(cls, MutableMapping)
    options = getattr(cls, "__dataclass_params__", None)
    return bool(options and options.frozen) or cls.__setattr__ is _Frozen.__setattr__


def place_of(name: str, given: object) -> Place:
    if isinstance(given, str) and all(given.split(".")):
        return Path(given)
    if callable(given):
        return Place(given, None, f"the getter of {name}")
    if isinstance(given, (tuple, list)) and len(given) == 2 and all(map(callable, given)):
        return Place(given[0], given[1], f"the getter of {name}")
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
    done: list[Write] = []
    try:
        for write in sorted(writes, key=lambda write: not isinstance(write.place, Path)):
            write.place.set(write.thing, write.new)
            done.append(write)
    except BaseException:
        for write in reversed(done):
            write.place.set(write.thing, write.old)
        raise
