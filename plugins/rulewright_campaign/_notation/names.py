"""Finding the unit, province, city or side that a player's words name."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NoReturn

import rulewright as rw

from .._state import CITIES, KINDS, converted_to, field_units, garrisons, unit_id, unit_name
from .hints import HINT_FIELDS, NO_HINT, hint, suggest

_CHOICE_FIELDS = ("candidates", "places", "more")
UNKNOWN_UNIT = rw.Reason("unknown_unit", "There is no unit {name!r}. {hint}", fields=HINT_FIELDS)
AMBIGUOUS_UNIT = rw.Reason(
    "ambiguous_unit", "{name!r} could be {choices}. Add the side or the province.", fields=_CHOICE_FIELDS
)
NOT_THERE = rw.Reason(
    "unit_not_there", "There is no {name} in {province}. There is {choices}.", fields=_CHOICE_FIELDS
)
EMPTY_PROVINCE = rw.Reason("empty_province", "There is no unit in {province}. Name one that is on the map.")
UNKNOWN_PROVINCE = rw.Reason("unknown_province", "There is no province {name!r}. {hint}", fields=HINT_FIELDS)
UNKNOWN_CITY = rw.Reason("unknown_city", "There is no city {name!r}. {hint}", fields=HINT_FIELDS)

_IN = re.compile(r" (?:en|in) ", re.IGNORECASE)
_OF = re.compile(r" (?:de|del|of) ", re.IGNORECASE)
# A destination takes no "de", since "retirada de Pisa" means from there.
_TO_WORDS = ("a", "al", "el", "en", "hacia", "la", "las", "los", "into", "the", "to")
_TO = re.compile(f"(?:{'|'.join(_TO_WORDS)}) ", re.IGNORECASE)
TO_OR_OF = re.compile(f"{_TO.pattern}|del? ", re.IGNORECASE)
_OR = re.compile(r" (?:o|u|y|or|and) ", re.IGNORECASE)
_PORT = re.compile(r" ?\((?:puerto|port)\)$", re.IGNORECASE)
_KIND = re.compile(rf"(?:el |la |the )?({'|'.join(KINDS)})(?: ?\((.+)\)| (?:de|del|of) (.+))?")
_MOST_SHOWN = 8
# A name may itself hold "en" or "de", so more than the first is tried.
_MOST_SPLITS = 4


class UnknownName(rw.UnreadableOrder):
    """A name that does not exist. Its hint is slow to find, so that waits until no other reading is left."""

    def __init__(
        self, turn: rw.Turn, reason: rw.Reason, find_hint: Callable[[], dict[str, Any]], **fields: object
    ) -> None:
        super().__init__(turn.refuse(reason, **fields, **NO_HINT))
        self._reason, self._find_hint = reason, find_hint

    def with_hint(self, turn: rw.Turn, given: dict[str, Any] | None = None) -> rw.Refusal:
        """The refusal with the hint that is given, or else with its own."""
        return turn.refuse(self._reason, **{**self.refusal.fields, **(given or self._find_hint())})


def refuse(turn: rw.Turn, reason: rw.Reason, **fields: object) -> NoReturn:
    raise rw.UnreadableOrder(turn.refuse(reason, **fields))


def province_index(board: rw.Board) -> rw.Names:
    """A province's ``de`` may be left out."""
    return rw.Names(board.cells, [(_OF.sub(" ", name), name) for name in board.cells])


def side_index(turn: rw.Turn) -> rw.Names:
    return rw.Names(turn.sides)


def city_index(turn: rw.Turn) -> rw.Names:
    return rw.Names(turn[CITIES])


def _id_index(turn: rw.Turn) -> rw.Names:
    return rw.Names(turn.units)


def no_province(turn: rw.Turn, name: str) -> rw.Refusal:
    """The refusal of an order that was built with a wrong name, and not read. So are the next two."""
    return turn.refuse(UNKNOWN_PROVINCE, name=name, **suggest(turn.board.cached(province_index), name))


def no_city(turn: rw.Turn, name: str) -> rw.Refusal:
    return turn.refuse(UNKNOWN_CITY, name=name, **suggest(turn.cached(city_index), name))


def no_unit(turn: rw.Turn, name: str) -> rw.Refusal:
    return turn.refuse(UNKNOWN_UNIT, name=name, **suggest(turn.cached(_id_index), name))


def readings(text: str, particles: re.Pattern[str] = _TO) -> Iterator[str]:
    """The text as it stands, since a name may begin with an article, and then without ``al`` or ``a la``."""
    yield text
    for _ in range(2):
        if particle := particles.match(text):
            yield (text := text[particle.end() :])


def find_province(turn: rw.Turn, text: str, particles: int = 0) -> str | None:
    """The province that the text names, after up to so many words such as ``a`` and ``la``."""
    names, name = turn.board.cached(province_index), _PORT.sub("", text)
    if found := names.find(text) or names.find(name) or names.find(_OF.sub(" ", name)):
        return found
    particle = _TO.match(text) if particles else None
    return find_province(turn, text[particle.end() :], particles - 1) if particle else None


def named_province(turn: rw.Turn, text: str) -> str | None:
    """The province that the text names, with or without ``a la`` before it."""
    return find_province(turn, text, 2)


