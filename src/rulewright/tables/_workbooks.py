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
from typing import Any

import rulewright as rw

from ._cells import Unreadable, Value, as_text
from ._layout import Grid

try:
    import xlsxwriter
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.utils.datetime import from_excel
    from openpyxl.utils.escape import unescape
    from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
except ImportError:
    raise rw.RulewrightError(
        'Workbooks need the extra tables. In a clone of Rulewright, run: pip install ".[tables]"'
    ) from None

_PACKING = 25  # A sheet's XML is about twenty times the size of the same table as CSV.
_FILE_BYTES = rw.Limit("file_bytes", 1)


class _SheetParser(WorkSheetParser):  # type: ignore[misc]
    """openpyxl's streaming parser. Unlike its worksheets, it gives merged cells and can stop at a limit."""

    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        if cell["value"] is None and cell["data_type"] == "n" and element.find(FORMULA_TAG) is not None:
            cell.update(value="a formula that was never worked out", data_type="e")
        return cell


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
            unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(packed)).infolist())
            self._check_size(unpacked // _PACKING, f"it unpacks to over {_PACKING} times the most bytes")
            self._reader: Any = ExcelReader(io.BytesIO(packed), read_only=True, keep_links=False)
            self._reader.read()
            self._parts = {sheet.name: link.target for sheet, link in self._reader.parser.find_sheets()}
            self.sheets: list[str] = [sheet.title for sheet in self._reader.wb.worksheets]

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
        height = width = characters = 0
        too_large = f"the sheet {name[:60]!r} spans too many cells or characters"
        with self._reading(), self._reader.archive.open(self._parts[name]) as source:
            sheet, parser = self._reader.wb[name], _SheetParser(source, self._reader.shared_strings, True)
            for row, cells in parser.parse():
                for cell in cells:
                    value = self._value(ReadOnlyCell(sheet, **cell))
                    if value != "":
                        grid.setdefault(row, {})[cell["column"]] = value
                        height, width = max(height, row), max(width, cell["column"])
                        characters += len(value) if isinstance(value, str) else 0
                        self._check_size(self._size + max(height * width, characters), too_large)
            # A cell that is merged downwards belongs to each of its rows.
            for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
                value = grid.get(merged.min_row, {}).get(merged.min_col)
                for row in range(merged.min_row + 1, min(merged.max_row, height) + 1):
                    if value is None or merged.min_col in grid.get(row, ()):
                        break
                    grid.setdefault(row, {})[merged.min_col] = value
        self._size += max(height * width, characters)
        return dict(sorted(grid.items()))

    def _value(self, cell: Any) -> Any:
        """What the cell shows: a percentage is text with its sign, and an empty cell is empty text."""
        value = cell.value
        if cell.data_type == "e":
            return Unreadable(str(value))
        if value is None or isinstance(value, str):
            return unescape(value) if value and value.strip() else ""
        if cell.data_type != "n":
            return value
        if cell.is_date:
            moment = from_excel(value, self._reader.wb.epoch)
            is_day = isinstance(moment, datetime.datetime) and moment.time() == datetime.time()
            return moment.date() if is_day else moment
        # A sign in quotes scales nothing.
        is_percentage = "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format)
        return f"{value * 100:.14g}%" if is_percentage else float(value)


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
