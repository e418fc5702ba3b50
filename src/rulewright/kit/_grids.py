"""A host's grid as a board, and its ``(x, y)`` as cells."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Literal

import rulewright as rw


def grid_board(
    grid: Iterable[Iterable[Any]],
    terrain: Mapping[Any, str | None] | Callable[[Any], str | None] | None = None,
    *,
    index: Literal["xy", "yx"] | None = None,
    diagonals: bool = True,
) -> rw.SquareBoard:
    """A board of squares from a host's grid: a NumPy array, nested lists, or lines of text.

    :param terrain: The terrain of each value in the grid, or None for no cell. Without it the values must be
        terrain names, or else booleans, for ``plain`` and for no cell.
    :param index: ``"xy"`` if the host writes ``grid[x][y]``, and ``"yx"`` for ``grid[y][x]``. Only lines of
        text can do without it.
    :param diagonals: Whether a cell has eight neighbours, rather than four.
    """
    lines = grid.splitlines() if isinstance(grid, str) else list(grid)
    if index is None and all(isinstance(line, str) for line in lines):
        index = "yx"
    if index not in ("xy", "yx"):
        raise rw.RulewrightError(
            'Say how the grid is indexed: index="xy" for grid[x][y], or "yx" for grid[y][x].'
        )
    if not all(isinstance(line, Iterable) for line in lines):
        raise rw.RulewrightError("A grid has two dimensions: rows or columns of values.")
    names = [
        [_terrain(value, terrain, f"[{i}][{j}]") for j, value in enumerate(line)]
        for i, line in enumerate(lines)
    ]
    rows = itertools.zip_longest(*names) if index == "xy" else names
    return rw.SquareBoard(rows, diagonals=diagonals)


def _terrain(value: Any, terrain: Any, place: str) -> str | None:
    if callable(terrain):
        name = terrain(value)
    else:
        value = value.tolist() if hasattr(value, "tolist") else value  # One of NumPy's.
        if terrain is None:
            name = ("plain" if value else None) if isinstance(value, bool) else value
        else:
            name = terrain.get(value, ...) if isinstance(value, Hashable) else ...
    if name is None or isinstance(name, str):
        return name and str(name)
    problem = (
        f"{value!r} has no terrain. Give `terrain=` a name for it, such as 'forest', or None for no cell."
    )
    raise rw.InvalidData("grid", [rw.Problem(place, problem)])


def _cells_by_coordinates(board: Any) -> dict[tuple[int, int], str]:
    return {board.coordinates(cell): cell for cell in board.cells} if hasattr(board, "coordinates") else {}


def cell_at(board: rw.Board | None, at: Any) -> str:
    """The cell of a host's ``at``.

    :raises ValueError: With what is wrong.
    """
    if at is None:
        return ""
    if board is None:
        raise ValueError(f"{at!r} needs a board. Give the kit a `board`, such as from grid_board.")
    if isinstance(at, str):
        cell = str(at) if at in board else None
    else:
        try:
            x, y = map(operator.index, at)
        except (TypeError, ValueError):
            raise ValueError(
                f"It must be (x, y) in whole numbers, a cell's name or None, not {at!r}."
            ) from None
        cell = board.cached(_cells_by_coordinates).get((x, y))
    if cell is None:
        raise ValueError(f"The kit's board has no cell at {at!r}. Move the object, or assign `kit.board`.")
    return cell


def hosts_at(board: Any, cell: str, old: Any) -> Any:
    """A cell in the form that the host uses, as its old ``at`` shows."""
    if not cell:
        return None
    return cell if isinstance(old, str) or not hasattr(board, "coordinates") else board.coordinates(cell)