def read_provinces(turn: rw.Turn, text: str) -> tuple[str, ...]:
    """A retreat list: ``Pisa, Siena o Umbría``."""
    found = []
    for entry in filter(None, map(str.strip, text.split(","))):
        whole = named_province(turn, entry)  # A name may itself hold an "y".
        found += [whole] if whole else [read_province(turn, name) for name in _OR.split(entry)]
    return tuple(found)


def read_province(turn: rw.Turn, text: str) -> str:
    if province := named_province(turn, text):
        return province
    *_, name = readings(text)

    def find_hint() -> dict[str, Any]:
        if city := turn.cached(city_index).find(name):
            return hint("city", turn[CITIES][city].province)
        return suggest(turn.board.cached(province_index), name)

    raise UnknownName(turn, UNKNOWN_PROVINCE, find_hint, name=name)


def unit_in(turn: rw.Turn, province: str) -> rw.Piece | None:
    """A province's field unit, or else its garrison."""
    return turn.cached(field_units).get(province) or turn.cached(garrisons).get(province)


def _unit_spellings(turn: rw.Turn) -> rw.Names:
    """A unit is called by its name or its title, with or without its side."""
    spellings = []
    for unit in turn.units.values():
        name, word = unit_name(unit), converted_to(unit.id, unit.kind)
        for text in (name, f"{word} ex {name}") if word else (name,):
            spellings += [(it.replace(" (", "("), unit.id) for it in (text, unit_id(text, unit.side))]
    return rw.Names((), spellings)


def _namesakes(turn: rw.Turn, text: str) -> dict[str, rw.Piece]:
    """The units that the text could mean, by side."""
    ids = turn.cached(_unit_spellings).matches(text.replace(" (", "("))
    return {turn.units[id].side: turn.units[id] for id in ids}


def _splits(pattern: re.Pattern[str], text: str) -> Iterator[tuple[str, str]]:
    """The text before and after each word of the pattern that could follow a name."""
    for found in islice(pattern.finditer(text), _MOST_SPLITS):
        yield text[: found.start()], text[found.end() :]


def _choices(units: list[rw.Piece]) -> dict[str, Any]:
    shown, more = units[:_MOST_SHOWN], len(units) > _MOST_SHOWN
    return {
        "choices": " or ".join(f"{unit.id} in {unit.at}" for unit in shown) + " or others" * more,
        "candidates": tuple(unit.id for unit in units),
        "places": tuple(unit.at for unit in shown),
        "more": more,
    }


def _pick(turn: rw.Turn, text: str, units: list[rw.Piece], side: str | None) -> rw.Piece:
    """The side's own unit, or else the only one."""
    if len(units) == 1:
        return units[0]
    own = next((unit for unit in units if unit.side == side), None)
    return own or refuse(turn, AMBIGUOUS_UNIT, name=text, **_choices(units))


def _kind_and_side(turn: rw.Turn, name: str) -> tuple[str, str | None] | None:
    """What words such as ``la flota`` or ``Ejército de Milán`` say of a unit."""
    if not (found := _KIND.fullmatch(rw.fold(name))):
        return None
    if (written := found[2] or found[3]) is None:
        return KINDS[found[1]], None
    side = turn.cached(side_index).find(written)
    return (KINDS[found[1]], side) if side else None


def _find_placed(turn: rw.Turn, name: str, place: str) -> list[rw.Piece]:
    """The units in a province that have that name or, failing those, are of that kind."""
    by_side = _namesakes(turn, name)
    described = _kind_and_side(turn, name)
    if not (by_side or described):
        return []
    province = read_province(turn, place)
    here = [unit for index in (field_units, garrisons) if (unit := turn.cached(index).get(province))]
    units = [unit for unit in here if by_side.get(unit.side) is unit]
    if described and not units:
        units = [unit for unit in here if unit.kind == described[0] and described[1] in (None, unit.side)]
    if not (units or by_side or here):
        refuse(turn, EMPTY_PROVINCE, province=province)
    return units or refuse(
        turn, NOT_THERE, name=name, province=province, **_choices([*by_side.values()] or here)
    )


def find_unit(turn: rw.Turn, text: str, side: str | None) -> rw.Piece | None:
    """The unit that a side means by a name, or None if no unit has that name."""
    if text in turn.units:
        unit = turn.units[text]
        if unit_name(unit) != text:
            return unit
    if by_side := _namesakes(turn, text):
        return by_side[side] if side in by_side else _pick(turn, text, [*by_side.values()], side)
    for name, place in _splits(_IN, text):
        if units := _find_placed(turn, name, place):
            return _pick(turn, text, units, side)
    for name, owner in _splits(_OF, text):
        if by_side := _namesakes(turn, f"{name} ({owner})"):
            return next(iter(by_side.values()))
    return None


def _suggestions(turn: rw.Turn, with_side: bool, or_province: bool) -> rw.Names:
    names = [unit.id if with_side else unit_name(unit) for unit in turn.units.values()]
    return rw.Names([*names, *(turn.board.cells if or_province else ())])


def refuse_unit(turn: rw.Turn, text: str, *, or_province: bool = False) -> NoReturn:
    name = next(_splits(_IN, text), (text,))[0]
    raise UnknownName(
        turn,
        UNKNOWN_UNIT,
        lambda: suggest(turn.cached(_suggestions, "(" in name, or_province), name),
        name=name,
    )
