"""Reading ``.xlsx`` workbooks within the limits."""

from __future__ import annotations

import contextlib
import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import rulewright as rw

from ._cells import Unreadable
from ._table_files import library, too_large

_PACKING = 25  # A sheet's XML is about twenty times the size of the same table as CSV.
_BUILT_IN_PERCENTAGES = ("9", "10")


class Workbook:
    """Calamine reads the values. It reserves memory for a sheet's whole rectangle, and shows neither error
    cells nor percentages, so each sheet's XML is surveyed for those first.
    """

    def __init__(self, path: Path, limits: Mapping[str, int]) -> None:
        self._path, self._limits, self._most = path, limits, limits["file_bytes"]
        self._size = 0  # Cells and characters so far: what the same tables would weigh as CSV.
        self._calamine = library("python_calamine")
        try:
            with path.open("rb") as file:
                packed = file.read(self._most + 1)
        except (OSError, ValueError) as error:
            raise rw.FileError(f"{path}: cannot be read: {getattr(error, 'strerror', error)}.") from error
        if len(packed) > self._most:
            raise too_large(limits, f"{path}: the file has more than {self._most:,} bytes")
        with self._explaining():
            unpacked = self._unpack(packed)
            self._archive = zipfile.ZipFile(unpacked)
            self._parts = self._sheet_parts()
            self._percent_styles = self._find_percent_styles()
            self._lengths = [len("".join(text.itertext())) for text in self._root("xl/sharedStrings.xml")]
            self._book = self._calamine.CalamineWorkbook.from_filelike(io.BytesIO(unpacked.getvalue()))
        self.sheets = list(self._parts)

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        damage = (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, RuntimeError, OSError)
        try:
            yield
        except rw.RulewrightError:
            raise
        except (*damage, LookupError, ValueError, OverflowError, self._calamine.CalamineError):
            problem = "This is no workbook, or is damaged or has a password. Save it again as .xlsx."
            raise rw.InvalidData(str(self._path), [rw.Problem("", problem)]) from None

    def _unpack(self, packed: bytes) -> io.BytesIO:
        """The same archive uncompressed, so that no later reader can unpack more than it declares."""
        unpacked = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(packed)) as source, zipfile.ZipFile(unpacked, "w") as copy:
            if sum(part.file_size for part in source.infolist()) > _PACKING * self._most:
                raise too_large(
                    self._limits, f"{self._path}: it unpacks to over {_PACKING} times the most bytes"
                )
            for name in dict.fromkeys(source.namelist()):
                with source.open(name) as part:
                    copy.writestr(name, part.read(source.getinfo(name).file_size))
        return unpacked

    def _root(self, part: str) -> ElementTree.Element:
        return ElementTree.fromstring(
            self._archive.read(part) if part in self._archive.namelist() else "<a/>"
        )

    def _sheet_parts(self) -> dict[str, str]:
        targets = {link.get("Id"): link.attrib["Target"] for link in self._root("xl/_rels/workbook.xml.rels")}
        return {
            sheet.attrib["name"]: posixpath.join("xl", targets[value]).lstrip("/")
            for sheet in self._root("xl/workbook.xml").iterfind("{*}sheets/{*}sheet")
            for key, value in sheet.items()
            if key.endswith("}id")
        }

    def _find_percent_styles(self) -> set[str]:
        styles, formats = self._root("xl/styles.xml"), set(_BUILT_IN_PERCENTAGES)
        for own in styles.iterfind("{*}numFmts/{*}numFmt"):
            if "%" in re.sub(r'"[^"]*"|\\.', "", own.get("formatCode", "")):  # A quoted sign scales nothing.
                formats.add(own.attrib["numFmtId"])
        used = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        return {str(index) for index, style in used if style.get("numFmtId") in formats}

    def _survey(self, sheet: str) -> dict[tuple[int, int], Unreadable | None]:
        """The cells, counted from 0, that hold an error, or with None a percentage."""
        special: dict[tuple[int, int], Unreadable | None] = {}
        row = column = height = width = text = 0
        for _, element in ElementTree.iterparse(self._archive.open(self._parts[sheet])):
            tag = element.tag.rpartition("}")[2]
            if tag == "row":
                row, column = int(element.get("r", row + 1)), 0
                element.clear()
            elif tag == "c":
                if reference := element.get("r"):
                    letters = reference.rstrip("0123456789")
                    row, column = int(reference[len(letters) :]) - 1, _column_number(letters)
                column += 1
                if len(element):
                    kind, value = element.get("t", "n"), element.findtext("{*}v")
                    height, width = max(height, row + 1), max(width, column)
                    text += self._lengths[int(value)] if kind == "s" and value else 0
                    if kind == "e" or (kind == "n" and not value and element.find("{*}f") is not None):
                        special[row, column - 1] = Unreadable(value or "a formula that was never worked out")
                    elif kind == "n" and element.get("s") in self._percent_styles:
                        special[row, column - 1] = None
                    if self._size + max(height * width, text) > self._most:
                        what = f"the sheet {sheet[:60]!r} spans too many cells or characters by row {row + 1}"
                        raise too_large(self._limits, f"{self._path}: {what}")
        self._size += max(height * width, text)
        return special

    def rows(self, sheet: str) -> list[list[Any]]:
        with self._explaining():
            special = self._survey(sheet)
            found = self._book.get_sheet_by_name(sheet)
            rows: list[list[Any]] = found.to_python(skip_empty_area=False)
            for (row, column), error in special.items():
                rows += [[] for _ in range(row + 1 - len(rows))]
                rows[row] += [""] * (column + 1 - len(rows[row]))
                if error or type(rows[row][column]) in (int, float):
                    rows[row][column] = error or f"{rows[row][column] * 100:.14g}%"
            for (top, left), (bottom, _) in found.merged_cell_ranges or ():
                # A cell that is merged downwards belongs to each of its rows.
                for row in range(top + 1, min(bottom + 1, len(rows))):
                    if left >= len(rows[row]) or rows[row][left] != "" or rows[top][left] == "":
                        break
                    rows[row][left] = rows[top][left]
        return rows


def _column_number(letters: str) -> int:
    if len(letters) > 3:
        raise ValueError(letters)
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters.upper()))) - 1
