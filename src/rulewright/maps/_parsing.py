"""One part of a Tiled file at a time, through pytiled-parser.

Its ``parse_map`` reads files and unpacks layers of any size, fails on maps from older versions of Tiled, and
mixes up the tiles of templates. So each part is bounded and given its defaults here, and then handed over.
"""

from __future__ import annotations

import base64
import gzip
import io
import zlib
from collections.abc import Iterator
from typing import Any, cast

import zstandard
from pytiled_parser import TileLayer, Tileset
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import properties as json_properties
from pytiled_parser.parsers.json import tiled_object as json_object
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.parsers.tmx import layer as tmx_layer
from pytiled_parser.parsers.tmx import properties as tmx_properties
from pytiled_parser.parsers.tmx import tiled_object as tmx_object
from pytiled_parser.parsers.tmx import tileset as tmx_tileset
from pytiled_parser.tiled_object import TiledObject

from ._documents import Node, children, keys

# What comes of a file that Tiled did not write, or that has been cut or edited since.
PARSE_ERRORS = (
    *(ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError),
    *(EOFError, gzip.BadGzipFile, zlib.error, zstandard.ZstdError),
)

_LAYER = {"name": "", "opacity": 1, "visible": 1, "offsetx": 0, "offsety": 0}
_OBJECT = {"id": 0, "name": "", "x": 0, "y": 0, "width": 0, "height": 0, "rotation": 0, "visible": 1}
_TILESET = {
    "name": "",
    "tilecount": 0,
    "tilewidth": 0,
    "tileheight": 0,
    "columns": 0,
    "spacing": 0,
    "margin": 0,
}


def properties(node: Node) -> dict[str, Any]:
    """Custom properties as plain data. Colours and files stay text, and an unset one is left out."""
    found = _with_plain_properties(node)
    if isinstance(found, dict):
        return json_properties.parse(found.get("properties", []))
    return {
        name: value
        for part in found.findall("properties")
        for name, value in tmx_properties.parse(part).items()
    }


def _with_plain_properties(node: Node) -> Node:
    for entry in children(node, "properties/property", "properties"):
        # Before Tiled 1.2, JSON had a table of names and values here.
        if not isinstance(entry, str) and keys(entry).get("type") in (None, "color", "file"):
            keys(entry)["type"] = "string"
    return node


def _keep(node: Node, *wanted: str) -> Node:
    """Drop the parts that say only how it looks. They may be incomplete, or name further files."""
    if isinstance(node, dict):
        for key in ("image", "animation", "objectgroup", "wangsets", "grid", "transformations", "properties"):
            if key not in wanted:
                node.pop(key, None)
    else:
        node[:] = [child for child in node if child.tag in wanted]
    return _with_plain_properties(node)


def _with_defaults(node: Node, defaults: dict[str, Any]) -> Any:
    keys(node).update(defaults | keys(node))
    return node


def tileset(node: Node) -> Tileset:
    tiles = node.get("tiles")
    for tile in tiles.values() if isinstance(tiles, dict) else children(node, "tile", "tiles"):
        _keep(tile, "properties")
    parse = json_tileset.parse if isinstance(node, dict) else tmx_tileset.parse
    return parse(_with_defaults(_keep(node, "tile"), _TILESET), 1, "utf-8")


def tiled_object(node: Node) -> TiledObject:
    """The object as it is written, without its template."""
    keys(node).pop("template", None)
    parse = json_object.parse if isinstance(node, dict) else tmx_object.parse
    return parse(_with_defaults(_with_plain_properties(node), _OBJECT), "utf-8")


def blocks(layer: Node) -> Iterator[tuple[Node, int]]:
    """The layer's data, or in an infinite map each of its chunks, with the number of tiles that it has."""
    chunks = children(layer, "data/chunk", "chunks")
    for chunk in chunks:
        yield chunk, _area(chunk)
    data = layer if isinstance(layer, dict) else layer.find("data")
    if not chunks and data is not None:
        written = data.get("data") if isinstance(data, dict) else len(data) or (data.text or "").strip()
        if written:
            yield data, _area(layer)


def _area(node: Node) -> int:
    width, height = int(keys(node)["width"]), int(keys(node)["height"])
    if min(width, height) < 1:
        raise ValueError(f"its size is {width} by {height}")
    return width * height


def tile_rows(layer: Node) -> Iterator[tuple[int, int, list[int]]]:
    """Each row of tile numbers, after the column and the row at which it starts."""
    if not (parts := list(blocks(layer))):
        return
    storage = layer if isinstance(layer, dict) else layer.findall("data")[0].attrib
    encoding, compression = storage.pop("encoding", "csv"), storage.get("compression", "")
    storage.update({"encoding": encoding, "compression": ""} if encoding != "csv" else {})
    for block, area in parts:
        if isinstance(block, dict):
            block["data"] = _unpack(block["data"], compression, area) if compression else block["data"]
        elif len(block):  # Tiled's oldest format has an element for each tile.
            block.text = ",".join(tile.get("gid", "0") for tile in block)
        elif compression:
            block.text = _unpack(block.text or "", compression, area)
    parse = json_layer.parse if isinstance(layer, dict) else tmx_layer.parse
    parsed = cast(TileLayer, parse(_with_defaults(_keep(layer, "data"), _LAYER), "utf-8"))
    grids = [
        (int(chunk.coordinates.x), int(chunk.coordinates.y), chunk.data) for chunk in parsed.chunks or ()
    ]
    for (left, top, rows), (_, area) in zip(grids or [(0, 0, parsed.data or [])], parts, strict=True):
        if sum(map(len, rows)) != area:
            raise ValueError(f"it should hold {area:,} tiles")
        for down, row in enumerate(rows):
            yield left, top + down, row


def _unpack(text: str, compression: str, area: int) -> str:
    """The same data uncompressed. Unpacking stops one tile past the area, however much more there is."""
    packed, most = base64.b64decode(text), 4 * (area + 1)
    if compression == "zlib":
        data = zlib.decompressobj().decompress(packed, most)
    elif compression == "gzip":
        data = gzip.GzipFile(fileobj=io.BytesIO(packed)).read(most)
    elif compression == "zstd":
        data = zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    else:
        raise ValueError(f"there is no compression {compression!r:.40}")
    return base64.b64encode(data).decode()
