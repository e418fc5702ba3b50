"""The game master's orders, and how they are written."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

import attrs

import rulewright as rw
from rulewright import hooks

from .._alliances import Alliances
from .._notation.hints import HINT_FIELDS, suggest
from .._notation.names import UnknownName, find_unit, read_province, refuse, refuse_unit, side_index
from .._notation.phrase import read_city
from .._orders.convert import read_kind
from .._state import NO_SIDE, unit_id

BAD_FORM = rw.Reason("host_form", "The game master writes this as in {example!r}.")
UNKNOWN_SIDE = rw.Reason("unknown_side", "There is no side {side!r}. {hint}", fields=HINT_FIELDS)

_LINE = re.compile(r"host (\S+) ?(.*)", re.IGNORECASE)
_AND = re.compile(" (?:y|and) ", re.IGNORECASE)


def _side(turn: rw.Turn, text: str, *, or_nobody: bool = False) -> str:
    sides = turn.cached(side_index)
    if side := sides.find(text):
        return side
    if or_nobody and rw.fold(text) in ("nobody", "neutral", "nadie"):
        return NO_SIDE
    raise UnknownName(turn, UNKNOWN_SIDE, lambda: suggest(sides, text), side=text)


@attrs.frozen
class HostOrder(rw.Order):
    """An order written as ``host VERB ...``, which the host gives through ``apply``."""

    host_only: ClassVar[bool] = True
    _verbs: ClassVar[tuple[str, ...]]
    _form: ClassVar[str]
    _example: ClassVar[str]

    actor: str = attrs.field(default="host", init=False)
    """Always ``host``."""


@attrs.frozen
class AddUnit(HostOrder):
    """``host add army Ejército 3 (Milán) in Piamonte``"""

    type: ClassVar[str] = "add_unit"
    _verbs = ("add", "anadir")
    _form = r"(\S+) (.*)\(([^()]+)\) (?:in|en) (.+)"
    _example = "host add army Ejército 3 (Milán) in Piamonte"

    side: str
    """Its side, or ``""`` for none."""
    kind: str
    """Its kind."""
    at: str
    """Its province."""
    name: str = ""
    """Its name. Without one it takes its kind's, with the lowest number that is free."""

    @classmethod
    def _read(cls, turn: rw.Turn, parts: re.Match[str]) -> Self:
        kind, side = read_kind(turn, parts[1]), _side(turn, parts[3], or_nobody=True)
        return cls(side, kind, read_province(turn, parts[4]), parts[2].strip())

    def __str__(self) -> str:
        return f"host add {self.kind} {unit_id(self.name, self.side).strip()} in {self.at}"


@attrs.frozen
class RemoveUnit(HostOrder):
    """``host remove Ejército 1 (Milán)``"""

    type: ClassVar[str] = "remove_unit"
    _verbs = ("remove", "quitar")
    _form = r".+"
    _example = "host remove Ejército 1 (Milán)"

    actor: str
    """The unit."""

    @classmethod
    def _read(cls, turn: rw.Turn, parts: re.Match[str]) -> Self:
        return cls((find_unit(turn, parts[0], None) or refuse_unit(turn, parts[0])).id)

    def __str__(self) -> str:
        return f"host remove {self.actor}"


@attrs.frozen
class GrantReserves(HostOrder):
    """``host reserves Milán 2``"""

    type: ClassVar[str] = "grant_reserves"
    _verbs = ("reserves", "reservas")
    _form = r"(.+) ([-+]?[0-9]{1,6})"
    _example = "host reserves Milán 2"

    side: str
    """The side."""
    amount: int
    """How many more it has, or with a negative number fewer."""

    @classmethod
    def _read(cls, turn: rw.Turn, parts: re.Match[str]) -> Self:
        return cls(_side(turn, parts[1]), int(parts[2]))

    def __str__(self) -> str:
        return f"host reserves {self.side} {self.amount}"


@attrs.frozen
class GiveCity(HostOrder):
    """``host give Pisa to Milán``"""

    type: ClassVar[str] = "give_city"
    _verbs = ("give", "dar")
    _form = r"(.+) (?:to|a|al) (.+)"
    _example = "host give Pisa to Milán"

    side: str
    """The new owner, or ``""`` for nobody."""
    city: str
    """The city."""

    @classmethod
    def _read(cls, turn: rw.Turn, parts: re.Match[str]) -> Self:
        return cls(_side(turn, parts[2], or_nobody=True), read_city(turn, parts[1]))

    def __str__(self) -> str:
        return f"host give {self.city} to {self.side or 'nobody'}"


def _sides(turn: rw.Turn, text: str) -> Iterator[str]:
    for part in map(str.strip, text.split(",")):
        # A side's own name may have an "and" in it.
        for name in [part] if turn.cached(side_index).find(part) else _AND.split(part):
            yield _side(turn, name)


def _as_tuples(alliances: Iterable[Iterable[str]] | None) -> Alliances:
    return None if alliances is None else tuple(map(tuple, alliances))


def write_alliances(alliances: Alliances) -> str:
    return "any" if alliances is None else "; ".join(map(", ".join, alliances)) or "none"


@attrs.frozen
class SetAlliances(HostOrder):
    """``host alliances Florencia, Milán; Venecia, Papado``, or ``none``, or ``any``"""

    type: ClassVar[str] = "set_alliances"
    _verbs = ("alliances", "alianzas")
    _form = r".+"
    _example = "host alliances Florencia, Milán; Venecia, Papado"

    alliances: Alliances = attrs.field(default=None, converter=_as_tuples)
    """All the alliances from now on. With None, any side may help any other."""

    @classmethod
    def _read(cls, turn: rw.Turn, parts: re.Match[str]) -> Self:
        if (word := rw.fold(parts[0])) in ("any", "libres", "cualquiera"):
            return cls(None)
        if word in ("none", "ninguna"):
            return cls(())
        return cls([_sides(turn, own) for own in parts[0].split(";")])

    def __str__(self) -> str:
        return f"host alliances {write_alliances(self.alliances)}"


_TYPES = (AddUnit, RemoveUnit, GrantReserves, GiveCity, SetAlliances)


def _read(turn: rw.Turn, text: str) -> rw.Order | rw.Refusal | None:
    if not (line := _LINE.fullmatch(text)):
        return None
    for cls in _TYPES:
        if rw.fold(line[1]) in cls._verbs:
            parts = re.fullmatch(cls._form, line[2], re.IGNORECASE)
            try:
                return cls._read(turn, parts or refuse(turn, BAD_FORM, example=cls._example))
            except UnknownName as error:
                return error.with_hint(turn)
            except rw.UnreadableOrder as error:
                return error.refusal
    return None


@rw.rule(
    hooks.parse_order,
    id="campaign.host.notation",
    phase="fallback",
    before="campaign.notation.explain",
    owns=[BAD_FORM, UNKNOWN_SIDE],
)
def host_notation(turn: rw.Turn, line: rw.Line) -> rw.Order | rw.Refusal | None:
    """The game master's orders begin with `host`."""
    return _read(turn, line.text)


@rw.rule(hooks.check_order, id="campaign.host.names", on=_TYPES, phase="early", in_listing=True)
def check_names(turn: rw.Turn, order: HostOrder) -> rw.Refusal | None:
    """A game master's order must read back as itself, since a match keeps only its text."""
    read = _read(turn, str(order))
    if isinstance(read, rw.Refusal):
        return read
    return None if read == order else turn.refuse(BAD_FORM, example=order._example)
