"""Boards and units from the Tiled map editor's files. It needs the extra ``maps``."""

from ._load import load
from ._map import Map

__all__ = ["Map", "load"]
