"""A Tiled map's visible tiles and objects, with its groups, tilesets and templates resolved."""

from __future__ import annotations

import bisect
import contextlib
import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import attrs
from pytiled_parser import Tileset
from pytiled_parser.tiled_object import Tile as TileObject
from pytiled_parser.tiled_object import TiledObject

from . import _parsing
from ._documents import Node, children, enforce, is_on, keys, layer_type, mistake, read_document, sublayers

T = TypeVar("T")
Tilesets = list[tuple[int, Tileset]]
"""Each tileset after the number of its first tile, lowest first."""

_WITHOUT_FLIPS = 0x0FFFFFFF
# The attributes that an object takes from its template, unless it has one of these keys itself.
_INHERITED = {
    "name": {"name"},
    "class_": {"class", "type"},
    "size": {"width", "height"},
    "rotation": {"rotation"},
    "visible": {"visible"},
}


class Tile(NamedTuple):
    tileset: Tileset
    number: int
    class_: str
    properties: dict[str, Any]

    @property
    def label(self) -> str:
        return f"{self.tileset.name}:{self.number}"


class Layer(NamedTuple):
    node: Node
    offset: tuple[float, float]
    """In pixels, with the offsets of its groups."""

    @property
    def place(self) -> str:
        return f"layer {keys(self.node).get('name', '')!r:.60}"


class MapObject(NamedTuple):
    shape: TiledObject
    """With what it inherits from its template and its tile."""
    tile: Tile | None
    own_name: bool
    offset: tuple[float, float]

    @property
    def place(self) -> str:
        return f"object {self.shape.id}" + (f" ({self.shape.name:.60})" if self.shape.name else "")


