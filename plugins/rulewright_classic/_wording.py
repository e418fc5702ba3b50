"""What a line says, whatever the position."""

from __future__ import annotations

import functools
import re
import sys
from collections.abc import Callable, Container, Mapping
from typing import Any, NoReturn, TypeVar

import attrs

import rulewright as rw

from ._aliases import AMBIGUOUS, OTHER_NAMES
from ._map import ARMY, FLEET, NATIONS, POWERS, standard

T = TypeVar("T")

UNKNOWN_PROVINCE = rw.Reason("unknown_province", "There is no province {name!r}. {hint}")
UNKNOWN_VERB = rw.Reason("unknown_verb", "{text!r} is not an order. {hint}")
INCOMPLETE = rw.Reason("incomplete", "This lacks {wanted}. Write it like {example!r}.")
UNEXPECTED = rw.Reason("unexpected_text", "Nothing more is expected. Remove {text!r}.")
UNKNOWN_POWER = rw.Reason("unknown_side", "There is no power {side!r}. {hint}")
REASONS = (UNKNOWN_PROVINCE, UNKNOWN_VERB, INCOMPLETE, UNEXPECTED, UNKNOWN_POWER)

_SPELLINGS = {
    "hold": "h hold holds stand stands",
    "advance": "- m move moves advance advances to",
    "support": "s sup support supports",
    "convoy": "c convoy convoys",
    "retreat": "r retreat retreats",
    "disband": "d disband disbands remove removes",
    "build": "b build builds",
    "waive": "waive waives",
}
_VERBS = {word: verb for verb, words in _SPELLINGS.items() for word in words.split()}
_KINDS = {"a": ARMY, "army": ARMY, "f": FLEET, "fleet": FLEET}
_COASTS = {"nc": "nc", "sc": "sc", "ec": "ec", "wc": "wc"}
_COMPASS = {"north": "nc", "south": "sc", "east": "ec", "west": "wc"}
_POINTS = _COMPASS | {"n": "nc", "s": "sc", "e": "ec"}
_NATIONS = (*POWERS, *map(str.lower, NATIONS.values()))
_LONGEST_NAME = 4
_ARROW = re.compile(r"[-=]+ ?>|[→⇒>]|-+")
_BULLET = re.compile(r"^(?:[-*+] |[•·‣◦▪])")
# Brackets and slashes only ever set off a coast, so like quotes and full stops they count as spaces.
_TOKEN = re.compile(r"[^\W_]+|[^\s\"'.,()/]")


@attrs.frozen(eq=False)
class Spot:
    """A province, with the kind of unit and the coast that were written beside it."""

    province: str
    coast: str | None = None
    kind: str | None = None

    @property
    def place(self) -> str:
        """The coast if the province has that one, and else the province."""
        place = f"{self.province}/{self.coast}"
        return sys.intern(place) if place in standard().province else self.province


@attrs.frozen(eq=False)
class Wording:
    verb: str
    power: str | None = None
    actor: str = ""  # The province of the unit that it orders.
    target: str | None = None  # The province of the unit that it helps.
    province: str | None = None  # Where a unit is to go, or to be built.
    place: str | None = None  # The same, with any coast.
    via: bool = False
    kind: str | None = None  # What is to be built.


@attrs.define
class Misread(Exception):
    reason: rw.Reason
    fields: Mapping[str, Any]


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(_ARROW.sub("-", _BULLET.sub("", rw.fold(text))))


@functools.cache
def _provinces() -> dict[tuple[str, ...], str]:
    return {
        tuple(_tokens(name)): code
        for code, full in standard().names.items()
        for name in (code, full, *OTHER_NAMES.get(code, ()))
    }


@functools.cache
def province_names() -> rw.Names:
    return rw.Names([*standard().names, *standard().names.values()])


def _misread(reason: rw.Reason, **fields: Any) -> NoReturn:
    raise Misread(reason, fields)


