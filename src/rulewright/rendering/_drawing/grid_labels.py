"""The names of a grid's cells. Each lies along an edge of its cell that no mark covers."""

from __future__ import annotations

import collections
import itertools
from collections.abc import Iterable, Iterator, Mapping

from .board_layout import GRID, BoardLayout
from .markup import FAINT, Box, Layer, Point, Shape, shorten, text, width_of

_SIZE = 9.5
_SPOTS = (0, -25), (0, 25), (-12, -25), (12, -25), (-12, 25), (12, 25), (-26, 0), (26, 0)  # The best first.


class GridLabels:
    """Nearly every name keeps its first spot, so the work for a picture grows only with its marks."""

    def __init__(self, layout: BoardLayout, names: Mapping[str, str]) -> None:
        self._centres = [layout.centre(cell) for cell in names]
        self._words = [shorten(name, 7) for name in names.values()]
        self._bodies = [text(words, 0, 0, _SIZE, fill=FAINT, pointer_events="none") for words in self._words]
        self._undisturbed = [self._shape(index, _SPOTS[0]) for index in range(len(names))]
        self._near = collections.defaultdict[Point, list[int]](list)
        for index, (x, y) in enumerate(self._centres):
            for dx, dy in itertools.product((-1, 0, 1), repeat=2):
                self._near[x // GRID + dx, y // GRID + dy].append(index)
        self._covers: dict[object, list[tuple[int, Point]]] = {}

    def shapes(self, marks: Iterable[Shape]) -> list[Shape]:
        covered: set[tuple[int, Point]] = set()
        for mark in marks:
            if mark.boxes:
                if (where := (mark.x, mark.y, mark.boxes)) not in self._covers:
                    self._covers[where] = list(self._covered_by(mark))
                covered.update(self._covers[where])
        shapes = self._undisturbed.copy()
        for index in [index for index, spot in covered if spot == _SPOTS[0]]:
            free = (spot for spot in _SPOTS if (index, spot) not in covered)
            shapes[index] = self._shape(index, next(free, _SPOTS[0]))
        return shapes

    def _shape(self, index: int, spot: Point) -> Shape:
        x, y = self._centres[index]
        return Shape(Layer.GRID_LABEL, self._bodies[index], x + spot[0], y + spot[1])

    def _covered_by(self, mark: Shape) -> Iterator[tuple[int, Point]]:
        """The spots that a mark covers in the cells that it lies in, each with its cell's index."""
        for index in self._near.get((mark.x // GRID, mark.y // GRID), ()):
            x, y = self._centres[index][0] - mark.x, self._centres[index][1] - mark.y
            if max(abs(x), abs(y)) < 0.75 * GRID:
                width = width_of(self._words[index], _SIZE)
                for spot in _SPOTS:
                    if any(map(Box.of(width, 7, x + spot[0], y + spot[1]).meets, mark.boxes)):
                        yield index, spot
