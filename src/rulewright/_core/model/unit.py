"""Units: the interface that a host's own class meets, and the pieces that states hold."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Mapping, ValuesView
from operator import attrgetter
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, TypeVar, runtime_checkable

from ..base.equality import only_equals_default
from ..base.errors import RuleError
from ..base.fields import Field, UnitField
from ..base.values import ATOMS, frozen

T = TypeVar("T")


@runtime_checkable
class Unit(Protocol):
    """What a host's own unit class needs for ``start(units=...)``: ``id``, ``side``, ``kind`` and ``at``.

    Attributes named like the rule set's unit fields, such as ``hp``, are read too unless they are None.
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


class Piece:
    """A unit in a state. ``unit[FIELD]`` reads a :class:`UnitField`.

    One that a rule gets from ``turn.units`` during a step is a draft: assign to its ``at``, ``kind``,
    ``side`` or ``unit[FIELD]``, and every rule that holds it sees the change. Any other is immutable.
    """

    __slots__ = ("_known", "_values", "at", "id", "kind", "side")

    id: str
    """Its name in orders, which never changes."""
    side: str
    """The side that gives it orders, or ``""`` when it is nobody's."""
    kind: str
    """What it is, such as ``fox`` or ``fleet``."""
    at: str
    """Its cell, or ``""`` when it is on none."""
    _values: dict[str, Any]  # Defaults are left out, so that equal states look equal.
    _known: Container[str]

    def __getitem__(self, field: UnitField[T]) -> T:
        try:
            return self._values.get(field.name, field.default)  # type: ignore[no-any-return]
        except AttributeError:
            raise RuleError(f"unit[...] takes a UnitField, such as HP, not {field!r}.") from None

    def __setitem__(self, field: UnitField[T], value: T) -> None:
        read_only()

    if not TYPE_CHECKING:  # Hidden, since a type checker would take it to allow any attribute.
        __setattr__ = __delattr__ = read_only
        __iter__ = None

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Piece) and self._parts() == other._parts())

    def __hash__(self) -> int:
        return hash(self.id)

    def _parts(self) -> tuple[str, str, str, str, dict[str, Any]]:
        return self.id, self.side, self.kind, self.at, self._values

    def __reduce__(self) -> tuple[Any, ...]:
        return frozen_piece, self._parts()

    def __repr__(self) -> str:
        values = "".join(f" {name}={self._values[name]!r}" for name in sorted(self._values))
        return f"<Piece {self.id!r}: {self.side} {self.kind} at {self.at or None}{values}>"


class DraftPiece(Piece):
    """A piece during a step. Changing its class to ``Piece`` freezes it without a copy."""

    __slots__ = ()
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__

    def __init__(
        self, id: str, side: str, kind: str, at: str, values: dict[str, Any], known: Container[str]
    ) -> None:
        self.id = id
        self.side = side
        self.kind = kind
        self.at = at
        self._values = values
        self._known = known

    def __setitem__(self, field: UnitField[T], value: T) -> None:
        name = field.name
        if name not in self._known:
            raise undeclared(field)
        if type(value) not in ATOMS:
            value = frozen(value)
        if value != field.default or (value is not field.default and only_equals_default(field, value)):
            self._values[name] = value
        else:
            self._values.pop(name, None)


def frozen_piece(id: str, side: str, kind: str, at: str, values: dict[str, Any]) -> Piece:
    piece = Piece()
    for name, value in (("id", id), ("side", side), ("kind", kind), ("at", at), ("_values", values)):
        object.__setattr__(piece, name, value)
    return piece


def moved(unit: Piece, at: str) -> Piece:
    """A frozen copy of a unit, on that cell."""
    return frozen_piece(unit.id, unit.side, unit.kind, at, unit._values.copy())


class _Drafts(ValuesView[Piece]):
    """What ``Mapping`` would give, with one generator where it has two."""

    __slots__ = ()
    _mapping: DraftUnits

    def __iter__(self) -> Iterator[Piece]:
        units = self._mapping
        table = units.table
        for id in [*table]:
            if id in table:
                yield units.drafts.get(id) or units[id]


class DraftUnits(Mapping[str, Piece]):
    """The units during a step. Each is copied to a draft when a rule first asks for it."""

    __slots__ = ("drafts", "known", "open", "shown", "table")

    def __init__(self, table: dict[str, Piece], known: Container[str]) -> None:
        self.table = table
        self.shown = MappingProxyType(table)
        self.known = known
        self.drafts: dict[str, Piece] = {}
        self.open = True

    def __getitem__(self, id: str) -> Piece:
        unit = self.table[id]
        if type(unit) is Piece and self.open:
            unit = DraftPiece(id, unit.side, unit.kind, unit.at, unit._values.copy(), self.known)
            self.table[id] = self.drafts[id] = unit
        return unit

    def __contains__(self, id: object) -> bool:
        return id in self.table

    def __iter__(self) -> Iterator[str]:
        # Over a snapshot, so that a rule may add and remove units as it loops.
        return (id for id in list(self.table) if id in self.table)

    def __len__(self) -> int:
        return len(self.table)

    def get(self, id: str, default: Any = None, /) -> Any:
        return self[id] if id in self.table else default

    def values(self) -> ValuesView[Piece]:
        return _Drafts(self)

    def snapshot(self) -> dict[str, Piece]:
        """The units as they stand, as frozen copies."""
        return self.table | {id: moved(unit, unit.at) for id, unit in self.drafts.items()}

    def freeze(self) -> MappingProxyType[str, Piece]:
        # Frozen copies would cost a skirmish step 6% more instructions, and a classic step 9% more.
        for unit in self.drafts.values():
            unit.__class__ = Piece
        self.open = False
        return self.shown
