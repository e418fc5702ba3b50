"""Movement costs, straight lines and sight on any board, a host's own too."""

from ._bearings import cell_at, direction
from ._lattice import Lattice
from ._routes import distances, path, reach
from ._sight import line, visible

__all__ = ["Lattice", "cell_at", "direction", "distances", "line", "path", "reach", "visible"]
