"""The standard boards: hexes, squares and graphs; and the declaration of a terrain."""

from __future__ import annotations

import copy
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, Self

import attrs

from .._core.base.declarations import Declaration
from .._core.base.errors import InvalidData, Problem, RulewrightError
from .._core.base.names import Names, quote
from .._core.model.board import DIRECTIONS, Board
from .storage.values.structure import convert


class Terrain(Declaration):
    """A terrain that a game's rules know. A game that declares any is given no Tiled map with others."""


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


@attrs.frozen
class _HexData(_GridData):
    pointy: bool = False
    stagger: Literal["odd", "even"] = "odd"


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
                for right, down in self._offsets(column, row)
                if (place := (column + right, row + down)) in names
            )
            for cell, (column, row) in self._coordinates.items()
        }

    def _offsets(self, column: int, row: int) -> Sequence[tuple[int, int]]:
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
    """Hexes, from rows of terrain names in which None is off the board.

    Cells are named as in a spreadsheet, ``a1`` at the top left. By default they have flat tops, columns
    b, d, f... sit half a cell lower, and the directions are ``n ne se s sw nw``.

    :param pointy: They have a corner at the top. Rows 2, 4, 6... sit half a cell to the right, and the
        directions are ``ne e se sw w nw``.
    :param stagger: With ``"even"``, the other columns or rows are the shifted ones. As in Tiled, they are
        odd or even when counted from 0.
    """

    shape = "hex"
    tag = "hex"

    def __init__(
        self,
        rows: Iterable[Iterable[str | None]],
        *,
        pointy: bool = False,
        stagger: Literal["odd", "even"] = "odd",
    ) -> None:
        if stagger not in ("odd", "even"):
            raise RulewrightError(f"A hex board's stagger is 'odd' or 'even', not {quote(stagger)}.")
        self.pointy, self._even = bool(pointy), stagger == "even"
        super().__init__(rows)

    def _offsets(self, column: int, row: int) -> Sequence[tuple[int, int]]:
        if self.pointy:
            right = (row + self._even) % 2
            return (right, -1), (1, 0), (right, 1), (right - 1, 1), (-1, 0), (right - 1, -1)
        low = (column + self._even) % 2
        return (0, -1), (1, low - 1), (1, low), (0, 1), (-1, low), (-1, low - 1)

    def position(self, cell: str) -> tuple[float, float]:
        column, row = self.coordinates(cell)
        if self.pointy:
            return column + (row + self._even) % 2 / 2, row * math.sqrt(3) / 2
        return column * math.sqrt(3) / 2, row + (column + self._even) % 2 / 2

    def to_data(self) -> dict[str, Any]:
        # Defaults are left out, since a board's data goes into the digests of saved matches.
        data = super().to_data()
        if self.pointy:
            data["pointy"] = True
        if self._even:
            data["stagger"] = "even"
        return data

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        grid = convert(data, _HexData)
        if grid == _HexData(grid.rows, grid.diagonals):
            return cls(grid.rows)  # A subclass's constructor may take nothing else.
        return cls(grid.rows, pointy=grid.pointy, stagger=grid.stagger)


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

    @cached_property
    def directions(self) -> tuple[str, ...]:
        return DIRECTIONS["square"][:: 1 if self._diagonals else 2]

    def _offsets(self, column: int, row: int) -> Sequence[tuple[int, int]]:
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
    """Any cells with any borders, from each cell's neighbours.

    A border may be listed for just one of its cells.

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


STANDARD_BOARDS: tuple[type[Board], ...] = (HexBoard, SquareBoard, GraphBoard)
