"""Marks on cells and between them."""

from __future__ import annotations

import functools
import itertools
import math
import zlib
from collections.abc import Iterator, Mapping, Sequence

from .._words import called, say
from .board_layout import BoardLayout
from .markup import (
    FAINT,
    INK,
    PAPER,
    RED,
    WHITE,
    Box,
    Layer,
    LegendEntry,
    Mark,
    Point,
    Shape,
    ink_on,
    mix,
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

MARKS = frozenset({"arrow", "tint", "site", "stamp", "cross"})

_DASHES = {"dashed": "6 4.5", "dotted": "0.1 5.5"}
_X = "M-5-5 5 5M5-5-5 5"
_CROSS = tag("path", d=_X, stroke=WHITE, stroke_width=6) + tag("path", d=_X, stroke=RED, stroke_width=3)


def draw(mark: Mark, layout: BoardLayout, looks: Mapping[str, SideStyle]) -> Iterator[Shape | LegendEntry]:
    """A mark's shapes and its entry in the legend: nothing, if it is off the board."""
    look = looks.get(mark.get("side") or "")
    if mark["type"] == "arrow":
        yield from _arrow(mark, layout, look)
    elif point := layout.point(mark.get("cell", mark.get("at"))):
        (x, y), cell = point, mark.get("cell", "")
        if mark["type"] == "tint" and look and cell in layout.cells:
            yield from _tint(layout, cell, look)
        elif mark["type"] == "site" and cell in layout.cells:
            owner = called(mark["side"]) if mark["side"] else say("no_owner")
            title = f"{mark['name'] or cell}: {mark['meaning']}, {owner}"
            body, box = titled(_site(look), title, data_cell=cell), (look or NOBODY).box.scaled(0.48)
            yield Shape(Layer.SITE, body, *layout.beside(cell), (box,))
            yield LegendEntry(3, mark["meaning"], _site(None))
        elif mark["type"] == "stamp":
            words = shorten(mark["text"], 16)
            # On the token that stands there, and never between two, where it could be taken for either's.
            y = max(8, y - 9 * layout.token_scale + 15 * mark.get("under", 0))
            body = tag("g", pill(words, mark["colour"], 11), pointer_events="none")
            yield Shape(Layer.TOP, body, x, round(y, 1), (pill_box(words, 11),))
            yield LegendEntry(3, mark["meaning"], pill(shorten(words, 3), mark["colour"], 10))
        elif mark["type"] == "cross":
            body = tag("circle", r=8, fill=INK, stroke=WHITE) + tag(
                "path", d=_X, stroke=WHITE, stroke_width=3, transform="scale(.65)"
            )
            yield Shape(Layer.TOP, titled(body, mark["meaning"]), x - 12, y + 10, (Box.of(17, 17),))
            yield LegendEntry(3, mark["meaning"], body)


def _site(look: SideStyle | None) -> str:
    """A star, on its owner's shape."""
    if look is None:
        return moved(tag("path", d=NOBODY.outline, fill=WHITE, stroke=INK, stroke_width=2.6), 0, 0.6, 0.42)
    return look.emblem(0.44) + moved(tag("path", d=NOBODY.outline, fill=ink_on(look.colour)), 0, 0.2, 0.29)


def _tint(layout: BoardLayout, cell: str, look: SideStyle) -> Iterator[Shape]:
    # Named after its content, so that pictures which share a web page cannot disagree about an id.
    id = f"rw-{zlib.crc32(repr(look).encode()):08x}"
    motif = (
        moved(tag("path", d=look.outline), 8, 8, 0.15) if look.number is None else text(look.number, 8, 8, 8)
    )
    tile = tag("rect", width=16, height=16, fill=mix(look.colour, PAPER, 0.68)) + tag("g", motif, opacity=0.2)
    box = {"width": 16, "height": 16, "patternUnits": "userSpaceOnUse"}
    yield Shape(Layer.GROUND, tag("pattern", tag("g", tile, fill=look.colour), id=id, **box))
    # On a grid the terrain's icon has to show through. A map has its icons beside the names.
    ink = {"stroke": mix(look.colour, FAINT, 0.6)} if layout.is_map else {"opacity": 0.55}
    yield Shape(
        Layer.TINT, tag("path", d=layout.outline(cell), fill=f"url(#{id})", pointer_events="none", **ink)
    )


def _arrow(mark: Mark, layout: BoardLayout, look: SideStyle | None) -> Iterator[Shape | LegendEntry]:
    found = [layout.point(place) for place in mark["path"]]
    points = [
        point for point, before in zip(found, [None, *found], strict=False) if point and point != before
    ]
    if len(points) < 2 or None in found:
        return
    x, y = points[0]
    points, curved = [(px - x, py - y) for px, py in points], len(points) == 2
    style, failed, length = mark["style"], mark["failed"], math.dist(*points[-2:])
    strike = style == "strike"
    colour = RED if strike else INK if look is None else mix(look.colour, "#000000", 0.25)
    # The head stops short of a token, and a failed one well short, so that those that meet can be told apart.
    gap = (15 if strike else 19) * layout.token_scale if isinstance(mark["path"][-1], str) else 3
    points[-1] = _toward(points[-1], points[-2], min(gap + 5 * failed, length * 0.45))
    if strike:
        # It lies over the tokens, since between neighbours there is no room under them.
        points[0] = _toward(points[0], points[1], min(12 * layout.token_scale, length * 0.3))
    elif curved:
        points.insert(1, _bend(*points))
    line, head = _line(points, colour, style, failed, curved=curved and not strike)
    title = f"{mark['meaning']}, {say('failed')}" if failed else mark["meaning"]
    trail = () if layout.is_grid else _trail(points)  # A grid's names stay in their cells, under any line.
    yield Shape(Layer.STRIKE if strike else Layer.ARROW, titled(line, title), x, y, trail)
    if look and not strike:
        tail = moved(tag("path", d=look.outline, fill=WHITE, stroke=colour, stroke_width=7), 0, 0, 0.26)
        yield Shape(Layer.ARROWHEAD, tag("g", tail, pointer_events="none"), x, y, (look.box.scaled(0.32),))
    end_x, end_y = points[-1]
    middle_x, middle_y = _toward(points[-1], points[-2], 0 if failed else 5)
    box = Box.of(14, 14, middle_x - end_x, middle_y - end_y)
    layer = Layer.TOP if failed else Layer.STRIKE if strike else Layer.ARROWHEAD
    yield Shape(layer, head, round(x + end_x, 1), round(y + end_y, 1), (box,))
    yield LegendEntry(4, mark["meaning"], _sample(style))
    if failed:
        yield LegendEntry(5, say("failed"), _CROSS)


@functools.cache
def _sample(style: str) -> str:
    line, head = _line([(-12, 0), (12, 0)], RED if style == "strike" else INK, style, False, curved=False)
    return line + moved(head, 12, 0)


def _bend(start: Point, end: Point) -> Point:
    """A single stretch bends to its left, so that two arrows between the same cells do not overlap."""
    (x, y), (end_x, end_y) = start, end
    return (x + end_x) / 2 + (end_y - y) * 0.12, (y + end_y) / 2 - (end_x - x) * 0.12


def _trail(points: Sequence[Point]) -> tuple[Box, ...]:
    """Small boxes along a line. A line that runs far off the board has them further apart."""
    boxes: list[Box] = []
    for start, end in itertools.pairwise(points):
        length = math.dist(start, end)
        count = min(100, int(length / 8) + 1)
        boxes += [Box.of(5, 5, *_toward(start, end, length * index / count)) for index in range(count)]
    return tuple(boxes)


def _toward(start: Point, end: Point, distance: float) -> Point:
    share = distance / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _line(points: Sequence[Point], colour: str, style: str, failed: bool, *, curved: bool) -> tuple[str, str]:
    """An arrow's line, and its head at the origin. A curve's middle point is its control point."""
    *rest, (x, y) = points
    stop = (x, y) if failed else _toward((x, y), rest[-1], 6)
    written = [f"{number(px)} {number(py)}" for px, py in (*rest, stop)]
    path = f"M{written[0]}{'Q' if curved else 'L'}{' '.join(written[1:])}"
    width = 3.2 if style != "dashed" else 2.2
    halo = tag("path", d=path, stroke=WHITE, stroke_width=width + 2.4, opacity=0.75)
    line = tag("path", d=path, stroke=colour, stroke_width=width, stroke_dasharray=_DASHES.get(style))
    angle = math.degrees(math.atan2(y - rest[-1][1], x - rest[-1][0]))
    fill, edge = (WHITE, colour) if style in _DASHES else (colour, WHITE)
    turned = f"rotate({angle:.0f})"
    head = tag("path", d="M1 0-10 5.5v-11z", fill=fill, stroke=edge, stroke_width=1.2, transform=turned)
    return tag("g", halo + line, fill="none"), moved(_CROSS, 0, 0, 0.85) if failed else head
