"""The board: where each cell lies in the picture, and its terrain."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from .._words import called, say
from .markup import INK, WHITE, Layer, LegendEntry, Point, Shape, mix, moved, number, polygon, tag, titled
from .style import TerrainStyle, terrain_looks

GRID, _MAP, _GRAPH = 60, 70, 110  # From a cell to its nearest neighbour, in the picture's units.
_NAMED_MAP = 86  # Whole names need more room than codes do.
NODE = 30
_BESIDE = (-22, 3), (-17, -14), (-18, 13), (0, -22), (18, 13), (22, 3), (0, 22), (-12, 3), (0, -12)
_FOG = {"fill": "#252b38", "opacity": 0.35}


class BoardLayout:
    """A board scaled so that a token has one size on any of them."""

    def __init__(
        self, board: Mapping[str, Any], terrains: Mapping[str, TerrainStyle], labels: Mapping[str, str]
    ) -> None:
        self.cells: Mapping[str, Any] = board["cells"]
        self.shape: str = board["shape"]
        self.is_pointy = bool(board.get("pointy"))
        self._labels = labels
        self.is_grid = self.shape in ("hex", "square")
        self.is_map = bool(self.cells) and all("outline" in cell for cell in self.cells.values())
        self._terrains = terrain_looks((cell["terrain"] for cell in self.cells.values()), terrains)
        # Colour tells terrains apart on a map, so only an icon that a rule chose is worth its room.
        if self.is_map:
            self._terrains = {
                n: terrains.get(n, TerrainStyle(look.colour)) for n, look in self._terrains.items()
            }
        on_map = _NAMED_MAP if any(len(cell) > 4 for cell in self.cells) else _MAP
        self._scale = (GRID if self.is_grid else on_map if self.is_map else _GRAPH) / _spacing(self.cells)
        self._beside: dict[str, Point] = {}
        self._spans: dict[tuple[str, int], list[Point]] = {}
        self._fog: dict[str, Shape] = {}
        self._left = self._top = 0.0
        corners = [point for name in self.cells for point in self._find_corners(name)] or [(0.0, 0.0)]
        margin = 0 if self.is_map else 12 if self.is_grid else 30
        xs, ys = zip(*corners, strict=True)
        self._left, self._top = min(xs) - margin, min(ys) - margin
        self.width = max(xs) + margin - self._left if self.cells else 0.0
        self.height = max(ys) + margin - self._top if self.cells else 0.0
        self._corners = {name: self._find_corners(name) for name in self.cells}
        places = {**board.get("places", {}), **self.cells}
        self._named = {name: self._project(place["x"], place["y"]) for name, place in places.items()}
        self.token_scale = 0.82 if self.is_map else 1.0
        self._scenery = [self._points(points) for points in board.get("scenery", {}).values()]
        self.shapes = [Shape(Layer.GROUND, self._draw())] if self.cells else []
        self.keys = self._keys()

    def point(self, place: Any) -> Point | None:
        """Where a cell's name or a pair of the board's coordinates lies, if it is on the board."""
        if isinstance(place, str):
            return self._named.get(place)
        return self._project(*place) if isinstance(place, (tuple, list)) and self.cells else None

    def centre(self, cell: str) -> Point:
        return self._project(self.cells[cell]["x"], self.cells[cell]["y"])

    def name(self, cell: str) -> str:
        """All that the cell is called: in the board's view, by a rule, and in orders."""
        names = [name for name in (self.cells[cell].get("name"), self._labels.get(cell)) if name]
        full = str(names[0]) if names else cell
        return full if full.startswith(cell) else f"{full} ({cell})"

    def area(self, cell: str) -> float:
        return _area(self._corners[cell])

    def share(self, cell: str, left: float, right: float, y: float) -> float:
        """How much of a level line lies inside the cell, from 0 to 1."""
        row = round(y)
        if (spans := self._spans.get((cell, row))) is None:
            crossings = sorted(
                ax + (row - ay) * (bx - ax) / (by - ay)
                for (ax, ay), (bx, by) in _edges(self._corners[cell])
                if (ay > row) != (by > row)
            )
            spans = self._spans[cell, row] = list(zip(crossings[::2], crossings[1::2], strict=True))
        return sum(max(0, min(right, end) - max(left, start)) for start, end in spans) / (right - left)

    def beside(self, cell: str) -> Point:
        """Where something small stands next to the cell's token: on its left, or else within its borders."""
        if cell not in self._beside:
            x, y = self.centre(cell)
            spots = [(round(x + dx, 1), round(y + dy, 1)) for dx, dy in _BESIDE]
            self._beside[cell] = next(
                (at for at in spots if self.share(cell, at[0] - 1, at[0] + 1, at[1])), spots[0]
            )
        return self._beside[cell]

    def fog(self, cell: str) -> Shape:
        if cell not in self._fog:
            self._fog[cell] = Shape(
                Layer.FOG, tag("path", d=self.outline(cell), pointer_events="none", **_FOG)
            )
        return self._fog[cell]

    def _project(self, x: float, y: float) -> Point:
        return round(x * self._scale - self._left, 1), round(y * self._scale - self._top, 1)

    def _points(self, points: str) -> list[Point]:
        numbers = [float(word) for word in points.replace(",", " ").split()]
        return [self._project(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]

    def _find_corners(self, cell: str) -> list[Point]:
        if self.is_map:
            return self._points(self.cells[cell]["outline"])
        x, y = self.centre(cell)
        if self.shape == "hex":
            half, side = GRID / 2, GRID / math.sqrt(3)
            right = [(side / 2, -half), (side, 0), (side / 2, half)]
            right = [(dy, dx) for dx, dy in right] if self.is_pointy else right
        else:
            half = GRID / 2 if self.is_grid else NODE
            right = [(half, -half), (half, half)]
        return [(x + sign * dx, y + sign * dy) for sign in (1, -1) for dx, dy in right]

    def outline(self, cell: str) -> str:
        if self.is_grid or self.is_map:
            return polygon(self._corners[cell])
        x, y = self.centre(cell)
        arc = f"a{NODE} {NODE} 0 1 1"
        return f"M{number(x - NODE)} {number(y)}{arc} {2 * NODE} 0{arc} {-2 * NODE} 0z"

    def _draw(self) -> str:
        if self.is_map:
            return self._draw_map()
        parts = [] if self.is_grid else [self._borders()]
        for name, look in self._terrains.items():
            cells = [cell for cell in self.cells if self.cells[cell]["terrain"] == name]
            edge = WHITE if self.is_grid else mix(look.colour, INK, 0.45)
            outlines = "".join(self._cell(cell, f"{self.name(cell)}: {called(name)}") for cell in cells)
            parts.append(tag("g", outlines, fill=look.colour, stroke=edge, stroke_width=1.5))
            if look.icon:
                icon, centres = tag("path", d=look.icon), map(self.centre, cells)
                icons = "".join(moved(icon, x - 12, y - 10) for x, y in centres)
                parts.append(tag("g", icons, fill=mix(look.colour, INK, 0.2), pointer_events="none"))
        return "".join(parts)

    def _cell(self, cell: str, title: str, **ink: str) -> str:
        return titled(tag("path", d=self.outline(cell)), title, data_cell=cell, **ink)

    def _borders(self) -> str:
        pairs = {
            (min(name, other), max(name, other))
            for name, cell in self.cells.items()
            for other in cell["neighbours"]
            if other in self.cells
        }
        lines = "".join(polygon(map(self.centre, pair))[:-1] for pair in sorted(pairs))
        return tag("path", d=lines, fill="none", stroke="#b9b4a5", stroke_width=2)

    def _draw_map(self) -> str:
        """Large shapes first, so that an island lies on top of its sea."""
        regions = [
            (self.area(cell), self._cell(cell, self.name(cell), **_region_ink(self.terrain(cell).colour)))
            for cell in self.cells
        ]
        regions += [
            (_area(points), tag("path", d=polygon(points), **_region_ink("#d5d1c6")))
            for points in self._scenery
        ]
        paths = (markup for _, markup in sorted(regions, key=lambda region: -region[0]))
        backdrop = tag("rect", width=number(self.width), height=number(self.height), fill="#d5d1c6")
        return backdrop + "".join(paths)

    def terrain(self, cell: str) -> TerrainStyle:
        return self._terrains[self.cells[cell]["terrain"]]

    def _keys(self) -> list[LegendEntry]:
        if len(set(self._terrains.values())) < 2:
            return []
        shown = {name: look for name, look in self._terrains.items() if look.icon or not self.is_map}
        return [
            LegendEntry(2, called(name), _swatch(look, 0.8 if self.is_map else 0.3))
            for name, look in shown.items()
        ]


def fog_key() -> LegendEntry:
    return LegendEntry(2, say("unseen"), tag("rect", x=-11, y=-10, width=22, height=20, rx=4, **_FOG))


def _region_ink(colour: str) -> dict[str, str]:
    return {"fill": colour, "stroke": mix(colour, INK, 0.3)}


def _swatch(look: TerrainStyle, darkness: float) -> str:
    ink = mix(look.colour, INK, darkness)
    icon = moved(tag("path", d=look.icon, fill=ink), -8, -8, 2 / 3) if look.icon else ""
    return tag("rect", x=-11, y=-10, width=22, height=20, rx=4, fill=look.colour) + icon


def _spacing(cells: Mapping[str, Any]) -> float:
    """The usual distance from a cell to its nearest neighbour, in the board's own units."""
    points = {name: (cell["x"], cell["y"]) for name, cell in cells.items()}
    ordered = sorted(points.values())
    # Cells that lie together need room whether they border each other or not.
    gaps = [
        _least(math.dist(point, other) for other in ordered[max(0, index - 40) : index + 41])
        for index, point in enumerate(ordered)
    ]
    links = [
        _least(math.dist(points[name], points[other]) for other in cell["neighbours"] if other in points)
        for name, cell in cells.items()
    ]
    medians = (statistics.median(found) for some in (gaps, links) if (found := [gap for gap in some if gap]))
    return min(medians, default=1.0)


def _least(distances: Iterable[float]) -> float:
    return min((distance for distance in distances if distance), default=0.0)


def _edges(points: list[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(points, points[1:] + points[:1], strict=True)


def _area(points: list[Point]) -> float:
    return abs(sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in _edges(points))) / 2
