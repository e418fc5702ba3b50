"""The board interface, and what any board can work out from its cells and their neighbours."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self, TypeVar

from ..base.cache import Cache
from ..base.errors import RulewrightError
from ..base.names import Names, quote
from ..base.values import digest

T = TypeVar("T")

# Clockwise from north and evenly spaced, so that a direction's index is its angle.
DIRECTIONS = {
    "hex": ("n", "ne", "se", "s", "sw", "nw"),
    "square": ("n", "ne", "e", "se", "s", "sw", "w", "nw"),
}
# The same for hexes with a pointy top, which are turned by half a direction.
_POINTY_DIRECTIONS = ("ne", "e", "se", "sw", "w", "nw")


class Board(ABC):
    """Named cells and their neighbours. A board never changes once it is in a state.

    To play on your own map, subclass this with :attr:`cells` and :meth:`neighbours`, and with
    :attr:`shape`, :meth:`terrain` and :meth:`position` if the game uses them.
    """

    shape: str = "graph"
    """``"hex"``, ``"square"`` or ``"graph"``: how it is drawn, and which directions it has."""

    tag: ClassVar[str | None] = None
    """Names a plugin's own board class in dumps. Such a class implements ``to_data`` and ``from_data``."""

    @property
    @abstractmethod
    def cells(self) -> Sequence[str]:
        """Every cell's name, in a stable order."""

    @abstractmethod
    def neighbours(self, cell: str) -> Sequence[str]:
        """The cells that border this one, in a stable order."""

    def terrain(self, cell: str) -> str:
        """The cell's terrain."""
        return "plain"

    def position(self, cell: str) -> tuple[float, float]:
        """The cell's centre for drawing, with x to the right and y down. By default cells form a ring."""
        count = len(self.cells)
        angle, radius = math.tau * self.cached(_indexes)[cell] / count, max(1.0, count / math.tau)
        return radius * (1 + math.sin(angle)), radius * (1 - math.cos(angle))

    @cached_property
    def pointy(self) -> bool:
        """Whether it has hexes with a corner at the top. On a host's board the positions show that."""
        if self.shape == "hex":
            for cell in self.cells:
                for other in self.neighbours(cell):
                    # Only flat tops have neighbours above and below, and only pointy ones to the side.
                    degrees = math.degrees(_angle(self, cell, other)) % 180
                    if abs(degrees - 90) < 6 or abs(degrees - 90) > 84:
                        return abs(degrees - 90) < 6
        return False

    @cached_property
    def directions(self) -> tuple[str, ...]:
        """The directions that its cells' exits can have, clockwise from north. A graph has none."""
        compass = _compass(self)
        if self.shape == "square" and not any(
            len(way) > 1 for cell in self.cells for way in self.exits(cell)
        ):
            return compass[::2]
        return compass

    def __contains__(self, cell: object) -> bool:
        """Whether a unit's ``at`` may be this."""
        return cell in self.cached(_indexes)

    def cell_of(self, place: str) -> str:
        """The cell that a unit's ``at`` lies in. They differ where cells have parts, such as coasts."""
        return place

    def exits(self, cell: str) -> Mapping[str, str]:
        """The neighbours by direction, clockwise from north. On a graph each direction is a cell's name."""
        try:
            return self._exits[cell]
        except KeyError:
            return self._exits.setdefault(cell, _exits(self, cell))

    def reach(
        self, start: str, steps: int | None = None, passable: Callable[[str], bool] | None = None
    ) -> dict[str, int]:
        """The distance to each cell within so many steps, nearest first, entering only passable cells."""
        self._require(start)
        found, edge, distance, neighbours = {start: 0}, [start], 0, self.neighbours
        while edge and (steps is None or distance < steps):
            inner, edge, distance = edge, [], distance + 1
            for cell in inner:
                for other in neighbours(cell):
                    if other not in found and (passable is None or passable(other)):
                        found[other] = distance
                        edge.append(other)
        return found

    def distance(self, start: str, end: str) -> int | None:
        """The fewest steps from one cell to another, or None if nothing links them."""
        return self.cached(_distances)[start, end]

    def path(
        self, start: str, end: str, passable: Callable[[str], bool] | None = None
    ) -> tuple[str, ...] | None:
        """The cells entered on a shortest way, ``end`` last, or None if there is no way."""
        self._require(end)
        self._require(start)
        previous, queue = {start: start}, [start]
        for cell in queue:
            if cell == end:
                cells = []
                while cell != start:
                    cells.append(cell)
                    cell = previous[cell]
                return tuple(reversed(cells))
            for other in self.neighbours(cell):
                if other not in previous and (passable is None or passable(other)):
                    previous[other] = cell
                    queue.append(other)
        return None

    def _require(self, cell: str) -> None:
        if cell not in self:
            raise RulewrightError(f"There is no cell {quote(cell)}. {Names(self.cells).hint(str(cell))}")

    def cached(self, function: Callable[..., T], *args: Hashable) -> T:
        """``function(board, *args)``, worked out once for this board. Treat the result as read-only."""
        try:
            result: T = self._cache[function, args]
        except KeyError:
            result = self._cache[function, args] = function(self, *args)
        return result

    @cached_property
    def _cache(self) -> dict[Hashable, Any]:
        return {}

    @cached_property
    def _exits(self) -> dict[str, Mapping[str, str]]:
        return {}

    def view(self) -> dict[str, Any]:
        """Enough JSON data to draw it: ``shape``, ``cells`` by name, and ``pointy`` if that is true."""
        cells = {
            cell: {"terrain": terrain, "x": x, "y": y, "neighbours": [*neighbours]}
            for cell, terrain, x, y, neighbours in self.cached(_drawn_cells)
        }
        return {"shape": self.shape, **({"pointy": True} if self.pointy else {}), "cells": cells}

    def to_data(self) -> dict[str, Any]:
        """The board as JSON data for a dump. A host's board is stored as a :class:`GraphBoard` like it."""
        cells = Board.view(self)["cells"]
        return {"shape": self.shape, "cells": [{"name": name, **cell} for name, cell in cells.items()]}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """The board that ``to_data`` described. Bad data raises a :class:`RulewrightError`."""
        raise RulewrightError(f"{cls.__name__} has a tag, so it must implement from_data.")

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Board) and self.cached(fingerprint) == other.cached(fingerprint)
        )

    def __hash__(self) -> int:
        return hash(self.cached(fingerprint))

    def __getstate__(self) -> Any:
        state: Any = super().__getstate__()
        own, slots = state if isinstance(state, tuple) else (state, None)
        own = {name: value for name, value in (own or {}).items() if name not in ("_cache", "_exits")}
        return own if slots is None else (own, slots)


