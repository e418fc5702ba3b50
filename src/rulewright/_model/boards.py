"""The standard boards: hexes, squares and graphs."""

from __future__ import annotations

import copy
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Self

import attrs

from .._base.errors import InvalidData, Problem
from .._base.names import Names, quote
from .._data.structure import convert
from .board import Board


def cell_name(column: int, row: int) -> str:
    """A grid cell's name as in a spreadsheet, from its column and row counted from 0."""
    letters = ""
    column += 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("a") + letter) + letters
    return f"{letters}{row + 1}"


class _Mapped(Board):
    _terrain: dict[str, str]
    _neighbours: dict[str, tuple[str, ...]]
    _cells: tuple[str, ...]

    @property
    def cells(self) -> tuple[str, ...]:
        return self._cells

    def neighbours(self, cell: str) -> tuple[str, ...]:
        if cell not in self._neighbours:
            self._require(cell)
        return self._neighbours[cell]

    def terrain(self, cell: str) -> str:
        if cell not in self._terrain:
            self._require(cell)
        return self._terrain[cell]

    def __contains__(self, cell: object) -> bool:
        return cell in self._terrain

    def with_terrain(self, changes: Mapping[str, str]) -> Self:
        """A board like this one with other terrain in some cells, to assign to ``turn.board``."""
        for cell in changes:
            self._require(cell)
        board = copy.copy(self)
        board._terrain = {**self._terrain, **changes}
        return board

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self._cells)} cells>"


@attrs.frozen
class _GridData:
    rows: tuple[tuple[str | None, ...], ...]
    diagonals: bool = False


class _Grid(_Mapped):
    def __init__(self, rows: Iterable[Iterable[str | None]]) -> None:
        self._coordinates: dict[str, tuple[int, int]] = {}
        self._terrain = {}
        for row, line in enumerate(rows):
            for column, terrain in enumerate(line):
                if terrain is not None:
                    self._coordinates[cell := cell_name(column, row)] = column, row
                    self._terrain[cell] = terrain
        self._cells = tuple(self._terrain)
        names = {place: cell for cell, place in self._coordinates.items()}
        self._neighbours = {
            cell: tuple(
                names[place]
                for right, down in self._offsets(column)
                if (place := (column + right, row + down)) in names
            )
            for cell, (column, row) in self._coordinates.items()
        }

    def _offsets(self, column: int) -> Sequence[tuple[int, int]]:
        raise NotImplementedError

    def coordinates(self, cell: str) -> tuple[int, int]:
        """The cell's column and row, counted from 0."""
        self._require(cell)
        return self._coordinates[cell]

    def to_data(self) -> dict[str, Any]:
        rows: list[list[str | None]] = []
        for cell, (column, row) in self._coordinates.items():
            rows += [[] for _ in range(row + 1 - len(rows))]
            rows[row] += [*[None] * (column - len(rows[row])), self._terrain[cell]]
        return {"rows": rows}


class HexBoard(_Grid):
    """Flat-top hexes, from rows of terrain names in which None is off the board.

    Cells are named as in a spreadsheet, ``a1`` at the top left, and columns b, d, f... sit half a cell
    lower. The directions are ``n ne se s sw nw``.
    """

    shape = "hex"
    tag = "hex"

    def _offsets(self, column: int) -> Sequence[tuple[int, int]]:
        low = column % 2
        return (0, -1), (1, low - 1), (1, low), (0, 1), (-1, low), (-1, low - 1)

    def position(self, cell: str) -> tuple[float, float]:
        column, row = self.coordinates(cell)
        return column * math.sqrt(3) / 2, row + column % 2 / 2

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        return cls(convert(data, _GridData).rows)


class SquareBoard(_Grid):
    """Squares, from rows of terrain names in which None is off the board.

    Cells are named as in a spreadsheet, ``a1`` at the top left. The directions are ``n e s w``, and with
    ``diagonals`` also ``ne se sw nw``.
    """

    shape = "square"
    tag = "square"

    def __init__(self, rows: Iterable[Iterable[str | None]], *, diagonals: bool = False) -> None:
        self._diagonals = diagonals
        super().__init__(rows)

    def _offsets(self, column: int) -> Sequence[tuple[int, int]]:
        around = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)
        return around if self._diagonals else around[::2]

    def position(self, cell: str) -> tuple[float, float]:
        return self.coordinates(cell)

    def to_data(self) -> dict[str, Any]:
        return super().to_data() | {"diagonals": self._diagonals}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        grid = convert(data, _GridData)
        return cls(grid.rows, diagonals=grid.diagonals)


@attrs.frozen
class _CellData:
    name: str
    terrain: str
    x: float
    y: float
    neighbours: tuple[str, ...]


@attrs.frozen
class _GraphData:
    shape: Literal["hex", "square", "graph"]
    cells: tuple[_CellData, ...]


class GraphBoard(_Mapped):
    """Any cells with any borders, from each cell's neighbours. A border needs naming from one end only.

    :param terrain: Terrain by cell, ``plain`` where not given.
    :param positions: Centres for drawing, for every cell or none.
    """

    tag = "graph"

    def __init__(
        self,
        borders: Mapping[str, Iterable[str]],
        terrain: Mapping[str, str] | None = None,
        positions: Mapping[str, tuple[float, float]] | None = None,
    ) -> None:
        named = {cell: tuple(others) for cell, others in borders.items()}
        terrain, self._positions = terrain or {}, dict(positions or {})
        _check_names(named, {**named, "terrain": tuple(terrain), "positions": tuple(self._positions)})
        if self._positions and (missing := [cell for cell in named if cell not in self._positions]):
            raise InvalidData("board", [Problem("positions", f"{quote(missing[0])} has no position.")])
        both_ways = {cell: dict.fromkeys(others) for cell, others in named.items()}
        for cell, others in named.items():
            for other in others:
                both_ways[other].setdefault(cell)
        self._neighbours = {cell: tuple(others) for cell, others in both_ways.items()}
        self._terrain = {cell: terrain.get(cell, "plain") for cell in named}
        self._cells = tuple(named)

    def position(self, cell: str) -> tuple[float, float]:
        self._require(cell)
        return self._positions[cell] if self._positions else super().position(cell)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        graph = convert(data, _GraphData)
        borders = {cell.name: cell.neighbours for cell in graph.cells}
        if len(borders) < len(graph.cells):
            raise InvalidData("board", [Problem("cells", "Two cells have the same name.")])
        board = cls(
            borders,
            {cell.name: cell.terrain for cell in graph.cells},
            {cell.name: (cell.x, cell.y) for cell in graph.cells},
        )
        board.shape = graph.shape
        board._neighbours = borders  # A host's board may have one-way borders.
        return board


def _check_names(cells: Mapping[str, object], uses: Mapping[str, Sequence[str]]) -> None:
    unknown = [(place, name) for place, names in uses.items() for name in names if name not in cells]
    if unknown:
        hint = Names(cells).hint
        raise InvalidData(
            "board",
            [Problem(place, f"There is no cell {quote(name)}. {hint(name)}") for place, name in unknown[:20]],
        )


NO_BOARD = GraphBoard({})
CORE_BOARDS: tuple[type[Board], ...] = (HexBoard, SquareBoard, GraphBoard)
