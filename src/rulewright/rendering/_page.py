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
from ._story import steps
from ._svg import ROOT_STYLE

_PACK_OVER = 500_000  # Smaller data is left as JSON, which people can search and older browsers can read.


class _Html(str):
    __slots__ = ()

    def _repr_html_(self) -> str:
        style = "width:100%;height:760px;border:0"
        page = html.escape(self)
        return f'<iframe title="Replay" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(f"<Replay of {len(self)} characters>")


def replay_html(match: rw.Match, side: str | None = None) -> str:
    """A match as the text of one HTML file that needs no network, which a notebook shows as the page.

    It holds views and events, and neither the seed nor the orders. If a rule has changed since the match was
    played, it still has every recorded event, and says which positions can no longer be shown.

    :param side: Show what this side saw, rather than what a spectator did.
    """
    if not isinstance(match, rw.Match):
        raise rw.RulewrightError(
            f"replay_html takes a match, as from rw.Match.load(path), not {reprlib.repr(match)}."
        )
    last = match.rules.view(match.state, side)
    side = None if side is None else rw.Names(match.state.sides).find(side)
    reel = Reel(match.rules)
    reel.record(steps(match, side), last)
    data, script = reel.data(), _file("page.js")
    paper = tag("rect", width="100%", height="100%", rx=8, fill=PAPER)
    page = string.Template(_file("page.html")).substitute(
        title=escape(match.rules.name + ("" if side is None else f", as seen by {side}")),
        layout="pictured" if data["shapes"] else "bare",
        style=_file("page.css"),
        picture=tag("svg", paper, id="picture", role="img", aria_labelledby="heading", **ROOT_STYLE),
        data=_embedded(data),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return _Html(page)


def _file(name: str) -> str:
    return (resources.files(__package__) / name).read_text(encoding="utf-8")


def _embedded(data: dict[str, Any]) -> str:
    """JSON in which nothing can end the script element: the data, or if large a string of it compressed."""
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    if len(text) > _PACK_OVER:
        return json.dumps(base64.b64encode(zlib.compress(text.encode(), 9)).decode())
    return text.replace("<", "\\u003c")
