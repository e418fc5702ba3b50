"""A Tiled map's objects as units."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from pytiled_parser.tiled_object import Polygon, Polyline, Text

import rulewright as rw

from ._documents import enforce
from ._grid import Grid
from ._tiled import MapObject, TiledFile

_MOST_PROBLEMS = 20


def by_field_name(properties: Mapping[str, Any]) -> dict[str, Any]:
    """``Max HP`` is ``max_hp``. A property that was left empty is not given."""
    return {
        rw.fold(name).replace(" ", "_"): value for name, value in properties.items() if str(value).strip()
    }


def read_units(file: TiledFile, grid: Grid) -> list[tuple[str, SimpleNamespace]]:
    """Each unit, after the words that point to its object."""
    units: list[tuple[str, SimpleNamespace]] = []
    numbers: list[int] = []
    problems = []
    for found in file.objects():
        shape, fields = found.shape, by_field_name(found.shape.properties)
        # Without a side, these are a map's scenery, regions, routes and notes.
        if "side" not in fields and (not shape.class_ or isinstance(shape, (Polygon, Polyline, Text))):
            continue
        numbers.append(shape.id or len(units) + 1)
        id = shape.name if found.own_name else f"{shape.name or shape.class_}-{numbers[-1]}"
        at = grid.cell_at(*_standing_point(found, grid.tile_size[1]))
        if not shape.class_:
            problems.append(rw.Problem(found.place, "It has a side but no kind. In Tiled, set its Class."))
        elif at is None:
            problems.append(
                rw.Problem(found.place, "It stands on no tile. In Tiled, move it onto one, or hide it.")
            )
        if len(problems) >= _MOST_PROBLEMS:
            break
        own = {"id": id, "side": str(fields.get("side", "")).strip(), "kind": shape.class_, "at": at}
        units.append((found.place, SimpleNamespace(**(own | fields | own))))
        enforce(file.limits, "units", len(units), f"{file.path}: the map has too many units")
    if problems:
        raise rw.InvalidData(str(file.path), problems)
    _number_shared_ids([unit for _, unit in units], numbers)
    return units


def _number_shared_ids(units: Sequence[SimpleNamespace], numbers: Sequence[int]) -> None:
    """A copied object keeps its name, so each of several with one name gets its number in Tiled."""
    counts = Counter(rw.fold(unit.id) for unit in units)
    taken = set(counts)
    for unit, number in zip(units, numbers, strict=True):
        if counts[rw.fold(unit.id)] > 1:
            while rw.fold(unit.id) in taken:
                unit.id = f"{unit.id}-{number}"
            taken.add(rw.fold(unit.id))


def _standing_point(found: MapObject, cell_height: int) -> tuple[float, float]:
    """The pixel on which an object stands: its centre, or for a tall tile the centre of its lowest cell."""
    shape, tile = found.shape, found.tile
    width, height = shape.size
    right, down = width / 2, height / 2
    if tile is not None:
        width, height = width or tile.tileset.tile_width, height or tile.tileset.tile_height
        anchor = (
            "bottomleft" if tile.tileset.alignment in (None, "unspecified") else str(tile.tileset.alignment)
        )
        right = width / 2 * (anchor.endswith("left") - anchor.endswith("right"))
        bottom = height / 2 * (1 + anchor.startswith("top") - anchor.startswith("bottom"))
        down = bottom - min(height, cell_height) / 2
    sin, cos = math.sin(math.radians(shape.rotation)), math.cos(math.radians(shape.rotation))
    x, y = shape.coordinates.x + found.offset[0], shape.coordinates.y + found.offset[1]
    return round(x + right * cos - down * sin, 6), round(y + right * sin + down * cos, 6)
