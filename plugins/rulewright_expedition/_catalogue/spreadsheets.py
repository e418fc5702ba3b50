"""From grids of cells to a catalogue's data."""

from __future__ import annotations

import re
import typing
from typing import Any, NamedTuple

import attrs

import rulewright as rw
from rulewright_damage import caps

from .._cells import BadCell, Kind, decimal_mark, read_cell
from .._entries import SECTIONS, Family
from .._table_files import Grid, naming_columns
from .entry_reader import MOST_MISTAKES
from .raw_entries import Table

_KINDS: dict[Any, Kind] = {str: "text", bool: "flag", int: "whole", rw.Number: "number"}
_INNER: dict[str, Kind] = {"family_bonus": "percentage", "data": "any", "reward.data": "any"}


def column_kinds(rules: rw.RuleSet, table: str) -> dict[str, Kind]:
    """By column, what its cells hold. Each key of `data` and the like has a column too, as in `data.id`."""
    kind = SECTIONS[table][1] if table in SECTIONS else Family
    types = {field.name: field.type for field in attrs.fields(attrs.resolve_types(kind))}
    if types.pop("values", None):
        stats = rules.declared(rw.UnitField, removed=True)
        types = {name: stat.type for name, stat in stats.items() if stat.scenario} | types
    kinds: dict[str, Kind] = {
        name: "names" if typing.get_origin(type) is tuple else _KINDS.get(type, "any")
        for name, type in types.items()
    }
    kinds |= {name: "percentage" for name in (*caps(rules), "power") if name in kinds}
    if table == "outings":
        kinds |= {"duration_minutes": "number", "reward.gold": "whole", "reward.xp": "whole"}
        kinds["reward.data"] = "any"
    return kinds | {"name": "text", "patch": "flag"}


class _Column(NamedTuple):
    path: tuple[str, ...]
    kind: Kind


def _words(heading: str) -> str:
    return re.sub(r"[\s_.-]+", " ", rw.fold(heading)).strip()


def column_for(heading: str, kinds: dict[str, Kind]) -> _Column | None:
    for name, kind in kinds.items():
        if _words(name) == _words(heading):
            return _Column(tuple(name.split(".")), kind)
    for name, kind in _INNER.items():
        pattern = re.sub("[_.]", r"[\\s_.-]+", name) + r"[\s_.:-]+?(.+)"
        if name in kinds and (found := re.fullmatch(pattern, heading, re.IGNORECASE | re.DOTALL)):
            # A host's key keeps its case, unless the whole heading's has been changed.
            key = found[1].strip() if heading[0].islower() else found[1].strip().lower()
            return _Column((*name.split("."), key), kind)
    return None


def _is_empty(cell: Any) -> bool:
    return isinstance(cell, str) and not cell.strip()


