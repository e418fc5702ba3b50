"""Units: what a picture says of each, and its token on the board."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import attrs

from .._words import called, say
from .board_layout import BoardLayout
from .markup import (
    INK,
    WHITE,
    Box,
    Layer,
    LegendEntry,
    Mark,
    Point,
    Shape,
    ink_on,
    moved,
    number,
    pill,
    pill_box,
    shorten,
    tag,
    text,
    titled,
)
from .style import NOBODY, SideStyle

_SIMPLE = frozenset({str, int, bool})
_MOST_PIPS = 5
_BADGE_SPOTS = (14, -13), (-14, -13), (19, 1), (-19, 1)
_METER_COLOURS, _BADGE_COLOURS = ("#d23f3f", "#3572d6"), (WHITE, INK)
_COMPASS = {way: 45 * index for index, way in enumerate(("n", "ne", "e", "se", "s", "sw", "w", "nw"))}
_HEX_COMPASS = _COMPASS | {"ne": 60, "se": 120, "sw": 240, "nw": 300}
_POINTY_COMPASS = _COMPASS | {"ne": 30, "se": 150, "sw": 210, "nw": 330}
_POINTER = tag(
    "path", d="M0-7.5 6.5 6 0 3-6.5 6z", fill=INK, stroke=WHITE, stroke_width=2.4, paint_order="stroke"
)


class Meter(NamedTuple):
    meaning: str
    value: Any
    maximum: Any
    colour: str


class Badge(NamedTuple):
    text: str
    meaning: str
    colour: str


class Ring(NamedTuple):
    meaning: str
    colour: str
    dashed: bool


@attrs.define
class Token:
    id: str
    name: str
    side: str | None = None
    kind: str = ""
    at: Any = None
    facts: str = ""
    icon: str = ""
    letters: str = ""
    facing: str | None = None
    small: bool = False
    is_cell: bool = False
    """Whether it shows a cell field, so that pointing at it means its cell."""
    meters: dict[str, Meter] = attrs.field(factory=dict)
    badges: list[Badge] = attrs.field(factory=list)
    rings: list[Ring] = attrs.field(factory=list)


class TokenFactory:
    """Makes each picture's tokens. Most units are as they were in the last one, and keep their token."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[object, Token]] = {}

    def gather(self, units: Mapping[str, Mapping[str, Any]], marks: Sequence[Mark]) -> list[Token]:
        """The view's units and those that marks add, as the marks leave them."""
        own: dict[str, list[Mark]] = {id: [] for id in units}
        for mark in marks:
            if "unit" in mark:
                own.setdefault(mark["unit"], []).append(mark)
        last, self._last = self._last, {}
        for id, some in own.items():
            source = units.get(id), some
            if id in last and last[id][0] == source:
                self._last[id] = last[id]
            elif id in units or any(mark["type"] == "token" for mark in some):
                self._last[id] = source, _token(id, units.get(id, {}), some)
        tokens = [token for _, token in self._last.values()]
        if all(token.icon or token.letters for token in tokens):
            return tokens
        letters = _letters({token.kind for token in tokens})
        return [attrs.evolve(token, letters=token.letters or letters[token.kind]) for token in tokens]


def _token(id: str, unit: Mapping[str, Any], marks: Sequence[Mark]) -> Token:
    """A rule may have hidden any part of the unit."""
    token = Token(id, id, unit.get("side"), unit.get("kind") or "", unit.get("at"))
    undrawn = [] if any(mark["type"] == "token" for mark in marks) else _guess(token, unit)
    for mark in marks:
        match mark["type"]:
            case "token":
                for key in mark.keys() - {"type", "unit"}:
                    setattr(token, key, mark[key])
            case "meter":
                token.meters[mark["meaning"]] = Meter(*(mark[key] for key in Meter._fields))
            case "badge":
                token.badges.append(Badge(mark["text"], mark["meaning"], mark["colour"]))
            case "ring":
                token.rings.append(Ring(mark["meaning"], mark["colour"], bool(mark["dashed"])))
    token.facts = ", ".join([*_facts(token), *undrawn])
    return token


