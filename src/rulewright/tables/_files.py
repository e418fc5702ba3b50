"""Finding the CSV files and the workbooks' sheets that a path holds."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import rulewright as rw

from ._csv import read_csv
from ._layout import Grid, Layout, layout_named

_TEXT, _WORKBOOK, _OTHER = (".csv", ".tsv"), (".xlsx", ".xlsm"), (".xls", ".xlsb", ".ods", ".numbers")


class Source(NamedTuple):
    """A CSV file or a sheet."""

    title: str
    """The name of the file, without its suffix, or of the sheet."""
    place: str
    """What messages call it within the path: a sheet, a folder's file, or nothing."""
    layout: Layout | None
    """The table that it is named after."""
    read: Callable[[], Grid]


def holds_tables(path: object) -> bool:
    """Whether this is the path of a folder, or has the suffix of a spreadsheet's file."""
    if not isinstance(path, (str, os.PathLike)):
        return False
    return Path(path).suffix.lower() in (*_TEXT, *_WORKBOOK, *_OTHER) or os.path.isdir(path)


def _files_in(folder: Path, limits: Mapping[str, int]) -> list[Path]:
    try:
        # Excel and LibreOffice leave a lock file beside an open one.
        found = [path for path in sorted(folder.iterdir()) if path.name[0] not in ".~" and path.is_file()]
        files = [path for path in found if holds_tables(path)]
        size = sum(path.stat().st_size for path in files)
    except OSError as error:
        raise rw.FileError(f"{folder}: cannot be read: {error.strerror}.") from error
    if size > (most := limits["file_bytes"]):
        raise rw.Limit("file_bytes", 1).exceeded(most, f"{folder}: its tables have {size:,} bytes")
    return files


def _sheets(file: Path, place: str, layouts: Sequence[Layout], limits: Mapping[str, int]) -> Iterator[Source]:
    from ._workbooks import Workbook

    book = Workbook(file, limits)
    named = {sheet: layout_named(sheet, layouts) for sheet in book.sheets}
    if named and not any(named.values()):
        named[book.sheets[0]] = layout_named(file.stem, layouts)
    for sheet, layout in named.items():
        within = f"{place}, sheet {sheet[:60]!r}".removeprefix(", ")
        yield Source(sheet, within, layout, functools.partial(book.grid, sheet))


def sources_in(
    path: Path, layouts: Sequence[Layout], limits: Mapping[str, int], encoding: str | None
) -> Iterator[Source]:
    for file in _files_in(path, limits) if path.is_dir() else [path]:
        place, suffix = "" if file is path else file.name, file.suffix.lower()
        if suffix in _WORKBOOK:
            yield from _sheets(file, place, layouts, limits)
        elif suffix in _TEXT:
            layout = layout_named(file.stem, layouts)
            read = functools.partial(read_csv, file, [layout] if layout else layouts, limits, encoding)
            yield Source(file.stem, place, layout, read)
        else:
            problem = f"A {suffix} file cannot be read as a table. Save it as .xlsx or as CSV."
            raise rw.InvalidData(str(file), [rw.Problem("", problem)])
