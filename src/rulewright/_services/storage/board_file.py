"""A board from its stored data."""

from __future__ import annotations

from typing import Any

from ..._core.base.errors import InvalidData, Problem
from ..._core.base.limits import CELLS, enforce
from ..._core.base.names import quote
from ..._core.base.values import digest
from ..._core.model.board import Board, fingerprint
from ..._core.play.engine import Engine
from ..boards import STANDARD_BOARDS
from ..files import invalid


def load_board(engine: Engine, data: Any, own: Board | None, source: str) -> Board:
    """The stored board, or the host's own if it is the same map."""
    tag = data.get("type") if isinstance(data, dict) else None
    if own is not None:
        if not isinstance(own, Board) or own.cached(fingerprint) != digest(data):
            raise invalid(source, "board", "The board given is not the one that this game was played on.")
        return own
    board_types = engine.cached(_board_types)
    if not isinstance(tag, str) or tag not in board_types:
        raise invalid(source, "board", f"No assembled plugin has a board of type {quote(tag)}.")
    try:
        board = board_types[tag].from_data({key: data[key] for key in data if key != "type"})
    except InvalidData as error:
        raise InvalidData(source, [Problem(f"board.{at}", text) for at, text in error.problems]) from None
    enforce(CELLS, engine.limits, len(board.cells), f"{source}: the board has {{}} cells")
    return board


def _board_types(engine: Engine) -> dict[str, type[Board]]:
    classes = (*STANDARD_BOARDS, *engine.assembly.declarations.classes)
    return {cls.tag: cls for cls in classes if issubclass(cls, Board) and cls.tag}
