"""The units during a step."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Mapping, ValuesView
from typing import Any, TypeVar

from ..base.errors import RuleError
from ..base.fields import UnitField
from ..model.unit import Piece, UnitWriter, moved

T = TypeVar("T")


class DraftUnits(Mapping[str, Piece]):
    """What ``turn.units`` is during a step. A unit is copied to a draft when a rule first asks for it."""

    __slots__ = ("all_drafted", "by_cell", "drafts", "table", "writer")

    def __init__(self, table: dict[str, Piece], writer: UnitWriter) -> None:
        self.table = table
        self.writer: UnitWriter | None = writer
        self.drafts: list[Piece] = []
        self.all_drafted = False
        self.by_cell: dict[str, list[str]] | None = None
        """The ids on each cell, once asked for. Whatever adds, moves or removes a unit resets it to None."""

    def __getitem__(self, id: str) -> Piece:
        unit = self.table[id]
        if unit._writer is not self.writer:
            original, unit = unit, Piece()
            attributes = unit.__dict__
            attributes |= original.__dict__
            attributes["_values"], attributes["_writer"] = original._values.copy(), self.writer
            self.table[id] = unit
            self.drafts.append(unit)
        return unit

    def __contains__(self, id: object) -> bool:
        return id in self.table

    def __iter__(self) -> Iterator[str]:
        # Over a copy, so that a rule may add and remove units as it loops.
        return filter(self.table.__contains__, [*self.table])

    def __len__(self) -> int:
        return len(self.table)

    def get(self, id: str, default: Any = None, /) -> Any:
        return self[id] if id in self.table else default

    def values(self) -> ValuesView[Piece]:
        return _Values(self)

    def at(self, cell: str) -> list[Piece]:
        """The units on a cell."""
        if self.by_cell is None:
            self.by_cell = {}
            for id, unit in self.table.items():
                self.by_cell.setdefault(unit.at, []).append(id)
        return [self[id] for id in self.by_cell.get(cell, ())]

    def where(self, field: UnitField[T], test: Callable[[T], object]) -> list[Piece]:
        """The units whose value of a field passes a test. No other unit is copied."""
        if not isinstance(field, UnitField):
            raise RuleError(f"units_where takes a UnitField, such as HP, not {field!r}.")
        name, default = field.name, field.default
        if_default = test(default)
        return [
            self[id]
            for id, unit in self.table.items()
            if (test(unit._values[name]) if name in unit._values else if_default)
        ]

    def snapshot(self) -> dict[str, Piece]:
        """The units as they stand, all immutable."""
        return {id: moved(unit, unit.at) if unit._writer else unit for id, unit in self.table.items()}

    def freeze(self) -> dict[str, Piece]:
        """Make the drafts immutable, and give the units."""
        for unit in self.drafts:
            unit.__dict__["_writer"] = None
        self.writer = None
        return self.table


class SomeUnits(DraftUnits):
    """The same units, of which a loop gives only some while ``narrowed()`` is true."""

    __slots__ = ("_ids", "_narrowed")

    def __init__(self, units: DraftUnits, ids: Container[str], narrowed: Callable[[], bool]) -> None:
        self.table, self.writer, self.drafts = units.table, units.writer, units.drafts
        self.all_drafted, self.by_cell = units.all_drafted, None
        self._ids, self._narrowed = ids, narrowed

    def __iter__(self) -> Iterator[str]:
        ids = super().__iter__()
        return filter(self._ids.__contains__, ids) if self._narrowed() else ids

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def where(self, field: UnitField[T], test: Callable[[T], object]) -> list[Piece]:
        return [unit for unit in self.values() if test(unit[field])]


class _Values(ValuesView[Piece]):
    __slots__ = ()
    _mapping: DraftUnits

    def __iter__(self) -> Iterator[Piece]:
        units = self._mapping
        if not units.all_drafted:
            for id in units.table:
                units[id]
            units.all_drafted = True
        return map(units.table.__getitem__, units)
