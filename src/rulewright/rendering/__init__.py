"""Pictures of any game: a position as SVG, and a match as one web page."""

from ._replay.page import replay_html
from ._svg import svg

__all__ = ["replay_html", "svg"]
