"""A panel under the board for each unit that stands nowhere."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import attrs

from .._words import called
from .markup import FAINT, WHITE, Layer, Shape, moved, pill, shorten, tag, text, titled, width_of
from .style import NOBODY, SideStyle
from .tokens import Token, bar, body

WIDTH = 400


def draw(
    tokens: Sequence[Token], looks: Mapping[str, SideStyle], top: float, width: float
) -> tuple[list[Shape], float]:
    """Panels in rows from a height down, and the height at which they end."""
    shapes: list[Shape] = []
    columns = max(1, int(width // WIDTH))
    for start in range(0, len(tokens), columns):
        row = tokens[start : start + columns]
        height = 58 + 26 * max(len(token.meters) for token in row)
        for column, token in enumerate(row):
            shapes += _panel(token, looks.get(token.side or "", NOBODY), column * WIDTH, top + 8, height)
        top += height + 8
    return shapes, top + 8 * bool(tokens)


def _panel(token: Token, look: SideStyle, x: float, y: float, height: float) -> Iterator[Shape]:
    about = [*dict.fromkeys(called(word) for word in (token.kind, token.side) if word and word != token.name)]
    about += [ring.meaning for ring in token.rings]
    frame = tag("rect", x=8, width=WIDTH - 16, height=height, rx=10, fill=WHITE, stroke="#d9d5c9")
    yield Shape(Layer.SITE, tag("g", frame, data_unit=token.id), x, y)
    face, _ = body(attrs.evolve(token, meters={}, badges=[]), look, None)
    right = WIDTH - 20.0
    for badge in token.badges[::-1][:3]:
        words = shorten(f"{badge.meaning} {badge.text}".strip(), 14)
        width = width_of(words, 14) + 10
        yield Shape(Layer.TOP, pill(words, badge.colour, 14), round(x + right - width / 2, 1), y + 28)
        right -= width + 2
    room = max(6, int((right - 68) / 9))
    name = text(
        shorten(called(token.name), room), 68, 20 if about else 29, 16, font_weight=700, text_anchor="start"
    )
    line = text(shorten(" · ".join(about), room * 4 // 3), 68, 39, 12, fill=FAINT, text_anchor="start")
    head = moved(face, 38, 29) + name + line * bool(about)
    yield Shape(Layer.UNIT, titled(head, token.facts, data_unit=token.id), x, y)
    for index, meter in enumerate(token.meters.values()):
        meaning = text(shorten(meter.meaning, 8), 20, 0, 13, fill=FAINT, text_anchor="start")
        amount = text(f"{meter.value} / {meter.maximum}", 380, 0, 13, text_anchor="end", font_weight=700)
        yield Shape(Layer.UNIT, meaning + bar(meter, 68, -7, 230, 14) + amount, x, y + 66 + 26 * index)
