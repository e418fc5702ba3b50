"""A match as one web page."""

from __future__ import annotations

import base64
import hashlib
import html
import json
import reprlib
import string
import zlib
from collections.abc import Mapping
from importlib import resources
from typing import Any

import rulewright as rw

from .._drawing.markup import PAPER, escape, tag
from .._svg import ROOT_STYLE
from .._words import WORDS, for_scripts, language_for
from .frames import Frames
from .steps import Viewer, steps

_PACKAGE = "rulewright.rendering"
# The parts that any page of a match is made from, in the order in which they build on each other.
_SCRIPTS = "dom.js", "frames.js", "board.js", "event_list.js", "timeline.js"
_STYLES = "layout.css", "board.css", "event_list.css", "timeline.css"

_PACK_OVER = 500_000  # Smaller data is left as JSON, which people can search and older browsers can read.


class _Html(str):
    __slots__ = ()

    def _repr_html_(self) -> str:
        style = "width:100%;height:760px;border:0"
        page = html.escape(self)
        return f'<iframe title="Replay" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(f"<Replay of {len(self)} characters>")


def replay_html(
    match: rw.Match, side: str | None = None, *, everything: bool = False, language: str | None = None
) -> str:
    """A match as the text of one HTML file that needs no network, which a notebook shows as the page.

    It holds views and events, and neither the seed nor the orders. If a rule has changed since the match was
    played, it still has every recorded event, and says which positions can no longer be shown.

    :param side: Show what this side saw, rather than what a spectator did.
    :param everything: Show every unit, secret and event, for the host alone.
    :param language: A language's code, such as ``"es"``.
    """
    if not isinstance(match, rw.Match):
        raise rw.RulewrightError(
            f"replay_html takes a match, as from rw.Match.load(path), not {reprlib.repr(match)}."
        )
    if everything and side is not None:
        raise rw.RulewrightError("A replay shows one side's game or everything. Give only one of them.")
    spoken = language_for(match.rules, language)
    words = page_words(spoken)
    last = Viewer(side, everything, language).view(
        match.rules, match.state
    )  # This also refuses an unknown side.
    viewer = Viewer(None if side is None else rw.Names(match.state.sides).find(side), everything, language)
    frames = Frames(match.rules, last, language)
    for step in steps(match, viewer):
        frames.add(step)
    data, title = frames.data(), spoken.name(match.rules.name)
    if everything or side is not None:
        title = words["seen_by_host" if everything else "seen_by"].format(
            game=title, side=spoken.name(viewer.side or "")
        )
    return _Html(
        page(
            words["replay_of"].format(title=title),
            title,
            words,
            script=web_files(_PACKAGE, "replay.js"),
            layout="pictured" if data["shapes"] else "bare",
            data=_embedded(data),
        )
    )


def page_words(language: rw.Language) -> dict[str, str]:
    return {**for_scripts(language, "page", WORDS), "language": language.code}


def page(
    name: str,
    title: str,
    words: Mapping[str, str],
    *,
    script: str,
    layout: str,
    style: str = "",
    panels: str = "",
    data: str = "null",
    live: bool = False,
) -> str:
    """The board, the events and the timeline, with a page's own script and style after theirs.

    :param name: What the browser's tab says.
    :param panels: More markup, in which ``$word`` stands for one of the words.
    :param live: Let the page talk to the server that sent it.
    """
    script = "\n".join(('"use strict";', web_files(_PACKAGE, *_SCRIPTS), script))
    paper = tag("rect", width="100%", height="100%", rx=8, fill=PAPER)
    escaped = {word: escape(said) for word, said in words.items()}
    return string.Template(web_files(_PACKAGE, "page.html")).substitute(
        escaped,
        name=escape(name),
        title=escape(title),
        layout=layout,
        style=web_files(_PACKAGE, *_STYLES) + style,
        picture=tag("svg", paper, id="picture", role="img", aria_labelledby="heading", **ROOT_STYLE),
        panels=string.Template(panels).substitute(escaped),
        words=_json(words),
        data=data,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        connect="'self'" if live else "'none'",
    )


def web_files(package: str, *names: str) -> str:
    """The text of files in a package's folder ``web``."""
    return "\n".join((resources.files(package) / "web" / name).read_text("utf-8") for name in names)


def _json(data: object) -> str:
    """JSON in which nothing can end a script element."""
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")


def _embedded(data: dict[str, Any]) -> str:
    """The data as JSON, or if large a string of that compressed."""
    text = _json(data)
    return text if len(text) <= _PACK_OVER else _json(base64.b64encode(zlib.compress(text.encode())).decode())
