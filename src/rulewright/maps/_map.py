"""What a Tiled file becomes."""

from __future__ import annotations

import copy
from types import SimpleNamespace
from typing import Any

import attrs

import rulewright as rw


@attrs.frozen
class Map:
    """A board and the units on it, for ``rw.Match(rules, board=map.board, units=map.units)``."""

    board: rw.HexBoard | rw.SquareBoard
    """The board, with ``a1`` at the top left."""
    units: tuple[SimpleNamespace, ...]
    """Each has ``id``, ``side``, ``kind`` and ``at``, and an attribute for each of its other properties."""
    _keys: dict[str, Any] = attrs.field(factory=dict, repr=False)

    @property
    def scenario(self) -> dict[str, Any]:
        """The same as a scenario's data, for whatever takes one: ``simulate``, ``check_rules`` or a match."""
        data = {**self._keys, "board": {"type": self.board.tag, **self.board.to_data()}}
        if self.units:
            data["units"] = [
                {name: value for name, value in vars(unit).items() if name != "side" or value}
                for unit in self.units
            ]
        return copy.deepcopy(data)
