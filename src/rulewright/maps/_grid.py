"""A Tiled map's tile layers as a board, and the cell under any of its pixels."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Callable

import rulewright as rw
from rulewright import geometry

from . import _parsing
from ._documents import enforce, is_on, mistake
from ._tiled import Tile, TiledFile

Terrain = tuple[str | None, bool]
"""A tile's terrain, or None for a hole; and whether anyone chose that name."""


class Grid:
    def __init__(self, file: TiledFile, terrain_of: Callable[[Tile], Terrain], diagonals: bool) -> None:
        self._file, header = file, file.header
        if header["orientation"] not in ("orthogonal", "hexagonal"):
            name = "isometric (staggered)" if header["orientation"] == "staggered" else header["orientation"]
            problem = (
                f"The map is {name!s:.40}, and only squares and hexes can be played. "
                "In Tiled, open Map > Map Properties and set Orientation to Orthogonal or Hexagonal."
            )
            raise mistake(file.path, "orientation", problem)
        self._hexes = header["orientation"] == "hexagonal"
        self._pointy = header.get("staggeraxis", "y") == "y"
        self._even = header.get("staggerindex") == "even"
        self.tile_size = int(header["tilewidth"]), int(header["tileheight"])
        self._side = int(header.get("hexsidelength", 0))
        version = tuple(map(int, re.findall(r"\d+", str(header.get("tiledversion", "")))))
        self._even_lengths = bool(version) and version < (1, 10, 1)

        cells = self._read_cells(terrain_of)
        columns, rows = {column for column, _ in cells}, {row for _, row in cells}
        # An infinite map has no corner of its own, so a1 is at the corner of what is painted.
        infinite = is_on(header.get("infinite", False))
        self._corner = left, top = (min(columns), min(rows)) if infinite else (0, 0)
        self._check_size(max(columns) + 1 - left, max(rows) + 1 - top)
        grid = [
            [cells.get((column, row)) for column in range(left, max(columns) + 1)]
            for row in range(top, max(rows) + 1)
        ]
        self.board: rw.HexBoard | rw.SquareBoard
        if self._hexes:
            even = self._even != bool((top if self._pointy else left) % 2)
            self.board = rw.HexBoard(grid, pointy=self._pointy, stagger="even" if even else "odd")
        else:
            self.board = rw.SquareBoard(grid, diagonals=diagonals)

    def _check_size(self, width: int, height: int) -> None:
        what = f"{self._file.path}: the map is {width:,} by {height:,}, which is {width * height:,} cells"
        enforce(self._file.limits, "cells", width * height, what)

    def _read_cells(self, terrain_of: Callable[[Tile], Terrain]) -> dict[tuple[int, int], str]:
        """The terrain of the topmost tile that was given one, or else of the topmost tile."""
        file = self._file
        if not is_on(file.header.get("infinite", False)):
            self._check_size(int(file.header["width"]), int(file.header["height"]))
        areas = [area for layer in file.tile_layers for _, area in _parsing.blocks(layer.node)]
        largest, tiles = max(areas, default=0), sum(areas)
        enforce(file.limits, "cells", largest, f"{file.path}: a layer has {largest:,} cells")
        # Packed layers may hold no more than a file could have spelt out, at a byte a tile.
        enforce(file.limits, "file_bytes", tiles, f"{file.path}: its layers unpack to {tiles:,} tiles")

        @functools.cache
        def terrain(gid: int) -> Terrain | None:
            tile = file.tile(gid)
            return tile and terrain_of(tile)

        found: dict[tuple[int, int], Terrain] = {}
        for layer in file.tile_layers:
            with file.reading(layer.place):
                for left, row, gids in _parsing.tile_rows(layer.node):
                    for column, gid in enumerate(gids, left):
                        if (new := terrain(gid)) and (new[1] or not found.get((column, row), new)[1]):
                            found[column, row] = new
                    enforce(file.limits, "cells", len(found), f"{file.path}: the map has too many cells")
        cells = {place: name for place, (name, _) in found.items() if name is not None}
        if not cells:
            problem = (
                "The map has no tiles, so it has no cells. In Tiled, paint a tile layer and leave it visible."
            )
            raise mistake(file.path, "", problem)
        return cells

    def cell_at(self, x: float, y: float) -> str | None:
        """The cell under a point that is given in the map's pixels."""
        (width, height), (left, top) = self.tile_size, self._corner
        right, down = self._file.tile_layers[0].offset
        x, y = x - right, y - down
        if not self._hexes:
            # A point on a grid line is in the cell that starts there, as in Tiled.
            return geometry.cell_at(self.board, x // width - left, y // height - top)
        if self._pointy:
            return geometry.cell_at(
                self.board, x / self._span(width) - 0.5 - left, self._across(y, height, top)
            )
        return geometry.cell_at(self.board, self._across(x, width, left), y / self._span(height) - 0.5 - top)

    @staticmethod
    def _span(size: int) -> int:
        """Tiled rounds a hex down to an even number of pixels, so that it can shift by half of one."""
        return size - size % 2

    def _across(self, pixels: float, size: int, first: int) -> float:
        """Along the stagger's axis hexes interlock, so they are closer together than they are long."""
        # Each tip of a hex is a whole number of pixels. Before 1.10.1, Tiled first made the length even.
        tip = ((self._span(size) if self._even_lengths else size) - self._side) // 2
        return ((pixels - tip - self._side / 2) / (tip + self._side) - first) * math.sqrt(3) / 2
