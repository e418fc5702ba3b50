"""The sheet: the hero's stats added up, and what follows from them."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, TypeVar

import rulewright as rw
from rulewright_damage import CRIT_CHANCE, EVASION

from ._stats import AGILITY, INTELLIGENCE, MAGIC_DAMAGE, PHYSICAL_DAMAGE, STRENGTH, number

T = TypeVar("T")


class Sheet:
    """The hero's stats on departure, read and written as a unit's are: ``sheet[ARMOUR] += 5``."""

    def __init__(self, values: dict[str, Any]) -> None:
        self._values = values

    def __getitem__(self, stat: rw.UnitField[T]) -> T:
        value: T = self._values.get(stat.name, stat.default)
        return value

    def __setitem__(self, stat: rw.UnitField[T], value: T) -> None:
        self._values[stat.name] = value


@rw.hook(phases=("add", "multiply"), default_phase="add")
def derive_sheet(turn: rw.Turn, sheet: Sheet) -> None:
    """Work out the stats that follow from others, once those of the hero, weapon and gear are added up.

    The turn is empty, since one sheet serves every departure from a scenario. Leave stats uncapped.
    """


PER_STRENGTH = number("per_strength", Fraction(1, 2), "Physical damage for a point of strength.")
PER_INTELLIGENCE = number("per_intelligence", Fraction(1, 2), "Magic damage for a point of intelligence.")
PER_AGILITY = number("per_agility", Fraction(1, 5), "Critical chance, and evasion, for a point of agility.")


@rw.rule(derive_sheet, owns=[STRENGTH, PER_STRENGTH])
def strength(turn: rw.Turn, sheet: Sheet) -> None:
    """Half of strength adds to physical damage."""
    if sheet[STRENGTH]:
        sheet[PHYSICAL_DAMAGE] += sheet[STRENGTH] * turn[PER_STRENGTH]


@rw.rule(derive_sheet, owns=[INTELLIGENCE, PER_INTELLIGENCE])
def intelligence(turn: rw.Turn, sheet: Sheet) -> None:
    """Half of intelligence adds to magic damage."""
    if sheet[INTELLIGENCE]:
        sheet[MAGIC_DAMAGE] += sheet[INTELLIGENCE] * turn[PER_INTELLIGENCE]


@rw.rule(derive_sheet, owns=[AGILITY, PER_AGILITY])
def agility(turn: rw.Turn, sheet: Sheet) -> None:
    """Each point of agility adds 0.2 to critical chance and to evasion."""
    if bonus := sheet[AGILITY] * turn[PER_AGILITY]:
        sheet[CRIT_CHANCE] += bonus
        sheet[EVASION] += bonus
