"""The hero's stats that the damage pipeline does not bring."""

from __future__ import annotations

from fractions import Fraction

import rulewright as rw

HERO, MONSTERS = SIDES = "hero", "monsters"


def _stat(name: str, doc: str, *examples: rw.Number) -> rw.UnitField[rw.Number]:
    return rw.UnitField[rw.Number](name, 0, doc, minimum=0, examples=examples)


def number(name: str, default: rw.Number, doc: str, maximum: int | None = None) -> rw.Setting[rw.Number]:
    return rw.Setting[rw.Number](f"expedition.{name}", default, doc, minimum=0, maximum=maximum)


MANA = rw.UnitField("mana", 0, "The mana that the hero has left.", minimum=0, examples=(5, 30))
MAX_MANA = rw.UnitField("max_mana", 0, "The hero's mana when full.", scenario=False, minimum=0)
MANA_REGEN = rw.UnitField("mana_regen", 0, "Mana regained each turn.", minimum=0, examples=(1, 3))
PHYSICAL_DAMAGE = _stat("physical_damage", "The damage of a melee swing.", 5, 20)
MAGIC_DAMAGE = _stat("magic_damage", "What magic swings and spells are worked out from.", 5, 20)
STRENGTH = _stat("strength", "It adds to physical damage.", 3, 10)
INTELLIGENCE = _stat("intelligence", "It adds to magic damage.", 3, 10)
AGILITY = _stat("agility", "It adds to critical chance and evasion.", 7, 50)
MOVE_SPEED = _stat("move_speed", "It adds to evasion, for the ranged style.", 7, 50)
COOLDOWN_REDUCTION = _stat("cooldown_reduction", "The percentage taken off spells' cooldowns.", 20, 80)
ATTACK_SPEED = rw.UnitField[rw.Number](
    "attack_speed", 1, "Swings per turn. A heavy item's may be negative.", examples=(Fraction(1, 2), 1)
)

HERO_ONLY_STATS = (
    *(MANA, MANA_REGEN, PHYSICAL_DAMAGE, MAGIC_DAMAGE, STRENGTH, INTELLIGENCE),
    *(AGILITY, MOVE_SPEED, COOLDOWN_REDUCTION, ATTACK_SPEED),
)
"""The stats that would do nothing on a monster."""


def times(value: rw.Number, factor: rw.Number, out_of: int = 1) -> int:
    """``value * factor / out_of`` rounded down, without the cost of building a fraction."""
    top, bottom = value.as_integer_ratio()
    above, below = factor.as_integer_ratio()
    return top * above // (bottom * below * out_of)
