"""From a picture's marks to shapes, a heading and a legend."""

from __future__ import annotations

import collections
import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import attrs

import rulewright as rw

from . import _caption, _overlay, _panels, _tokens, _zones
from ._grid_labels import GridLabels
from ._ground import Ground, fog_key
from ._labels import Labels
from ._markup import Key, Mark, Point, Shape
from ._style import Look, Terrain, side_looks
from ._words import called, language_for, speaking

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
    keys: list[Key]


def marked(
    rules: rw.RuleSet | None,
    view: Mapping[str, Any],
    events: Sequence[Mapping[str, Any]],
    language: str | None = None,
) -> rw.Picture:
    picture = rw.Picture(view, events, language_for(rules, language))
    if rules is not None:
        rules.query(None, rw.hooks.draw, picture)
    return picture


def legend(keys: Iterable[Key]) -> list[Key]:
    """One entry for each meaning, with the first sample of it."""
    first: dict[tuple[int, str], Key] = {}
    for key in dict.fromkeys(keys):
        if key.meaning:
            first.setdefault((key.group, key.meaning), key)
    return sorted(first.values(), key=lambda key: key.group)


class _Stage:
    """A board, with all that has been worked out or drawn for it."""

    def __init__(
        self, board: Mapping[str, Any], terrains: Mapping[str, Terrain], names: Mapping[str, str]
    ) -> None:
        self.source = board, terrains, names
        self.ground = Ground(board, terrains, names)
        cells = self.ground.cells
        named = cells if len(cells) <= _MOST_NAMES else [cell for cell in names if cell in cells]
        layout = GridLabels if self.ground.is_grid else Labels
        self.labels = layout(self.ground, {cell: names.get(cell, cell) for cell in named})
        self.tokens = _tokens.Tokens(self.ground)
        self._drawn: dict[object, list[Shape | Key]] = {}

    def overlay(self, marks: Iterable[Mark], looks: Mapping[str, Look]) -> Iterator[Shape | Key]:
        stamps = collections.Counter[object]()
        for mark in marks:
            if mark["type"] == "stamp":  # Several at one place make a column.
                mark = {**mark, "under": stamps[mark["at"]]}
                stamps[mark["at"]] += 1
            same = repr(mark) if "path" in mark else tuple(mark.values()), looks.get(mark.get("side") or "")
            if same not in self._drawn:
                self._drawn[same] = list(_overlay.draw(mark, self.ground, looks))
            yield from self._drawn[same]

    def fog(self, sight: Iterable[str] | None) -> Iterator[Shape | Key]:
        seen = self.ground.cells if sight is None else set(sight)
        if unseen := [self.ground.fog(cell) for cell in self.ground.cells if cell not in seen]:
            yield from unseen
            yield fog_key()


class Painter:
    """It keeps the last board that it drew, which the next picture of a match nearly always shares."""

    def __init__(self) -> None:
        self._stage: _Stage | None = None
        self._roster = _tokens.Roster()
        self._side_keys: list[Key] = []
        self.looks: dict[str, Look] = {}
        """The sides of the last picture."""

    def paint(self, picture: rw.Picture) -> Scene:
        """Every picture that one painter is given must be in the same language."""
        with speaking(picture.language):
            return self._paint(picture)

    def _paint(self, picture: rw.Picture) -> Scene:
        view, marks = picture.view, collections.defaultdict[str, list[Mark]](list)
        for mark in picture.marks:
            marks[mark["type"]].append(mark)
        stage = self._stage_for(view["board"], marks)
        ground, tokens = stage.ground, self._roster.gather(view["units"], picture.marks)
        looks = self._looks_for([*view.get("sides", ()), *(t.side for t in tokens if t.side)], marks["side"])

        placed = [(token, ground.point(token.at)) for token in tokens]
        standing, token_keys = stage.tokens.draw([(token, at) for token, at in placed if at], looks)
        overlaid = (mark for mark in picture.marks if mark["type"] in _overlay.MARKS)
        parts = [*stage.fog(view.get("sight")), *stage.overlay(overlaid, looks)]
        on_board = [*dict.fromkeys(part for part in parts if isinstance(part, Shape)), *standing]

        aside = [token for token, at in placed if not at]
        least = _panels.WIDTH if aside or not ground.cells else 0
        width = max(ground.width, least)
        panels, height = _panels.draw(aside, looks, ground.height, width)
        zones, right, height = _zones.draw(marks["zone"], looks, height, width)
        width = max(width, right)

        shapes = [*ground.shapes, *stage.labels.shapes(on_board), *on_board, *panels, *zones]
        keys = [
            *self._side_keys,
            *ground.keys,
            *token_keys,
            *(part for part in parts if isinstance(part, Key)),
        ]
        heading = marks["heading"][-1] if marks["heading"] else {"text": _caption.heading(view)}
        facts = [] if marks["heading"] else _caption.facts(view, {mark["name"] for mark in marks["zone"]})
        return Scene(
            width=width,
            height=height,
            heading=heading["text"],
            upcoming=heading.get("upcoming") or heading["text"],
            notes=[*facts, *(mark["text"] for mark in marks["note"])],
            question=_caption.question(view),
            outcome=_caption.outcome(view),
            shapes=sorted(shapes, key=operator.attrgetter("layer")),
            keys=legend(keys) if ground.cells else [],  # Panels and cards explain themselves.
        )

    def point(self, place: str) -> Point | None:
        """Where a cell lies in the last picture."""
        return self._stage.ground.point(place) if self._stage else None

    def _stage_for(self, board: Mapping[str, Any], marks: Mapping[str, Sequence[Mark]]) -> _Stage:
        terrains = {mark["name"]: Terrain(mark["colour"], mark["icon"]) for mark in marks["terrain"]}
        names = {mark["cell"]: mark["text"] for mark in marks["label"]}
        if self._stage is None or self._stage.source != (board, terrains, names):
            self._stage = _Stage(board, terrains, names)
        return self._stage

    def _looks_for(self, sides: Iterable[str], chosen: Iterable[Mark]) -> dict[str, Look]:
        looks = side_looks(sides, {mark["name"]: mark["colour"] for mark in chosen})
        if looks != self.looks:
            self.looks = looks
            self._side_keys = [Key(0, called(side), look.emblem(0.52)) for side, look in looks.items()]
        return looks
