"""From a picture's marks to shapes, a heading and a legend."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

import rulewright as rw

from . import _overlay, _tokens
from ._ground import Ground
from ._labels import Labels
from ._markup import Key, Shape, shorten
from ._style import Terrain, side_looks

_COMMON_KEYS = ("ruleset", "turn", "phase", "sides", "outcome", "board", "units")
_SHORT, _LONGEST = 24, 400  # Facts share a line up to the one length, and are cut at the other.


@attrs.frozen
class Scene:
    width: float
    height: float
    heading: str
    notes: list[str]
    shapes: list[Shape]
    keys: list[Key]


def marked(
    rules: rw.RuleSet | None, view: Mapping[str, Any], events: Sequence[Mapping[str, Any]]
) -> rw.Picture:
    picture = rw.Picture(view, events)
    if rules is not None:
        rules.query(None, rw.hooks.draw, picture)
    return picture


def legend(keys: Iterable[Key]) -> list[Key]:
    """One entry for each meaning, with the first sample of it."""
    first: dict[tuple[int, str], Key] = {}
    for key in keys:
        if key.meaning:
            first.setdefault((key.group, key.meaning), key)
    return sorted(first.values(), key=lambda key: key.group)


class Painter:
    """It keeps the last board that it drew, which the next picture of a match nearly always shares."""

    def __init__(self) -> None:
        self._last: tuple[object, Ground, Labels] | None = None

    def _ground(self, picture: rw.Picture) -> tuple[Ground, Labels]:
        terrains = {m["name"]: Terrain(m["colour"], m["icon"]) for m in _of(picture, "terrain")}
        names = {mark["cell"]: mark["text"] for mark in _of(picture, "label")}
        source = picture.view["board"], terrains, names
        if self._last is None or self._last[0] != source:
            ground = Ground(picture.view["board"], terrains)
            self._last = source, ground, Labels(ground, names)
        return self._last[1:]

    def paint(self, picture: rw.Picture) -> Scene:
        view, (ground, labels) = picture.view, self._ground(picture)
        tokens = list(_tokens.gather(view["units"], picture.marks).values())
        sides = [*view.get("sides", ()), *(token.side for token in tokens if token.side)]
        looks = side_looks(sides, {mark["name"]: mark["colour"] for mark in _of(picture, "side")})
        standing = [token for token in tokens if ground.point(token.at)]
        aside = [token for token in tokens if not ground.point(token.at)]
        width = max(ground.width, _tokens.CARD_WIDTH if aside or not ground.cells else 0)
        cards, height = _tokens.cards(aside, looks, ground.height, width)
        drawn = [part for mark in picture.marks for part in _overlay.draw(mark, ground, looks)]
        shapes = [
            *ground.shapes,
            *labels.shapes({token.at for token in standing}),
            *(part for part in drawn if isinstance(part, Shape)),
            *_tokens.on_board(standing, ground, looks),
            *cards,
        ]
        keys = [
            *(Key(0, side, look.emblem(0.52)) for side, look in looks.items() if ground.cells),
            *ground.keys(),
            *_tokens.keys(standing),
            *(part for part in drawn if isinstance(part, Key)),
        ]
        shapes = sorted(dict.fromkeys(shapes), key=lambda shape: shape.layer)
        return Scene(width, height, *_words(picture), shapes, legend(keys))


def _of(picture: rw.Picture, type: str) -> list[dict[str, Any]]:
    return [mark for mark in picture.marks if mark["type"] == type]


def _words(picture: rw.Picture) -> tuple[str, list[str]]:
    """The heading and the notes. A game that gives no heading has its view's own keys listed."""
    view, headings = picture.view, _of(picture, "heading")
    notes = [mark["text"] for mark in _of(picture, "note")]
    if headings:
        return headings[-1]["text"], notes
    short: list[str] = []
    long: list[str] = []
    for key, value in view.items():
        if key not in _COMMON_KEYS and value not in (None, "", [], {}):
            fact = f"{key.replace('_', ' ')}: {shorten(_fact(value), _LONGEST)}"
            (long if isinstance(value, (list, Mapping)) or len(str(value)) > _SHORT else short).append(fact)
    heading = " · ".join(filter(None, (f"Turn {view.get('turn', 1)}", view.get("phase"))))
    return heading, [*([" · ".join(short)] if short else []), *long, *notes]


def _fact(value: object, inner: bool = False) -> str:
    """JSON data in words, with brackets round a list or a table that is inside another."""
    if isinstance(value, Mapping):
        parts = [f"{key} {_fact(item, True)}" for key, item in value.items()]
    elif isinstance(value, list):
        parts = [_fact(item, True) for item in value]
    elif isinstance(value, bool):
        return "yes" if value else "no"
    else:
        return "none" if value is None else str(value)
    listed = ", ".join(parts) or "none"
    return f"({listed})" if inner else listed


def ending(view: Mapping[str, Any]) -> str:
    if not (outcome := view.get("outcome")):
        return ""
    winners = outcome["winners"]
    who = f"Winner{'s' * (len(winners) > 1)}: {', '.join(winners)}" if winners else "No winner"
    return f"{who}. {outcome['reason']}"