class _NoBoard(Board):
    cells = ()

    def neighbours(self, cell: str) -> Sequence[str]:
        self._require(cell)
        return ()


NO_BOARD: Board = _NoBoard()
"""The board of a game that has none."""


def dump_board(board: Board) -> dict[str, Any]:
    return {"type": board.tag or "graph", **board.to_data()}


def fingerprint(board: Board) -> str:
    return digest(dump_board(board))


def first_flaw(board: Board) -> str | None:
    """What is wrong with a host's own board, if anything."""
    for cell in board.cells:
        if not isinstance(cell, str) or not cell:
            return f"A cell's name is text, not {quote(cell)}."
        if not isinstance(board.terrain(cell), str):
            return f"The terrain of {cell} must be text, not {quote(board.terrain(cell))}."
    if len(board.cached(_indexes)) < len(board.cells):
        return "Two cells have the same name."
    for cell in board.cells:
        if strays := [other for other in board.neighbours(cell) if other not in board.cached(_indexes)]:
            return f"{cell} has the neighbour {quote(strays[0])}, which is not among the cells."
        if board.shape in DIRECTIONS:
            bearings = [_bearing(board, cell, other) for other in board.neighbours(cell)]
            if len(board.exits(cell)) < len(bearings) or any(0.4 < each % 1 < 0.6 for each in bearings):
                return (
                    f"The neighbours of {cell} must each lie in one of {' '.join(_compass(board))}. "
                    "Give `position` with y down, on an even grid."
                )
    return None


def _compass(board: Board) -> tuple[str, ...]:
    return _POINTY_DIRECTIONS if board.pointy else DIRECTIONS.get(board.shape, ())


def _angle(board: Board, cell: str, other: str) -> float:
    """Clockwise from north, in radians."""
    (x, y), (other_x, other_y) = board.position(cell), board.position(other)
    return math.atan2(other_x - x, y - other_y)


def _bearing(board: Board, cell: str, other: str) -> float:
    """The angle as an index into the board's compass."""
    return _angle(board, cell, other) / math.tau * len(_compass(board)) - board.pointy / 2


def _drawn_cells(board: Board) -> list[tuple[str, str, float, float, tuple[str, ...]]]:
    drawn = []
    for cell in board.cells:
        x, y = (round(float(value), 4) for value in board.position(cell))
        drawn.append((cell, board.terrain(cell), x, y, tuple(board.neighbours(cell))))
    return drawn


def _distances(board: Board) -> Cache[tuple[str, str], int | None]:
    """Bots ask for the same distances at every position that they weigh."""
    return Cache(lambda ends: None if (path := board.path(*ends)) is None else len(path), most=50_000)


def _indexes(board: Board) -> dict[str, int]:
    return {cell: index for index, cell in enumerate(board.cells)}


def _exits(board: Board, cell: str) -> dict[str, str]:
    directions = _compass(board)
    if not directions:
        return {other: other for other in board.neighbours(cell)}
    found = {round(_bearing(board, cell, other)) % len(directions): other for other in board.neighbours(cell)}
    return {directions[index]: found[index] for index in sorted(found)}
