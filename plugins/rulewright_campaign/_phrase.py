"""Reading the names in an order: units, provinces and cities."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NoReturn

import rulewright as rw

from ._state import CITIES, city_names, field_units, garrisons, unit_name

UNKNOWN_UNIT = rw.Reason("unknown_unit", "There is no unit {name!r}. {hint}")
AMBIGUOUS_UNIT = rw.Reason(
    "ambiguous_unit", "{name!r} could be {choices}. Add the side or the province.", fields=("candidates",)
)
NOT_THERE = rw.Reason("unit_not_there", "There is no {name} in {province}. There is {choices}.")
EMPTY_PROVINCE = rw.Reason("empty_province", "There is no unit in {province}. Name one that is on the map.")
UNKNOWN_PROVINCE = rw.Reason("unknown_province", "There is no province {name!r}. {hint}")
UNKNOWN_CITY = rw.Reason("unknown_city", "There is no city {name!r}. {hint}")
NO_CITY = rw.Reason("no_city", "There is no city in {province}.")
UNEXPECTED = rw.Reason("unexpected_text", "Nothing follows {verb}. Remove {text!r}.")
INCOMPLETE = rw.Reason("incomplete", "{verb} needs {wanted} after it.")
NAME_A_UNIT = rw.Reason(
    "name_a_unit", "{verb} names a unit, or the province that one stands in, and {name} is {what}."
)
REASONS = (
    *(UNKNOWN_UNIT, AMBIGUOUS_UNIT, NOT_THERE, EMPTY_PROVINCE),
    *(UNKNOWN_PROVINCE, UNKNOWN_CITY, NO_CITY, UNEXPECTED, INCOMPLETE, NAME_A_UNIT),
)

_IN = re.compile(r" (?:en|in) ", re.IGNORECASE)
_OF = re.compile(r" (?:de|del|of) ", re.IGNORECASE)
# A destination takes no "de", since "retirada de Pisa" means from there.
_TO = re.compile(r"(?:a|al|el|en|hacia|la|las|los|into|the|to) ", re.IGNORECASE)
_TO_OR_OF = re.compile(f"{_TO.pattern}|del? ", re.IGNORECASE)
_OR = re.compile(r" (?:o|u|y|or|and) ", re.IGNORECASE)
_PORT = re.compile(r" ?\((?:puerto|port)\)$", re.IGNORECASE)
_MOST_SHOWN = 8


class Phrase:
    """A line whose actor and verb have been read, for an order's ``read`` to finish.

    Its methods raise ``rw.UnreadableOrder``, with the nearest names, if the text is not what they want.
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
            refuse(self.turn, UNEXPECTED, verb=self.verb, text=self.text)

    def province(self) -> str:
        """The province that the text names."""
        return read_province(self.turn, required(self, "a province"))

    def city(self) -> str:
        """The city that the text names, or that lies in the province that it names."""
        turn, names = self.turn, self.turn.cached(_city_index)
        for text in _readings(required(self, "a city"), _TO_OR_OF):
            if city := names.find(text):
                return city
            if province := _find_province(turn, text):
                return turn.cached(city_names).get(province) or refuse(turn, NO_CITY, province=province)
        refuse(turn, UNKNOWN_CITY, name=text, hint=names.hint(text))

    def unit(self) -> str:
        """The id of the unit that the text names. A province means its field unit, or else its garrison."""
        turn = self.turn
        for text in _readings(required(self, "a unit"), _TO_OR_OF):
            if unit := find_unit(turn, text, turn.before.side_of(self.actor)):
                return unit.id
            if province := _find_province(turn, text):
                unit = turn.cached(field_units).get(province) or turn.cached(garrisons).get(province)
                return unit.id if unit else refuse(turn, EMPTY_PROVINCE, province=province)
        city, side = turn.cached(_city_index).find(text), turn.cached(side_index).find(text)
        if city or side:
            what = ["a side"] * bool(side) + ([f"a city in {turn[CITIES][city].province}"] if city else [])
            refuse(turn, NAME_A_UNIT, verb=self.verb, name=city or side, what=" and ".join(what))
        refuse_unit(turn, text, or_province=True)


def required(phrase: Phrase, wanted: str) -> str:
    """The text after the verb, which must be there."""
    return phrase.text or refuse(phrase.turn, INCOMPLETE, verb=phrase.verb, wanted=wanted)


def _readings(text: str, particles: re.Pattern[str] = _TO) -> Iterator[str]:
    """The text as it stands, since a name may begin with an article, and then without ``al`` or ``a la``."""
    yield text
    for _ in range(2):
        if particle := particles.match(text):
            yield (text := text[particle.end() :])


def refuse(turn: rw.Turn, reason: rw.Reason, **fields: object) -> NoReturn:
    raise rw.UnreadableOrder(turn.refuse(reason, **fields))


