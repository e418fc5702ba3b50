"""Marks on cells and between them."""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterator, Mapping, Sequence

from ._ground import Ground
from ._markup import (
    FAINT,
    INK,
    PAPER,
    RED,
    WHITE,
    Key,
    Layer,
    Point,
    Shape,
    ink_on,
    mix,
    moved,
    number,
    pill,
    shorten,
    tag,
    text,
    titled,
)
from ._style import NOBODY, Look
from ._tokens import Mark

_DASHES = {"solid": None, "dashed": "6 4.5", "dotted": "0.1 5.5"}
_X = "M-5-5 5 5M5-5-5 5"
_CROSS = tag("path", d=_X, stroke=WHITE, stroke_width=6) + tag("path", d=_X, stroke=RED, stroke_width=3)


def draw(mark: Mark, ground: Ground, looks: Mapping[str, Look]) -> Iterator[Shape | Key]:
    """A mark's shapes and its entry in the legend: nothing, if it is off the board or not for a place."""
    look = looks.get(mark.get("side") or "")
    if mark["type"] == "arrow":
        yield from _arrow(mark, ground, look)
    elif point := ground.point(mark.get("cell", mark.get("at"))):
        x, y = point
        if mark["type"] == "tint" and look and mark["cell"] in ground.cells:
            yield from _tint(ground, mark["cell"], look)
        elif mark["type"] == "site" and mark["cell"] in ground.cells:
            title = f"{mark['name'] or mark['cell']}: {mark['meaning']}, {mark['side'] or 'no owner'}"
            yield Shape(Layer.SITE, titled(_site(look), title), *ground.beside(mark["cell"]))
            yield Key(3, mark["meaning"], _site(None))
        elif mark["type"] == "stamp":
            body = pill(shorten(mark["text"], 16), mark["colour"], 11)
            yield Shape(Layer.TOP, titled(body, mark["meaning"]), x, max(8, y - 27 * ground.token_scale))
            yield Key(3, mark["meaning"], pill(shorten(mark["text"], 3), mark["colour"], 10))
        elif mark["type"] == "cross":
            body = tag("circle", r=8, fill=INK, stroke=WHITE) + tag(
                "path", d=_X, stroke=WHITE, stroke_width=3, transform="scale(.65)"
            )
            yield Shape(Layer.TOP, titled(body, mark["meaning"]), x - 12, y - 12)
            yield Key(3, mark["meaning"], body)


def _site(look: Look | None) -> str:
    """A star, on its owner's shape."""
    if look is None:
        return moved(tag("path", d=NOBODY.outline, fill=WHITE, stroke=INK, stroke_width=2.6), 0, 0.6, 0.42)
    return look.emblem(0.44) + moved(tag("path", d=NOBODY.outline, fill=ink_on(look.colour)), 0, 0.2, 0.29)


def _tint(ground: Ground, cell: str, look: Look) -> Iterator[Shape]:
    # Named after its content, so that pictures which share a web page cannot disagree about an id.
    id = f"rw-{zlib.crc32(repr(look).encode()):08x}"
    motif = (
        moved(tag("path", d=look.outline), 8, 8, 0.15) if look.number is None else text(look.number, 8, 8, 8)
    )
    tile = tag("rect", width=16, height=16, fill=mix(look.colour, PAPER, 0.68)) + tag("g", motif, opacity=0.2)
    box = {"width": 16, "height": 16, "patternUnits": "userSpaceOnUse"}
    yield Shape(Layer.GROUND, tag("pattern", tag("g", tile, fill=look.colour), id=id, **box))
    # On a grid the terrain's icon has to show through. A map has its icons beside the names.
    ink = {"stroke": mix(look.colour, FAINT, 0.6)} if ground.is_map else {"opacity": 0.55}
    yield Shape(Layer.TINT, tag("path", d=ground.outline(cell), fill=f"url(#{id})", **ink))


def _arrow(mark: Mark, ground: Ground, look: Look | None) -> Iterator[Shape | Key]:
    found = [ground.point(place) for place in mark["path"]]
    points = [
        point for point, before in zip(found, [None, *found], strict=False) if point and point != before
    ]
    if len(points) < 2 or None in found:
        return
    colour = INK if look is None else mix(look.colour, "#000000", 0.25)
    (x, y), length = points[0], math.dist(*points[-2:])
    points = [(px - x, py - y) for px, py in points]
    # The head stops short of a token, and a failed one well short, so that those that meet can be told apart.
    gap = 19 * ground.token_scale if isinstance(mark["path"][-1], str) else 3
    points[-1] = _toward(points[-1], points[-2], min(gap + 5 * mark["failed"], length * 0.45))
    line, head = _line(points, colour, mark["style"], mark["failed"])
    if look:
        line += moved(tag("path", d=look.outline, fill=WHITE, stroke=colour, stroke_width=7), 0, 0, 0.26)
    end = round(x + points[-1][0], 1), round(y + points[-1][1], 1)
    title = f"{mark['meaning']}{', failed' if mark['failed'] else ''}"
    yield Shape(Layer.ARROW, titled(line, title), x, y)
    yield Shape(Layer.TOP if mark["failed"] else Layer.ARROWHEAD, head, *end)
    line, head = _line([(-12, 0), (12, 0)], INK, mark["style"], False, bend=0)
    yield Key(4, mark["meaning"], line + moved(head, 12, 0))
    if mark["failed"]:
        yield Key(5, "failed", _CROSS)


def _toward(start: Point, end: Point, distance: float) -> Point:
    share = distance / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _line(
    points: Sequence[Point], colour: str, style: str, failed: bool, bend: float = 0.12
) -> tuple[str, str]:
    """An arrow's line, and its head at the origin.

    A single stretch bends to its left, so that two arrows between the same cells do not overlap.
    """
    *rest, (x, y) = points
    if len(rest) == 1:
        ((sx, sy),) = rest
        rest.append(((sx + x) / 2 + (y - sy) * bend, (sy + y) / 2 - (x - sx) * bend))
    stop = (x, y) if failed else _toward((x, y), rest[-1], 6)
    written = [f"{number(px)} {number(py)}" for px, py in (*rest, stop)]
    path = f"M{written[0]}{'Q' if len(points) == 2 else 'L'}{' '.join(written[1:])}"
    width = 3.2 if style != "dashed" else 2.2
    halo = tag("path", d=path, stroke=WHITE, stroke_width=width + 2.4, opacity=0.75)
    line = tag("path", d=path, stroke=colour, stroke_width=width, stroke_dasharray=_DASHES[style])
    angle = math.degrees(math.atan2(y - rest[-1][1], x - rest[-1][0]))
    fill, edge = (colour, WHITE) if style == "solid" else (WHITE, colour)
    turned = f"rotate({angle:.0f})"
    head = tag("path", d="M1 0-10 5.5v-11z", fill=fill, stroke=edge, stroke_width=1.2, transform=turned)
    return tag("g", halo + line, fill="none"), moved(_CROSS, 0, 0, 0.85) if failed else head
