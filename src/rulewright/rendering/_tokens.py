"""Units: a token on the board, or a card for one that stands nowhere."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

from ._ground import Ground
from ._markup import (
    FAINT,
    INK,
    WHITE,
    Key,
    Layer,
    Point,
    Shape,
    ink_on,
    moved,
    number,
    pill,
    shorten,
    tag,
    text,
    titled,
    width_of,
)
from ._style import NOBODY, Look

Mark = Mapping[str, Any]

CARD_WIDTH = 400
_MOST_PIPS = 5
_BADGE_SPOTS = (14, -13), (-14, -13), (19, 1), (-19, 1)
_METER_COLOURS, _BADGE_COLOURS = ("#d23f3f", "#3572d6"), (WHITE, INK)
_COMPASS = {way: 45 * index for index, way in enumerate(("n", "ne", "e", "se", "s", "sw", "w", "nw"))}
_HEX_COMPASS = _COMPASS | {"ne": 60, "se": 120, "sw": 240, "nw": 300}
_POINTER = tag(
    "path", d="M0-7.5 6.5 6 0 3-6.5 6z", fill=INK, stroke=WHITE, stroke_width=2.4, paint_order="stroke"
)


@attrs.define
class Token:
    name: str
    side: str | None = None
    kind: str = ""
    at: Any = None
    icon: str = ""
    letters: str = ""
    facing: str | None = None
    small: bool = False
    facts: str = ""
    meters: dict[str, Mark] = attrs.field(factory=dict)
    badges: list[Mark] = attrs.field(factory=list)
    rings: list[Mark] = attrs.field(factory=list)


def gather(units: Mapping[str, Mapping[str, Any]], marks: Sequence[Mark]) -> dict[str, Token]:
    """The view's units, as the marks leave them. A rule may have hidden any part of one."""
    tokens = {
        id: Token(id, unit.get("side"), unit.get("kind") or "", unit.get("at"), facts=_facts(unit))
        for id, unit in units.items()
    }
    styled = set()
    for mark in marks:
        if mark["type"] == "token":
            changes = {key: value for key, value in mark.items() if key not in ("type", "unit")}
            tokens[mark["unit"]] = attrs.evolve(tokens.get(mark["unit"]) or Token(mark["unit"]), **changes)
            styled.add(mark["unit"])
    for id in units.keys() - styled:
        _guess(tokens[id], units[id])
    for mark in marks:
        if token := tokens.get(mark.get("unit", "")):
            if mark["type"] == "meter":
                token.meters[mark["meaning"]] = mark
            elif mark["type"] in ("badge", "ring"):
                (token.badges if mark["type"] == "badge" else token.rings).append(mark)
    letters = _letters({token.kind for token in tokens.values()})
    for token in tokens.values():
        token.letters = token.letters or letters[token.kind]
    return tokens


def _guess(token: Token, unit: Mapping[str, Any]) -> None:
    """What no rule draws: a direction is a facing, ``x`` with ``max_x`` a meter, and a count a badge."""
    counts = {key: value for key, value in unit.items() if type(value) is int}
    for key in [key for key in counts if counts.get(f"max_{key}")][: len(_METER_COLOURS)]:
        amounts = {"value": counts.pop(key, 0), "maximum": counts.pop(f"max_{key}", 0)}
        token.meters[key] = {"meaning": key, **amounts, "colour": _METER_COLOURS[len(token.meters)]}
    for (key, count), colour in zip(counts.items(), _BADGE_COLOURS, strict=False):
        token.badges += [{"meaning": key, "text": str(count), "colour": colour}] if count else []
    if str(unit.get("facing")) in _COMPASS:
        token.facing = unit["facing"]


def _facts(unit: Mapping[str, Any]) -> str:
    simple = ((key, value) for key, value in unit.items() if value and isinstance(value, (str, int)))
    return ", ".join(key if value is True else f"{key} {value}" for key, value in simple if key != "at")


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


def _ring(mark: Mark, radius: float) -> str:
    dashes = {"stroke_dasharray": "5 4", "stroke_linecap": "butt"} if mark["dashed"] else {}
    return tag("circle", r=radius, fill="none", stroke=mark["colour"], stroke_width=3, **dashes)


def _bar(mark: Mark, x: float, y: float, width: float, height: float) -> str:
    share = min(max(mark["value"] / mark["maximum"], 0), 1) if mark["maximum"] > 0 else 0
    box = {"x": number(x), "y": number(y), "height": height, "rx": height / 2}
    filled = tag("rect", **box, width=number(float(width * share)), fill=mark["colour"]) if share else ""
    return tag("rect", **box, width=width, fill="#e4e1d8") + filled


def _meter(mark: Mark, y: float) -> str:
    count = mark["maximum"]
    if not (isinstance(count, int) and 0 < count <= _MOST_PIPS):
        return _bar(mark, -15, y - 2.5, 30, 5)
    width = 7.5 * count + 2
    pips = (
        tag("circle", cx=7.5 * (index - (count - 1) / 2), cy=y, r=2.7)
        if index < mark["value"]
        else tag("circle", cx=7.5 * (index - (count - 1) / 2), cy=y, r=2.3, fill="none", stroke="#9a9da5")
        for index in range(count)
    )
    ground = tag("rect", x=-width / 2, y=y - 4.5, width=width, height=9, rx=4.5, fill=WHITE, stroke="#9a9da5")
    return tag("g", ground + "".join(pips), fill=mark["colour"], stroke_width=0.8)


