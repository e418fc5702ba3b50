"""A row for each game."""

from __future__ import annotations

import contextlib
import csv
import io
import json
import os
import tempfile
from collections.abc import Callable, Iterator
from typing import IO, TextIO

import rulewright as rw

from .._game import Game
from .tally import measures

_SECTIONS = ("wins", "ranks", "length", "metrics", "events")


@contextlib.contextmanager
def csv_rows(target: str | os.PathLike[str] | TextIO | None) -> Iterator[Callable[[Game], None] | None]:
    """Takes games, and writes them however the block ends, unless there were none.

    The last game may bring a new column, so until then the rows wait in a temporary file.
    """
    if target is None:
        yield None
        return
    scratch = _scratch(target)
    rows = _Rows(scratch, target)
    try:
        yield rows.add
    finally:
        try:
            rows.write()
        finally:
            with contextlib.suppress(OSError):  # Closing tries again to write what a full disk has refused.
                scratch.close()


@contextlib.contextmanager
def _writing(target: object) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # Whoever reads has seen enough, as `head` has. That is for the caller to judge.
        raise
    except (OSError, ValueError) as error:
        name = target if isinstance(target, (str, os.PathLike)) else "The CSV"
        raise rw.FileError(
            f"{name}: cannot be written: {getattr(error, 'strerror', None) or error}."
        ) from error


def _scratch(target: object) -> IO[str]:
    """Beside the file, which shows before any game is played that its folder can be written to."""
    folder = None
    with _writing(target):
        if isinstance(target, (str, os.PathLike)):
            if os.path.isdir(target):
                raise OSError(0, "it is a folder")
            folder = os.path.dirname(os.path.realpath(target))
        elif not hasattr(target, "writelines"):
            raise rw.RulewrightError(f"`csv` is a path or an open text file, not {target!r}.")
        return tempfile.TemporaryFile("w+", encoding="ascii", dir=folder)


class _Rows:
    def __init__(self, scratch: IO[str], target: str | os.PathLike[str] | TextIO) -> None:
        self._scratch, self._target = scratch, target
        self._columns: dict[str, dict[str, None]] = {section: {} for section in _SECTIONS}
        self._variants = False
        self._whole = False

    def add(self, game: Game) -> None:
        measured = measures(game)
        for section, names in self._columns.items():
            names.update(dict.fromkeys(measured[section]))
        self._variants |= bool(game.variant)
        words = [game.variant, game.seed, " + ".join(game.outcome.winners), game.outcome.reason]
        row = [game.number, words, [measured[section] for section in _SECTIONS]]
        self._whole = False
        with _writing(self._target):
            self._scratch.write(json.dumps(row, default=float) + "\n")
        self._whole = True

    def write(self) -> None:
        """Write the CSV, unless there are no rows or one was lost."""
        if not self._whole:
            return
        with _writing(self._target):
            self._scratch.flush()
            if isinstance(self._target, (str, os.PathLike)):
                rw.write_text(self._target, self._lines())
            else:
                self._target.writelines(self._lines())
                getattr(self._target, "flush", lambda: None)()

    def _lines(self) -> Iterator[str]:
        columns = [
            list(names) if section in ("wins", "length") else sorted(names)
            for section, names in self._columns.items()
        ]
        first = 0 if self._variants else 1
        headings = [f"{s}.{name}" for s, names in zip(_SECTIONS, columns, strict=True) for name in names]
        yield _line(["game", *["variant", "seed", "winners", "reason"][first:], *headings])
        self._scratch.seek(0)
        for number, words, measured in map(json.loads, self._scratch):
            cells = [number, *words[first:]]
            for section, names, values in zip(_SECTIONS, columns, measured, strict=True):
                cells += [values.get(name, 0 if section == "events" else "") for name in names]
            yield _line(cells)


def _line(cells: list[object]) -> str:
    line = io.StringIO()
    # All text is quoted, so that where semicolons divide cells, none can begin inside a name.
    writer = csv.writer(line, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow([_text(cell) if isinstance(cell, str) else cell for cell in cells])
    return line.getvalue()


def _text(cell: str) -> str:
    """With an apostrophe before whatever a spreadsheet would take for a formula."""
    cell = rw.printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@\uff1d\uff0b\uff0d\uff20")) else cell
