"""From rows of values to files of tables."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import rulewright as rw

from ._cells import Value, cell_for
from ._csv import csv_text
from ._files import holds_tables
from ._layout import Layout, column_for, layout_named


def write(
    path: str | os.PathLike[str], layouts: Iterable[Layout], rows: Mapping[str, Iterable[Mapping[str, Any]]]
) -> None:
    """Write tables that :func:`read` reads back. Text stays text, even if it looks like a formula.

    :param path: An ``.xlsx`` workbook, a folder for CSV files, or one table's file, such as ``monsters.csv``.
    :param rows: By the name of each table, its rows' values.
    """
    path, layouts = Path(path), list(layouts)
    suffix, named = path.suffix.lower(), layout_named(path.stem, layouts)
    if suffix == ".csv" and named:
        rw.write_text(path, csv_text(_table(named, rows.get(named.name, ()))))
        return
    if suffix != ".xlsx" and not path.is_dir() and (holds_tables(path) or suffix in (".toml", ".json")):
        names = ", ".join(layout.name for layout in layouts)
        raise rw.FileError(f"{path}: give an .xlsx file, a folder, or a .csv named one of {names}.")
    tables = {layout.name: _table(layout, rows.get(layout.name, ())) for layout in layouts}
    if suffix == ".xlsx":
        from ._workbooks import workbook_bytes

        rw.write_text(path, workbook_bytes(tables, path))
        return
    try:
        path.mkdir(exist_ok=True)
    except OSError as error:
        raise rw.FileError(f"{path}: cannot be made: {error.strerror}.") from error
    for name, table in tables.items():
        rw.write_text(path / f"{name}.csv", csv_text(table))


def _table(layout: Layout, rows: Iterable[Mapping[str, Any]]) -> list[list[Value]]:
    """The header, and then the cells of each row."""
    cells = [dict(_cells(layout, rw.plain(row))) for row in rows]
    header = list(dict.fromkeys(["name", *(heading for row in cells for heading in row)]))
    return [[*header], *([row.get(heading, "") for heading in header] for row in cells)]


def _cells(layout: Layout, values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Value]]:
    """An inner table gets a column for each key, unless one of those could not head a column."""
    for key, value in values.items():
        path, kind = column_for(layout, prefix + key) or ((prefix + key,), "any")
        heading = ".".join(path)
        inner = [column_for(layout, f"{heading}.{name}") for name in value] if isinstance(value, dict) else []
        if inner and [found and found.path for found in inner] == [(*path, name) for name in value]:
            yield from _cells(layout, value, f"{heading}.")
        elif value is not None:
            yield heading, cell_for(value, kind)
        elif prefix:
            raise rw.RulewrightError(
                f"A table has no way to write the null in {heading}. Leave that key out."
            )
