"""The names of cells."""

from __future__ import annotations

import math
from collections.abc import Container, Iterator, Mapping

from ._ground import NODE, Ground
from ._markup import FAINT, INK, WHITE, Layer, Point, Shape, moved, shorten, tag, text, width_of

Box = tuple[Point, float, float]  # A centre, half a width and half a height.

_MOST = 2500  # Past this, names are too small to read, and would be most of the file.
_TOKEN, _SITE = 15.0, 7.0
_HALO = {"stroke": WHITE, "stroke_width": 2.5, "stroke_opacity": 0.7, "paint_order": "stroke"}


class Labels:
    """On a map each name has two spots: near its cell's centre, and clear of a token that stands there."""

    def __init__(self, ground: Ground, changed: Mapping[str, str]) -> None:
        self._ground = ground
        cells = ground.cells if len(ground.cells) <= _MOST else [c for c in changed if c in ground.cells]
        names = {cell: changed.get(cell, cell) for cell in cells}
        self._size = 11.5 if any(len(name) > 4 for name in names.values()) else 14  # Codes have room.
        self._fixed: list[Shape] = []
        self._spots: dict[str, tuple[Shape, Shape]] = {}
        self._boxes: dict[str, list[Box]] = {}
        if ground.is_map:
            self._spots = {cell: self._on_map(cell, shorten(name, 22)) for cell, name in names.items()}
        elif ground.is_grid:
            written = "".join(self._at(cell, shorten(name, 7), -18, 9) for cell, name in names.items())
            self._fixed = [Shape(Layer.GRID_LABEL, tag("g", written, fill=FAINT))]
        elif names:
            written = "".join(self._at(cell, shorten(name, 18), NODE + 9, 13) for cell, name in names.items())
            self._fixed = [Shape(Layer.LABEL, tag("g", written, **_HALO))]

    def shapes(self, occupied: Container[object]) -> Iterator[Shape]:
        yield from self._fixed
        yield from (spots[cell in occupied] for cell, spots in self._spots.items())

    def _at(self, cell: str, words: str, down: float, size: float) -> str:
        x, y = self._ground.centre(cell)
        return text(words, x, y + down, size)

    def _on_map(self, cell: str, words: str) -> tuple[Shape, Shape]:
        ground, icon = self._ground, self._ground.terrain(cell).icon
        reach = width_of(words, self._size) * 0.45 + 6 * bool(icon)
        if icon:
            body = moved(tag("path", d=icon, stroke_width=5), -reach - 1, -5.5, 0.42)
            body += text(words, 11 - reach, 0, self._size, text_anchor="start")
        else:
            body = text(words, 0, 0, self._size)
        near = [other for other in ground.cells[cell]["neighbours"] if other in ground.cells]
        taken = [(ground.beside(cell), _SITE, _SITE)]
        taken += [(ground.centre(other), _TOKEN * 1.6, _TOKEN) for other in near]
        taken += [box for other in near for box in self._boxes.get(other, ())]
        empty, occupied = (self._spot(cell, reach, away, taken) for away in (11, 21))
        self._boxes[cell] = [(spot, reach, self._size / 2) for spot in (empty, occupied)]
        body = tag("g", body, fill=INK, **_HALO)
        return Shape(Layer.LABEL, body, *empty), Shape(Layer.LABEL, body, *occupied)

    def _spot(self, cell: str, reach: float, away: float, taken: list[Box]) -> Point:
        """Inside the cell if it can be, and where its neighbours' tokens and names would cover it least."""
        ground = self._ground
        x, y = ground.centre(cell)
        offsets = [(dx * reach, dy * away) for dx in (0, 0.6, -0.6) for dy in (1, -1)]
        offsets += [(side * (reach + away - 5), 0) for side in (1, -1)] if reach < 15 else []
        spots = [
            (min(max(x + dx, reach + 3), ground.width - reach - 3), min(max(y + dy, 8), ground.height - 8))
            for dx, dy in offsets
        ]

        def cost(spot: Point) -> float:
            box = spot, reach, self._size / 2
            return 200 * (not ground.holds(cell, spot)) + sum(_overlap(box, other) for other in taken)

        x, y = min(spots, key=cost)
        return round(x, 1), round(y, 1)


def _overlap(box: Box, other: Box) -> float:
    spot, centre, sizes = box[0], other[0], (box[1] + other[1], box[2] + other[2])
    return math.prod(max(0, size - abs(a - b)) for size, a, b in zip(sizes, spot, centre, strict=True))
