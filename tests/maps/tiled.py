"""Small maps, written as Tiled writes them."""

import base64
import gzip
import json
import struct
import zlib
from pathlib import Path
from xml.etree import ElementTree

import zstandard

# Tiles by their numbers in a layer. The last has no class.
GIDS = {"-": 0, "P": 1, "F": 2, "W": 3, "R": 4, "x": 8}
CLASSES = ["plain", "forest", "water", "robot"]
TILESET = {
    "name": "land",
    "tilewidth": 32,
    "tileheight": 32,
    "tiles": [{"id": id, "type": name} for id, name in enumerate(CLASSES)],
}
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
_TAGS = {"tilesets": "tileset", "tiles": "tile", "objects": "object", "chunks": "chunk"}


def block(text, packing=None, flips=0, **more):
    rows = text.split()
    gids = [GIDS[mark] | flips if GIDS[mark] else 0 for row in rows for mark in row]
    if packing is not None:
        gids = base64.b64encode(PACKERS[packing](struct.pack(f"<{len(gids)}I", *gids))).decode()
    return {"width": len(rows[0]), "height": len(rows), "data": gids, **more}


def layer(text, packing=None, flips=0, **more):
    storage = {} if packing is None else {"encoding": "base64", "compression": packing}
    return {"type": "tilelayer", "name": "Ground", **block(text, packing, flips), **storage, **more}


def properties(**values):
    types = {bool: "bool", int: "int", float: "float", str: "string"}
    return [{"name": name, "type": types[type(value)], "value": value} for name, value in values.items()]


def thing(name, kind, x, y, fields=None, **more):
    return {"name": name, "type": kind, "x": x, "y": y, "properties": properties(**fields or {}), **more}


def things(*objects, **more):
    numbered = [{"id": id, **each} for id, each in enumerate(objects, 1)]
    return {"type": "objectgroup", "name": "Units", "objects": numbered, **more}


def hexes(axis, index):
    size = {"tilewidth": 32, "tileheight": 28} if axis == "x" else {"tilewidth": 28, "tileheight": 32}
    return {
        "orientation": "hexagonal",
        "staggeraxis": axis,
        "staggerindex": index,
        "hexsidelength": 16,
        **size,
    }


def tiled_map(name, *layers, **more):
    size = {key: layers[0].get(key, 3) for key in ("width", "height")}
    header = {"orientation": "orthogonal", "tilewidth": 32, "tileheight": 32, **size}
    return write(name, "map", {**header, "tilesets": [{"firstgid": 1, **TILESET}], "layers": layers, **more})


def write(name, tag, data):
    """As XML if the name ends in x, and otherwise as JSON."""
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(
        ElementTree.tostring(_xml(tag, data), "unicode") if name.endswith("x") else json.dumps(data)
    )
    return name


def _xml(tag, data):
    element, data = ElementTree.Element(tag), dict(data)
    holder = element
    if tag == "layer":
        storage = {"encoding": "csv"} | {
            key: data.pop(key) for key in ("encoding", "compression") if key in data
        }
        holder = ElementTree.SubElement(element, "data", storage)
    for key, value in data.items():
        if key == "data":
            holder.text = "\n" + (value if isinstance(value, str) else ",".join(map(str, value))) + "\n"
        elif key == "layers":
            for each in map(dict, value):
                element.append(_xml(each.pop("type").removeprefix("tile"), each))
        elif key in _TAGS:
            holder.extend(_xml(_TAGS[key], each) for each in value)
        elif key == "properties":
            ElementTree.SubElement(element, key).extend(_xml("property", each) for each in value)
        elif key == "polyline":
            ElementTree.SubElement(element, key, points="0,0 1,1")
        elif isinstance(value, dict):
            element.append(_xml(key, value))
        elif isinstance(value, bool):
            element.set(key, str(value).lower() if tag == "property" else str(int(value)))
        else:
            element.set(key, str(value))
    return element
