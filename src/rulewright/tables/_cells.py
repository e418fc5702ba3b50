"""From what a spreadsheet's cell holds to the value that was meant, and back."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, Literal, NamedTuple

import rulewright as rw

Kind = Literal["text", "flag", "whole", "number", "percentage", "names", "any"]
Value = str | int | float | bool
"""What can be written in a cell."""
NUMERIC = ("whole", "number", "percentage")
_YES = ("true", "yes", "y", "x", "1", "verdadero", "si", "vrai", "wahr", "verdadeiro", "vero")
_NO = ("false", "no", "n", "0", "falso", "faux", "falsch")
_FLAGS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
_WORDS = ("true", "false", "verdadero", "falso")  # Those that are flags in a column of any values.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NAME_SEPARATORS = re.compile(r"[,;|\n]")
_FULL_WIDTH = {0xFEE0 + code: code for code in range(0x21, 0x7F)}  # As East Asian keyboards type numbers.
# By decimal mark. Thousands are set off by the other mark, a space or an apostrophe.
_NUMBERS = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d{{1,30}}|[1-9]\d{{0,2}}(?:[{other} ']\d{{3}}){{1,9}})(?:[{mark}]\d{{0,30}})?"
        rf"|[{mark}]\d{{1,30}})(?:[eE][-+]?\d{{1,2}})?",
        re.ASCII,
    )
    for mark, other in (".,", ",.")
}


class Unreadable(NamedTuple):
    """A cell that holds a spreadsheet's error in place of a value."""

    shown: str


class BadCell(Exception):
    """A cell cannot be read. The message says why, and the caller adds its place."""


def _whole_if_so(number: float) -> int | float:
    return int(number) if number % 1 == 0 else number


def _readings(text: str, kind: Kind) -> dict[str, int | float]:
    """By decimal mark, the number that the text would be."""
    text = rw.fold(text.translate(_FULL_WIDTH)).rstrip("% " if kind == "percentage" else "")
    found = {
        mark: _whole_if_so(float(re.sub(rf"[^-+\de{mark}]", "", text).replace(",", ".")))
        for mark, pattern in _NUMBERS.items()
        if pattern.fullmatch(text)
    }
    whole: dict[str, int | float] = {
        mark: number for mark, number in found.items() if isinstance(number, int)
    }
    return whole if kind == "whole" and whole else found


def decimal_mark(cells: Iterable[tuple[Any, Kind]]) -> str | None:
    """The mark that a table's plainer numbers show it to use, which settles one such as `1,250`."""
    marks: set[str] = set()
    for cell, kind in cells:
        if kind in NUMERIC and isinstance(cell, str) and ("," in cell or "." in cell):
            readings = _readings(cell, kind)
            marks.update(readings if len(readings) == 1 else ())
    return marks.pop() if len(marks) == 1 else None


def _number(text: str, kind: Kind, mark: str | None) -> int | float | None:
    readings = _readings(text, kind)
    if len(set(readings.values())) < 2:
        return next(iter(readings.values()), None)
    if mark is None:
        small, large = sorted(readings.values(), key=abs)
        raise BadCell(f"{text!r} could be {small} or {large}. Write {large}, or {small:.4f}.")
    return readings[mark]


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise BadCell(
            f"It begins with {text[0]} but is not JSON. Put text like this in double quotes."
        ) from None


def _any(text: str, mark: str | None, largest: int) -> Any:
    if text[0] in '[{"':
        return _json(text)
    if rw.fold(text) in _WORDS:
        return _FLAGS[rw.fold(text)]
    # An id stays text if it would not survive as a number: 007, 1e5, or one past the limit.
    number = None if re.match(r"0\d|\+|.*[eE ]", text[:100]) else _number(text, "number", mark)
    return text if number is None or abs(number) > largest else number


def read_cell(cell: Any, kind: Kind, mark: str | None, largest: int) -> Any:
    """The value of a cell that is not empty. What is plainly of the wrong type is left for later checks."""
    if isinstance(cell, Unreadable):
        raise BadCell(f"The cell holds {cell.shown[:60]}, and no value.")
    if isinstance(cell, (int, float)):
        if not isinstance(cell, bool):
            cell = _whole_if_so(float(f"{cell:.15g}"))  # As a spreadsheet shows 0.1 + 0.2.
        if kind in NUMERIC or (kind == "any" and abs(cell) <= largest):
            return cell
        cell = str(cell)
    if not isinstance(cell, str):
        if kind == "any":
            return str(cell)
        raise BadCell(
            f"The spreadsheet has made this a date or a time, {cell}. Format it as text, and retype it."
        )
    text = cell.strip()
    text = text[1:] if text[0] == "'" and (_FORMULA.match(text) or kind in NUMERIC) else text
    if kind in NUMERIC:
        number = _number(text, kind, mark)
        return text if number is None else number
    if kind == "flag":
        return _FLAGS.get(rw.fold(text), text)
    if kind == "names" and text[0] != "[":
        return [name.strip() for name in _NAME_SEPARATORS.split(text) if name.strip()]
    return text if kind == "text" else _any(text, mark, largest)


def read_unknown_cell(cell: Any, mark: str | None, largest: int) -> Any:
    """The value of a cell in a column that may hold anything, such as remarks. It is never a mistake."""
    try:
        return read_cell(cell, "any", mark, largest)
    except BadCell:
        return cell.shown if isinstance(cell, Unreadable) else cell.strip()


def _is_plain_name(name: object) -> bool:
    return isinstance(name, str) and name[:1].isalnum() and not _NAME_SEPARATORS.search(name)


def cell_for(value: Any, kind: Kind) -> Value:
    """A cell that :func:`read_cell` reads as the value."""
    if isinstance(value, (int, float)) or (isinstance(value, str) and kind != "any"):
        return value
    if isinstance(value, str):
        plain = value[:1].isalpha() and value == value.strip() and rw.fold(value) not in _WORDS
        return value if plain else json.dumps(value, ensure_ascii=False)
    if kind == "names" and value and all(map(_is_plain_name, value)):
        return ", ".join(value)
    return json.dumps(value, ensure_ascii=False)


def as_text(cell: Value, *, guard: bool = True) -> str:
    """A cell for a CSV file. An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(cell, str):
        return f"'{cell}" if _FORMULA.match(cell) and (guard or cell[0] == "'") else cell
    if isinstance(cell, bool):
        return str(cell).lower()
    text = format(Decimal(repr(cell)), "f")
    return f"{text}0" if text[-4:-3] == "." else text  # 1.125 could be taken for a thousand.
