"""From a picture's marks to shapes, a heading and a legend."""

from __future__ import annotations

import collections
import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import attrs

import rulewright as rw

from .._words import called, language_for, using_language
from . import caption, overlay, panels, side_table, tokens, zones
from .board_layout import BoardLayout, fog_key
from .grid_labels import GridLabels
from .labels import Labels
from .markup import LegendEntry, Mark, Point, Shape
from .style import SideStyle, TerrainStyle, side_styles

_MOST_NAMES = 2500  # Past this, names are too small to read, and would be most of the file.


@attrs.frozen(kw_only=True)
class Scene:
    width: float
    height: float
    heading: str
    upcoming: str
    """What to call the step that is played from this position."""
    notes: list[str]
    question: str
    outcome: str
    shapes: list[Shape]
    """From the bottom up."""
    keys: list[LegendEntry]


def marked_picture(
    rules: rw.RuleSet | None,
    view: Mapping[str, Any],
    events: Sequence[Mapping[str, Any]],
    language: str | None = None,
) -> rw.Picture:
    picture = rw.Picture(view, events, language_for(rules, language))
    if rules is not None:
        rules.query(None, rw.hooks.draw, picture)
        for name, field in rules.declared(rw.GameField).items():
            if field.keyed and isinstance(view.get(name), Mapping):
                picture.marks.append(
                    {"type": "field", "name": name, "by_side": isinstance(field, rw.SideField)}
                )
    return picture


def legend(keys: Iterable[LegendEntry]) -> list[LegendEntry]:
    """One entry for each meaning, with the first sample of it."""
    first: dict[tuple[int, str], LegendEntry] = {}
    for key in dict.fromkeys(keys):
        if key.meaning:
            first.setdefault((key.group, key.meaning), key)
    return sorted(first.values(), key=lambda key: key.group)


class _BoardCache:
    """A board, with all that has been worked out or drawn for it."""

    def __init__(
        self, board: Mapping[str, Any], terrains: Mapping[str, TerrainStyle], names: Mapping[str, str]
    ) -> None:
        self.source = board, terrains, names
        self.layout = BoardLayout(board, terrains, names)
        cells = self.layout.cells
        named = cells if len(cells) <= _MOST_NAMES else [cell for cell in names if cell in cells]
        placer = GridLabels if self.layout.is_grid else Labels
        self.labels = placer(self.layout, {cell: names.get(cell, cell) for cell in named})
        self.tokens = tokens.Tokens(self.layout)
        self._drawn: dict[object, list[Shape | LegendEntry]] = {}

    def overlay(self, marks: Iterable[Mark], looks: Mapping[str, SideStyle]) -> Iterator[Shape | LegendEntry]:
        stamps = collections.Counter[object]()
        for mark in marks:
            if mark["type"] == "stamp":  # Several at one place make a column.
                mark = {**mark, "under": stamps[mark["at"]]}
                stamps[mark["at"]] += 1
            same = repr(mark) if "path" in mark else tuple(mark.values()), looks.get(mark.get("side") or "")
            if same not in self._drawn:
                self._drawn[same] = list(overlay.draw(mark, self.layout, looks))
            yield from self._drawn[same]

    def fog(self, sight: Iterable[str] | None) -> Iterator[Shape | LegendEntry]:
        seen = self.layout.cells if sight is None else set(sight)
        if unseen := [self.layout.fog(cell) for cell in self.layout.cells if cell not in seen]:
            yield from unseen
            yield fog_key()


class Painter:
    """It keeps the last board that it drew, which the next picture of a match nearly always shares."""

    def __init__(self) -> None:
        self._cache: _BoardCache | None = None
        self._token_factory = tokens.TokenFactory()
        self._side_keys: list[LegendEntry] = []
        self.looks: dict[str, SideStyle] = {}
        """The sides of the last picture."""

    def paint(self, picture: rw.Picture) -> Scene:
        """Every picture that one painter is given must be in the same language."""
        with using_language(picture.language):
            return self._paint(picture)

    def _paint(self, picture: rw.Picture) -> Scene:
        view, marks = picture.view, collections.defaultdict[str, list[Mark]](list)
        for mark in picture.marks:
            marks[mark["type"]].append(mark)
        cache = self._cache_for(view["board"], marks)
        layout, units = cache.layout, self._token_factory.gather(view["units"], picture.marks)
        looks = self._looks_for([*view.get("sides", ()), *(t.side for t in units if t.side)], marks["side"])

        placed = [(token, layout.point(token.at)) for token in units]
        standing, token_keys = cache.tokens.draw([(token, at) for token, at in placed if at], looks)
        overlaid = (mark for mark in picture.marks if mark["type"] in overlay.MARKS)
        parts = [*cache.fog(view.get("sight")), *cache.overlay(overlaid, looks)]
        on_board = [*dict.fromkeys(part for part in parts if isinstance(part, Shape)), *standing]

        aside = [token for token, at in placed if not at]
        least = panels.WIDTH if aside or not layout.cells else 0
        width = max(layout.width, least)
        unit_panels, height = panels.draw(aside, looks, layout.height, width)
        by_side = [mark["name"] for mark in marks["field"] if mark["by_side"]]
        table, right, height = side_table.draw(view, by_side, looks, height)
        width = max(width, right)
        card_zones, right, height = zones.draw(marks["zone"], looks, height, width)
        width = max(width, right)

        shapes = [
            *layout.shapes,
            *cache.labels.shapes(on_board),
            *on_board,
            *unit_panels,
            *table,
            *card_zones,
        ]
        keys = [
            *self._side_keys,
            *layout.keys,
            *token_keys,
            *(part for part in parts if isinstance(part, LegendEntry)),
        ]
        heading = marks["heading"][-1] if marks["heading"] else {"text": caption.heading(view)}
        drawn = {mark["name"] for mark in (*marks["zone"], *marks["field"])}
        facts = [] if marks["heading"] else caption.facts(view, drawn)
        return Scene(
            width=width,
            height=height,
            heading=heading["text"],
            upcoming=heading.get("upcoming") or heading["text"],
            notes=[*facts, *(mark["text"] for mark in marks["note"])],
            question=caption.question(view),
            outcome=caption.outcome(view),
            shapes=sorted(shapes, key=operator.attrgetter("layer")),
            keys=legend(keys) if layout.cells else [],  # Panels and cards explain themselves.
        )

    def point(self, place: str) -> Point | None:
        """Where a cell lies in the last picture."""
        return self._cache.layout.point(place) if self._cache else None

    def _cache_for(self, board: Mapping[str, Any], marks: Mapping[str, Sequence[Mark]]) -> _BoardCache:
        terrains = {mark["name"]: TerrainStyle(mark["colour"], mark["icon"]) for mark in marks["terrain"]}
        names = {mark["cell"]: mark["text"] for mark in marks["label"]}
        if self._cache is None or self._cache.source != (board, terrains, names):
            self._cache = _BoardCache(board, terrains, names)
        return self._cache

    def _looks_for(self, sides: Iterable[str], chosen: Iterable[Mark]) -> dict[str, SideStyle]:
        looks = side_styles(sides, {mark["name"]: mark["colour"] for mark in chosen})
        if looks != self.looks:
            self.looks = looks
            self._side_keys = [
                LegendEntry(0, called(side), look.emblem(0.52)) for side, look in looks.items()
            ]
        return looks
