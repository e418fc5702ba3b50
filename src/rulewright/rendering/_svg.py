"""A position as one SVG document."""

from __future__ import annotations

import functools
import reprlib
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import rulewright as rw

from ._drawing.markup import (
    FAINT,
    FONT,
    INK,
    PAPER,
    LegendEntry,
    escape,
    moved,
    number,
    shorten,
    tag,
    text,
    width_of,
)
from ._drawing.scene import Painter, Scene, marked_picture
from ._replay.steps import Viewer

ROOT_STYLE = {
    "font_family": FONT,
    "fill": INK,
    "text_anchor": "middle",
    "stroke_linejoin": "round",
    "stroke_linecap": "round",
}
_MARGIN = 14


class _Svg(str):
    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """A notebook stores a plain form beside the picture, which need not be all of it again."""
        printer.text(f"<SVG of {len(self)} characters>")


def svg(
    view: Mapping[str, Any] | rw.State | rw.Result | rw.Match,
    events: Iterable[rw.Event | Mapping[str, Any]] = (),
    rules: rw.RuleSet | None = None,
    *,
    everything: bool = False,
    language: str | None = None,
) -> str:
    """A position as the text of an SVG file, which a notebook shows as the picture.

    :param view: A view. A match, a step's result or a state is drawn as a spectator sees it, the first two
        with their last step's events. A result or a state needs ``rules``.
    :param events: The events that led to it, to be drawn as arrows and the like. JSON data is drawn as it
        is given, so use ``events_for(side)`` for a side. Of :class:`~rulewright.Event` objects, only
        what a spectator may know is drawn.
    :param rules: The rule set whose ``draw`` rules add marks. The default is the installed rule set that
        the view names, without house rules.
    :param everything: Draw a match, a result or a state with all its secrets, for the host alone.
    :param language: A language's code, such as ``"es"``. Give a view the same, for its outcome and question.
    """
    if not (isinstance(events, Iterable) and isinstance(rules, rw.RuleSet | None)):
        raise rw.RulewrightError("svg takes a list of events, and a rule set as `rules=`.")
    if isinstance(view, rw.Match):
        rules, history = rules or view.rules, view.history
        view = rw.Result(view.state, history[-1].events if history else ())
    if isinstance(view, rw.Result):
        events = list(events) or view.events
        view = view.state
    if isinstance(view, rw.State):
        if rules is None:
            raise rw.RulewrightError("A state does not know its rules. Call svg(state, rules=rules).")
        view = Viewer(None, everything, language).view(rules, view)
    elif everything:
        raise rw.RulewrightError("svg draws a view as it is. For `everything`, give it a state or a match.")
    if not _is_view(view):
        raise rw.RulewrightError(
            f"svg draws what rules.view(state) gives, or a match, not {reprlib.repr(view)}."
        )
    rules = rules or _installed(str(view.get("ruleset")))
    picture = marked_picture(rules, view, _as_data(events, everything, language), language)
    return _Svg(_document(Painter().paint(picture)))


def _is_view(view: object) -> bool:
    match view:
        case {"units": {**units}, "board": {"shape": str(), "cells": {**cells}}}:
            return all(isinstance(unit, Mapping) for unit in units.values()) and all(
                isinstance(cell, Mapping) and cell.keys() >= {"terrain", "x", "y", "neighbours"}
                for cell in cells.values()
            )
    return False


def _as_data(events: Iterable[object], everything: bool, language: str | None) -> list[Mapping[str, Any]]:
    data: list[Mapping[str, Any]] = []
    for event in events:
        if isinstance(event, rw.Event):
            told = event if everything else event.told(None)
            data += [told.to_json(language)] if told else []
        elif isinstance(event, Mapping) and {"type", "fields"} <= event.keys():
            data.append(event)
        else:
            raise rw.RulewrightError(
                f"svg takes a step's events or their JSON data, not {reprlib.repr(event)}."
            )
    return data


@functools.lru_cache(maxsize=16)
def _installed(name: str) -> rw.RuleSet | None:
    # A view may come from anywhere, so its name is never taken for the path of a Python file.
    return rw.assemble(name) if name in rw.installed() else None


def _document(scene: Scene) -> str:
    width = max(scene.width, 400)
    scale = max(1, width / 720)  # A large board is shown shrunk, and its words must survive that.
    words, top = _header(scene, width / scale)
    keys, below = _legend(scene.keys, width / scale)
    zoom = min(1.6, width / max(scene.width, 1))  # A small board is enlarged to the width of its words.
    top, bottom = top * scale, top * scale + scene.height * zoom
    height = bottom + below * scale
    board = "\n".join(shape.markup() for shape in scene.shapes)
    body = (
        tag("title", escape(scene.heading)),
        tag("rect", width=number(width), height=number(height), fill=PAPER),
        moved(words, 0, 0, scale),
        moved(board, (width - scene.width * zoom) / 2, top, zoom),
        moved(keys, 0, bottom, scale),
    )
    shown = min(1, 900 / width)
    size = {"width": round(width * shown), "height": round(height * shown)}
    box = f"0 0 {number(width)} {number(height)}"
    root = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": box, "role": "img", **size, **ROOT_STYLE}
    return tag("svg", "\n".join(body), **root) + "\n"


def _header(scene: Scene, width: float) -> tuple[str, float]:
    parts, y = [], 10.0
    paragraphs = [(scene.heading, 18, INK, 700), (scene.outcome or scene.question, 14, INK, 700)]
    for words, size, colour, weight in (*paragraphs, *((note, 13, FAINT, None) for note in scene.notes)):
        for line in textwrap.wrap(words, int((width - 2 * _MARGIN) / (size * 0.56)), max_lines=6):
            parts.append(text(line, _MARGIN, y + size * 0.7, size, fill=colour, font_weight=weight))
            y += size * 1.4
    return tag("g", "".join(parts), text_anchor="start"), y + 6


def _legend(keys: Sequence[LegendEntry], width: float) -> tuple[str, float]:
    parts, x, y = [], float(_MARGIN), 20.0
    for key in keys:
        meaning = shorten(key.meaning, 40)
        length = 42 + width_of(meaning, 12)
        if x > _MARGIN and x + length > width:
            x, y = _MARGIN, y + 25
        parts += [moved(key.sample, x + 13, y), text(meaning, x + 31, y, 12, text_anchor="start")]
        x += length
    return "".join(parts), y + 20 if keys else 0
