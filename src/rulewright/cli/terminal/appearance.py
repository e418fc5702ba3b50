"""What a game's ``draw`` rules say about a view, as far as a terminal can use it."""

from __future__ import annotations

import functools
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from rich.cells import cell_len

import rulewright as rw
from rulewright import hooks
from rulewright.rendering._markup import brightness

from .._words import called, language, say

View = Mapping[str, Any]

_COLOURS = ("#e0803a", "#8a5fe0", "#3fae6b", "#4a90e2", "#d6b52c", "#3bb5b5", "#e05c6c", "#c965c9")


class Appearance:
    def __init__(self, rules: rw.RuleSet, view: View) -> None:
        picture = rw.Picture(view, (), language())
        rules.query(None, hooks.draw, picture)
        self.view = view
        self.turn = " · ".join(filter(None, (say("turn", number=view["turn"]), called(view["phase"] or ""))))
        self.heading, self.upcoming = self.turn, ""
        self.has_own_heading = False
        self.notes: list[str] = []
        self.sides = {side: _COLOURS[place % len(_COLOURS)] for place, side in enumerate(view["sides"])}
        self.terrain: dict[str, str] = {}
        self.tints: dict[str, str] = {}
        self.zones: list[dict[str, Any]] = []
        self.tokens: dict[str, dict[str, Any]] = {id: {} for id in view["units"]}
        for mark in picture.marks:
            match mark["type"]:
                case "heading":
                    self.heading, self.upcoming = mark["text"], mark.get("upcoming", "")
                    self.has_own_heading = True
                case "note":
                    self.notes.append(mark["text"])
                case "side" if _legible(mark["colour"]):
                    self.sides[mark["name"]] = mark["colour"]
                case "terrain":
                    self.terrain[mark["name"]] = mark["colour"]
                case "tint" if mark["side"] is not None:
                    self.tints[mark["cell"]] = mark["side"]
                case "zone":
                    self.zones.append(mark)
                case "token" if mark["unit"] in self.tokens:
                    self.tokens[mark["unit"]].update(mark)

    @functools.cached_property
    def backdrop(self) -> str:
        """The commonest terrain."""
        counts = Counter(cell["terrain"] for cell in self.view["board"]["cells"].values())
        return str(max(sorted(counts), key=counts.__getitem__))

    def initials(self) -> dict[str, str]:
        """Two characters for each unit, different while they last. The first side's are in capitals."""
        taken: dict[str, str] = {}
        first = next(iter(self.view["sides"]), None)
        spare = count(1)
        for id, unit in self.view["units"].items():
            options = (mark.upper() if unit.get("side") == first else mark for mark in _initials(called(id)))
            mark = next((mark for mark in options if mark not in taken and cell_len(mark) == 2), None)
            taken[mark or f"{next(spare):02}"] = id
        return {id: mark if len(mark) == 2 else "##" for mark, id in taken.items()}


def _initials(id: str) -> Iterator[str]:
    letters = re.sub(r"[\W\d_]", "", rw.fold(id)[:40]) or "u"
    if number := re.search("[0-9]+", id):
        yield letters[0] + number[0][-1]
    yield from (letters[0] + second for second in (*letters[1:], *"123456789"))


def _legible(colour: str) -> bool:
    """On a dark terminal and on a light one."""
    return 0.25 < brightness(colour) < 0.8
