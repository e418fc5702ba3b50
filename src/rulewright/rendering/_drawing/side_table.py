"""The side fields, as a table under the board."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from .._words import called
from .caption import fact
from .markup import FAINT, Layer, Shape, moved, shorten, tag, text, width_of
from .style import SideStyle

_ROW, _GAP, _LEFT, _SIZE = 22, 18, 32, 13


def draw(
    view: Mapping[str, Any], fields: Sequence[str], looks: Mapping[str, SideStyle], top: float
) -> tuple[list[Shape], float, float]:
    """A row for each side and a column for each field, from a height down; and how far they reach."""
    sides = view.get("sides", ())
    if not (fields and sides):
        return [], 0, top
    columns = [["", *(shorten(called(side), 24) for side in sides)]]
    for name in fields:
        shown = (shorten(fact(view[name][side]), 48) if side in view[name] else "?" for side in sides)
        columns.append([called(name).replace("_", " "), *shown])
    rows = [moved(looks[side].emblem(0.4), 18, 0) for side in sides]
    heading, x = "", float(_LEFT)
    for title, *values in columns:
        heading += text(title, x, 0, 12, fill=FAINT)
        rows = [row + text(value, x, 0, _SIZE) for row, value in zip(rows, values, strict=True)]
        x += max(width_of(words, _SIZE) for words in (title, *values)) + _GAP
    shapes = [
        Shape(Layer.SITE, tag("g", row, text_anchor="start"), 0, top + _ROW * (index + 0.8))
        for index, row in enumerate([heading, *rows])
    ]
    return shapes, x, top + _ROW * (len(shapes) + 0.5)