class Tables:
    """The data in some grids, the mistakes in their cells, and where each entry came from.

    :param rules: It gives the columns. Settings need none, since they are read before there is one.
    """

    def __init__(self, grids: list[Grid], rules: rw.RuleSet | None) -> None:
        self.data: Table = {}
        self.problems: list[rw.Problem] = []
        self.left_out: list[rw.Problem] = []
        self._rules = rules
        self._rows: dict[str, str] = {}
        for grid in grids:
            self._read(grid)

    def locate(self, place: str) -> str:
        """A place in the data, such as `monsters[3].hp`, as a row and a column."""
        for cut in (len(place), *(found.start() for found in re.finditer(r"\.", place))):
            if row := self._rows.get(rw.fold(place[:cut])):
                return f"{row}, column {place[cut + 1 :]}" if place[cut:] else row
        return place

    def _report(self, place: str, message: str) -> None:
        if len(self.problems) < MOST_MISTAKES:
            self.problems.append(rw.Problem(place, message))

    def _columns(self, table: str, header: list[Any], place: str) -> dict[int, _Column | None]:
        """By position, for each heading. It is None where the heading is no key."""
        kinds: dict[str, Kind] = {"name": "text", "value": "any"}
        if self._rules and table != "settings":
            kinds = column_kinds(self._rules, table)
        columns: dict[int, _Column | None] = {}
        seen: set[tuple[str, ...]] = set()
        for index, cell in enumerate(header):
            if _is_empty(cell) or len(self.problems) + len(self.left_out) >= MOST_MISTAKES:
                continue
            heading = str(cell).strip()[:200]
            column = column_for("name" if rw.fold(heading) in naming_columns(table) else heading, kinds)
            where, own = (
                f"{place}, column {heading[:60]!r}",
                "To keep values of your own, begin it with `data.`.",
            )
            if column is None and (near := rw.Names(kinds).nearest(heading, 1)):
                self._report(where, f"Unknown column. Did you mean {near[0]!r}? {own}")
            elif column is None:  # Such as a designer's remarks.
                self.left_out.append(
                    rw.Problem(where, f"No rule reads this column, so it is left out. {own}")
                )
            elif column.path in seen:
                self._report(where, "The column is given twice. Keep one.")
            else:
                seen.add(column.path)
            columns[index] = column
        return columns

    def _read(self, grid: Grid) -> None:
        prefix = f"{grid.origin}, " if grid.origin else ""
        rows = [
            (f"{prefix}row {n}", row) for n, row in enumerate(grid.rows, 1) if not all(map(_is_empty, row))
        ]
        naming = naming_columns(grid.table)
        headed = (at for at, (_, row) in enumerate(rows) if any(rw.fold(str(cell)) in naming for cell in row))
        if (start := next(headed, None)) is None:
            self._report(grid.origin, "No row is a header. Head the column of names with `name`.")
            return
        place, header = rows[start]
        columns = self._columns(grid.table, header, place)
        rows = [(place, row) for place, row in rows[start + 1 :] if row != header]
        mark = decimal_mark(
            (cell, column.kind)
            for _, row in rows
            for at, cell in enumerate(row)
            if (column := columns.get(at))
        )
        for place, row in rows:
            if len(self.problems) < MOST_MISTAKES:
                self._keep(grid.table, self._entry(row, columns, mark, place), place)

    def _entry(
        self, row: list[Any], columns: dict[int, _Column | None], mark: str | None, place: str
    ) -> Table:
        entry: Table = {}
        largest = self._rules.limits["number"] if self._rules else 10**9
        for index, cell in enumerate(row):
            if _is_empty(cell):
                continue
            if index not in columns:
                advice = "Give it one, or put quotes round a cell that holds the separator."
                self._report(f"{place}, column {index + 1}", f"This column has no heading. {advice}")
            elif column := columns[index]:
                try:
                    _put(entry, column.path, read_cell(cell, column.kind, mark, largest))
                except BadCell as error:
                    self._report(f"{place}, column {'.'.join(column.path)}", str(error))
        return entry

    def _keep(self, table: str, entry: Table, place: str) -> None:
        if table in SECTIONS:
            listed = self.data.setdefault(table, [])
            self._rows[f"{table}[{len(listed)}]"] = place
            listed.append(entry)
            return
        named, name = self.data.setdefault(table, {}), entry.pop("name", None)
        if name is None or name in named:
            self._report(f"{place}, column name", "Each row needs a name of its own.")
        elif table == "families" or "value" in entry:
            named[name.lower() if table == "settings" else name] = entry.get("value", entry)
            self._rows[rw.fold(f"{table}.{name[:60]}")] = place


def _put(entry: Table, path: tuple[str, ...], value: Any) -> None:
    for key in path[:-1]:
        entry = entry.setdefault(key, {})
        if not isinstance(entry, dict):
            break
    if not isinstance(entry, dict) or path[-1] in entry:
        raise BadCell("Another column of this row gives it too. Keep one.")
    entry[path[-1]] = value
