"""Game fields that hold one value for each key, such as each side or each cell."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, MutableMapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .errors import RuleError
from .fields import Audience, GameField
from .names import quote
from .values import FrozenMap, Number

T = TypeVar("T")
# For a default that does not say what the entries hold, where no type is given in brackets.
_OF_ANY_ITEMS: dict[type, Any] = {tuple: tuple[Any, ...], frozenset: frozenset[Any], type(None): Any}


class KeyedField(GameField[dict[str, T]], Generic[T]):
    """A game field that reads as a :class:`FieldMap`. A state stores the entries that are not the default."""

    _kept_in = "map"
    keyed = True

    def __init__(
        self,
        name: str,
        default: T,
        doc: str = "",
        *,
        seen_by: Audience = "everyone",
        scenario: bool | None = None,
        minimum: Number | None = None,
        maximum: Number | None = None,
        was: str | Iterable[str] = (),
    ) -> None:
        super().__init__(
            name, {}, doc, seen_by=seen_by, scenario=scenario, minimum=minimum, maximum=maximum, was=was
        )
        self.entry_default: T = GameField(name, default).default
        """The value of each entry until it is written."""

    @property
    def entry_type(self) -> Any:
        """The type of each entry."""
        plain = type(self.entry_default)
        return self._given_type or _OF_ANY_ITEMS.get(plain, plain)

    @property
    def type(self) -> Any:
        """The type of the whole mapping."""
        return Mapping[str, self.entry_type]  # type: ignore[name-defined]

    @property
    def _bounded_type(self) -> Any:
        return self.entry_type

    def standing_keys(self, sides: tuple[str, ...]) -> tuple[str, ...]:
        """The keys that are in the mapping even when they are at the default."""
        return ()

    def unknown_key(self, position: Any, key: object) -> str | None:
        """Why the key has no entry in a turn or a state, as a sentence; or None if it has one."""
        return None

    def note_write(self, turn: Any, key: str) -> None:
        """Called when a rule writes an entry."""

    def out_of_bounds(self, value: Any) -> str | None:
        """The bound that a value passes, in words; or None."""
        if value is not None and self.minimum is not None and value < self.minimum:
            return f"at least {self.minimum}"
        if value is not None and self.maximum is not None and value > self.maximum:
            return f"at most {self.maximum}"
        return None


class FieldMap(dict[str, T]):
    """What ``turn[FIELD]`` gives for a keyed field. A missing entry reads as the default.

    :param stored: The entries that a state holds.
    :param turn: The draft that it belongs to. Without one it is read-only.
    """

    __slots__ = ("changed", "field", "standing", "turn")

    def __init__(
        self, field: KeyedField[T], stored: Mapping[str, T], sides: tuple[str, ...], turn: Any = None
    ) -> None:
        self.field, self.turn, self.changed = field, turn, False
        self.standing = field.standing_keys(sides)
        if self.standing:
            dict.update(self, dict.fromkeys(self.standing, field.entry_default))
        dict.update(self, stored)

    def seat(self, sides: tuple[str, ...]) -> None:
        """Give an entry to each key that always has one, in a game of these sides."""
        self.standing = self.field.standing_keys(sides)
        if self.standing:
            entries = dict.fromkeys(self.standing, self.field.entry_default)
            entries.update(self)
            dict.clear(self)
            dict.update(self, entries)

    def __missing__(self, key: str) -> T:
        if self.standing:
            keys = ", ".join(self.standing)
            raise _UnknownKey(f"{self.field.name} has no entry for {quote(key)}, only for {keys}.")
        return self.field.entry_default

    def __setitem__(self, key: str, value: T) -> None:
        field, turn = self.field, self.turn
        if turn is None:
            raise RuleError(f"This mapping is read-only. A step changes {field.name} through turn[...].")
        if key not in self and (problem := field.unknown_key(turn, key)):
            raise RuleError(f"{field.name} cannot be written. {problem}")
        value = turn.checked_entry(self, key, value)
        is_default = self._is_default(value)
        if not is_default and (bound := field.out_of_bounds(value)):
            raise RuleError(f"{field.name} must be {bound}, so it cannot be {value} for {key}.")
        field.note_write(turn, key)
        self.changed = True
        if self.standing or not is_default:
            dict.__setitem__(self, key, value)
        else:
            dict.pop(self, key, None)

    def _is_default(self, value: T) -> bool:
        default = self.field.entry_default
        return value == default and isinstance(value, bool) == isinstance(default, bool)

    def __delitem__(self, key: str) -> None:
        self[key] = self.field.entry_default

    def clear(self) -> None:
        """Put every entry back to the default."""
        for key in list(self):
            del self[key]

    def assign(self, entries: object) -> None:
        """Take these entries in place of its own."""
        if not isinstance(entries, Mapping):
            name = self.field.name
            raise RuleError(
                f"{name} is a mapping, not {quote(entries)}. Write one entry: `turn[F][key] = ...`."
            )
        for key in [key for key in self if key not in entries]:
            del self[key]
        self.update(entries)

    def stored(self) -> FrozenMap[T]:
        """The entries as a state holds them."""
        if self.standing:
            return FrozenMap({key: value for key, value in self.items() if not self._is_default(value)})
        return FrozenMap(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return FieldMap, (self.field, dict(self), self.standing)

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    if not TYPE_CHECKING:  # A dict's own methods would not call __setitem__ or __delitem__.
        update, popitem = MutableMapping.update, MutableMapping.popitem

        def pop(self, key: str, *default: T) -> T:
            value = self.get(key, *default) if default else self[key]
            if key in self:
                del self[key]
            return value

        def setdefault(self, key: str, default: T) -> T:
            if key not in self:
                self[key] = default
            return self[key]

        def __ior__(self, other: Mapping[str, T] | Iterable[tuple[str, T]]) -> FieldMap[T]:
            self.update(other)
            return self


class _UnknownKey(RuleError, KeyError):
    __str__ = RuleError.__str__
