"""What a game's ``draw`` rules say about a view, as far as a terminal can use it."""

from __future__ import annotations

import functools
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from string import ascii_uppercase
from typing import Any

from rich.cells import cell_len

import rulewright as rw
from rulewright import hooks
from rulewright.rendering._drawing.markup import brightness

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
        self.pieces: dict[str, list[tuple[str | None, str]]] = {}
        """What the cell fields have on each cell: a side, if any, and words."""
        for field in rules.declared(rw.CellField).values():
            for cell, piece in field.pieces(view).items():
                self.pieces.setdefault(cell, []).append(piece)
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

    @functools.cached_property
    def side_letters(self) -> dict[str, str]:
        """A different capital for each side, from its name if possible."""
        letters: dict[str, str] = {}
        for side in self.view["sides"]:
            options = (
                it for it in called(side).upper() + ascii_uppercase if it.isalpha() and cell_len(it) == 1
            )
            letters[side] = next((it for it in options if it not in letters.values()), "?")
        return letters

    def piece_marks(self) -> dict[tuple[str | None, str], str]:
        """Up to three characters for each kind of piece, which tell it from the others without colour."""
        marks: dict[tuple[str | None, str], str] = {}
        for side, words in sorted({it for pieces in self.pieces.values() for it in pieces}, key=str):
            letter = "" if side is None else self.side_letters[side]
            short = (
                [words] if words.isprintable() and len(words) == cell_len(words) <= 3 - len(letter) else []
            )
            options = (
                letter + it for it in (*short, _first_letter(called(words)), *_initials(called(words)))
            )
            marks[side, words] = next((it for it in options if it not in marks.values()), letter + "?")
        return marks

    def initials(self) -> dict[str, str]:
        """Two characters for each unit, which show its side without colour.

        Where two sides have few units, each has its own initials, and the first side's are in capitals.
        Otherwise a unit has its side's letter and its kind's.
        """
        units, sides = self.view["units"], self.view["sides"]
        taken: dict[str, str] = {}
        for id, unit in units.items() if len(sides) <= 2 else ():
            options = (it.upper() if unit.get("side") in sides[:1] else it for it in _initials(called(id)))
            usable = (
                it for it in options if it not in taken and cell_len(it) == 2 and it.upper() != it.lower()
            )
            if mark := next(usable, None):
                taken[mark] = id
        if len(taken) == len(units):
            return {id: mark for mark, id in taken.items()}
        return {
            id: self.side_letters.get(unit.get("side"), "?") + _first_letter(called(unit.get("kind") or id))
            for id, unit in units.items()
        }


def _first_letter(name: str) -> str:
    return next((letter for letter in name.lower() if letter.isalpha() and cell_len(letter) == 1), "u")


def _initials(id: str) -> Iterator[str]:
    letters = re.sub(r"[\W\d_]", "", rw.fold(id)[:40]) or "u"
    if number := re.search("[0-9]+", id):
        yield letters[0] + number[0][-1]
    yield from (letters[0] + second for second in (*letters[1:], *"123456789"))


def _legible(colour: str) -> bool:
    """On a dark terminal and on a light one."""
    return 0.25 < brightness(colour) < 0.8
