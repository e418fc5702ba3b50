"""From files of tables to rows of values."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import dropwhile
from pathlib import Path
from typing import Any

import attrs

import rulewright as rw

from ._cells import BadCell, decimal_mark, read_cell, read_unknown_cell
from ._files import Source, sources_in
from ._layout import Cells, Column, Layout, column_for, column_meant, is_header, key_for, layout_meant

_DEFAULT_LIMITS = {"file_bytes": 1_000_000, "number": 10**9}  # The core's, for use without a rule set.
_MOST_MISTAKES = 100
_MOST_COLUMNS = 16_384  # As in Excel.


@attrs.frozen
class Row:
    """One row of a table. Its empty cells are left out."""

    place: str
    """Where it is, for a message, such as ``sheet 'Monsters', row 3``."""
    values: dict[str, Any] = attrs.field(factory=dict)
    """The values in the layout's columns. Text that cannot be read as its column's kind is left as text."""
    other: dict[str, Any] = attrs.field(factory=dict)
    """The values in any other columns, by heading."""


@attrs.frozen
class Contents:
    """What :func:`read` found."""

    rows: dict[str, list[Row]]
    """By the name of each table that is there, its rows."""
    skipped: list[str]
    """The files and sheets that hold something else, such as notes."""


def read(
    path: str | os.PathLike[str],
    layouts: Iterable[Layout],
    limits: Mapping[str, int] | None = None,
    *,
    encoding: str | None = None,
    only: Collection[str] | None = None,
) -> Contents:
    """Read a CSV file, an ``.xlsx`` workbook or a folder of them.

    Each file or sheet is named after its table. Any other is skipped, unless its name or its headings show
    that it was meant for a table. That is a mistake, as is a heading that misspells a column. A name that
    begins with ``_`` marks a file or a sheet that is meant to be skipped.

    :param limits: Values by limit name, such as a rule set's ``limits``.
    :param encoding: That of the CSV files, such as ``"cp1251"``. By default it is detected.
    :param only: The names of the tables to read, if not all are wanted.
    :raises InvalidData: With the file, sheet, row and column of each mistake.
    """
    layouts, limits = list(layouts), {**_DEFAULT_LIMITS, **(limits or {})}
    reader = _Reader(str(path), limits["number"])
    sources = list(sources_in(Path(path), layouts, limits, encoding))
    for source in sources:
        if source.layout and (only is None or source.layout.name in only):
            reader.read_table(source, source.layout)
    for source in sources if only is None else ():
        if not source.layout and not source.title.startswith("_"):
            reader.check_unnamed(source, layouts)
    if not reader.problems and not any(source.layout for source in sources):
        names = ", ".join(layout.name for layout in layouts)
        reader.report("", f"Name each file or sheet after its table, one of {names}.")
    if reader.problems:
        raise rw.InvalidData(str(path), reader.problems)
    return Contents(reader.rows, reader.skipped)


def _within(place: str, part: str) -> str:
    return f"{place}, {part}" if place else part


class _Reader:
    def __init__(self, name: str, largest_number: int) -> None:
        self.rows: dict[str, list[Row]] = {}
        self.skipped: list[str] = []
        self.problems: list[rw.Problem] = []
        self._name, self._largest = name, largest_number
        self._places: dict[str, str] = {}

    def report(self, place: str, message: str) -> None:
        self.problems.append(rw.Problem(place, message))
        if len(self.problems) >= _MOST_MISTAKES:
            raise rw.InvalidData(self._name, self.problems)

    def check_unnamed(self, source: Source, layouts: Sequence[Layout]) -> None:
        try:
            grid = source.read()
        except (rw.InvalidData, rw.LimitExceeded):  # It need not be a table at all.
            self.skipped.append(source.place)
            return
        if layout := layout_meant(source.title, grid, layouts):
            advice = f"Name it after its table, {layout.name!r}, or begin its name with _ to leave it out."
            self.report(source.place, f"It looks like a table of {layout.name}. {advice}")
        elif grid:
            self.skipped.append(source.place)

    def read_table(self, source: Source, layout: Layout) -> None:
        if layout.name in self._places:
            self.report(source.place, f"The {layout.name} are in {self._places[layout.name]} too. Keep one.")
            return
        self._places[layout.name] = source.place
        lines = [(_within(source.place, f"row {number}"), cells) for number, cells in source.read().items()]
        lines = list(dropwhile(lambda line: not is_header(line[1].values(), [layout]), lines))
        if not lines:
            self.report(source.place, "No row is a header. Head the column of names with `name`.")
            return
        (header_place, header), *body = lines
        known, other = self._columns(layout, header, header_place)
        body = [
            (place, cells) for place, cells in body if cells != header
        ]  # It may be repeated further down.
        mark = decimal_mark(
            (cell, known[index].kind) for _, cells in body for index, cell in cells.items() if index in known
        )
        self.rows[layout.name] = [self._row(place, cells, known, other, mark) for place, cells in body]

    def _columns(self, layout: Layout, header: Cells, place: str) -> tuple[dict[int, Column], dict[int, str]]:
        """By position, the layout's columns, and the keys of the others."""
        if len(header) > _MOST_COLUMNS:
            raise rw.InvalidData(
                self._name, [rw.Problem(place, f"There are over {_MOST_COLUMNS:,} columns.")]
            )
        known: dict[Column, int] = {}
        other: dict[str, int] = {}
        for index, cell in header.items():
            heading = str(cell).strip()[:200]
            where = f"{place}, column {heading[:60]!r}"
            if column := column_for(layout, heading):
                if known.setdefault(column, index) != index:
                    self.report(where, "The column is given twice. Keep one.")
                    other[f"column {index}"] = index
                continue
            if meant := column_meant(layout, heading):
                self.report(
                    where, f"Unknown column. Did you mean {meant!r}? If not, give it a name less alike."
                )
            key = key_for(heading, heading)
            other[f"{key} {index}" if key in other else key] = index
        return {index: column for column, index in known.items()}, {
            index: key for key, index in other.items()
        }

    def _row(
        self, place: str, cells: Cells, known: dict[int, Column], other: dict[int, str], mark: str | None
    ) -> Row:
        row = Row(place)
        for index, cell in cells.items():
            if column := known.get(index):
                try:
                    _put(row.values, column.path, read_cell(cell, column.kind, mark, self._largest))
                except BadCell as error:
                    self.report(f"{place}, column {'.'.join(column.path)}", str(error))
            elif index in other:
                row.other[other[index]] = read_unknown_cell(cell, mark, self._largest)
            else:
                advice = "Give it one, or put quotes round a cell that holds the separator."
                self.report(f"{place}, column {index}", f"This column has no heading. {advice}")
        return row


def _put(values: dict[str, Any], path: tuple[str, ...], value: Any) -> None:
    for key in path[:-1]:
        values = values.setdefault(key, {})
        if not isinstance(values, dict):
            break
    if not isinstance(values, dict) or path[-1] in values:
        raise BadCell("Another column of this row gives it too. Keep one.")
    values[path[-1]] = value
