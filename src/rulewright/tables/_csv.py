"""CSV files."""

from __future__ import annotations

import contextlib
import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import rulewright as rw

from ._cells import Value, as_text
from ._layout import Grid, Layout, is_header

_SEPARATORS = ",;\t|"


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator)


def read_csv(path: Path, layouts: Sequence[Layout], limits: Mapping[str, int], encoding: str | None) -> Grid:
    """The separator is the one that splits the header into most cells. Other rows may have decimal commas."""
    text = rw.read_text(path, limits, encoding=encoding)

    def header_size(separator: str) -> tuple[int, int]:
        with contextlib.suppress(csv.Error):
            for number, row in enumerate(_rows(text, separator)):
                if is_header(row, layouts):
                    return -number, len(row)
        return -len(text), 0

    grid: Grid = {}
    number, row = 0, list[str]()
    try:
        for number, row in enumerate(_rows(f"{text}\n\n", max(_SEPARATORS, key=header_size)), 1):
            if cells := {column: cell for column, cell in enumerate(row, 1) if cell.strip()}:
                grid[number] = cells
    except csv.Error as error:
        problem = rw.Problem(f"row {number + 1}", f"This is not valid CSV: {error}.")
        raise rw.InvalidData(str(path), [problem]) from None
    if row:  # The empty line that was added has become part of a cell.
        problem = rw.Problem(
            f"row {number}", "A cell opens a quote that is never closed. Close it, or remove it."
        )
        raise rw.InvalidData(str(path), [problem])
    return grid


def csv_text(rows: Iterable[Sequence[Value]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([as_text(cell) for cell in row] for row in rows)
    return f"\ufeff{text.getvalue()}"  # Without the mark, Excel does not take it for UTF-8.
