"""The checks on entries that their types cannot make, shared by scenarios, catalogues and loaded states."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

import attrs

import rulewright as rw
from rulewright_damage import MAX_HP, DamageType

from ._entries import STYLE, Family, Gear, Monster, Outing, Spell, SpellKind, Style, Weapon
from ._stats import HERO_ONLY_STATS

_KINDS: dict[str, type[rw.Declaration]] = {"style": Style, "spell kind": SpellKind, "damage type": DamageType}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
LONGEST_NAME = 200  # Every blow's event repeats a name.
_LARGEST = 10**60  # Of either part of a fraction: it keeps arithmetic fast, and every dump loadable.


def has_too_many_digits(value: object) -> bool:
    if type(value) is Fraction:
        return value.denominator > _LARGEST or abs(value.numerator) > _LARGEST
    return type(value) is int and abs(value) > _LARGEST


def _names(rules: rw.RuleSet, what: str) -> rw.Names:
    return rw.Names(rules.declared(_KINDS[what], removed=True))


class Validator:
    """Reports an entry's mistakes, and gives it back with declared names as they are properly written."""

    def __init__(self, rules: rw.RuleSet, report: Callable[[str, str], None]) -> None:
        self.rules = rules
        self.report = report

    def declared(self, what: str, text: str, place: str) -> str:
        names = self.rules.cached(_names, what)
        found = names.find(text)
        if found is None:
            self.report(place, f"There is no {what} {text[:60]!r}. {names.hint(text)}")
        return found or text

    def name(self, text: str, place: str) -> None:
        if not text.strip() or len(text) > LONGEST_NAME or _CONTROL.search(text):
            self.report(place, f"Must be one line of 1 to {LONGEST_NAME} characters.")

    def numbers(self, values: Mapping[str, object], place: str) -> None:
        for name, value in values.items():
            if has_too_many_digits(value):
                self.report(f"{place}.{name[:60]}", "The number has too many digits. Use a simpler one.")

    def stats(self, values: rw.UnitValues, place: str, useless: Iterable[rw.UnitField[Any]] = ()) -> None:
        self.numbers(values, place)
        if MAX_HP.name in values:
            self.report(f"{place}.max_hp", "Everyone starts whole here, so give `hp`.")
        if STYLE.name in values:
            self.report(f"{place}.style", "Only a weapon has a style.")
        for stat in useless:
            if stat.name in values:
                self.report(
                    f"{place}.{stat.name}", "Only the hero has this. A monster hits once, for `damage`."
                )

    def gear(self, gear: Gear, place: str) -> Gear:
        self.name(gear.name or "-", f"{place}.name")
        self.stats(gear.values, place)
        return gear

    def weapon(self, weapon: Weapon, place: str) -> Weapon:
        self.gear(weapon, place)
        self.numbers(weapon.family_bonus, f"{place}.family_bonus")
        seen = set()
        for family, bonus in weapon.family_bonus.items():
            if bonus < -100:
                self.report(f"{place}.family_bonus.{family[:60]}", "Must be at least -100.")
            if rw.fold(family) in seen:
                self.report(f"{place}.family_bonus.{family[:60]}", "This family is given twice. Keep one.")
            seen.add(rw.fold(family))
        return attrs.evolve(weapon, style=self.declared("style", weapon.style, f"{place}.style"))

    def spell(self, spell: Spell, place: str) -> Spell:
        self.name(spell.name, f"{place}.name")
        self.numbers(attrs.asdict(spell, recurse=False), place)
        kind = self.declared("spell kind", spell.kind, f"{place}.kind")
        damage_type = self.declared("damage type", spell.damage_type, f"{place}.damage_type")
        return attrs.evolve(spell, kind=kind, damage_type=damage_type)

    def family(self, family: Family | Monster, place: str) -> str:
        """Gives its damage type."""
        self.numbers(attrs.asdict(family, recurse=False), place)
        self.stats(family.values, place, HERO_ONLY_STATS)
        return self.declared("damage type", family.damage_type, f"{place}.damage_type")

    def monster(self, monster: Monster, place: str) -> Monster:
        self.name(monster.name, f"{place}.name")
        self.name(monster.family, f"{place}.family")
        damage_type = self.family(monster, place)
        return (
            monster if damage_type == monster.damage_type else attrs.evolve(monster, damage_type=damage_type)
        )

    def outing(self, outing: Outing, place: str) -> Outing:
        self.name(outing.name, f"{place}.name")
        self.numbers(attrs.asdict(outing, recurse=False), place)
        self.numbers(attrs.asdict(outing.reward), f"{place}.reward")
        if not outing.monsters:
            self.report(f"{place}.monsters", "An outing needs at least one monster.")
        spelling: dict[str, str] = {}
        monsters = []
        for index, written in enumerate(outing.monsters):
            monster = self.monster(written, f"{place}.monsters[{index}]")
            family = spelling.setdefault(rw.fold(monster.family), monster.family)
            monsters.append(monster if family == monster.family else attrs.evolve(monster, family=family))
        return attrs.evolve(outing, monsters=tuple(monsters))
