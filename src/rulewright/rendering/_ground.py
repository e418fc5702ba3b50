"""The board: where each cell lies in the picture, and its terrain."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterable, Mapping
from typing import Any

from ._markup import INK, WHITE, Key, Layer, Point, Shape, mix, moved, number, polygon, tag
from ._style import Terrain, terrain_looks

_GRID, _MAP, _GRAPH = 52, 64, 110  # From a cell to its nearest neighbour, in the picture's units.
NODE = 30
_BESIDE = (-20, 3), (-16, -13), (-17, 12), (0, -20), (17, 12), (20, 3), (0, 20), (-12, 3), (0, -12)


class Ground:
    """A board scaled so that a token has one size on any of them."""

    def __init__(self, board: Mapping[str, Any], terrains: Mapping[str, Terrain]) -> None:
        self.cells: Mapping[str, Any] = board["cells"]
        self._places: Mapping[str, Any] = board.get("places", {})
        self.shape: str = board["shape"]
        self.is_grid = self.shape in ("hex", "square")
        self.is_map = bool(self.cells) and all("outline" in cell for cell in self.cells.values())
        self._terrains = terrain_looks((cell["terrain"] for cell in self.cells.values()), terrains)
        if (
            self.is_map
        ):  # Water is plain to see on a map, so only an icon that a rule chose is worth its room.
            self._terrains = {n: terrains.get(n, Terrain(look.colour)) for n, look in self._terrains.items()}
        self._scale = (_GRID if self.is_grid else _MAP if self.is_map else _GRAPH) / _spacing(self.cells)
        self._beside: dict[str, Point] = {}
        self._left = self._top = 0.0
        corners = [point for name in self.cells for point in self._corners(name)] or [(0.0, 0.0)]
        margin = 0 if self.is_map else 12 if self.is_grid else 30
        xs, ys = zip(*corners, strict=True)
        self._left, self._top = min(xs) - margin, min(ys) - margin
        self.width = max(xs) + margin - self._left if self.cells else 0.0
        self.height = max(ys) + margin - self._top if self.cells else 0.0
        self.token_scale = 0.82 if self.is_map else 1.0
        self._scenery = [self._points(points) for points in board.get("scenery", {}).values()]
        self.shapes = [Shape(Layer.GROUND, self._draw())] if self.cells else []

    def point(self, place: Any) -> Point | None:
        """Where a cell's name or a pair of the board's coordinates lies, if it is on the board."""
        if isinstance(place, str):
            found = self.cells.get(place) or self._places.get(place)
            return self._project(found["x"], found["y"]) if found else None
        return self._project(*place) if isinstance(place, (tuple, list)) and self.cells else None

    def centre(self, cell: str) -> Point:
        return self._project(self.cells[cell]["x"], self.cells[cell]["y"])

    def holds(self, cell: str, point: Point) -> bool:
        (x, y), corners = point, self._corners(cell)
        edges = zip(corners, corners[1:] + corners[:1], strict=True)
        crossings = sum(
            x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges if (ay > y) != (by > y)
        )
        return crossings % 2 == 1

    def beside(self, cell: str) -> Point:
        """Where something small stands next to the cell's token: on its left, or else within its borders."""
        if cell not in self._beside:
            x, y = self.centre(cell)
            spots = [(round(x + dx, 1), round(y + dy, 1)) for dx, dy in _BESIDE]
            self._beside[cell] = next((spot for spot in spots if self.holds(cell, spot)), spots[0])
        return self._beside[cell]

    def _project(self, x: float, y: float) -> Point:
        return round(x * self._scale - self._left, 1), round(y * self._scale - self._top, 1)

    def _points(self, points: str) -> list[Point]:
        numbers = [float(word) for word in points.replace(",", " ").split()]
        return [self._project(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]

    def _corners(self, cell: str) -> list[Point]:
        if self.is_map:
            return self._points(self.cells[cell]["outline"])
        x, y = self.centre(cell)
        if self.shape == "hex":
            half, side = _GRID / 2, _GRID / math.sqrt(3)
            right = [(side / 2, -half), (side, 0), (side / 2, half)]
        else:
            half = _GRID / 2 if self.is_grid else NODE
            right = [(half, -half), (half, half)]
        return [(x + sign * dx, y + sign * dy) for sign in (1, -1) for dx, dy in right]

    def outline(self, cell: str) -> str:
        if self.is_grid or self.is_map:
            return polygon(self._corners(cell))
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
            outlines = "".join(map(self.outline, cells))
            parts.append(tag("path", d=outlines, fill=look.colour, stroke=edge, stroke_width=1.5))
            if look.icon:
                icon, centres = tag("path", d=look.icon), map(self.centre, cells)
                icons = "".join(moved(icon, x - 12, y - 10) for x, y in centres)
                parts.append(tag("g", icons, fill=mix(look.colour, INK, 0.2)))
        return "".join(parts)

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
        regions = [(self._corners(name), self.terrain(name).colour) for name in self.cells]
        regions += [(points, "#d5d1c6") for points in self._scenery]
        paths = (
            tag("path", d=polygon(points), fill=colour, stroke=mix(colour, INK, 0.3))
            for points, colour in sorted(regions, key=lambda region: -_area(region[0]))
        )
        backdrop = tag("rect", width=number(self.width), height=number(self.height), fill="#d5d1c6")
        return backdrop + "".join(paths)

    def terrain(self, cell: str) -> Terrain:
        return self._terrains[self.cells[cell]["terrain"]]

    def keys(self) -> list[Key]:
        if len(set(self._terrains.values())) < 2:
            return []
        shown = {name: look for name, look in self._terrains.items() if look.icon or not self.is_map}
        return [Key(2, name, _swatch(look, 0.8 if self.is_map else 0.3)) for name, look in shown.items()]


def _swatch(look: Terrain, darkness: float) -> str:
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


def _area(points: list[Point]) -> float:
    edges = zip(points, points[1:] + points[:1], strict=True)
    return abs(sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in edges)) / 2
