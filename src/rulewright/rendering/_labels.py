"""The names of cells."""

from __future__ import annotations

import math
from collections.abc import Mapping

from ._ground import NODE, Ground
from ._markup import FAINT, INK, WHITE, Layer, Point, Shape, moved, shorten, tag, text, width_of

_MOST = 2500  # Past this, names are too small to read, and would be most of the file.
_SIZE, _TOKEN = 11.0, 16.0


def labels(ground: Ground, changed: Mapping[str, str]) -> list[Shape]:
    """Every cell's name as one shape, which a replay stores once."""
    cells = ground.cells if len(ground.cells) <= _MOST else [c for c in changed if c in ground.cells]
    names = {cell: changed.get(cell, cell) for cell in cells}
    if not names:
        return []
    if ground.is_grid:
        written = "".join(_at(ground, cell, shorten(name, 7), -18, 9) for cell, name in names.items())
        return [Shape(Layer.GRID_LABEL, tag("g", written, fill=FAINT))]
    if ground.is_map:
        written = _on_map(ground, names)
    else:
        written = "".join(_at(ground, cell, shorten(name, 18), NODE + 9, 13) for cell, name in names.items())
    halo = {"stroke": WHITE, "stroke_width": 2.5, "stroke_opacity": 0.7, "paint_order": "stroke"}
    return [Shape(Layer.LABEL, tag("g", written, fill=INK, **halo))]


def _at(ground: Ground, cell: str, words: str, down: float, size: float) -> str:
    x, y = ground.centre(cell)
    return text(words, x, y + down, size)


def _on_map(ground: Ground, names: Mapping[str, str]) -> str:
    """Each name goes where the tokens and names of its neighbours would cover it least."""
    parts: list[str] = []
    placed: dict[str, tuple[Point, float]] = {}
    for cell, name in names.items():
        words, icon = shorten(name, 22), ground.terrain(cell).icon
        reach = width_of(words, _SIZE) * 0.45 + 6 * bool(icon)
        near = [other for other in ground.cells[cell]["neighbours"] if other in ground.cells]
        taken = [(ground.centre(other), _TOKEN * 1.8, _TOKEN) for other in near]
        taken += [(*placed[other], _SIZE / 2) for other in near if other in placed]
        x, y = ground.centre(cell)
        spots = [
            (min(max(x + dx, reach + 3), ground.width - reach - 3), min(max(y + dy, 8), ground.height - 8))
            for dy in (22, -22)
            for dx in (0, reach * 0.6, -reach * 0.6)
        ]
        x, y = min(spots, key=lambda spot: sum(_overlap(spot, reach, *box) for box in taken))
        placed[cell] = (x, y), reach
        if icon:
            parts.append(moved(tag("path", d=icon, stroke_width=5), x - reach - 1, y - 5.5, 0.42))
            parts.append(text(words, x - reach + 11, y, _SIZE, text_anchor="start"))
        else:
            parts.append(text(words, x, y, _SIZE))
    return "".join(parts)


def _overlap(spot: Point, reach: float, centre: Point, across: float, down: float) -> float:
    sizes = (reach + across, _SIZE / 2 + down)
    return math.prod(max(0, size - abs(a - b)) for size, a, b in zip(sizes, spot, centre, strict=True))
