"""Writing SVG. Every name from a scenario or a plugin passes through ``escape``."""

from __future__ import annotations

import enum
import html
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import rulewright as rw

Point = tuple[float, float]
Mark = Mapping[str, Any]

INK, FAINT, PAPER, WHITE, RED = "#22262e", "#5d6470", "#faf8f2", "#ffffff", "#c81e2b"
FONT = "-apple-system,'Segoe UI',Roboto,'Liberation Sans',Arial,sans-serif"

_SAFE = re.compile(r"[-\w#.() ]*", re.ASCII)  # Most attributes, which need no escaping.


class Layer(enum.IntEnum):
    GROUND = enum.auto()
    TINT = enum.auto()
    FOG = enum.auto()
    GRID_LABEL = enum.auto()
    ARROW = enum.auto()
    LABEL = enum.auto()
    SITE = enum.auto()
    ARROWHEAD = enum.auto()
    UNIT = enum.auto()
    STRIKE = enum.auto()
    TOP = enum.auto()


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, width: float, height: float, x: float = 0, y: float = 0) -> Box:
        """The box of that size with its centre there."""
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def meets(self, other: Box) -> bool:
        left, top, right, bottom = other
        return self.left < right and left < self.right and self.top < bottom and top < self.bottom

    def scaled(self, scale: float) -> Box:
        return Box(self.left * scale, self.top * scale, self.right * scale, self.bottom * scale)


class Shape(NamedTuple):
    """Markup and where it goes. A replay stores each body once, however often and wherever it appears."""

    layer: Layer
    body: str
    x: float = 0
    y: float = 0
    boxes: tuple[Box, ...] = ()
    """What it covers, from its own origin, for names to keep clear of."""

    def markup(self) -> str:
        return moved(self.body, self.x, self.y)


class LegendEntry(NamedTuple):
    """An entry in the legend, with a sample that fits 28 by 22 around the origin."""

    group: int
    meaning: str
    sample: str


def clean(text: object) -> str:
    """One line that XML and UTF-8 can hold."""
    return rw.printable(str(text).replace("\n", " "))


def escape(text: object) -> str:
    return html.escape(clean(text))


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def tag(name: str, inner: str = "", /, **attributes: object) -> str:
    """An element round markup. Attributes that are None are left out."""
    written = ""
    for key, value in attributes.items():
        if value is not None:
            plain = f"{value:.5g}" if isinstance(value, float) else str(value)
            written += f' {key.replace("_", "-")}="{plain if _SAFE.fullmatch(plain) else escape(plain)}"'
    return f"<{name}{written}>{inner}</{name}>" if inner else f"<{name}{written}/>"


def moved(body: str, x: float, y: float, scale: float = 1) -> str:
    parts = [f"translate({number(x)} {number(y)})"] if x or y else []
    parts += [f"scale({scale:.3g})"] if scale != 1 else []
    return tag("g", body, transform=" ".join(parts)) if parts else body


def titled(body: str, title: str, **attributes: object) -> str:
    """A group that says what it is when pointed at."""
    return tag("g", (tag("title", escape(title)) if title else "") + body, **attributes)


def text(words: object, x: float, y: float, size: float, **attributes: object) -> str:
    """Text whose middle, rather than its baseline, is at y."""
    return tag("text", escape(words), x=number(x), y=number(y + size * 0.35), font_size=size, **attributes)


def polygon(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{number(x)} {number(y)}" for x, y in points) + "z"


def width_of(words: str, size: float) -> float:
    """A generous guess, since the reader's fonts are unknown."""
    return size * sum(map(_letter_width, words))


def _letter_width(letter: str) -> float:
    if letter in "MWmw" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return 0.34 if letter in " ()fijlrtí.,'" else 0.72 if letter.isupper() else 0.57


def shorten(words: str, length: int) -> str:
    return words if len(words) <= length else words[: length - 1] + "…"


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(ours + (theirs - ours) * share) for ours, theirs in pairs).hex()


def brightness(colour: str) -> float:
    """From 0 for black to 1 for white."""
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def ink_on(colour: str) -> str:
    return INK if brightness(colour) > 0.59 else WHITE


def pill_box(words: str, size: float, x: float = 0, y: float = 0) -> Box:
    height = size + 3.5
    return Box.of(max(height, width_of(words, size) + 8 * (len(words) > 1)), height, x, y)


def pill(words: str, colour: str, size: float) -> str:
    """A few characters on a rounded layout, centred on the origin."""
    left, top, right, bottom = pill_box(words, size)
    box = {"x": number(left), "y": number(top), "width": number(2 * right), "height": 2 * bottom}
    edge = INK if ink_on(colour) == INK else WHITE
    layout = tag("rect", **box, rx=bottom, fill=colour, stroke=edge, stroke_width=0.8)
    return layout + text(words, 0, 0, size, fill=ink_on(colour), font_weight=700)
