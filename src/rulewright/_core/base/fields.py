"""Typed, named values: settings, limits, state on units and on the game, and keys of a scenario."""

from __future__ import annotations

import typing
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, TypeVar

import attrs

from .declarations import Declaration
from .errors import AssemblyError, LimitExceeded
from .values import FrozenMap, Number, frozen

T = TypeVar("T")
Audience = Literal["everyone", "owner", "host"]

REQUIRED: Any = attrs.NOTHING
"""The default of a :class:`ScenarioField` that every scenario must give."""


class Field(Declaration, Generic[T]):
    """A typed, named value with a default: the base of settings, limits and fields.

    Its type is that of the default, or is given in brackets: ``UnitField[str | None]("target", None)``.
    A type is built from bool, int, str, Fraction, None, literals, enums, unions, tuples, frozensets,
    mappings, frozen attrs classes and dataclasses, and their like: :doc:`/formats` lists them.

    :param minimum: With ``maximum``, bounds a number that a scenario or a host gives. ``check_rules`` holds
        play to them too.
    :param examples: Values for generated scenarios. Without them, values come from the type and bounds.
    :param was: Its former name, or several. Saves, dumps and scenarios that use one still open.
    """

    _kept_in = ""  # Where ``turn[...]`` finds its value, if it reads this kind of field.

    def __init__(
        self,
        name: str,
        default: T,
        doc: str = "",
        *,
        minimum: Number | None = None,
        maximum: Number | None = None,
        was: str | Iterable[str] = (),
        examples: Iterable[T] = (),
    ) -> None:
        super().__init__(name, doc)
        # These three keep their type, for assembly to refuse by name.
        self.default: T = default if type(default) in (float, list, set) else frozen(default, floats=True)
        self.minimum = minimum
        self.maximum = maximum
        self.examples = tuple(examples)
        self.was = (was,) if isinstance(was, str) else tuple(was)

    def check_assembly(self, declared: Sequence[Declaration]) -> None:
        """Refuse a former name that could mean another field too."""
        for other in declared if self.was else ():
            rival = isinstance(other, Field) and other is not self and _kind(other) is _kind(self)
            if rival and (shared := {other.name, *getattr(other, "was", ())}.intersection(self.was)):
                raise AssemblyError(f"{self!r} was {min(shared)!r}, but {other!r} has that name too.")

    @property
    def type(self) -> Any:
        """The type of its values."""
        return self._given_type or type(self.default)

    @property
    def _given_type(self) -> Any:
        return next(iter(typing.get_args(getattr(self, "__orig_class__", None))), None)

    @property
    def _bounded_type(self) -> Any:
        """The type of the values that ``minimum`` and ``maximum`` apply to."""
        return self.type


class Setting(Field[T]):
    """A number or choice that ``assemble(settings=...)`` can change, read as ``turn[SETTING]``.

    Give its full name, such as ``"poison.damage"``.
    """

    _kept_in = "settings"


class Limit(Field[int]):
    """A bound on input or work that ``assemble(limits=...)`` can change, read as ``turn[LIMIT]``.

    Unlike a setting it changes no game and is never saved, so that no file can raise it.
    """

    _kept_in = "limits"

    def __init__(self, name: str, default: int, doc: str = "") -> None:
        super().__init__(name, default, doc, minimum=1)

    def exceeded(self, allowed: int, what: str) -> LimitExceeded:
        """The error to raise for ``what``, such as "The map has 90,000 cells", past the allowed value."""
        return LimitExceeded(
            f"{what}, past the limit of {allowed:,}. The host can raise the limit {self.name!r}.", self.name
        )


class _StateField(Field[T]):
    _in_scenarios: bool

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
        examples: Iterable[T] = (),
    ) -> None:
        super().__init__(name, default, doc, minimum=minimum, maximum=maximum, was=was, examples=examples)
        self.seen_by = seen_by
        self.scenario = self._in_scenarios if scenario is None else scenario


class UnitField(_StateField[T]):
    """State on every unit, read and written as ``unit[FIELD]``, and saved and viewed with it.

    :param seen_by: Whose views show it: ``"everyone"``, the unit's ``"owner"``, or only the ``"host"``.
    :param scenario: Whether a scenario may give it for a unit. It may by default.
    """

    _in_scenarios = True

    needed: bool = False
    """Set it if the default makes a unit useless: ``start(units=...)`` then refuses a unit without it."""
    names_of: type[Declaration] | None = None
    """Set it if the value lists declarations of this class by name: a kit then refuses any other name."""


class GameField(_StateField[T]):
    """State on the game, read and written as ``turn[FIELD]``, and saved and viewed with it.

    :param seen_by: Whose views show it: ``"everyone"`` or only the ``"host"``. With ``"owner"`` it is a
        mapping by side, and each side sees its own entry.
    :param scenario: Whether a scenario may give it as a top-level key. By default it may not.
    :param shown: False leaves it out of every view, although it is no secret. It is for a plugin's own
        bookkeeping.
    """

    _in_scenarios = False
    _kept_in = "state"
    keyed = False
    """Whether it holds one value for each side or cell."""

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
        examples: Iterable[T] = (),
        shown: bool = True,
    ) -> None:
        super().__init__(
            name,
            default,
            doc,
            seen_by=seen_by,
            scenario=scenario,
            minimum=minimum,
            maximum=maximum,
            was=was,
            examples=examples,
        )
        self.shown = shown


class ScenarioField(Field[T]):
    """A top-level key of the scenario, which set-up rules read as ``scenario[FIELD]``. It is not state."""

    _needs_whole_plugin = True


def _kind(field: Field[Any]) -> type:
    """The fields of one kind are stored in one table."""
    return next((kind for kind in (UnitField, Setting) if isinstance(field, kind)), Field)


def renamed(table: Mapping[str, T], fields: Mapping[str, Field[Any]]) -> dict[str, T]:
    """A table of values by field, with each former name replaced by the present one."""
    present = {old: name for name, field in fields.items() if name not in table for old in field.was}
    return {present.get(name, name): value for name, value in table.items()}


class UnitValues(FrozenMap[Any]):
    """Values of unit fields by name, to pass to ``turn.add``.

    In an attrs class read from a scenario, an attribute of this type takes every other key that names a
    unit field. That is how a plugin's field, such as ``armour``, reaches a game that never heard of it.
    """

    __slots__ = ()
    _inline = True  # Written among its owner's keys, as it is read.

    def of(self, field: UnitField[T]) -> T:
        """The field's value, or its default if none was given."""
        value: T = self.get(field.name, field.default)
        return value
