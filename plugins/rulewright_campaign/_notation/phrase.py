"""What follows an order's verb."""

from __future__ import annotations

import rulewright as rw

from .._state import CITIES, city_names
from .hints import HINT_FIELDS, hint, suggest
from .names import (
    AMBIGUOUS_UNIT,
    EMPTY_PROVINCE,
    NOT_THERE,
    TO_OR_OF,
    UNKNOWN_CITY,
    UNKNOWN_PROVINCE,
    UNKNOWN_UNIT,
    UnknownName,
    city_index,
    find_province,
    find_unit,
    read_province,
    readings,
    refuse,
    refuse_unit,
    side_index,
    unit_in,
)

NO_CITY = rw.Reason("no_city", "There is no city in {province}.")
UNEXPECTED = rw.Reason("unexpected_text", "{verb} takes no {text!r} after it. {hint}", fields=HINT_FIELDS)
INCOMPLETE = rw.Reason("incomplete", "{verb} needs {wanted} after it.", fields=("missing",))
NAME_A_UNIT = rw.Reason(
    "name_a_unit",
    "{verb} names a unit, or the province that one stands in, and {name} is {what}.",
    fields=("is_side", "city_in"),
)
REASONS = (
    *(UNKNOWN_UNIT, AMBIGUOUS_UNIT, NOT_THERE, EMPTY_PROVINCE),
    *(UNKNOWN_PROVINCE, UNKNOWN_CITY, NO_CITY, UNEXPECTED, INCOMPLETE, NAME_A_UNIT),
)
_WANTED = {
    "province": "a province",
    "city": "a city",
    "unit": "a unit",
    "kind": "a kind of unit, Ejército or Flota",
}


class Phrase:
    """A line whose actor and verb have been read, for an order's ``read`` to finish.

    Its methods raise ``rw.UnreadableOrder`` if the text is not what they want, and the player is then
    offered the nearest names.
    """

    def __init__(self, turn: rw.Turn, actor: str, verb: str, text: str) -> None:
        self.turn = turn
        """The position."""
        self.actor = actor
        """The id of the unit, or the side, that the order is for."""
        self.verb = verb
        """The verb, as the order type spells it."""
        self.text = text
        """What follows the verb, without any retreat list."""

    def nothing(self) -> None:
        """Check that there is no text."""
        if self.text:
            raise UnknownName(self.turn, UNEXPECTED, lambda: hint("bare"), verb=self.verb, text=self.text)

    def province(self) -> str:
        """The province that the text names."""
        return read_province(self.turn, required(self, "province"))

    def city(self) -> str:
        """The city that the text names, or that lies in the province that it names."""
        return read_city(self.turn, required(self, "city"))

    def unit(self) -> str:
        """The id of the unit that the text names. A province means its field unit, or else its garrison."""
        named = unit_or_province(self)
        if not isinstance(named, str):
            return named.id
        return (unit_in(self.turn, named) or refuse(self.turn, EMPTY_PROVINCE, province=named)).id


def required(phrase: Phrase, missing: str) -> str:
    """The text after the verb, which must be there."""
    return phrase.text or refuse(
        phrase.turn, INCOMPLETE, verb=phrase.verb, wanted=_WANTED[missing], missing=missing
    )


def read_city(turn: rw.Turn, written: str) -> str:
    names = turn.cached(city_index)
    for text in readings(written, TO_OR_OF):
        if city := names.find(text):
            return city
        if province := find_province(turn, text):
            return turn.cached(city_names).get(province) or refuse(turn, NO_CITY, province=province)
    raise UnknownName(turn, UNKNOWN_CITY, lambda: suggest(names, text), name=text)


def unit_or_province(phrase: Phrase) -> rw.Piece | str:
    turn = phrase.turn
    side = turn.before.side_of(phrase.actor)
    for text in readings(required(phrase, "unit"), TO_OR_OF):
        if named := find_unit(turn, text, side) or find_province(turn, text):
            return named
    city, other = turn.cached(city_index).find(text), turn.cached(side_index).find(text)
    if not (city or other):
        refuse_unit(turn, text, or_province=True)
    at = turn[CITIES][city].province if city else None
    what = " and ".join(["a side"] * bool(other) + [f"a city in {at}"] * bool(city))
    refuse(
        turn, NAME_A_UNIT, verb=phrase.verb, name=city or other, what=what, is_side=bool(other), city_in=at
    )