def _guess(token: Token, unit: Mapping[str, Any]) -> list[str]:
    """What no rule draws: a direction is a facing, ``x`` with ``max_x`` a meter, and a count a badge.

    It gives the unit's other simple fields in words.
    """
    fields = {key: value for key, value in unit.items() if key not in ("side", "kind", "at")}
    counts = [key for key, value in fields.items() if type(value) is int]
    metered = [key for key in counts if f"max_{key}" in counts and fields[f"max_{key}"]]
    for key, colour in zip(metered, _METER_COLOURS, strict=False):
        meaning = _in_words(key)
        token.meters[meaning] = Meter(meaning, fields.pop(key, 0), fields.pop(f"max_{key}", 0), colour)
    for key, colour in zip([key for key in counts if key in fields], _BADGE_COLOURS, strict=False):
        if count := fields.pop(key):
            token.badges.append(Badge(str(count), _in_words(key), colour))
    if str(fields.get("facing")) in _COMPASS:
        token.facing = fields.pop("facing")
    return [
        _in_words(key) if value is True else f"{_in_words(key)} {called(str(value))}"
        for key, value in fields.items()
        if value and type(value) in _SIMPLE
    ]


def _in_words(field: str) -> str:
    return called(field).replace("_", " ")


def _facts(token: Token) -> Iterator[str]:
    """What the token shows, in the words of the legend."""
    yield from (called(word) for word in (token.kind, token.side) if word and word != token.name)
    yield from (f"{meter.meaning} {meter.value}/{meter.maximum}" for meter in token.meters.values())
    for badge in (badge for badge in token.badges if badge.meaning):
        yield f"{badge.meaning} {badge.text}" if any(map(str.isdigit, badge.text)) else badge.meaning
    yield from (ring.meaning for ring in token.rings)


def _letters(kinds: set[str]) -> dict[str, str]:
    """Two letters for each kind: its first, and the next one that tells it from the others."""
    found: dict[str, str] = {}
    for kind in sorted(kinds):
        options = [kind[:1].upper() + letter for letter in kind[1:] if letter.isalnum()] or [kind[:1].upper()]
        found[kind] = next((option for option in options if option not in found.values()), options[0]) or "?"
    return found


def _face(token: Token, colour: str) -> str:
    if token.icon:
        return moved(tag("path", d=token.icon, fill=colour), -10.8, -11.3, 0.9)
    letters = str(token.letters)[:3]
    return text(letters, 0, 0, 14 if len(letters) < 3 else 11, fill=colour, font_weight=700)


def _ring(ring: Ring, radius: float) -> str:
    dashes = {"stroke_dasharray": "5 4", "stroke_linecap": "butt"} if ring.dashed else {}
    return tag("circle", r=radius, fill="none", stroke=ring.colour, stroke_width=3, **dashes)


def bar(meter: Meter, x: float, y: float, width: float, height: float) -> str:
    share = min(max(meter.value / meter.maximum, 0), 1) if meter.maximum > 0 else 0
    box = {"x": number(x), "y": number(y), "height": height, "rx": height / 2}
    filled = tag("rect", **box, width=number(float(width * share)), fill=meter.colour) if share else ""
    return tag("rect", **box, width=width, fill="#e4e1d8") + filled


def _meter(meter: Meter, y: float) -> str:
    count = meter.maximum
    if not (isinstance(count, int) and 0 < count <= _MOST_PIPS):
        return bar(meter, -15, y - 2.5, 30, 5)
    width = 7.5 * count + 2
    pips = (
        tag("circle", cx=7.5 * (index - (count - 1) / 2), cy=y, r=2.7)
        if index < meter.value
        else tag("circle", cx=7.5 * (index - (count - 1) / 2), cy=y, r=2.3, fill="none", stroke="#9a9da5")
        for index in range(count)
    )
    backing = tag(
        "rect", x=-width / 2, y=y - 4.5, width=width, height=9, rx=4.5, fill=WHITE, stroke="#9a9da5"
    )
    return tag("g", backing + "".join(pips), fill=meter.colour, stroke_width=0.8)


