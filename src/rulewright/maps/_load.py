"""From a Tiled file to a map."""

from __future__ import annotations

import importlib.util
import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import rulewright as rw

from ._documents import DEFAULT_LIMITS
from ._map import Map
from ._validation import check_playable, typed

if TYPE_CHECKING:
    from ._tiled import Tile


def load(
    path: str | os.PathLike[str],
    terrains: Mapping[str, str | None] | None = None,
    *,
    rules: rw.RuleSet | None = None,
    diagonals: bool | None = None,
    limits: Mapping[str, int] | None = None,
) -> Map:
    """Read a Tiled map of squares or hexes, from a ``.tmx`` or ``.tmj`` file.

    :param terrains: New names for terrains, by a tile's class or as ``"tileset:number"``. None makes a hole.
    :param rules: The game that it is for. Properties are then read as the game's fields, its limits apply,
        and whatever it cannot play is reported by the tile or object to change.
    :param diagonals: Whether squares border at their corners. By default, the map's property ``diagonals``.
    :param limits: Values by limit name.
    :raises InvalidData: Saying what to change in Tiled.
    """
    if not all(map(importlib.util.find_spec, ("pytiled_parser", "zstandard"))):
        raise rw.RulewrightError(
            'A Tiled map needs the extra maps. In a clone of Rulewright, run: pip install ".[maps]"'
        )
    from ._grid import Grid
    from ._tiled import TiledFile
    from ._units import by_field_name, read_units

    if not isinstance(path, (str, os.PathLike)):
        raise rw.FileError(f"A map is named by its path, not by {path!r:.60}.")
    naming = _TerrainNames({} if terrains is None else terrains, rules)
    file = TiledFile(Path(path), {**DEFAULT_LIMITS, **(rules.limits if rules else {}), **(limits or {})})
    with file.reading(""):
        properties = by_field_name(file.properties)
        if diagonals is None:
            diagonals = rw.fold(str(properties.get("diagonals"))) in ("true", "yes", "1")
        grid = Grid(file, naming.terrain, diagonals)
        placed = read_units(file, grid)
    units = tuple(unit for _, unit in placed)
    if rules is None:
        return Map(grid.board, units)

    for unit in units:
        vars(unit).update(typed(vars(unit), rules.declared(rw.UnitField)))
    fields: dict[str, rw.Field[Any]] = {
        name: field for name, field in rules.declared(rw.GameField).items() if field.scenario
    }
    fields |= rules.declared(rw.ScenarioField)
    keys = typed({name: value for name, value in properties.items() if name in fields}, fields)
    level = Map(grid.board, units, keys)
    check_playable(level, rules, str(path), [place for place, _ in placed])
    return level


class _TerrainNames:
    def __init__(self, renamed: Mapping[str, str | None], rules: rw.RuleSet | None) -> None:
        if not isinstance(renamed, Mapping) or not all(
            isinstance(old, str) and (new is None or (isinstance(new, str) and new))
            for old, new in renamed.items()
        ):
            raise rw.RulewrightError(
                f"Terrains are renamed by name, as in {{'desert:29': 'plain'}}, not as {renamed!r:.60}."
            )
        self._renamed, self._old = renamed, rw.Names(renamed)
        self._known = rw.Names(rules.declared(rw.Terrain) if rules else ())

    def terrain(self, tile: Tile) -> tuple[str | None, bool]:
        """The tile's terrain, and whether anyone chose that name."""
        old = self._old.find(tile.label) or self._old.find(tile.class_)
        name = self._renamed[old] if old else tile.class_ or tile.label
        return name and (self._known.find(name) or name), bool(old or tile.class_)
