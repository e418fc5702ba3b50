"""Maps that ship with a plugin."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import rulewright as rw

from ._map import ProvinceMap


class BundledMap(ProvinceMap):
    """A map that a plugin ships, so that a dump holds only its ``tag``.

    A subclass has a ``tag`` of its own and an ``__init__`` that takes no arguments.
    """

    def outlines(self) -> Path | None:
        """Any TOML file of polygons to draw: ``[outlines]`` by province, and impassable ``[scenery]``."""
        return None

    @classmethod
    def get(cls) -> Self:
        """The one instance, which is built when it is first needed."""
        board: Self = _instance(cls)
        return board

    def view(self) -> dict[str, Any]:
        """Also its tag as ``map``, each cell's ``outline``, and ``scenery``, as SVG polygon ``points``."""
        view = super().view()
        shapes = self.cached(_shapes)
        for name, points in shapes.get("outlines", {}).items():
            view["cells"][name]["outline"] = points
        return view | {"map": self.tag, "scenery": dict(shapes.get("scenery", {}))}

    def to_data(self) -> dict[str, Any]:
        return {}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        if data:
            raise rw.InvalidData("board", [rw.Problem(key, "Unknown key. Remove it.") for key in data])
        return cls.get()

    def with_terrain(self, changes: Mapping[str, str]) -> ProvinceMap:  # type: ignore[override]
        """A plain :class:`ProvinceMap`, since a dump must now hold all of it."""
        board = ProvinceMap.from_data(super().to_data())
        if board.moves != self.moves:
            raise rw.RuleError(
                f"Moves on the map {self.tag} do not follow from terrain, so it cannot change."
            )
        return board.with_terrain(changes)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).get, ()


@functools.cache
def _instance(cls: Any) -> Any:
    return cls()


def _shapes(board: BundledMap) -> dict[str, dict[str, str]]:
    path = board.outlines()
    return {
        layer: {name: " ".join(f"{x},{y}" for x, y in polygon) for name, polygon in polygons.items()}
        for layer, polygons in (rw.read_data(path, encoding="utf-8") if path else {}).items()
    }
