"""The names on a map or a graph, laid out clear of a picture's marks and of each other."""

from __future__ import annotations

import copy
import heapq
import itertools
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from .board_layout import NODE, BoardLayout
from .markup import INK, WHITE, Box, Layer, Shape, moved, number, shorten, tag, text, titled, width_of

_HALO = {"stroke": WHITE, "stroke_width": 2.5, "stroke_opacity": 0.7, "paint_order": "stroke"}
_GAPS = 0, 5, 10, 14, 17, 21, 26, 32, 39, 47, 56, 68, 82  # From a cell's centre to the edge of its name.
_WAYS = [(math.sin(math.tau * index / 16), math.cos(math.tau * index / 16)) for index in range(16)]
# Costs, in units of that gap: of lying outside the cell, of a second line, and of crossing an arrow's line.
_OUTSIDE, _WRAPPED, _CROSSED = 90, 5, 12
_TRUE_WIDTH = 0.93  # How much of the generous `width_of` a line fills in the usual fonts.


class _Area(NamedTuple):
    """A box in whole units: its rows, and its columns as the bits of a number."""

    rows: range
    columns: int

    @classmethod
    def of(cls, box: Box, x: float, y: float) -> _Area:
        left, right = max(0, round(x + box.left)), max(0, round(x + box.right))
        return cls(range(round(y + box.top), round(y + box.bottom)), (1 << right) - (1 << left))


class _Space:
    """What is taken of a picture, as a bitmap."""

    def __init__(self) -> None:
        self._rows: dict[int, int] = {}

    def take(self, area: _Area) -> None:
        rows, columns = self._rows, area.columns
        for row in area.rows:
            rows[row] = rows.get(row, 0) | columns

    def is_free(self, area: _Area) -> bool:
        rows, columns = self._rows, area.columns
        for row in area.rows:  # noqa: SIM110 (this is the inner loop, and `all` takes twice as long)
            if rows.get(row, 0) & columns:
                return False
        return True


class _Form(NamedTuple):
    """One way to write a name, centred on the origin."""

    body: str
    box: Box
    cost: float = 0


class _Spot(NamedTuple):
    cost: float
    area: _Area
    shape: Shape


