"""A match as one web page."""

from __future__ import annotations

import base64
import hashlib
import html
import json
import reprlib
import string
import zlib
from importlib import resources
from typing import Any

import rulewright as rw

from ._markup import PAPER, escape, tag
from ._reel import Reel
from ._story import Viewer, steps
from ._svg import ROOT_STYLE
from ._words import WORDS, say

# The parts that any page of a match is made from, in the order in which they build on each other.
SCRIPTS = "dom.js", "reel.js", "board.js", "story.js", "timeline.js"
STYLES = "layout.css", "board.css", "story.css", "timeline.css"

_PACK_OVER = 500_000  # Smaller data is left as JSON, which people can search and older browsers can read.


class _Html(str):
    __slots__ = ()

    def _repr_html_(self) -> str:
        style = "width:100%;height:760px;border:0"
        page = html.escape(self)
        return f'<iframe title="Replay" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(f"<Replay of {len(self)} characters>")


def replay_html(match: rw.Match, side: str | None = None, *, everything: bool = False) -> str:
    """A match as the text of one HTML file that needs no network, which a notebook shows as the page.

    It holds views and events, and neither the seed nor the orders. If a rule has changed since the match was
    played, it still has every recorded event, and says which positions can no longer be shown.

    :param side: Show what this side saw, rather than what a spectator did.
    :param everything: Show every unit, secret and event, for the host alone.
    """
    if not isinstance(match, rw.Match):
        raise rw.RulewrightError(
            f"replay_html takes a match, as from rw.Match.load(path), not {reprlib.repr(match)}."
        )
    if everything and side is not None:
        raise rw.RulewrightError("A replay shows one side's game or everything. Give only one of them.")
    last = Viewer(side, everything).view(match.rules, match.state)  # This also refuses an unknown side.
    viewer = Viewer(None if side is None else rw.Names(match.state.sides).find(side), everything)
    reel = Reel(match.rules, last)
    for step in steps(match, viewer):
        reel.add(step)
    data, title = reel.data(), match.rules.name
    if everything or side is not None:
        title = say("seen_by_host" if everything else "seen_by", game=title, side=viewer.side)
    script = '"use strict";\n' + _files(*SCRIPTS, "replay.js")
    paper = tag("rect", width="100%", height="100%", rx=8, fill=PAPER)
    page = string.Template(_files("page.html")).substitute(
        {word: escape(said) for word, said in WORDS.items()},
        title=escape(title),
        layout="pictured" if data["shapes"] else "bare",
        style=_files(*STYLES),
        picture=tag("svg", paper, id="picture", role="img", aria_labelledby="heading", **ROOT_STYLE),
        words=_json(WORDS),
        data=_embedded(data),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return _Html(page)


def _files(*names: str) -> str:
    return "\n".join((resources.files(__package__) / "web" / name).read_text("utf-8") for name in names)


def _json(data: object) -> str:
    """JSON in which nothing can end a script element."""
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")


def _embedded(data: dict[str, Any]) -> str:
    """The data as JSON, or if large a string of that compressed."""
    text = _json(data)
    return text if len(text) <= _PACK_OVER else _json(base64.b64encode(zlib.compress(text.encode())).decode())
