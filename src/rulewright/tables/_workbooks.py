"""Excel workbooks. This module needs the extra ``tables``."""

from __future__ import annotations

import contextlib
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any
from xml.etree import ElementTree

import rulewright as rw

from ._cells import Unreadable, Value, as_text
from ._layout import Grid

try:
    import xlsxwriter
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
    from openpyxl.utils.escape import unescape
except ImportError:
    raise rw.RulewrightError(
        'Workbooks need the extra tables. In a clone of Rulewright, run: pip install ".[tables]"'
    ) from None

_PACKING = 25  # A sheet's XML is about twenty times the size of the same table as CSV.
_MOST_ROWS = 1_048_576
_XML = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_FILE_BYTES = rw.Limit("file_bytes", 1)


class Workbook:
    """A workbook, whose sheets are each parsed when they are asked for."""

    def __init__(self, path: Path, limits: Mapping[str, int]) -> None:
        self._path, self._limit = path, limits["file_bytes"]
        self._size = 0  # Cells and characters so far: what the same tables would weigh as CSV.
        try:
            with path.open("rb") as file:
                packed = file.read(self._limit + 1)
        except (OSError, ValueError) as error:
            raise rw.FileError(f"{path}: cannot be read: {getattr(error, 'strerror', error)}.") from error
        self._check_size(len(packed), f"the file has more than {self._limit:,} bytes")
        with self._reading():
            self._archive = zipfile.ZipFile(io.BytesIO(packed))
            unpacked = sum(part.file_size for part in self._archive.infolist())
            self._check_size(unpacked // _PACKING, f"it unpacks to over {_PACKING} times the most bytes")
            reader = ExcelReader(io.BytesIO(packed), read_only=True, data_only=True, keep_links=False)
            reader.read()
            self._book = reader.wb
            self._parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
            self.sheets: list[str] = [sheet.title for sheet in self._book.worksheets]

    def _check_size(self, size: int, what: str) -> None:
        if size > self._limit:
            raise _FILE_BYTES.exceeded(self._limit, f"{self._path}: {what}")

    @contextlib.contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            # openpyxl warns of the parts that it would lose on saving, such as drop-down lists.
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                yield
        except rw.RulewrightError:
            raise
        except Exception as error:  # openpyxl has no error of its own for a damaged file.
            problem = "This is no workbook, or is damaged or has a password. Save it again as .xlsx."
            raise rw.InvalidData(str(self._path), [rw.Problem("", problem)]) from error

    def grid(self, name: str) -> Grid:
        grid: Grid = {}
        height = width = characters = visited = 0
        too_large = f"the sheet {name[:60]!r} spans too many cells or characters"
        with self._reading():
            sheet = self._book[name]
            sheet.reset_dimensions()  # Some programs state them wrongly.
            for row, cells in enumerate(sheet.iter_rows(), 1):
                for column, cell in enumerate(cells, 1):
                    if cell.value is not None and (value := _shown(cell)) != "":
                        grid.setdefault(row, {})[column] = value
                        height, width = row, max(width, column)
                        characters += len(value) if isinstance(value, str) else 0
                visited += len(cells)  # Blank cells count for less, as they are quick to skip.
                self._check_size(self._size + max(height * width, characters, visited // _PACKING), too_large)
                if row > _MOST_ROWS:
                    raise ValueError(f"No workbook has a row {row}.")
            with self._archive.open(self._parts[name]) as source:
                _add_what_openpyxl_omits(grid, source)
        self._size += max(height * width, characters)
        return {row: dict(sorted(cells.items())) for row, cells in sorted(grid.items())}


def _shown(cell: Any) -> Any:
    """What the cell shows: a percentage is text with its sign, and a blank cell is empty text."""
    value = cell.value
    if cell.data_type == "e":
        return Unreadable(str(value))
    if isinstance(value, str):
        return unescape(value) if value.strip() else ""
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date()
    if cell.data_type != "n":
        return value
    # A sign in quotes scales nothing.
    is_percentage = "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format)
    return f"{value * 100:.14g}%" if is_percentage else float(value)


def _add_what_openpyxl_omits(grid: Grid, sheet_xml: IO[bytes]) -> None:
    """In read-only mode, merged cells and formulas that have no saved value both look empty."""
    height = max(grid, default=0)
    for _, element in ElementTree.iterparse(sheet_xml):
        if element.tag == f"{_XML}row":
            for cell in element.iterfind(f"{_XML}c[@r][{_XML}f]"):
                if cell.get("t", "n") == "n" and not cell.findtext(f"{_XML}v"):
                    row, column = coordinate_to_tuple(cell.get("r"))
                    grid.setdefault(row, {})[column] = Unreadable("a formula that was never worked out")
            element.clear()
        elif element.tag == f"{_XML}mergeCell":
            # A cell that is merged downwards belongs to each of its rows.
            column, top, _, bottom = range_boundaries(element.get("ref"))
            value = grid.get(top, {}).get(column)
            for row in range(top + 1, min(bottom, height) + 1):
                if value is None or column in grid.get(row, ()):
                    break
                grid.setdefault(row, {})[column] = value


def workbook_bytes(tables: Mapping[str, Sequence[Sequence[Value]]], path: Path) -> bytes:
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:
        for name, rows in tables.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                for column, cell in enumerate(row):
                    if not isinstance(cell, str):
                        sheet.write(number, column, cell)
                    elif cell and sheet.write_string(number, column, as_text(cell, guard=False)):
                        raise rw.FileError(
                            f"{path}: row {number + 1} of {name} is too long for Excel. Use CSV."
                        )
            sheet.set_row(0, None, book.add_format({"bold": True}))
            sheet.freeze_panes(1, 1)
            sheet.autofit()
    return packed.getvalue()
