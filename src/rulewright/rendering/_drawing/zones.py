"""Piles and hands of cards, in rows under the board."""

from __future__ import annotations

import itertools
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .._words import called, say
from .markup import (
    FAINT,
    INK,
    PAPER,
    WHITE,
    Layer,
    Mark,
    Shape,
    mix,
    moved,
    pill,
    shorten,
    tag,
    text,
    titled,
    width_of,
)
from .style import SideStyle

_TABLE_WIDTH = 760  # Rows may grow this wide beside a smaller board.
_WIDTH, _HEIGHT, _GAP, _TITLE = 68, 94, 6, 26
_MOST_BACKS = 4  # More face-down cards than this in a row are one stack, with their number.
_SHARED = "#6b7280"


def draw(
    zones: Sequence[Mark], looks: Mapping[str, SideStyle], top: float, width: float
) -> tuple[list[Shape], float, float]:
    """The zones from a height down, and how far right and down they reach. Each side starts a row."""
    shapes: list[Shape] = []
    right, width = 0.0, max(width, _TABLE_WIDTH)
    columns = int((width - 3 * _GAP) // (_WIDTH + _GAP))
    owners = dict.fromkeys(zone["side"] for zone in zones)
    for side in owners:
        x, bottom, look = float(_GAP), top, looks.get(side or "")
        for zone in (zone for zone in zones if zone["side"] == side):
            cards = list(_cards(zone, look.colour if look else _SHARED)) or [_nothing()]
            title = shorten(" · ".join(map(called, filter(None, (side, zone["name"])))), 40)
            across, rows = min(len(cards), columns), -(-len(cards) // columns)
            wide = max(across * (_WIDTH + _GAP) + _GAP, width_of(title, 12) + 36)
            if x > _GAP and x + wide > width:
                x, top = _GAP, bottom
            high, y = _TITLE + rows * (_HEIGHT + _GAP), top + _GAP
            shapes.append(Shape(Layer.SITE, _frame(zone, title, look, wide, high), x, y))
            for index, card in enumerate(cards):
                row, column = divmod(index, columns)
                left, down = _GAP + column * (_WIDTH + _GAP), _TITLE + row * (_HEIGHT + _GAP)
                shapes.append(Shape(Layer.UNIT, card, round(x + left, 1), y + down))
            x, bottom = round(x + wide + _GAP, 1), max(bottom, y + high)
            right = max(right, x)
        top = bottom
    return shapes, right, top + _GAP * bool(zones)


def _frame(zone: Mark, title: str, look: SideStyle | None, width: float, height: float) -> str:
    fill = mix(look.colour if look else _SHARED, PAPER, 0.9)
    body = tag("rect", width=width, height=height, rx=8, fill=fill, stroke="#d9d5c9")
    body += moved(look.emblem(0.4), 15, 13) if look else ""
    body += text(title, 27 if look else 8, 13, 12, font_weight=700, text_anchor="start")
    return titled(body, f"{title}: {len(zone['cards'])}", data_zone=zone["name"], data_side=zone["side"])


def card_key(zone: Mark, card_id: str) -> str:
    """What tells a card from those of the same name in other zones."""
    return f"{zone['side'] or ''}/{zone['name']}/{card_id}"


def _cards(zone: Mark, colour: str) -> Iterator[str]:
    for card, same in itertools.groupby(zone["cards"]):
        count = len(list(same))
        if card:
            yield from [_face(card, card_key(zone, card["id"]), colour)] * count
        elif count > _MOST_BACKS:
            yield _back(colour, moved(pill(str(count), WHITE, 15), _WIDTH / 2, _HEIGHT / 2))
        else:
            yield from [_back(colour, "")] * count


def _blank(**attributes: object) -> str:
    return tag("rect", width=_WIDTH, height=_HEIGHT, rx=6, **attributes)


def _face(card: Mapping[str, Any], key: str, colour: str) -> str:
    body, y = _blank(fill=WHITE, stroke=mix(colour, INK, 0.2), stroke_width=1.5), 14.0
    name, words = called(card["name"]), called(card["text"])
    long = any(len(word) > 10 for word in name.split())  # Smaller letters spare it a break.
    for line in textwrap.wrap(name, 13 if long else 10, max_lines=3, placeholder="…"):
        body += text(line, _WIDTH / 2, y, 9 if long else 11, font_weight=700)
        y += 12
    body += tag("path", d=f"M6 {y - 2:g}H{_WIDTH - 6}", stroke=colour)
    room = int((_HEIGHT - 4 - y) // 10)
    for index, line in enumerate(textwrap.wrap(words, 13, max_lines=room, placeholder="…")):
        body += text(line, _WIDTH / 2, y + 7 + 10 * index, 9, fill=FAINT)
    return titled(body, ": ".join(filter(None, (name, words))), data_card=card["id"], data_card_key=key)


def _back(colour: str, count: str) -> str:
    pattern = tag(
        "path", d="M7 7h54v80h-54zM34 20l18 27-18 27-18-27z", fill="none", stroke=WHITE, opacity=0.6
    )
    return titled(_blank(fill=colour, stroke=mix(colour, INK, 0.5)) + pattern + count, say("face_down"))


def _nothing() -> str:
    outline = _blank(fill="none", stroke="#b9b4a5", stroke_dasharray="4 4")
    return outline + text(say("empty"), _WIDTH / 2, _HEIGHT / 2, 11, fill=FAINT)
