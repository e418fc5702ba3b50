"""Reading a line's words from left to right: verbs, provinces, units and powers."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping
from itertools import islice, takewhile
from typing import Any, NoReturn

import attrs

import rulewright as rw

from .._map import POWERS, StandardMap, standard
from . import vocabulary
from .province_names import Words, provinces_by_name
from .vocabulary import (
    ARTICLES,
    COASTS,
    COMPACT,
    COMPASS,
    KEYWORDS,
    KINDS,
    NATION,
    NATION_BEGUN,
    NOUNS,
    SEPARATORS,
    VERBS,
)

UNKNOWN_PROVINCE = rw.Reason("unknown_province", "There is no province {name!r}. {hint}")
INCOMPLETE = rw.Reason("incomplete", "This lacks {wanted}. Write it like {example!r}.")
UNKNOWN_POWER = rw.Reason("unknown_side", "There is no power {side!r}. {hint}")

# No order is longer, even with its whole route in full names. Stopping there bounds what junk can cost.
LONGEST, _MOST_WORDS = 300, 48
_LONGEST_NAME = 4
# webDiplomacy calls Bulgaria's coast on the Black Sea its north coast.
_OTHER_COASTS: dict[tuple[str, str | None], str] = {("bul", "nc"): "ec"}
_DOUBLE_NAMES = re.compile(r"(?<=austria)[- ]hungary|great (?=britain)")


@attrs.frozen(eq=False)
class WrittenPlace:
    """A province, with the kind of unit and the coast that were written beside it."""

    province: str
    coast: str | None = None
    kind: str | None = None

    @property
    def place(self) -> str:
        """The coast if the province has that one, and else the province."""
        place = f"{self.province}/{self.coast}"
        return place if place in standard().province else self.province


@attrs.define
class Misread(Exception):
    reason: rw.Reason
    given: Mapping[str, Any]

    @property
    def fields(self) -> dict[str, Any]:
        """The refusal's fields. A hint is given as a function, since it is costly and often not wanted."""
        return {name: value() if callable(value) else value for name, value in self.given.items()}


def misread(reason: rw.Reason, **fields: Any) -> NoReturn:
    raise Misread(reason, fields)


def _tables(board: StandardMap) -> tuple[dict[Words, tuple[str, ...]], dict[str, int]]:
    """The provinces by name, and for each word that begins a name, the most words that such a name has."""
    names = provinces_by_name(board)
    return names, {words[0]: len(words) for words in sorted(names, key=len)}


def _full_names(board: StandardMap) -> rw.Names:
    return rw.Names([*board.names, *board.names.values()])


def suggest(names: rw.Names, word: str, otherwise: str) -> str:
    """Offer the names that a word could be a slip for. A merely similar one would make another order."""
    found = names.hint_fields(
        word[:40], lambda name: name[0].lower() == word[0] or name[1:4] == word[1:4] or word in name.lower()
    )
    return str(found["hint"]) if found["hint_type"] == "nearest" else otherwise


def province_hint(name: str) -> str:
    otherwise = "Write its full name or its three-letter code."
    return suggest(standard().cached(_full_names), name.lower(), otherwise)


