"""A board as JSON data, and back."""

from __future__ import annotations

from typing import Any

from ..._core.base.errors import InvalidData
from ..._core.base.limits import CELLS, enforce
from ..._core.base.names import quote
from ..._core.base.values import digest, plain
from ..._core.model.board import Board, dump_board, fingerprint
from ..._core.play.engine import Engine
from ..boards import STANDARD_BOARDS
from ..data_limits import bounded_copy, invalid
from .values.mistakes import placed_under


def write_board(board: Board) -> Any:
    return plain(dump_board(board))


def check_board(engine: Engine, board: Board) -> None:
    """Raise ``InvalidData`` unless the board would load again."""
    if board.cached(fingerprint) not in engine.cached(_recent_boards):
        data = bounded_copy({"board": write_board(board)}, "state", engine.limits, written_by_hand=False)
        read_board(engine, data["board"], None, "state")


def is_dump_of(board: Board, data: Any) -> bool:
    return board.cached(fingerprint) == _digest(data)


def _digest(data: Any) -> str:
    try:
        return digest(data)
    except TypeError:  # It is not JSON data, and reading it will say where.
        return ""


def _recent_boards(engine: Engine) -> dict[str, Board]:
    """The last few boards that were read, since a host saves and loads the same ones again and again."""
    return {}


def read_board(engine: Engine, data: Any, own: Board | None, source: str) -> Board:
    """The stored board, or the host's own if it is the same map."""
    if own is not None:
        if not isinstance(own, Board) or not is_dump_of(own, data):
            raise invalid(source, "board", "The board given is not the one that this game was played on.")
        return own
    boards, key = engine.cached(_recent_boards), _digest(data)
    if (board := boards.get(key)) is None:
        board = _build_board(engine, data, source)
        if len(boards) >= 4:
            boards.clear()
        if key:
            boards[key] = board
    return board


def _build_board(engine: Engine, data: Any, source: str) -> Board:
    tag = data.get("type") if isinstance(data, dict) else None
    board_types = engine.cached(_board_types)
    if not isinstance(tag, str) or tag not in board_types:
        raise invalid(source, "board", f"No assembled plugin has a board of type {quote(tag)}.")
    try:
        board = board_types[tag].from_data({key: data[key] for key in data if key != "type"})
    except InvalidData as error:
        raise placed_under("board", InvalidData(source, error.problems)) from None
    enforce(CELLS, engine.limits, len(board.cells), f"{source}: the board has {{}} cells")
    return board


def _board_types(engine: Engine) -> dict[str, type[Board]]:
    classes = (*STANDARD_BOARDS, *engine.assembly.declarations.classes)
    return {cls.tag: cls for cls in classes if issubclass(cls, Board) and cls.tag}
