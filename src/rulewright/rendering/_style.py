"""What sides and terrains look like when no rule says."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ._markup import INK, WHITE, mix, moved, pill, tag

# Outlines about 16 from the centre, each with room for an icon.
_OUTLINES = (
    "M-16 0a16 16 0 1 1 32 0a16 16 0 1 1-32 0z",
    "M-14-14h28v28h-28z",
    "M0-20 20 0 0 20-20 0z",
    "M-15-15h30v15q0 12-15 19q-15-7-15-19z",
    "M0-20 16-6v20h-32v-20z",
    "M-10-14h20l9 14-9 14h-20l-9-14z",
    "M-10-14h20l9 28h-38z",
    "M0-19l6 6h7v7l6 6-6 6v7h-7l-6 6-6-6h-7v-7l-6-6 6-6v-7h7z",
)
_COLOURS = {
    "blue": "#2a56b8",
    "red": "#c8402f",
    "green": "#1f8a62",
    "yellow": "#f0b429",
    "purple": "#8250b5",
    "black": "#3d434d",
    "pink": "#ee8fbb",
    "cyan": "#62c6dd",
}
_NAMED = _COLOURS | {"white": "#f4f4f4", "orange": "#e8822a"}


class Look(NamedTuple):
    """A side's colour and outline. Once the outlines run out, it has a number too."""

    colour: str
    outline: str
    number: int | None = None

    def emblem(self, scale: float = 1) -> str:
        edge = mix(self.colour, "#000000", 0.55)
        halo = tag("path", d=self.outline, fill=WHITE, stroke=WHITE, stroke_width=5)
        body = halo + tag("path", d=self.outline, fill=self.colour, stroke=edge, stroke_width=1.5)
        if self.number is not None:
            body += moved(pill(str(self.number), INK, 11), -14, -13)
        return moved(body, 0, 0, scale)


NOBODY = Look(WHITE, "M0-18l5 11 12 1-9 8 3 13-11-7-11 7 3-13-9-8 12-1z")


def side_looks(sides: Iterable[str], chosen: Mapping[str, str]) -> dict[str, Look]:
    """A side called "red" is red, and no other side is."""
    names = list(dict.fromkeys(sides))
    fixed = {name: _NAMED[name.lower()] for name in names if name.lower() in _NAMED} | dict(chosen)
    spare = [colour for colour in _COLOURS.values() if colour not in fixed.values()] or [*_COLOURS.values()]
    count = len(_OUTLINES)
    return {
        name: Look(
            fixed.get(name) or spare[index % len(spare)],
            _OUTLINES[index % count],
            index + 1 if index >= count else None,
        )
        for index, name in enumerate(names)
    }


class Terrain(NamedTuple):
    colour: str
    icon: str = ""


_WAVES = "M2 9q3-4 7 0q3 2 6 0q4-4 7 0v2q-3-4-7 0q-3 2-6 0q-4-4-7 0zm0 7q3-4 7 0q3 2 6 0q4-4 7 0v2q-3-4-7 0"
_WATER = Terrain("#b5d8ea", _WAVES + "q-3 2-6 0q-4-4-7 0z")
_TREES = Terrain("#a9cc92", "M8 2l5 8h-2l4 7h-6v4h-2v-4h-6l4-7h-2zm10 5l4 6h-1l3 6h-5v3h-2v-3h-2l2-2-3-5z")
_PEAKS = Terrain("#cdc2b2", "M0 20l9-16 5 9 3-5 7 12zM9 7l-2.5 5 2.5-1 2.5 1z")
_WALL = Terrain("#8c8f98", "M2 5h9v6h-9zm11 0h9v6h-9zM2 13h4v6h-4zm6 0h8v6h-8zm10 0h4v6h-4z")
_OPEN = Terrain("#efe9cf")
_TERRAINS = {
    **dict.fromkeys(("plain", "land", "port", "floor", "open"), _OPEN),
    **dict.fromkeys(("water", "lake", "river"), _WATER),
    "sea": _WATER._replace(colour="#d3e9f2"),  # Paler than any side's tint.
    **dict.fromkeys(("forest", "wood", "woods"), _TREES),
    **dict.fromkeys(("mountain", "hill", "rock"), _PEAKS),
    "wall": _WALL,
    "swamp": _WATER._replace(colour="#b4c4a0"),
    "lava": _WATER._replace(colour="#f0a884"),
}
_SPARE_COLOURS = ("#e6c9a0", "#d3c3e3", "#b9dcd0", "#ecc0bb", "#d6dc9c", "#c2cbe0", "#f0d98a")
_SPARE_ICONS = (
    "M12 5l7 7-7 7-7-7z",
    "M4 7h16v3h-16zm0 7h16v3h-16z",
    "M10 4h4v6h6v4h-6v6h-4v-6h-6v-4h6z",
    "M5 5h5v5h-5zm9 0h5v5h-5zm-9 9h5v5h-5zm9 0h5v5h-5z",
    "M12 5l8 14h-16z",
    "M6 12a6 6 0 1 1 12 0a6 6 0 1 1-12 0z",
    "M4 18l12-14 4 2-12 14z",
)


def terrain_looks(names: Iterable[str], chosen: Mapping[str, Terrain]) -> dict[str, Terrain]:
    """An unknown terrain's look comes from its name, so that it keeps it from one map to the next."""
    looks, taken, count = {}, set[int](), len(_SPARE_COLOURS)
    for name in sorted(set(names)):
        look = chosen.get(name) or _TERRAINS.get(name.lower())
        if look is None:
            index = zlib.crc32(ascii(name).encode()) % count
            while len(taken) < count and index in taken:
                index = (index + 1) % count
            taken.add(index)
            look = Terrain(_SPARE_COLOURS[index], _SPARE_ICONS[index])
        looks[name] = look
    return looks