class _Reader:
    def __init__(self, text: str) -> None:
        self.words = _tokens(text)

    def take(self, choices: Container[str]) -> str:
        return self.words.pop(0) if self.words and self.words[0] in choices else ""

    def verb(self, *allowed: str) -> str | None:
        verb = _VERBS.get(self.words[0]) if self.words else None
        if verb not in allowed:
            return None
        del self.words[0]
        if verb in ("advance", "retreat"):
            self.take(("to", "-"))
        return verb

    def name(self) -> str | None:
        for length in range(_LONGEST_NAME, 0, -1):
            if province := _provinces().get(tuple(self.words[:length])):
                del self.words[:length]
                return province
        return None

    def spot(self, kind: str | None = None) -> Spot:
        province = self.name() or self.unknown_province()
        if self.words[1:2] == ["coast"] and (side := self.take(_COMPASS)):
            del self.words[0]
            return Spot(province, _COMPASS[side], kind)
        if province in standard().coasts and not self.supporting() and (side := self.take(_POINTS)):
            return Spot(province, _POINTS[side], kind)
        return Spot(province, _COASTS.get(self.take(_COASTS)), kind)

    def supporting(self) -> bool:
        """Whether an ``s`` comes next that is the verb, and not the south coast: a unit follows it."""
        return self.words[:1] == ["s"] and not all(w in _VERBS or w in ("via", "by") for w in self.words[1:2])

    def destination(self) -> tuple[Spot, bool]:
        """Where a unit is to go, and whether by convoy. Any seas that it names on the way are not binding."""
        end, by_sea, seas = self.spot(), False, standard().seas
        while end.province in seas and self.verb("advance"):
            end, by_sea = self.spot(), True
        if self.take(("via", "by")):
            self.take(("convoy", "c"))
            by_sea, rest = True, self.words[:]
            while self.name() in seas:
                rest = self.words[:]
                self.take(("-", "and"))
            self.words = rest
        return end, by_sea

    def unknown_province(self) -> NoReturn:
        end = next((i for i, word in enumerate(self.words) if word in _VERBS or word == "via"), None)
        name = " ".join(self.words[:end][:_LONGEST_NAME])
        if not name:
            _misread(INCOMPLETE, wanted="a province", example="A par - bur")
        meant = " or ".join(f"{code!r} ({standard().names[code]})" for code in AMBIGUOUS.get(name, ()))
        hint = f"Did you mean {meant}?" if meant else province_names().hint(name)
        _misread(UNKNOWN_PROVINCE, name=name, hint=hint)

    def unit(self) -> Spot:
        if self.words[1:2] != ["channel"]:
            self.take(_NATIONS)
        kind = _KINDS.get(self.take(_KINDS))
        self.take(("in", "at"))
        return self.spot(kind)

    def power(self) -> str | None:
        if self.words[1:2] != [":"]:
            return None
        name, _, *self.words = self.words
        if name not in POWERS:
            _misread(UNKNOWN_POWER, side=name, hint=rw.Names(POWERS).hint(name))
        return name

    def order(self) -> Wording:
        power = self.power()
        verb = self.verb("waive", "build", "disband")
        if verb == "waive":
            return Wording(verb, power)
        spot = self.unit()
        self.take((":",))
        verb = verb or self.verb(*_SPELLINGS.keys() - {"waive"}) or self.unknown_verb()
        if verb == "build":
            return Wording(verb, power, province=spot.province, place=spot.place, kind=spot.kind)
        unit = spot.province
        if verb in ("advance", "retreat"):
            end, by_sea = self.destination() if verb == "advance" else (self.spot(), False)
            return Wording(verb, power, unit, None, end.province, end.place, by_sea)
        if verb not in ("support", "convoy"):
            return Wording(verb, power, unit)
        target = self.unit().province
        if self.words == ["to", "hold"]:
            self.take(("to",))
        if self.verb("advance", "hold") == "advance":
            end, _ = self.destination()
            return Wording(verb, power, unit, target, end.province, end.place)
        if verb == "convoy":
            _misread(INCOMPLETE, wanted="the army's destination", example="F nth C A lon - bel")
        return Wording(verb, power, unit, target)

    def unknown_verb(self) -> NoReturn:
        if not self.words:
            _misread(INCOMPLETE, wanted="what the unit does", example="A par H")
        hint = rw.Names(("holds", "moves", "supports", "convoys", "retreats", "disband", "build")).hint
        _misread(UNKNOWN_VERB, text=self.words[0], hint=hint(self.words[0]))


def _read_all(text: str, part: Callable[[_Reader], T]) -> T | Misread:
    reader = _Reader(text)
    try:
        found = part(reader)
        if reader.words:
            _misread(UNEXPECTED, text=" ".join(reader.words))
    except Misread as mistake:
        return Misread(mistake.reason, mistake.fields)  # A copy, which holds no traceback.
    return found


@functools.lru_cache(maxsize=1 << 12)
def read(text: str) -> Wording | Misread:
    """What an order says, or what is wrong with it."""
    return _read_all(text, _Reader.order)


def read_unit(text: str) -> Spot | Misread:
    """The unit or province that a scenario names, or what is wrong with the name."""
    return _read_all(text[:200], _Reader.unit)
