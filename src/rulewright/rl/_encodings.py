"""From a side's view to a fixed number of numbers. No state gets this far."""

from __future__ import annotations

import math
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

import rulewright as rw
from rulewright import hooks

Vector = NDArray[np.float32]
View = dict[str, Any]
# The keys that lead to a value in a view. For text, the text itself is the last.
Path = tuple[str | int, ...]

BOUND = 1e9
_MOST_CHANNELS, _SPARE_CHANNELS, _SPARE_FEATURES = 64, 8, 1024
_UNTOLD = ("ruleset", "sides", "board", "units", "outcome", "question")
_FRACTION = re.compile(r"-?[0-9]+/[1-9][0-9]*")


class OwnEncoding:
    """The numbers that a game's ``observe`` rules give."""

    def __init__(self, rules: rw.RuleSet, first: View, side: str) -> None:
        self._side = side
        self.size = len(self._numbers(rules, first))

    def _numbers(self, rules: rw.RuleSet, view: View) -> Vector:
        parts = rules.query(None, hooks.observe, rw.View(self._side, view, view["units"]))
        try:
            numbers = np.array([float(number) for part in parts for number in part])
        except (TypeError, ValueError) as error:
            raise rw.RuleError(f"An observe rule returns a flat list of numbers: {error}.") from error
        if not (np.abs(numbers) <= BOUND).all():
            raise rw.RuleError(f"An observe rule returns finite numbers, of at most {BOUND:,.0f} in size.")
        return numbers.astype(np.float32)

    def encode(self, rules: rw.RuleSet, view: View) -> Vector:
        numbers = self._numbers(rules, view)
        if len(numbers) != self.size:
            raise rw.RuleError(
                f"The observe rules give {self._side} {len(numbers)} numbers, and gave {self.size} in the "
                "first state. They must give as many for every view of a scenario."
            )
        return numbers


def _features(value: Any, path: Path = ()) -> Iterator[tuple[Path, float]]:
    """JSON data as named numbers. A list of texts counts each text, and marks its first."""
    if isinstance(value, str):
        if _FRACTION.fullmatch(value):
            yield from _features(Fraction(value), path)
        else:
            yield (*path, value), 1
    elif isinstance(value, Mapping):
        for key, item in value.items():
            yield from _features(item, (*path, key))
    elif isinstance(value, list):
        yield from _features(len(value), path)
        for place, item in enumerate(value):
            if isinstance(item, str):
                yield (*path, item), 1
            if place == 0 or not isinstance(item, str):
                yield from _features(item, (*path, place))
    elif value is not None:
        # Zero and False stay 0, 1 and True stay 1, and gold by the thousand does not drown the rest.
        size = math.log2(1 + min(abs(value), 2**64))
        yield path, size if value >= 0 else -size


class _Places:
    """A place for each known path, and then spare places, which the other paths share by a hash."""

    def __init__(self, known: Iterable[Path], spare: int) -> None:
        self._known = {path: place for place, path in enumerate(dict.fromkeys(known))}
        self._spare = spare
        self.size = len(self._known) + spare

    def __getitem__(self, path: Path) -> int:
        place = self._known.get(path)
        return len(self._known) + zlib.crc32(ascii(path).encode()) % self._spare if place is None else place


class GeneralEncoding:
    """Any game's view: channels for each cell's terrain and units, and then everything else.

    :param first: The side's view of the first state, whose features get places of their own.
    """

    def __init__(self, first: View, board: rw.Board) -> None:
        self._cell_of, self._units = board.cell_of, set(first["units"])
        self._cells = {cell: row for row, cell in enumerate(first["board"]["cells"])}
        common = Counter(path for _, path, _ in self._on_cells(first)).most_common(_MOST_CHANNELS)
        sides = [("side", side) for side in first["sides"]]
        self._channels = _Places([*sides, *(path for path, _ in common)], _SPARE_CHANNELS)
        paths = [path for path, _ in self._elsewhere(first)]
        # What names one cell, as `sight` does, may come to name any.
        of_cells = dict.fromkeys(path[:-1] for path in paths if path[-1] in self._cells)
        self._rest = _Places(
            [*paths, *((*path, cell) for path in of_cells for cell in self._cells)], _SPARE_FEATURES
        )
        self.size = len(self._cells) * self._channels.size + self._rest.size

    def _cell(self, unit: Mapping[str, Any]) -> str | None:
        cell = self._cell_of(unit["at"]) if unit.get("at") else None
        return cell if cell in self._cells else None

    def _on_cells(self, view: View) -> Iterator[tuple[str, Path, float]]:
        for name, cell in view["board"]["cells"].items():
            if name in self._cells:
                yield name, ("terrain", str(cell.get("terrain"))), 1
        for unit in view["units"].values():
            if name := self._cell(unit):
                told = {key: value for key, value in unit.items() if (key, value) != ("at", name)}
                yield from ((name, path, number) for path, number in _features(told))

    def _elsewhere(self, view: View) -> Iterator[tuple[Path, float]]:
        yield from _features({key: value for key, value in view.items() if key not in _UNTOLD})
        for id, unit in view["units"].items():
            if (name := self._cell(unit)) is None:
                yield from _features(unit, ("units", id))
            elif id in self._units:  # An action may name a unit, so a learner must be able to find it.
                cell = view["board"]["cells"].get(name, {})
                yield from _features({"seen": True, "x": cell.get("x"), "y": cell.get("y")}, ("units", id))
        if question := view.get("question"):
            told = {key: question.get(key) for key in ("side", "name", "fields")}
            yield from _features({**told, **dict(enumerate(question.get("options", ())))}, ("question",))

    def encode(self, rules: rw.RuleSet, view: View) -> Vector:
        numbers, width = np.zeros(self.size, np.float32), self._channels.size
        for cell, path, number in self._on_cells(view):
            numbers[self._cells[cell] * width + self._channels[path]] += number
        for path, number in self._elsewhere(view):
            numbers[len(self._cells) * width + self._rest[path]] += number
        return numbers
