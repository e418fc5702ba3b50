"""The bundled map, and the form in which any map is written."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import ClassVar, Literal

import attrs

import rulewright as rw
from rulewright_provinces import BundledMap

_FOLDER = Path(__file__).parent / "maps"


@attrs.frozen
class ProvinceEntry:
    name: str
    kind: Literal["land", "port", "sea"]
    borders: tuple[str, ...] = ()
    city: str | None = None
    position: tuple[float, float] | None = None
    army_borders: tuple[str, ...] = ()
    fleet_borders: tuple[str, ...] = ()


@functools.cache
def italy_provinces() -> tuple[ProvinceEntry, ...]:
    return tuple(
        ProvinceEntry(**entry | {"borders": tuple(entry["borders"]), "position": tuple(entry["position"])})
        for entry in rw.read_data(_FOLDER / "italy.toml", encoding="utf-8")["provinces"]
    )


class Italy(BundledMap):
    tag = "italy"
    _only: ClassVar[dict[str, list[tuple[str, str]]]] = {}

    def outlines(self) -> Path:
        """The file of its polygons."""
        return _FOLDER / "italy.outlines.toml"

    def __init__(self) -> None:
        entries = italy_provinces()
        super().__init__(
            {entry.name: entry.borders for entry in entries},
            {entry.name: entry.kind for entry in entries},
            {entry.name: entry.position for entry in entries if entry.position},
            only=self._only,
        )


class ItalyWithCoasts(Italy):
    """The same, but that fleets keep to the coast. Games that name ``italy`` must keep their meaning."""

    tag = "italy_coasts"
    # The only two ports that border each other and share no sea.
    _only: ClassVar[dict[str, list[tuple[str, str]]]] = {"army": [("Apulia", "Campania")]}


BUNDLED = {"italy": Italy, "italy_coasts": ItalyWithCoasts}