class TiledFile:
    def __init__(self, path: Path, limits: Mapping[str, int]) -> None:
        self.path, self.limits = path, limits
        self._linked: dict[tuple[str, str], Any] = {}
        root = read_document(path, limits)
        self.header = keys(root)
        if not {"orientation", "tilewidth", "tileheight", "width", "height"} <= self.header.keys():
            raise mistake(path, "", "This is not a Tiled map. Give the .tmx or .tmj file that Tiled saved.")
        with self.reading(""):
            self.properties = _parsing.properties(root)
            layers = list(self._visible_layers(root, (0, 0), 1))
            self.tile_layers = [layer for layer in layers if layer_type(layer.node) == "tilelayer"]
            self.object_layers = [layer for layer in layers if layer_type(layer.node) == "objectgroup"]
            self._tilesets = self._read_tilesets(children(root, "tileset", "tilesets"), path)

    @contextlib.contextmanager
    def reading(self, place: str, path: Path | None = None) -> Iterator[None]:
        try:
            yield
        except _parsing.PARSE_ERRORS as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            problem = f"This part of the file is damaged ({cause!s:.100}). Save it again from Tiled."
            raise mistake(path or self.path, place, problem) from None

    def _visible_layers(self, group: Node, offset: tuple[float, float], depth: int) -> Iterator[Layer]:
        enforce(self.limits, "nesting", depth, f"{self.path}: layer groups are nested too deeply")
        for node in sublayers(group):
            if is_on(keys(node).get("visible")):
                right, down = (float(keys(node).get(key, 0)) for key in ("offsetx", "offsety"))
                layer = Layer(node, (offset[0] + right, offset[1] + down))
                if layer_type(node) == "group":
                    yield from self._visible_layers(node, layer.offset, depth + 1)
                else:
                    yield layer

    def _follow(self, holder: Path, source: str, what: str, read: Callable[[Node, Path], T]) -> T:
        """A tileset or template in a file of its own, which is read only once."""
        path = holder.parent / source.replace("\\", "/")
        if (key := (what, os.path.realpath(path))) not in self._linked:
            if not os.path.isfile(path):
                fix = "embed the tileset in the map" if what == "tileset" else "detach its objects"
                raise mistake(
                    holder, what, f"There is no file {str(path)!r:.200}. Put it there, or in Tiled {fix}."
                )
            with self.reading(what, path):
                self._linked[key] = read(read_document(path, self.limits), path)
        found: T = self._linked[key]
        return found

    def _read_tilesets(self, nodes: list[Node], holder: Path) -> Tilesets:
        found = []
        for node in nodes:
            first, source = int(keys(node)["firstgid"]), keys(node).get("source")
            if source is None:
                found.append((first, _parsing.tileset(node)))
            elif not source.startswith(":/"):  # Tiled's built-in tiles for automapping, which have no file.
                found.append((first, self._follow(holder, source, "tileset", _external_tileset)))
        return sorted(found, key=lambda entry: entry[0])

    def tile(self, gid: int, tilesets: Tilesets | None = None) -> Tile | None:
        """The tile that a layer's or an object's number stands for, however it is flipped."""
        gid &= _WITHOUT_FLIPS
        if not gid:
            return None
        tilesets = self._tilesets if tilesets is None else tilesets
        if not (index := bisect.bisect_right(tilesets, gid, key=lambda entry: entry[0])):
            raise ValueError(f"tile {gid} is in no tileset")
        first, tileset = tilesets[index - 1]
        own = (tileset.tiles or {}).get(gid - first)
        class_ = str((own and own.class_) or "").strip()
        return Tile(tileset, gid - first, class_, (own and own.properties) or {})

    def objects(self) -> Iterator[MapObject]:
        properties = 0
        for layer in self.object_layers:
            with self.reading(layer.place):
                for node in children(layer.node, "object", "objects"):
                    found = self._read_object(node, layer)
                    # Inheritance can multiply them far past what the files spell out.
                    properties += _count_values(found.shape.properties)
                    what = f"{self.path}: its objects have too many properties"
                    enforce(self.limits, "file_bytes", properties, what)
                    if found.shape.visible:
                        yield found

    def _read_object(self, node: Node, layer: Layer) -> MapObject:
        written, source = set(keys(node)), keys(node).get("template")
        shape = _parsing.tiled_object(node)
        tile = self.tile(shape.gid) if isinstance(shape, TileObject) else None
        own_name, properties = bool(shape.name), shape.properties
        if source:
            template, its_tile = self._follow(self.path, source, "template", self._read_template)
            own = {name: getattr(shape, name) for name, its in _INHERITED.items() if written & its}
            shape = attrs.evolve(template, id=shape.id, coordinates=shape.coordinates, **own)
            tile, properties = tile or its_tile, _overlaid(template.properties, properties)
        shape.name, shape.class_ = str(shape.name).strip(), str(shape.class_ or "").strip()
        shape.properties = _overlaid(tile.properties, properties) if tile else properties
        shape.class_ = shape.class_ or (tile.class_ if tile else "")
        return MapObject(shape, tile, own_name, layer.offset)

    def _read_template(self, root: Node, path: Path) -> tuple[TiledObject, Tile | None]:
        if isinstance(root, dict):
            node, tilesets = root["object"], [root["tileset"]] if "tileset" in root else []
        else:
            node, tilesets = root.findall("object")[0], root.findall("tileset")
        shape = _parsing.tiled_object(node)
        if not isinstance(shape, TileObject):
            return shape, None
        return shape, self.tile(shape.gid, self._read_tilesets(list(tilesets), path))


def _count_values(value: Any) -> int:
    if isinstance(value, (dict, list)):
        return sum(1 + _count_values(item) for item in (value.values() if isinstance(value, dict) else value))
    return 0


def _overlaid(inherited: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """Tiled saves only the members of a class that were set, so the others are inherited one by one."""
    merged = {**inherited, **own}
    for name, value in own.items():
        if isinstance(value, dict) and isinstance(inherited.get(name), dict):
            merged[name] = _overlaid(inherited[name], value)
    return merged


def _external_tileset(root: Node, path: Path) -> Tileset:
    if "tilewidth" not in keys(root) or "orientation" in keys(root):
        raise mistake(path, "", "This is not a Tiled tileset. In Tiled, add the tileset to the map again.")
    return _parsing.tileset(root)
