"""Choosing and casting spells, and the three kinds."""

from __future__ import annotations

import attrs

import rulewright as rw
from rulewright_damage import ABSORB, HP, MAGIC, MAX_HP, Cap, DamageType, Hit
from rulewright_effects import stat

from .._entries import SPELLS, Spell, SpellKind
from .._events import CAST, HEALED, SHIELD_RAISED
from .._stats import COOLDOWN_REDUCTION, MAGIC_DAMAGE, MANA, number, times
from .encounter import Encounter, fight_turn


@attrs.define(eq=False)
class Casting:
    """One of the hero's spells, for the length of an encounter."""

    spell: Spell
    """The spell."""
    encounter: Encounter
    """The encounter, with its ``hero`` and ``monster``."""
    ready_on: int = 1
    """The first turn on which it can be cast."""
    _magic_damage: rw.Number | None = attrs.field(default=None, init=False)  # As last modified.

    @property
    def amount(self) -> int:
        """The hero's magic damage times the spell's power, rounded down to at least 1."""
        damage = self.encounter.hero[MAGIC_DAMAGE] if self._magic_damage is None else self._magic_damage
        return max(1, times(damage, self.spell.power, 100))


@rw.hook(results="first")
def choose_spell(turn: rw.Turn, castings: list[Casting]) -> Casting | None:
    """Pick this turn's spell from those that are affordable, ready and useful, listed as they are equipped.

    It is asked only when there is at least one. If no rule picks, none is cast.
    """


@rw.hook(results="first")
def spell_useful(turn: rw.Turn, casting: Casting) -> bool | None:
    """Say whether a spell is worth casting now, or return None. If no rule answers, it is cast."""


@rw.hook
def cast_spell(turn: rw.Turn, casting: Casting) -> None:
    """Make a spell of the rule's own kind take effect. Its mana is paid already."""


REDUCTION_CAP = number("cooldown_reduction_cap", 50, "The most cooldown reduction that counts.", maximum=100)


def cast(turn: rw.Turn, casting: Casting) -> None:
    spell, encounter = casting.spell, casting.encounter
    hero = encounter.hero
    hero[MANA] -= spell.cost
    reduction = min(stat(turn, hero, COOLDOWN_REDUCTION), turn[REDUCTION_CAP])
    cooldown = -(spell.cooldown * (reduction - 100) // 100)  # Rounded up.
    casting.ready_on = encounter.turn_number + (cooldown or 1)
    casting._magic_damage = stat(turn, hero, MAGIC_DAMAGE)
    if turn.recording:
        now = encounter.turn_number
        encounter._emit(turn, CAST, spell=spell.name, kind=spell.kind, turn=now, mana=hero[MANA])
    turn.call(cast_spell, casting)


@rw.rule(
    fight_turn,
    phase="cast",
    owns=[CAST, COOLDOWN_REDUCTION, REDUCTION_CAP, Cap(COOLDOWN_REDUCTION, REDUCTION_CAP)],
)
def spells(turn: rw.Turn, encounter: Encounter) -> None:
    """A hero whose style casts may cast one spell a turn that is affordable, ready and useful."""
    if not encounter.stance.casts:
        return
    if encounter._castings is None:
        kinds = turn.declared(SpellKind)
        encounter._castings = [
            Casting(spell, encounter) for spell in encounter.hero[SPELLS] if spell.kind in kinds
        ]
    options, mana = [], encounter.hero[MANA]
    for casting in encounter._castings:
        if not encounter._unmodified:
            casting._magic_damage = stat(turn, encounter.hero, MAGIC_DAMAGE)
        ready = casting.ready_on <= encounter.turn_number and casting.spell.cost <= mana
        if ready and turn.call(spell_useful, casting) is not False:
            options.append(casting)
    if options and (chosen := turn.call(choose_spell, options)):
        encounter._swings_left -= 1
        cast(turn, chosen)


@rw.rule(choose_spell)
def spell_choice(turn: rw.Turn, castings: list[Casting]) -> Casting:
    """The hero casts the dearest spell, and on a tie the first listed."""
    return castings[0] if len(castings) == 1 else max(castings, key=lambda casting: casting.spell.cost)


@rw.rule(cast_spell, owns=[SpellKind("damage")])
def damage_spell(turn: rw.Turn, casting: Casting) -> None:
    """A damage spell is a magic hit that cannot be evaded, critical or blocked."""
    spell, encounter = casting.spell, casting.encounter
    if spell.kind == "damage":
        damage_type = turn.declared(DamageType).get(spell.damage_type, MAGIC)
        hit = Hit(
            encounter.hero, encounter.monster, casting.amount, "spell", {"name": spell.name}, damage_type
        )
        encounter.strike(turn, hit)


HEAL_BELOW = number("heal_below", 60, "The percentage of life below which a heal is useful.", maximum=100)


@rw.rule(cast_spell, owns=[SpellKind("heal"), HEALED])
def heal(turn: rw.Turn, casting: Casting) -> None:
    """A heal restores life, up to the maximum."""
    if casting.spell.kind == "heal":
        hero = casting.encounter.hero
        amount = max(0, min(casting.amount, stat(turn, hero, MAX_HP) - hero[HP]))
        hero[HP] += amount
        casting.encounter._emit(turn, HEALED, amount=amount, hp=hero[HP])


@rw.rule(spell_useful, id="expedition.heal.useful", owns=[HEAL_BELOW])
def heal_useful(turn: rw.Turn, casting: Casting) -> bool | None:
    """A heal is useful below 60% of life."""
    if casting.spell.kind != "heal":
        return None
    hero = casting.encounter.hero
    return 100 * hero[HP] < turn[HEAL_BELOW] * stat(turn, hero, MAX_HP)


@rw.rule(cast_spell, owns=[SpellKind("shield"), ABSORB, SHIELD_RAISED])
def shield(turn: rw.Turn, casting: Casting) -> None:
    """A shield absorbs damage until it is spent or the encounter ends."""
    if casting.spell.kind == "shield":
        casting.encounter.hero[ABSORB] = amount = casting.amount
        casting.encounter._emit(turn, SHIELD_RAISED, absorb=amount)


@rw.rule(spell_useful, id="expedition.shield.useful")
def shield_useful(turn: rw.Turn, casting: Casting) -> bool | None:
    """A shield is useful while none is up."""
    return not casting.encounter.hero[ABSORB] if casting.spell.kind == "shield" else None