class Cursor:
    """A line's words, and how many of them have been read. Past the last there are only empty ones."""

    def __init__(self, text: str) -> None:
        bullet = vocabulary.BULLET.match(text)
        text = text[bullet.end() :].lstrip() if bullet else text
        head = text[:LONGEST].lower() if text.isascii() else rw.fold(text[:LONGEST])
        # What is quoted back is the player's own text, unless folding it has moved its letters.
        self.text = text if len(head) == len(text[:LONGEST]) else head + text[LONGEST:]
        self.words: list[str] = []
        self.starts: list[int] = []  # Where each word is in the text.
        self.breaks: dict[int, int] = {}  # The words that follow a comma or the like, and where that is.
        self.at = 0
        self._names, self._lengths = standard().cached(_tables)
        if "hungary" in head or "britain" in head:
            head = _DOUBLE_NAMES.sub(lambda found: " " * len(found[0]), head)
        tokens = vocabulary.TOKEN.finditer(head)
        for token in islice(tokens, _MOST_WORDS):
            word = token[1] or token[3] or "-"
            if word in SEPARATORS:
                self.breaks.setdefault(len(self.words), token.start())
            elif word in COMPACT:
                self.words += COMPACT[word]
                self.starts += [token.start()] * 2
            else:
                self.words.append(word)
                self.starts.append(token.start())
                if word == "and":
                    self.breaks[len(self.words)] = self.breaks.get(len(self.words) - 1, token.start())
        if len(text) > LONGEST or next(tokens, None):
            self.words.append("...")  # No order has this word, so the unread rest is never overlooked.
        self.words += [""] * 5

    def peek(self, ahead: int = 0) -> str:
        return self.words[self.at + ahead]

    def rest(self) -> str:
        return " ".join(self.words[self.at :]).strip()

    def take(self, choices: Container[str]) -> str:
        word = self.words[self.at]
        if word not in choices:
            return ""
        self.at += 1
        return word

    def phrase(self, *words: str) -> bool:
        found = self.words[self.at : self.at + len(words)] == [*words]
        self.at += len(words) * found
        return found

    def name(self) -> tuple[str, ...]:
        """The provinces that the next words could name, taking the longest name that fits."""
        at, words = self.at, self.words
        for length in range(self._lengths.get(words[at], 0), 0, -1):
            if provinces := self._names.get(tuple(words[at : at + length])):
                self.at += length
                return provinces
        return ()

    def long_name_follows(self) -> bool:
        """Whether the next word is only the start of a name, as in ``W Med`` or ``English Channel``."""
        return (self.peek(), self.peek(1)) in self._names

    def spot(self, kind: str | None = None) -> WrittenPlace:
        self.take(("the",))
        coast = self._long_coast()
        if coast:
            self.take(("of",))
        start = self.at
        if len(provinces := self.name()) != 1:
            self._unknown_province(start, provinces)
        coast = coast or self._coast(provinces[0])
        return WrittenPlace(provinces[0], _OTHER_COASTS.get((provinces[0], coast), coast), kind)

    def _long_coast(self) -> str | None:
        if self.peek(1) != "coast" or self.peek() not in COMPASS:
            return None
        self.at += 2
        return COMPASS[self.peek(-2)]

    def _coast(self, province: str) -> str | None:
        start = self.at
        two_coasts = province in standard().coasts
        if two_coasts and (self.peek(1) in COASTS or self.peek(2) == "coast"):
            self.take(("-",))
        if coast := self._long_coast() or COASTS.get(self.take(COASTS)):
            return coast
        self.at = start
        if not two_coasts or self.peek() not in COMPASS or self._supporting() or self.long_name_follows():
            return None
        coast = COMPASS[self.take(COMPASS)]
        if self.at in self.breaks:
            self.take(("c",))  # As in `n.c.`
        return coast

    def _supporting(self) -> bool:
        """Whether an ``s`` comes next that is the verb, and not the south coast: a unit follows it."""
        after = self.peek(1)
        if self.peek() != "s":
            return False
        if not VERBS.keys().isdisjoint(self.words[: self.at]):  # The order has its verb already.
            return after in KINDS and self.at + 1 not in self.breaks
        return after not in VERBS and after not in ("", "via", "by", ":", "no", *vocabulary.AUXILIARIES)

    def _unknown_province(self, start: int, choices: tuple[str, ...]) -> NoReturn:
        if choices:
            meant = " or ".join(f"{code!r} ({standard().names[code]})" for code in choices)
            misread(
                UNKNOWN_PROVINCE, name=" ".join(self.words[start : self.at]), hint=f"Did you mean {meant}?"
            )
        end = min([start + _LONGEST_NAME, *(place for place in self.breaks if place > start + 1)])
        name = " ".join(takewhile(lambda word: word not in VERBS and word != "via", self.words[start:end]))
        if not (name := name.strip()):
            misread(INCOMPLETE, wanted="a province", example="A par - bur")
        misread(UNKNOWN_PROVINCE, name=name, hint=lambda: province_hint(name))

    def kind(self) -> str | None:
        """Read what stands before a unit's province, such as ``the French army``, and give its kind."""
        self.take(ARTICLES)
        if self.peek() == "a" and (self.peek(1) in NOUNS or self.peek(1) in ("f", "new") or self._nation(1)):
            self.at += 1
        self.take(("new", "dislodged"))
        self.at += self._nation(0)
        kind = KINDS.get(self.take(KINDS))
        self.take(("unit",))
        return kind

    def _nation(self, ahead: int) -> bool:
        word, after = self.peek(ahead), self.peek(ahead + 1)
        if word in NATION_BEGUN and len(word) > 1 and (after in KINDS or after in NOUNS):
            return self.at + ahead + 1 not in self.breaks or word not in self._lengths
        return word in NATION and (word, after) not in self._names and after not in VERBS and after != ""

    def unit(self) -> WrittenPlace:
        kind = self.kind()
        self.take(("in", "at", "on", "from"))
        spot = self.spot(kind)
        if kind is None and self.at not in self.breaks and (noun := self.take(NOUNS)):
            return attrs.evolve(spot, kind=KINDS.get(noun))  # As in `the Paris army`.
        return spot

    def power(self) -> str | None:
        """The power that a line begins with, as in ``France: ...`` or ``France builds ...``."""
        name = self.peek()
        if self.peek(1) == ":" and (name in NATION_BEGUN or name not in VERBS):
            if name not in NATION_BEGUN:
                if name in self._lengths and self.peek(2) in VERBS:
                    return None  # As in `Par: H`.
                misread(UNKNOWN_POWER, side=name, hint=lambda: rw.Names(POWERS).hint(name))
            self.at += 2
            return NATION_BEGUN[name]
        if name in NATION and name not in self._lengths and self.peek(1) in VERBS:
            self.at += 2 if self.peek(1) == "-" else 1
            return NATION[name]
        return None

    def after_unit(self) -> str | None:
        """The word after the unit that comes next, or None if none does. It reads nothing.

        The unit's province may be misspelt, if its kind comes before it and a verb after it.
        """
        start, kind = self.at, self.kind()
        self.take(("in", "at", "on", "from"))
        self.take(("the",))
        word = None
        if provinces := self.name():
            self._coast(provinces[0])
            self.take(NOUNS if kind is None and self.at not in self.breaks else ())
            word = self.peek()
        elif kind and self.peek() not in KEYWORDS and self.peek(1) in VERBS:
            word = self.peek(1)
        self.at = start
        return word
