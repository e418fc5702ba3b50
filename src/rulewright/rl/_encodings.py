"""From a side's view to a fixed number of numbers. No state gets this far."""

from __future__ import annotations

import math
import re
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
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
_MOST_CHANNELS, _SPARE_CHANNELS = 64, 8
_FEWEST_SPARE, _MOST_SPARE = 8, 1024
_MOST_FEATURES = 100_000  # To read from sample views.
_UNTOLD = ("ruleset", "sides", "board", "units", "outcome", "question")
_FRACTION = re.compile(r"-?[0-9]+/[1-9][0-9]*")


class OwnEncoding:
    """The numbers that a game's ``observe`` rules give."""

    def __init__(self, rules: rw.RuleSet, first: rw.State) -> None:
        self._sizes = {side: len(self._numbers(rules, rules.view(first, side), side)) for side in first.sides}
        self.size = max(self._sizes.values())

    def _numbers(self, rules: rw.RuleSet, view: View, side: str) -> Vector:
        parts = rules.query(None, hooks.observe, rw.View(side, view, view["units"]))
        try:
            numbers = np.array([float(number) for part in parts for number in part])
        except (TypeError, ValueError) as error:
            raise rw.RuleError(f"An observe rule returns a flat list of numbers: {error}.") from error
        if not (np.abs(numbers) <= BOUND).all():
            raise rw.RuleError(f"An observe rule returns finite numbers, of at most {BOUND:,.0f} in size.")
        return numbers.astype(np.float32)

    def encode(self, rules: rw.RuleSet, view: View, side: str) -> Vector:
        numbers = self._numbers(rules, view, side)
        if len(numbers) != self._sizes[side]:
            raise rw.RuleError(
                f"The observe rules give {side} {len(numbers)} numbers, and gave {self._sizes[side]} in the "
                "first state. They must give as many for every view of a scenario."
            )
        return np.pad(numbers, (0, self.size - len(numbers)))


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


def _completed(paths: Collection[Path], families: Iterable[Sequence[str | int]]) -> list[Path]:
    """The paths, and their like: where two differ only in a cell or a card, any other may stand there."""
    found = dict.fromkeys(paths)
    for family in families:
        members = set(family)
        gaps = Counter(
            (path[:at], path[at + 1 :]) for path in found for at, key in enumerate(path) if key in members
        )
        varying = [gap for gap, count in gaps.items() if count > 1]
        found |= dict.fromkeys((*before, key, *after) for (before, after), key in product(varying, family))
    return [*found]


class GeneralEncoding:
    """Any game's view: channels for each cell's terrain, fields and units, and then everything else.

    Sides are named by their distance from the viewer, so that a number means the same to each of them.

    :param samples: Views with their viewers. What they show gets places of its own.
    """

    def __init__(self, rules: rw.RuleSet, first: rw.State, samples: Iterable[tuple[View, str]]) -> None:
        self._cell_of, self._units, sides = first.board.cell_of, set(first.units), first.sides
        self._cells = {cell: row for row, cell in enumerate(first.board.cells)}
        self._cell_fields = [*rules.declared(rw.CellField)] if self._cells else []
        self._seats: dict[str, dict[str | int, str]] = {
            viewer: {side: f"side +{(at - own) % len(sides)}" for at, side in enumerate(sides)}
            for own, viewer in enumerate(sides)
        }
        channels, paths, count = Counter[Path](), dict[Path, None](), 0
        for view, side in samples:
            on_cells, elsewhere = [*self._on_cells(view, side)], dict(self._elsewhere(view, side))
            channels.update(path for _, path, _ in on_cells)
            paths |= dict.fromkeys(elsewhere)
            if (count := count + len(on_cells) + len(elsewhere)) > _MOST_FEATURES:
                break
        seats = [*self._seats[sides[0]].values()]
        owners = [("side", seat) for seat in seats] if first.units else []
        common = [*owners, *(path for path, _ in channels.most_common(_MOST_CHANNELS))]
        self._channels = _Places(
            common, _SPARE_CHANNELS if first.units or len(channels) > len(seats) + 1 else 1
        )
        piles = (key for path in paths if path[0] == "zones" and isinstance(key := path[-1], str))
        cards = sorted({*piles} - {*seats, *(path[1] for path in paths if path[0] == "zones")}, key=str)
        known = _completed(paths, [seats, [*self._cells], cards])
        self._rest = _Places(sorted(known, key=ascii), min(max(_FEWEST_SPARE, len(known) // 4), _MOST_SPARE))
        self.size = len(self._cells) * self._channels.size + self._rest.size

    def _cell(self, unit: Mapping[str, Any]) -> str | None:
        cell = self._cell_of(unit["at"]) if unit.get("at") else None
        return cell if cell in self._cells else None

    def _relative(self, value: Any, path: Path, side: str) -> Iterator[tuple[Path, float]]:
        seats = self._seats[side]
        return ((tuple(seats.get(key, key) for key in at), number) for at, number in _features(value, path))

    def _on_cells(self, view: View, side: str) -> Iterator[tuple[str, Path, float]]:
        for name, cell in view["board"]["cells"].items():
            if name in self._cells:
                yield name, ("terrain", str(cell.get("terrain"))), 1
        for field in self._cell_fields:
            for name, value in view.get(field, {}).items():
                yield from ((name, *feature) for feature in self._relative(value, (field,), side))
        for unit in view["units"].values():
            if name := self._cell(unit):
                told = {key: value for key, value in unit.items() if (key, value) != ("at", name)}
                yield from ((name, *feature) for feature in self._relative(told, (), side))

    def _elsewhere(self, view: View, side: str) -> Iterator[tuple[Path, float]]:
        yield ("viewer", [*self._seats].index(side)), 1
        fields = {key: it for key, it in view.items() if key not in _UNTOLD and key not in self._cell_fields}
        yield from self._relative(fields, (), side)
        for id, unit in view["units"].items():
            if (name := self._cell(unit)) is None:
                yield from self._relative(unit, ("units", id), side)
            elif id in self._units:  # An action may name a unit, so a learner must be able to find it.
                cell = view["board"]["cells"].get(name, {})
                yield from _features({"seen": True, "x": cell.get("x"), "y": cell.get("y")}, ("units", id))
        if question := view.get("question"):
            told = {key: question.get(key) for key in ("side", "name", "fields")}
            yield from self._relative(
                {**told, **dict(enumerate(question.get("options", ())))}, ("question",), side
            )

    def encode(self, rules: rw.RuleSet, view: View, side: str) -> Vector:
        numbers, width = np.zeros(self.size, np.float32), self._channels.size
        for cell, path, number in self._on_cells(view, side):
            numbers[self._cells[cell] * width + self._channels[path]] += number
        for path, number in self._elsewhere(view, side):
            numbers[len(self._cells) * width + self._rest[path]] += number
        return numbers