def body(token: Token, look: SideStyle, angle: int | None) -> tuple[str, list[Box]]:
    """A token round the origin, and what it covers."""
    radii = [20 + 3.5 * index for index in range(len(token.rings))]
    parts = [*map(_ring, token.rings, radii), look.emblem(), _face(token, ink_on(look.colour))]
    boxes = [look.box.scaled(1.16), *(Box.of(2 * radius + 2, 2 * radius + 2) for radius in radii[-1:])]
    spots = list(_BADGE_SPOTS)
    if look.number is not None:
        boxes.append(pill_box(str(look.number), 11, *spots.pop(1)))
    if angle is not None:
        parts.append(tag("g", _POINTER, transform=f"rotate({angle}) translate(0 -23)"))
        tip = 23 * math.sin(math.radians(angle)), -23 * math.cos(math.radians(angle))
        boxes.append(Box.of(14, 14, *tip))
        spots.sort(key=lambda spot: math.dist(spot, tip) < 13)
    for index, meter in enumerate(token.meters.values()):
        parts.append(_meter(meter, 15 + 8 * index))
        boxes.append(Box.of(32, 9, 0, 15 + 8 * index))
    for badge, spot in zip(token.badges, itertools.cycle(spots)):
        words = shorten(badge.text, 4)
        parts.append(moved(pill(words, badge.colour, 10), *spot))
        boxes.append(pill_box(words, 10, *spot))
    return "".join(parts), boxes


class Tokens:
    """Draws tokens on one board. Few change from one picture to the next, so it keeps them."""

    def __init__(self, layout: BoardLayout) -> None:
        self._layout = layout
        self._compass = (
            _POINTY_COMPASS if layout.is_pointy else _HEX_COMPASS if layout.shape == "hex" else _COMPASS
        )
        self._drawn: dict[object, tuple[str, tuple[Box, ...], list[LegendEntry]]] = {}

    def draw(
        self, standing: Sequence[tuple[Token, Point]], looks: Mapping[str, SideStyle]
    ) -> tuple[list[Shape], list[LegendEntry]]:
        """Their shapes and their entries in the legend. Units that share a place stand round it."""
        crowds: dict[tuple[Point, bool], list[Token]] = {}
        for token, point in standing:
            crowds.setdefault((point, bool(token.small)), []).append(token)
        shapes, keys, size = [], [], self._layout.token_scale
        for ((x, y), small), crowd in crowds.items():
            scale = size * (0.66 if small else 1) * (1 if len(crowd) == 1 else 0.68)
            spread = 0 if len(crowd) == 1 else 8 if small else 13
            for index, token in enumerate(crowd):
                markup, boxes, own_keys = self._token(token, looks.get(token.side or "", NOBODY), scale)
                angle = math.tau * index / len(crowd)
                at_x = round(x + small * 27 * size - spread * math.cos(angle), 1)
                at_y = round(y + small * 3 - spread * math.sin(angle), 1)
                shapes.append(Shape(Layer.UNIT, markup, at_x, at_y, boxes))
                keys += own_keys
        return shapes, keys

    def _token(
        self, token: Token, look: SideStyle, scale: float
    ) -> tuple[str, tuple[Box, ...], list[LegendEntry]]:
        words = token.id, token.name, token.kind, token.facts, token.icon, token.letters, token.facing
        same = words, look, scale, *token.meters.values(), *token.badges, *token.rings
        if (drawn := self._drawn.get(same)) is None:
            markup, boxes = body(token, look, self._compass.get(token.facing or ""))
            title = ": ".join(filter(None, (called(token.name), token.facts)))
            meant = {"data_cell": token.at} if token.is_cell else {"data_unit": token.id}
            markup = titled(moved(markup, 0, 0, scale), title, **meant)
            drawn = self._drawn[same] = markup, tuple(box.scaled(scale) for box in boxes), list(_keys(token))
        return drawn


def _keys(token: Token) -> Iterator[LegendEntry]:
    if token.kind:
        yield LegendEntry(1, called(token.kind), moved(_face(token, INK), 0, 0, 0.9))
    if token.facing:
        yield LegendEntry(3, say("facing"), _POINTER)
    for meter in token.meters.values():
        yield LegendEntry(3, meter.meaning, _meter(meter._replace(value=2, maximum=3), 0))
    for ring in token.rings:
        yield LegendEntry(3, ring.meaning, moved(_ring(ring, 13), 0, 0, 0.65))
    for badge in token.badges:
        yield LegendEntry(3, badge.meaning, pill(shorten(badge.text, 3), badge.colour, 10))
