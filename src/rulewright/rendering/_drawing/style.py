"""What sides and terrains look like when no rule says."""

from __future__ import annotations

import collections
import zlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .markup import INK, WHITE, Box, mix, moved, pill, tag

# Outlines, each with room for an icon, and the boxes round them.
_OUTLINES = {
    "M-16 0a16 16 0 1 1 32 0a16 16 0 1 1-32 0z": Box(-16, -16, 16, 16),
    "M-14-14h28v28h-28z": Box(-14, -14, 14, 14),
    "M0-20 20 0 0 20-20 0z": Box(-20, -20, 20, 20),
    "M-15-15h30v15q0 12-15 19q-15-7-15-19z": Box(-15, -15, 15, 19),
    "M0-20 16-6v20h-32v-20z": Box(-16, -20, 16, 14),
    "M-10-14h20l9 14-9 14h-20l-9-14z": Box(-19, -14, 19, 14),
    "M-10-14h20l9 28h-38z": Box(-19, -14, 19, 14),
    "M0-19l6 6h7v7l6 6-6 6v7h-7l-6 6-6-6h-7v-7l-6-6 6-6v-7h7z": Box(-19, -19, 19, 19),
}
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


class SideStyle(NamedTuple):
    """A side's colour and outline. Once the outlines run out, it has a number too."""

    colour: str
    outline: str
    box: Box
    number: int | None = None

    def emblem(self, scale: float = 1) -> str:
        edge = mix(self.colour, "#000000", 0.55)
        halo = tag("path", d=self.outline, fill=WHITE, stroke=WHITE, stroke_width=5)
        body = halo + tag("path", d=self.outline, fill=self.colour, stroke=edge, stroke_width=1.5)
        if self.number is not None:
            body += moved(pill(str(self.number), INK, 11), -14, -13)
        return moved(body, 0, 0, scale)


NOBODY = SideStyle(WHITE, "M0-18l5 11 12 1-9 8 3 13-11-7-11 7 3-13-9-8 12-1z", Box(-17, -18, 17, 15))


def side_styles(sides: Iterable[str], chosen: Mapping[str, str]) -> dict[str, SideStyle]:
    """A side called "red" is red, and no other side is."""
    names = list(dict.fromkeys(sides))
    fixed = {name: _NAMED[name.lower()] for name in names if name.lower() in _NAMED} | dict(chosen)
    spare = [colour for colour in _COLOURS.values() if colour not in fixed.values()] or [*_COLOURS.values()]
    outlines, count = list(_OUTLINES.items()), len(_OUTLINES)
    return {
        name: SideStyle(
            fixed.get(name) or spare[index % len(spare)],
            *outlines[index % count],
            index + 1 if index >= count else None,
        )
        for index, name in enumerate(names)
    }


class TerrainStyle(NamedTuple):
    colour: str
    icon: str = ""


_BARE = TerrainStyle("#efe9cf")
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


def terrain_looks(names: Iterable[str], chosen: Mapping[str, TerrainStyle]) -> dict[str, TerrainStyle]:
    """Where no rule chooses, the commonest terrain is bare ground, and another's look comes from its name."""
    cells = collections.Counter(names)
    commonest = max(sorted(cells), key=cells.__getitem__, default=None)
    looks, taken, count = {}, set[int](), len(_SPARE_COLOURS)
    for name in sorted(cells):
        look = chosen.get(name) or (_BARE if name == commonest else None)
        if look is None:
            index = zlib.crc32(ascii(name).encode()) % count
            while len(taken) < count and index in taken:
                index = (index + 1) % count
            taken.add(index)
            look = TerrainStyle(_SPARE_COLOURS[index], _SPARE_ICONS[index])
        looks[name] = look
    return looks
