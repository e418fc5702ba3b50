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
from pytiled_parser.parsers.json import tiled_object as json_object
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.parsers.tmx import layer as tmx_layer
from pytiled_parser.parsers.tmx import tiled_object as tmx_object
from pytiled_parser.parsers.tmx import tileset as tmx_tileset
from pytiled_parser.tiled_object import TiledObject

from ._documents import Node, children, keys

# What comes of a file that Tiled did not write, or that has been cut or edited since.
PARSE_ERRORS = (
    *(ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError),
    *(EOFError, RecursionError, gzip.BadGzipFile, zlib.error, zstandard.ZstdError),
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
    """Custom properties as plain data. Colours and files stay text, and an unset one is left out.

    pytiled-parser drops a list or a class from XML, so properties are read here.
    """
    if isinstance(node, dict) and isinstance(node.get("properties"), dict):  # JSON before Tiled 1.2.
        return dict(node["properties"])
    found = {
        keys(entry)["name"]: _value(entry) for entry in children(node, "properties/property", "properties")
    }
    return {name: value for name, value in found.items() if value is not None}


def _value(entry: Node) -> Any:
    """The value of a property, or of an item of a list."""
    kind = keys(entry).get("type")
    if isinstance(entry, dict):
        return _json_value(entry["value"]) if kind != "int" else round(entry["value"])
    if kind == "list":
        return [_value(item) for item in entry.findall("item")]
    if kind == "class":
        return properties(entry)
    if (text := entry.get("value", entry.text)) is None:
        return "" if entry.tag == "item" else None
    if kind in ("int", "object"):
        return round(float(text))
    return float(text) if kind == "float" else text == "true" if kind == "bool" else text


def _json_value(value: Any) -> Any:
    """A class is a table of its members' values. Each item of a list is a table with a type and a value."""
    if isinstance(value, dict):
        return {name: _json_value(member) for name, member in value.items()}
    if isinstance(value, list):
        return [_value(item) if isinstance(item, dict) else item for item in value]
    return value


def _take_properties(node: Node) -> dict[str, Any]:
    """Read the node's properties and remove them, so that pytiled-parser does not see them."""
    found = properties(node)
    if isinstance(node, dict):
        node.pop("properties", None)
    else:
        node[:] = [child for child in node if child.tag != "properties"]
    return found


def _keep(node: Node, *wanted: str) -> Node:
    """Drop the parts that say only how it looks. They may be incomplete, or name further files."""
    if isinstance(node, dict):
        for key in ("image", "animation", "objectgroup", "wangsets", "grid", "transformations", "properties"):
            if key not in wanted:
                node.pop(key, None)
    else:
        node[:] = [child for child in node if child.tag in wanted]
    return node


def _with_defaults(node: Node, defaults: dict[str, Any]) -> Any:
    keys(node).update(defaults | keys(node))
    return node


def tileset(node: Node) -> Tileset:
    tiles = node.get("tiles")
    numbered = (
        tiles.items()  # JSON before Tiled 1.2.
        if isinstance(tiles, dict)
        else [(keys(tile)["id"], tile) for tile in children(node, "tile", "tiles")]
    )
    own = {int(number): properties(tile) for number, tile in numbered}
    for _, tile in numbered:
        _keep(tile)
    parse = json_tileset.parse if isinstance(node, dict) else tmx_tileset.parse
    parsed = parse(_with_defaults(_keep(node, "tile"), _TILESET), 1, "utf-8")
    for number, tile in (parsed.tiles or {}).items():
        tile.properties = own[number]
    return parsed


def tiled_object(node: Node) -> TiledObject:
    """The object as it is written, without its template."""
    keys(node).pop("template", None)
    parse = json_object.parse if isinstance(node, dict) else tmx_object.parse
    own = _take_properties(node)
    shape = parse(_with_defaults(node, _OBJECT), "utf-8")
    shape.properties = own
    return shape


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
