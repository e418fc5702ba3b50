"""Units: the interface that a host's own class meets, and the pieces that states hold."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, TypeVar, runtime_checkable

from ..base.errors import RuleError
from ..base.fields import Field, UnitField

T = TypeVar("T")


@runtime_checkable
class Unit(Protocol):
    """What a host's own unit class needs for ``start(units=...)``: ``id``, ``side``, ``kind`` and ``at``.

    Attributes named like the rule set's unit fields, such as ``hp``, are read too unless they are None.
    One that only a component has, such as ``fighter.hp``, is refused, and so is a unit left with no life.
    They are read once: the state keeps a :class:`Piece` for each, and never changes the host's objects.
    """

    # Read-only for type checkers, so that frozen classes fit; plain at run time, so that dataclasses
    # can inherit from it.
    if TYPE_CHECKING:

        @property
        def id(self) -> str: ...
        @property
        def side(self) -> str: ...
        @property
        def kind(self) -> str: ...
        @property
        def at(self) -> str: ...
    else:
        id: str
        side: str
        kind: str
        at: str


def read_only(*args: object) -> NoReturn:
    raise RuleError(
        "This is read-only. States never change, and neither queries nor listing, checking or viewing may "
        "write or draw. Do it in a rule of a step, such as `carry_out`, to a unit from `turn.units`."
    )


def fast_property(path: str, setter: Callable[..., None] = read_only) -> Any:
    """A property whose getter runs no Python, for what rules read in every step."""
    return property(attrgetter(path), setter, doc="")


def undeclared(field: Field[Any]) -> RuleError:
    return RuleError(
        f"No assembled rule owns {field!r}. Add its plugin to the assembly, or name it in the rule's `owns=`."
    )


class UnitWriter(Protocol):
    """The step in which a unit may be changed."""

    def _set_unit_attribute(self, unit: Piece, name: str, value: object) -> None: ...
    def _store(self, values: dict[str, Any], field: Field[Any], value: object) -> None: ...


class Piece:
    """A unit in a state. ``unit[FIELD]`` reads a :class:`UnitField`.

    A rule can change a unit that it gets from ``turn.units`` during a step: assign to its ``at``, ``kind``,
    ``side`` or ``unit[FIELD]``, and every rule that holds it sees the change. Any other is immutable.
    """

    id: str
    """Its name in orders, which never changes."""
    side: str
    """The side that gives it orders, or ``""`` when it is nobody's."""
    kind: str
    """What it is, such as ``fox`` or ``fleet``."""
    at: str
    """Its cell, or ``""`` when it is on none."""
    _values: dict[str, Any]  # Defaults are left out, so that equal states look equal.
    _writer: UnitWriter | None  # None unless it is a draft.

    def __getitem__(self, field: UnitField[T]) -> T:
        try:
            return self._values.get(field.name, field.default)  # type: ignore[no-any-return]
        except AttributeError:
            raise RuleError(f"unit[...] takes a UnitField, such as HP, not {field!r}.") from None

    def __setitem__(self, field: UnitField[T], value: T) -> None:
        (self._writer or read_only())._store(self._values, field, value)

    if not TYPE_CHECKING:  # Hidden, since a type checker would take these to allow any attribute.

        def __setattr__(self, name, value):
            (self._writer or read_only())._set_unit_attribute(self, name, value)

        __delattr__ = read_only
        __iter__ = None

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Piece) and self._parts() == other._parts())

    def __hash__(self) -> int:
        return hash(self.id)

    def _parts(self) -> tuple[str, str, str, str, dict[str, Any]]:
        return self.id, self.side, self.kind, self.at, self._values

    def __reduce__(self) -> tuple[Any, ...]:
        return make_piece, self._parts()

    def __repr__(self) -> str:
        values = "".join(f" {name}={self._values[name]!r}" for name in sorted(self._values))
        return f"<Piece {self.id!r}: {self.side} {self.kind} at {self.at or None}{values}>"


def make_piece(
    id: str, side: str, kind: str, at: str, values: dict[str, Any], writer: UnitWriter | None = None
) -> Piece:
    """A unit that is immutable or, with a writer, a draft."""
    piece = Piece()
    piece.__dict__.update(
        {"id": id, "side": side, "kind": kind, "at": at, "_values": values, "_writer": writer}
    )
    return piece


def moved(unit: Piece, at: str) -> Piece:
    """An immutable copy of a unit, on that cell."""
    return make_piece(unit.id, unit.side, unit.kind, at, unit._values.copy())
