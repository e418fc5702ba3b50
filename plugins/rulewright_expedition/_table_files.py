"""From CSV files, workbooks and folders of them to grids of cells."""

from __future__ import annotations

import importlib
import io
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import rulewright as rw

from ._entries import SECTIONS

TABLES = (*SECTIONS, "families", "settings")
_TEXT, _WORKBOOK, _OTHER = (".csv", ".tsv"), (".xlsx", ".xlsm"), (".xls", ".xlsb", ".ods", ".numbers")
_SEPARATORS = ",;\t|"


class Grid(NamedTuple):
    table: str
    origin: str
    """What messages call it within the catalogue: a sheet, a folder's file, or nothing."""
    rows: list[list[Any]]


def library(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError:
        raise rw.RulewrightError(
            'Tables need the extra tables. In a clone of Rulewright, run: pip install ".[tables]"'
        ) from None


def too_large(limits: Mapping[str, int], what: str) -> rw.LimitExceeded:
    return rw.Limit("file_bytes", 1).exceeded(limits["file_bytes"], what)


def holds_tables(path: object) -> bool:
    if not isinstance(path, (str, os.PathLike)):
        return False
    return Path(path).suffix.lower() in (*_TEXT, *_WORKBOOK, *_OTHER) or os.path.isdir(path)


def table_named(name: str) -> str | None:
    """The table that a file or sheet is named after, as in `Monsters (2)` or `My gear - monsters`."""
    words = [word for word in re.findall("[a-z]+", rw.fold(name).rpartition(" - ")[2]) if word in TABLES]
    return words[0] if len(set(words)) == 1 else None


def naming_columns(table: str) -> tuple[str, ...]:
    """What may head the column that names a table's rows."""
    return {"families": ("name", "family"), "settings": ("name", "setting")}.get(table, ("name",))


def _invalid(path: object, place: str, message: str) -> rw.InvalidData:
    return rw.InvalidData(str(path), [rw.Problem(place, message)])


def _read_csv(path: Path, table: str, limits: Mapping[str, int]) -> list[list[Any]]:
    clevercsv = library("clevercsv")
    text = rw.read_text(path, limits)
    # Only the header is sniffed: titles and decimal commas would mislead, and sniffing is slow.
    edge = f'[{_SEPARATORS}"\n]'
    header = re.search(rf"(?i)(?<={edge}) *(?:{'|'.join(naming_columns(table))}) *(?={edge})", f"\n{text}\n")
    line = text[text.rfind("\n", 0, header.start()) + 1 :].partition("\n")[0] if header else ""
    words = re.sub(f"[^{_SEPARATORS}]+", "x", line)[:200]
    dialect = clevercsv.Sniffer().sniff(words, delimiters=list(_SEPARATORS)) if words else None
    rows: list[list[Any]] = []
    reader = clevercsv.reader(
        io.StringIO(text), delimiter=(dialect and dialect.delimiter) or ",", quotechar='"', escapechar=""
    )
    try:
        for row in reader:
            rows.append(row)
    except clevercsv.Error as error:
        raise _invalid(path, f"row {len(rows) + 1}", f"This is not valid CSV: {error}.") from None
    return rows


def _read_file(path: Path, limits: Mapping[str, int]) -> tuple[list[Grid], list[str]]:
    table, suffix = table_named(path.stem), path.suffix.lower()
    if suffix in _OTHER:
        raise _invalid(path, "", f"A {suffix} file cannot be read. Save it as .xlsx or as CSV.")
    if suffix in _TEXT:
        return ([Grid(table, "", _read_csv(path, table, limits))], []) if table else ([], [""])
    from ._workbooks import Workbook

    book = Workbook(path, limits)
    named = {sheet: found for sheet in book.sheets if (found := table_named(sheet))}
    if table and not named and book.sheets:
        named = {book.sheets[0]: table}
    grids = [Grid(found, f"sheet {sheet[:60]!r}", book.rows(sheet)) for sheet, found in named.items()]
    return grids, [f"sheet {sheet[:60]!r}" for sheet in book.sheets if sheet not in named]


def _files_in(folder: Path, limits: Mapping[str, int]) -> list[Path]:
    try:
        # Excel and LibreOffice leave a lock file beside an open one.
        found = [path for path in sorted(folder.iterdir()) if path.name[0] not in ".~" and path.is_file()]
        files = [path for path in found if holds_tables(path)]
        size = sum(path.stat().st_size for path in files)
    except OSError as error:
        raise rw.FileError(f"{folder}: cannot be read: {error.strerror}.") from error
    if size > limits["file_bytes"]:
        raise too_large(limits, f"{folder}: its tables have {size:,} bytes")
    return files


def read_grids(source: str | os.PathLike[str], limits: Mapping[str, int]) -> tuple[list[Grid], list[str]]:
    """The tables in a file or folder, and the files and sheets there that are named after none."""
    path = Path(source)
    grids: dict[str, Grid] = {}
    skipped = []
    for file in _files_in(path, limits) if path.is_dir() else [path]:
        prefix = "" if file is path else f"{file.name}, "
        found, others = _read_file(file, limits)
        skipped += [f"{prefix}{origin}".rstrip(", ") for origin in others]
        for grid in found:
            origin = f"{prefix}{grid.origin}".rstrip(", ")
            if grid.table in grids:
                raise _invalid(
                    path, origin, f"The {grid.table} are in {grids[grid.table].origin} too. Keep one."
                )
            grids[grid.table] = grid._replace(origin=origin)
    if not grids:
        raise _invalid(path, "", f"Name each file or sheet after its table, one of {', '.join(TABLES)}.")
    return list(grids.values()), skipped