def _body(token: Token, look: Look, angle: int | None) -> str:
    parts = [_ring(ring, 21.5 + 3.5 * index) for index, ring in enumerate(token.rings)]
    parts += [look.emblem(), _face(token, ink_on(look.colour))]
    spots = [spot for spot in _BADGE_SPOTS if look.number is None or spot != _BADGE_SPOTS[1]]
    if angle is not None:
        parts.append(tag("g", _POINTER, transform=f"rotate({angle}) translate(0 -24)"))
        tip = 23 * math.sin(math.radians(angle)), -23 * math.cos(math.radians(angle))
        spots.sort(key=lambda spot: math.dist(spot, tip) < 13)
    parts += [_meter(meter, 15 + 8 * index) for index, meter in enumerate(token.meters.values())]
    for badge, (x, y) in zip(token.badges, itertools.cycle(spots)):
        parts.append(moved(pill(shorten(badge["text"], 4), badge["colour"], 10), x, y))
    return "".join(parts)


def on_board(tokens: Sequence[Token], ground: Ground, looks: Mapping[str, Look]) -> Iterator[Shape]:
    """Units that share a place stand round it."""
    crowds: dict[tuple[Point, bool], list[Token]] = {}
    for token in tokens:
        if point := ground.point(token.at):
            crowds.setdefault((point, token.small), []).append(token)
    compass = _HEX_COMPASS if ground.shape == "hex" else _COMPASS
    for ((x, y), small), crowd in crowds.items():
        scale = ground.token_scale * (0.66 if small else 1) * (1 if len(crowd) == 1 else 0.68)
        spread = 0 if len(crowd) == 1 else 8 if small else 13
        for index, token in enumerate(crowd):
            angle = math.tau * index / len(crowd)
            look = looks.get(token.side or "", NOBODY)
            body = moved(_body(token, look, compass.get(token.facing or "")), 0, 0, scale)
            yield Shape(
                Layer.UNIT,
                titled(body, f"{token.name}: {token.facts}" if token.facts else token.name),
                round(x + small * 27 * ground.token_scale - spread * math.cos(angle), 1),
                round(y + small * 3 - spread * math.sin(angle), 1),
            )


def cards(
    tokens: Sequence[Token], looks: Mapping[str, Look], top: float, width: float
) -> tuple[list[Shape], float]:
    """Cards in rows from a height down, and the height at which they end."""
    shapes: list[Shape] = []
    columns = max(1, int(width // CARD_WIDTH))
    for start in range(0, len(tokens), columns):
        row = tokens[start : start + columns]
        height = 58 + 26 * max(len(token.meters) for token in row)
        for column, token in enumerate(row):
            shapes += _card(token, looks.get(token.side or "", NOBODY), column * CARD_WIDTH, top + 8, height)
        top += height + 8
    return shapes, top + 8 * bool(tokens)


def _card(token: Token, look: Look, x: float, y: float, height: float) -> Iterator[Shape]:
    about = [*dict.fromkeys(word for word in (token.kind, token.side) if word and word != token.name)]
    about += [ring["meaning"] for ring in token.rings]
    frame = tag("rect", x=8, width=CARD_WIDTH - 16, height=height, rx=10, fill=WHITE, stroke="#d9d5c9")
    yield Shape(Layer.SITE, frame, x, y)
    face = moved(_body(attrs.evolve(token, meters={}, badges=[]), look, None), 38, 29)
    right = CARD_WIDTH - 20.0
    for badge in token.badges[::-1][:3]:
        words = shorten(f"{badge['meaning']} {badge['text']}".strip(), 14)
        width = width_of(words, 14) + 10
        yield Shape(Layer.TOP, pill(words, badge["colour"], 14), round(x + right - width / 2, 1), y + 28)
        right -= width + 2
    room = max(6, int((right - 68) / 9))
    name = text(shorten(token.name, room), 68, 20 if about else 29, 16, font_weight=700, text_anchor="start")
    line = text(shorten(" · ".join(about), room * 4 // 3), 68, 39, 12, fill=FAINT, text_anchor="start")
    yield Shape(Layer.UNIT, titled(face + name + line * bool(about), token.facts), x, y)
    for index, meter in enumerate(token.meters.values()):
        meaning = text(shorten(meter["meaning"], 8), 20, 0, 13, fill=FAINT, text_anchor="start")
        amount = text(
            f"{meter['value']} / {meter['maximum']}", 380, 0, 13, text_anchor="end", font_weight=700
        )
        yield Shape(Layer.UNIT, meaning + _bar(meter, 68, -7, 230, 14) + amount, x, y + 66 + 26 * index)


def keys(tokens: Sequence[Token]) -> Iterator[Key]:
    """What the legend says of tokens on the board. A card explains itself."""
    for token in tokens:
        if token.kind:
            yield Key(1, token.kind, moved(_face(token, INK), 0, 0, 0.9))
        if token.facing:
            yield Key(3, "facing", _POINTER)
        for meter in token.meters.values():
            yield Key(3, meter["meaning"], _meter({**meter, "value": 2, "maximum": 3}, 0))
        for ring in token.rings:
            yield Key(3, ring["meaning"], moved(_ring(ring, 13), 0, 0, 0.65))
        for badge in token.badges:
            yield Key(3, badge["meaning"], pill(shorten(badge["text"], 3), badge["colour"], 10))
