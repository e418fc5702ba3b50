"""Tiled's XML and JSON files, read within the limits, and one way to look into either."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import rulewright as rw

Node = ElementTree.Element | dict[str, Any]

# The core's own defaults, for a map that is read without a rule set.
DEFAULT_LIMITS = {"file_bytes": 1_000_000, "nesting": 32, "cells": 20_000, "units": 10_000}
_LARGEST_TILE = 2**32  # Tiled keeps a tile's flips in the top bits of its number.


def mistake(source: object, place: str, message: str) -> rw.InvalidData:
    return rw.InvalidData(str(source), [rw.Problem(place, message)])


def enforce(limits: Mapping[str, int], name: str, count: int, what: str) -> None:
    if count > limits[name]:
        raise rw.Limit(name, DEFAULT_LIMITS[name]).exceeded(limits[name], what)


def read_document(path: Path, limits: Mapping[str, int]) -> Node:
    text = rw.read_text(path, limits).lstrip()
    if text.startswith(("{", "[")):
        return rw.read_data(path, {**limits, "number": max(limits.get("number", 0), _LARGEST_TILE)})
    if not text.startswith("<") or "<!ENTITY" in text:  # Entities can make a small file huge.
        raise mistake(path, "", "This is not a Tiled file. In Tiled, save the map as .tmx or .tmj.")
    try:
        return ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise mistake(path, "", f"This is not valid XML: {error}. Save it again from Tiled.") from None


def keys(node: Node) -> dict[str, Any]:
    return node if isinstance(node, dict) else node.attrib


def children(node: Node, tag: str, key: str) -> list[Node]:
    """The parts that XML gives this tag, and JSON lists under this key."""
    return list(node.get(key) or ()) if isinstance(node, dict) else list(node.findall(tag))


def sublayers(node: Node) -> list[Node]:
    """The layers of a map or a group, from the bottom up."""
    if isinstance(node, dict):
        return list(node.get("layers", ()))
    return [child for child in node if child.tag in ("layer", "objectgroup", "group")]


def layer_type(layer: Node) -> str:
    return str(layer["type"]) if isinstance(layer, dict) else {"layer": "tilelayer"}.get(layer.tag, layer.tag)


def is_on(value: object) -> bool:
    return value not in (False, "0")