def province_index(board: rw.Board) -> rw.Names:
    return rw.Names(board.cells)


def _short_names(board: rw.Board) -> dict[str, list[str]]:
    """The provinces that each name without its ``de`` could be, as ``Mar Liguria`` is Mar de Liguria."""
    found: dict[str, list[str]] = {}
    for name in board.cells:
        found.setdefault(_OF.sub(" ", rw.fold(name)), []).append(name)
    return found


def side_index(turn: rw.Turn) -> rw.Names:
    return rw.Names(turn.sides)


def _city_index(turn: rw.Turn) -> rw.Names:
    return rw.Names(turn[CITIES])


def _find_province(turn: rw.Turn, text: str) -> str | None:
    names = turn.board.cached(province_index)
    if province := names.find(text) or names.find(text := _PORT.sub("", text)):
        return province
    alike = turn.board.cached(_short_names).get(_OF.sub(" ", rw.fold(text)), ())
    return alike[0] if len(alike) == 1 else None


def named_province(turn: rw.Turn, text: str) -> str | None:
    return next(filter(None, (_find_province(turn, reading) for reading in _readings(text))), None)


def read_provinces(turn: rw.Turn, text: str) -> list[str]:
    """One entry of a retreat list, which may be several, as in ``Pisa o Umbría``."""
    return [read_province(turn, name) for name in ([text] if named_province(turn, text) else _OR.split(text))]


def read_province(turn: rw.Turn, text: str) -> str:
    if province := named_province(turn, text):
        return province
    *_, text = _readings(text)
    if city := turn.cached(_city_index).find(text):
        hint = f"That city lies in {turn[CITIES][city].province!r}."
    else:
        hint = turn.board.cached(province_index).hint(text)
    refuse(turn, UNKNOWN_PROVINCE, name=text, hint=hint)


def _spelling(text: str) -> str:
    return rw.fold(text).replace(" (", "(")


def _namesakes(turn: rw.Turn) -> dict[str, dict[str, rw.Piece]]:
    """The units that each spelling could mean, by side."""
    found: dict[str, dict[str, rw.Piece]] = {}
    for unit in turn.units.values():
        found.setdefault(_spelling(unit_name(unit)), {})[unit.side] = unit
    for unit in turn.units.values():
        found[_spelling(f"{unit_name(unit)} ({unit.side})")] = {unit.side: unit}
    return found


def _placings(text: str) -> Iterator[tuple[str, str]]:
    """Each way to read the text as ``name en province``."""
    return ((text[: found.start()], text[found.end() :]) for found in _IN.finditer(text))


def _choices(units: list[rw.Piece]) -> str:
    shown = " or ".join(f"{unit.id} in {unit.at}" for unit in units[:_MOST_SHOWN])
    return shown + (" or others" if len(units) > _MOST_SHOWN else "")


def find_unit(turn: rw.Turn, text: str, side: str | None) -> rw.Piece | None:
    """The unit that a side means by a name, or None if no unit has that name."""
    if text in turn.units:
        unit = turn.units[text]
        if unit_name(unit) != text:
            return unit
    namesakes = turn.cached(_namesakes)
    if by_side := namesakes.get(_spelling(text)):
        if side in by_side:
            return by_side[side]
        units = list(by_side.values())
        if len(units) > 1:
            ids = tuple(unit.id for unit in units)
            refuse(turn, AMBIGUOUS_UNIT, name=text, choices=_choices(units), candidates=ids)
        return units[0]
    for name, place in _placings(text):
        if by_side := namesakes.get(_spelling(name)):
            province = read_province(turn, place)
            here = (turn.cached(index).get(province) for index in (field_units, garrisons))
            units = [unit for unit in here if unit and by_side.get(unit.side) is unit]
            if not units:
                refuse(turn, NOT_THERE, name=name, province=province, choices=_choices([*by_side.values()]))
            if len(units) > 1 and all(unit.side != side for unit in units):
                ids = tuple(unit.id for unit in units)
                refuse(turn, AMBIGUOUS_UNIT, name=text, choices=_choices(units), candidates=ids)
            return next((unit for unit in units if unit.side == side), units[0])
    for found in _OF.finditer(text):
        if by_side := namesakes.get(_spelling(f"{text[: found.start()]} ({text[found.end() :]})")):
            return next(iter(by_side.values()))
    return None


def _suggestions(turn: rw.Turn, with_side: bool, or_province: bool) -> rw.Names:
    names = [unit.id if with_side else unit_name(unit) for unit in turn.units.values()]
    return rw.Names([*names, *(turn.board.cells if or_province else ())])


def refuse_unit(turn: rw.Turn, text: str, *, or_province: bool = False) -> NoReturn:
    name = next(_placings(text), (text,))[0]
    refuse(turn, UNKNOWN_UNIT, name=name, hint=turn.cached(_suggestions, "(" in name, or_province).hint(name))
