"""Movement costs, straight lines and sight on any board, a host's own too."""

from ._bearings import cell_at, direction
from ._routes import path, reach
from ._sight import line, visible

__all__ = ["cell_at", "direction", "line", "path", "reach", "visible"]