class Labels:
    """Each name has a list of spots, best first, and in each picture takes the first that is free."""

    def __init__(self, layout: BoardLayout, names: Mapping[str, str]) -> None:
        self._layout = layout
        self._size = 11.5 if any(len(name) > 4 for name in names.values()) else 14  # Codes have room.
        spots = self._on_map if layout.is_map else self._on_graph
        # Small cells have the fewest good spots, so they choose first.
        in_turn = sorted(names, key=layout.area) if layout.is_map else names
        # Few spots are ever tried, so they are worked out on demand, and `tee` keeps those that have been.
        lists = (itertools.tee(spots(cell, names[cell]), 1)[0] for cell in in_turn)
        self._spots = [(copy.copy(spots), next(spots)) for spots in lists]

    def shapes(self, marks: Iterable[Shape]) -> list[Shape]:
        taken, lines, shapes = _Space(), _Space(), []
        for mark in marks:
            for box in mark.boxes:
                (lines if mark.layer == Layer.ARROW else taken).take(_Area.of(box, mark.x, mark.y))
        for spots, first in self._spots:
            spot = _best(copy.copy(spots), taken, lines) or first
            taken.take(spot.area)
            shapes.append(spot.shape)
        return shapes

    def _on_graph(self, cell: str, name: str) -> Iterator[_Spot]:
        form, (x, y) = self._form(cell, [shorten(name, 18)], 13, ""), self._layout.centre(cell)
        across, down = NODE + 3 + form.box.right, NODE + 9
        for dx, dy in (0, down), (0, -down), (across, 0), (-across, 0):
            yield _Spot(0, _Area.of(form.box, x + dx, y + dy), Shape(Layer.LABEL, form.body, x + dx, y + dy))

    def _on_map(self, cell: str, name: str) -> Iterator[_Spot]:
        """Rings of spots round the centre. A spot costs at least its gap, so each ring settles some."""
        icon = self._layout.terrain(cell).icon
        forms = [self._form(cell, lines, self._size, icon) for lines in _wrappings(shorten(name, 28))]
        (x, y), waiting = self._layout.centre(cell), list[tuple[float, float, float, _Form]]()
        for gap, next_gap in zip(_GAPS, (*_GAPS[1:], math.inf), strict=True):
            for form, (right, down) in itertools.product(forms, _WAYS if gap else [(0, 0)]):
                dx = right * gap + _clamp(right * 1.5, -1, 1) * form.box.right
                dy = down * gap + _clamp(down * 3, -1, 1) * form.box.bottom
                at_x = round(_clamp(x + dx, form.box.right + 2, self._layout.width - form.box.right - 2), 1)
                at_y = round(
                    _clamp(y + dy, form.box.bottom + 2, self._layout.height - form.box.bottom - 2), 1
                )
                inside = self._layout.share(cell, at_x + form.box.left, at_x + form.box.right, at_y)
                cost = gap + form.cost + _OUTSIDE * (1 - inside) + 0.1 * abs(dx) + (down < 0)
                heapq.heappush(waiting, (cost, at_x, at_y, form))
            while waiting and waiting[0][0] <= next_gap:
                cost, at_x, at_y, form = heapq.heappop(waiting)
                inside = self._layout.share(cell, at_x + form.box.left, at_x + form.box.right, at_y)
                body = form.body if inside > 0.6 else _leader(form.box, x - at_x, y - at_y) + form.body
                yield _Spot(cost, _Area.of(form.box, at_x, at_y), Shape(Layer.LABEL, body, at_x, at_y))

    def _form(self, cell: str, lines: list[str], size: float, icon: str) -> _Form:
        indent, shift = 11 if icon else 0, {}
        width = max(width_of(line, size) for line in lines) + indent
        left, top = -width / 2, -size * (len(lines) - 1) / 2
        if len(lines) > 1:
            # Moving its letters, rather than writing two texts, keeps the name whole for a search or a copy.
            still, back = "0 " * (len(lines[0]) + 1), _TRUE_WIDTH * width_of(f"{lines[0]} ", size)
            shift = {"dx": f"{still}{number(-back)}", "dy": f"{still}{size}"}
        body = text(" ".join(lines), left + indent, top, size, text_anchor="start", **shift)
        if icon:
            body += moved(tag("path", d=icon, stroke_width=5), left, top - 5.5, 0.42)
        body = titled(body, self._layout.name(cell), data_cell=cell, fill=INK, **_HALO)
        return _Form(body, Box.of(width + 3, size * len(lines) + 2), _WRAPPED * (len(lines) - 1))


def _best(spots: Iterable[_Spot], taken: _Space, lines: _Space) -> _Spot | None:
    """The first free spot, unless an arrow's line crosses it and one nearly as good is clear."""
    crossed = None
    for spot in spots:
        if crossed and spot.cost > crossed.cost + _CROSSED:
            break
        if taken.is_free(spot.area):
            if lines.is_free(spot.area):
                return spot
            crossed = crossed or spot
    return crossed


def _wrappings(name: str) -> Iterator[list[str]]:
    """On one line, and on two as even as can be."""
    yield [name]
    if spaces := [index for index, letter in enumerate(name) if letter == " "]:
        middle = min(spaces, key=lambda index: abs(2 * index - len(name)))
        yield [name[:middle], name[middle + 1 :]]


def _leader(box: Box, x: float, y: float) -> str:
    """A line from a name that had to leave its cell, back to the cell's centre."""
    start = f"{number(_clamp(x, box.left, box.right))} {number(_clamp(y, box.top, box.bottom))}"
    line = tag("path", d=f"M{start} {number(x)} {number(y)}", stroke=INK, stroke_width=0.8)
    return tag("g", line + tag("circle", cx=number(x), cy=number(y), r=1.5), pointer_events="none")


def _clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value
