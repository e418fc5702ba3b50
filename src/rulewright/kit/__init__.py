"""Rules for a host's own objects. The host keeps its entities, its map and its loop, and borrows rules."""

from ._grids import grid_board
from ._kit import Kit, Unanswered
from ._resolution import Resolution
from ._verbs import tick

__all__ = ["Kit", "Resolution", "Unanswered", "grid_board", "tick"]
