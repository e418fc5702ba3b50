"""The campaign's own state, and indexes of a position."""

from __future__ import annotations

from collections.abc import Mapping

import attrs

import rulewright as rw

ARMY, FLEET, GARRISON = "army", "fleet", "garrison"
WORDS = {ARMY: "Ejército", FLEET: "Flota", GARRISON: "Guarnición"}
KINDS = {rw.fold(word): kind for kind, spanish in WORDS.items() for word in (spanish, kind)}
NO_SIDE = ""
"""The side of a neutral garrison."""


@attrs.frozen
class City:
    """A city, as :data:`CITIES` holds it."""

    province: str
    """The province in which it lies."""
    owner: str | None = None
    """The side that owns it."""
    siege: int = attrs.field(default=0, metadata={"minimum": 0, "maximum": 1})
    """Its siege counter: 1 if it was besieged last turn, and else 0."""
    besieger: str | None = None
    """The unit that set the counter."""


CITIES = rw.GameField[Mapping[str, City]]("cities", {}, "The cities by name.")
RESERVES = rw.GameField[Mapping[str, int]]("reserves", {}, "How many more times each side can recruit.")
CONTROL = rw.GameField[Mapping[str, str]](
    "control", {}, "For each land or port province, the last side that had a field unit in it."
)


def unit_id(name: str, side: str) -> str:
    return f"{name} ({side or 'neutral'})"


def unit_name(unit: rw.Unit) -> str:
    return unit.id.removesuffix(unit_id("", unit.side))


def converted_to(id: str, kind: str) -> str | None:
    """The word for a unit's kind, if its name begins with the word for another, as after a conversion."""
    word = WORDS.get(kind)
    if word is None or id.startswith(word):
        return None
    return word if KINDS.get(rw.fold(id.partition(" ")[0]), kind) != kind else None


def field_units(turn: rw.Turn) -> dict[str, rw.Piece]:
    """The army or fleet in each province."""
    return {unit.at: unit for unit in turn.units.values() if unit.kind != GARRISON}


def garrisons(turn: rw.Turn) -> dict[str, rw.Piece]:
    """The garrison in each province."""
    return {unit.at: unit for unit in turn.units.values() if unit.kind == GARRISON}


def city_names(turn: rw.Turn) -> dict[str, str]:
    """The city in each province."""
    return {city.province: name for name, city in turn[CITIES].items()}


def cities_by_owner(turn: rw.Turn) -> dict[str, list[str]]:
    owned: dict[str, list[str]] = {side: [] for side in turn.sides}
    for name, city in turn[CITIES].items():
        if city.owner is not None:
            owned[city.owner].append(name)
    return owned
