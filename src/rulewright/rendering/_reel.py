"""A replay's data: frames share what they have in common, so a page grows only with what changes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

import attrs

import rulewright as rw

from ._markup import Key, Layer, clean, tag
from ._scene import Painter, Scene, ending, legend, marked
from ._story import Step

H = TypeVar("H", bound=Hashable)
View = Mapping[str, Any]
Events = Sequence[Mapping[str, Any]]

_LOST = (
    "The rules have changed since this match was played, and no longer lead to this position. The events "
    "are as recorded. The faded units stand where they were {}."
)


class _Table(Generic[H]):
    def __init__(self) -> None:
        self.numbers: dict[H, int] = {}

    def __call__(self, item: H) -> int:
        return self.numbers.setdefault(item, len(self.numbers))


class Reel:
    """``page.js`` describes the data."""

    def __init__(self, rules: rw.RuleSet) -> None:
        self._rules, self._painter = rules, Painter()
        self._texts, self._shapes = _Table[str](), _Table[tuple[int, int, float, float]]()
        self._frames: list[list[Any]] = []
        self._keys: dict[Key, None] = {}
        self._showing: set[int] = set()
        self._width = self._height = 1.0

    def record(self, steps: Iterable[Step], last: View) -> None:
        before: View | None = None
        stale, when = last, "at the end"
        for number, step in enumerate(steps):
            if step.view is None:
                self._lost(number, stale, step.events, _LOST.format(when))
            else:
                self._known(number, before, step.view, step)
                stale, when = step.view, f"after step {number}" if number else "at the start"
            before = step.view

    def _known(self, number: int, before: View | None, view: View, step: Step) -> None:
        picture = marked(self._rules, view, step.events if step.replayed else ())
        if before is not None and not any(mark["type"] == "arrow" for mark in picture.marks):
            _add_moves(picture, before)
        lines, told = self._lines(picture, step.events), 0
        for index, moment in sorted(picture.moments.items()):
            self._add(number, self._painter.paint(moment), lines[told : index + 1])
            told = index + 1
        self._add(number, self._painter.paint(picture), lines[told:], outcome=ending(view))

    def _lost(self, number: int, stale: View, events: Events, warning: str) -> None:
        picture = marked(self._rules, stale, ())
        scene = self._painter.paint(picture)
        shapes = [
            shape._replace(body=tag("g", shape.body, opacity=0.3))
            if shape.layer in (Layer.TINT, Layer.SITE, Layer.UNIT)
            else shape
            for shape in scene.shapes
        ]
        scene = attrs.evolve(scene, shapes=shapes, heading=f"Step {number}, as recorded", notes=[])
        self._add(number, scene, self._lines(picture, events), warning=warning)

    def _lines(self, picture: rw.Picture, events: Events) -> list[list[int]]:
        lines = [[self._text(event["sentence"]), self._text(event["rule"])] for event in events]
        for mark in picture.marks:
            if mark["type"] == "explain":
                lines[mark["event"]] += [self._text(word) for row in mark["working"] for word in row]
        return lines

    def _text(self, text: str) -> int:
        return self._texts(clean(text))

    def _add(
        self, step: int, scene: Scene, lines: list[list[int]], outcome: str = "", warning: str = ""
    ) -> None:
        showing = {self._shapes((s.layer, self._texts(s.body), s.x, s.y)) for s in scene.shapes}
        words = [self._text(text) for text in (scene.heading, outcome, warning, *scene.notes)]
        self._frames.append([step, sorted(showing ^ self._showing), lines, *words])
        self._showing = showing
        self._keys.update(dict.fromkeys(scene.keys))
        self._width, self._height = max(self._width, scene.width), max(self._height, scene.height)

    def data(self) -> dict[str, Any]:
        sentences: dict[str, str] = {}
        for rule in sorted(self._rules.running_order, key=lambda rule: rule.id):
            if rule.group in self._texts.numbers:
                sentences.setdefault(rule.group, clean(rule.sentence))
        return {
            "size": [round(self._width, 1), round(self._height, 1)],
            "texts": list(self._texts.numbers),
            "shapes": list(self._shapes.numbers),
            "frames": self._frames,
            "legend": [[clean(key.meaning), key.sample] for key in legend(self._keys)],
            "rules": sentences,
        }


def _add_moves(picture: rw.Picture, before: View) -> None:
    """A game that draws no arrows gets one for each unit that has changed cell."""
    for id, unit in picture.view["units"].items():
        origin = before["units"].get(id, {}).get("at")
        if origin and unit.get("at") and origin != unit["at"]:
            picture.arrow([origin, unit["at"]], "move", side=unit.get("side"))
