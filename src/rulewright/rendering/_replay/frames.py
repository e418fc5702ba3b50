"""A page's data: frames share what they have in common, so a page grows only with what changes."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import attrs

import rulewright as rw

from .._drawing.markup import Layer, LegendEntry, Point, Shape, clean, tag
from .._drawing.scene import Painter, Scene, legend, marked_picture
from .._words import language_for, say, using_language
from .event_lines import Line, lines, place_in_group
from .steps import Step

H = TypeVar("H", bound=Hashable)
View = Mapping[str, Any]


class _Numbering(Generic[H]):
    def __init__(self) -> None:
        self.numbers: dict[H, int] = {}

    def __call__(self, item: H) -> int:
        return self.numbers.setdefault(item, len(self.numbers))


class Checkpoint(NamedTuple):
    """How far the frames had got, so that later ones can be dropped."""

    frames: int
    number: int
    showing: set[Shape]
    before: View | None
    upcoming: str
    last_known: tuple[View, int]


class Frames:
    """Give it the start and then each step. ``web/frames.js`` describes the data, and reads it."""

    def __init__(self, rules: rw.RuleSet, fallback: View, language: str | None = None) -> None:
        """:param fallback: The position to show if not even the start can be replayed."""
        self.rules, self._painter = rules, Painter()
        self._language = language
        self._texts, self._shapes = _Numbering[str](), _Numbering[tuple[int, int, float, float]]()
        self._frames: list[list[Any]] = []
        self._keys: dict[LegendEntry, None] = {}
        self._showing: set[Shape] = set()
        self._causes: set[str] = set()
        self._width = self._height = 1.0
        self._number = -1
        self._before: View | None = None
        self._upcoming = ""
        self._last_known = fallback, -1  # With the number of its step, if that is known.

    def add(self, step: Step) -> None:
        self._number += 1
        with using_language(language_for(self.rules, self._language)):
            if step.view is None:
                self._add_recorded(step)
            else:
                self._add_replayed(step, step.view)
                self._last_known = step.view, self._number
        self._before = step.view

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(
            len(self._frames), self._number, self._showing, self._before, self._upcoming, self._last_known
        )

    def rewind(self, to: Checkpoint) -> None:
        """Drop the steps that were added since. Their texts and shapes stay in the tables."""
        frames, self._number, self._showing, self._before, self._upcoming, self._last_known = to
        del self._frames[frames:]

    def point(self, place: str) -> Point | None:
        """Where a cell lies in the last frame."""
        return self._painter.point(place)

    def _add_replayed(self, step: Step, view: View) -> None:
        picture = marked_picture(self.rules, view, step.events if step.replayed else (), self._language)
        if self._before is not None:
            _add_moves(picture, self._before)
        told, start = lines(step.events, picture, self._before), 0
        for index, moment in sorted(picture.moments.items()):
            scene = self._painter.paint(moment)
            self._frame(attrs.evolve(scene, outcome=""), scene.heading, told[start : index + 1])
            start = index + 1
        scene = self._painter.paint(picture)
        self._frame(scene, scene.heading if picture.moments else self._upcoming, told[start:])
        self._upcoming = scene.upcoming

    def _add_recorded(self, step: Step) -> None:
        stale, number = self._last_known
        when = say({-1: "at_the_end", 0: "at_the_start"}.get(number, "after_step"), number=number)
        picture = marked_picture(self.rules, stale, (), self._language)
        scene = self._painter.paint(picture)
        shapes = [
            shape._replace(body=tag("g", shape.body, opacity=0.3))
            if shape.layer in (Layer.TINT, Layer.SITE, Layer.UNIT)
            else shape
            for shape in scene.shapes
        ]
        heading = say("recorded", number=self._number)
        scene = attrs.evolve(scene, shapes=shapes, heading=heading, notes=[], outcome="", question="")
        self._frame(scene, self._upcoming, lines(step.events, picture, None), say("lost", when=when))
        self._upcoming = ""

    def _text(self, text: str) -> int:
        return self._texts(clean(text))

    def _line(self, line: Line) -> list[Any]:
        self._causes.update((line.rule, *line.working[::2]))
        words = [self._text(word) for word in (line.sentence, line.rule, line.side, line.result, line.cell)]
        return [*words, [*map(self._text, line.units)], [*map(self._text, line.working)]]

    def _frame(self, scene: Scene, caption: str, told: Sequence[Line], warning: str = "") -> None:
        showing = set(scene.shapes)
        changed = sorted(showing ^ self._showing)
        toggled = [self._shapes((s.layer, self._texts(s.body), s.x, s.y)) for s in changed]
        words = scene.heading, caption, scene.outcome, scene.question, warning, *scene.notes
        self._frames.append([self._number, toggled, [*map(self._line, told)], *map(self._text, words)])
        self._showing = showing
        self._keys.update(dict.fromkeys(scene.keys))
        self._width, self._height = max(self._width, scene.width), max(self._height, scene.height)

    def data(self) -> dict[str, Any]:
        sentences: dict[str, str] = {}
        name, looks = language_for(self.rules, self._language).name, self._painter.looks
        for rule in sorted(self.rules.running_order, key=place_in_group):
            if rule.group in self._causes:
                sentences.setdefault(rule.group, clean(rule.sentence))
        return {
            "size": [round(self._width, 1), round(self._height, 1)],
            "texts": list(self._texts.numbers),
            "shapes": list(self._shapes.numbers),
            "frames": self._frames,
            "legend": [[clean(key.meaning), key.sample] for key in legend(self._keys)],
            "sides": [[clean(side), look.emblem(0.52), clean(name(side))] for side, look in looks.items()],
            "rules": sentences,
        }


def _add_moves(picture: rw.Picture, before: View) -> None:
    """A game that draws no arrows but those of attacks gets one for each unit that has changed cell."""
    if any(mark["type"] == "arrow" and mark["style"] != "strike" for mark in picture.marks):
        return
    for id, unit in picture.view["units"].items():
        origin = before["units"].get(id, {}).get("at")
        if origin and unit.get("at") and origin != unit["at"]:
            picture.arrow([origin, unit["at"]], say("move"), side=unit.get("side"))
