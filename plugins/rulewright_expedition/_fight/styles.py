"""The combat styles, and the weapon's bonus against a family."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import attrs

import rulewright as rw
from rulewright_damage import EVASION, MAGIC, PHYSICAL, DamageType, Hit, damage_stage
from rulewright_effects import stat

from .._entries import FAMILY_BONUS, STYLE, Style
from .._sheet import Sheet, derive_sheet
from .._stats import ATTACK_SPEED, MAGIC_DAMAGE, MANA, MOVE_SPEED, PHYSICAL_DAMAGE, number, times


@attrs.define
class Swing:
    """One swing of a weapon."""

    amount: rw.Number
    """Its damage, which is rounded down to at least 1."""
    damage_type: DamageType = PHYSICAL
    """Its type."""
    mana: int = 0
    """The mana that it costs."""


@attrs.define
class Stance:
    """How the hero fights one encounter. A rule, such as a spell, may change it for the rest of that."""

    swing: Swing
    """The swing."""
    speed: rw.Number
    """Swings per turn."""
    dry: Swing | None = attrs.field(default=None, kw_only=True)
    """The swing of a hero who cannot pay for the other. Without one, that swing is lost."""
    free_turns: int = attrs.field(default=0, kw_only=True)
    """The turns before a monster that is not ``fast`` can reply."""
    casts: bool = attrs.field(default=False, kw_only=True)
    """Whether the hero casts spells."""


@rw.hook(results="first", phases=("style", "fallback"), default_phase="style", portable=True)
def combat_style(turn: rw.Turn, hero: rw.Piece) -> Stance | None:
    """Give a new stance for a hero whose ``STYLE`` is the rule's own, and None for any other.

    It is asked as each encounter begins, by tooltips and by :func:`fight_round`, so it neither writes nor
    draws. Read stats with ``stat``: if any rule modifies them, it is asked again as the fight goes on.
    """


MELEE = Style("melee", recommended=("physical_damage", "crit_chance", "agility", "attack_speed", "strength"))


@rw.rule(combat_style, phase="fallback", owns=[MELEE])
def melee(turn: rw.Turn, hero: rw.Piece) -> Stance:
    """A melee hero, or one whom no other style claims, swings for full physical damage."""
    return plain_stance(turn, hero)


def plain_stance(turn: rw.Turn, unit: rw.Piece) -> Stance:
    return Stance(Swing(stat(turn, unit, PHYSICAL_DAMAGE)), stat(turn, unit, ATTACK_SPEED))


RANGED = Style("ranged", recommended=("evasion", "agility", "move_speed", "hp", "crit_chance"))
RANGED_DAMAGE = number("ranged_damage", Fraction(7, 10), "A shot, as a multiple of physical damage.")
RANGED_SPEED = number("ranged_speed", Fraction(3, 2), "Shots per turn, as a multiple of attack speed.")
FREE_TURNS = rw.Setting("expedition.free_turns", 1, "Turns before a monster reaches an archer.", minimum=0)
PER_MOVE_SPEED = number("per_move_speed", Fraction(1, 5), "An archer's evasion for a point of move speed.")


@rw.rule(combat_style, owns=[RANGED, RANGED_DAMAGE, RANGED_SPEED, FREE_TURNS])
def ranged(turn: rw.Turn, hero: rw.Piece) -> Stance | None:
    """A ranged hero shoots weaker and oftener, and only a fast monster replies in the first turn."""
    if hero[STYLE] != RANGED.name:
        return None
    shot = Swing(times(stat(turn, hero, PHYSICAL_DAMAGE), turn[RANGED_DAMAGE]))
    speed, factor = stat(turn, hero, ATTACK_SPEED), turn[RANGED_SPEED]
    return Stance(shot, factor if speed == 1 else speed * factor, free_turns=turn[FREE_TURNS])


@rw.rule(derive_sheet, id="expedition.ranged.move_speed", owns=[MOVE_SPEED, PER_MOVE_SPEED])
def move_speed(turn: rw.Turn, sheet: Sheet) -> None:
    """Each point of move speed adds 0.2 to a ranged hero's evasion."""
    if sheet[STYLE] == RANGED.name:
        sheet[EVASION] += sheet[MOVE_SPEED] * turn[PER_MOVE_SPEED]


MAGICAL = Style(
    "magic", recommended=("magic_damage", "mana", "intelligence", "mana_regen", "cooldown_reduction")
)
MAGIC_SWING = number("magic_swing", Fraction(5, 4), "A paid swing, as a multiple of magic damage.")
SWING_COST = rw.Setting("expedition.swing_cost", 2, "The mana for a magic swing.", minimum=0)
STAFF = number("staff", Fraction(1, 2), "A dry mage's swing, as a multiple of a paid one.")


@rw.rule(combat_style, owns=[MAGICAL, MAGIC_SWING, SWING_COST, STAFF])
def magic(turn: rw.Turn, hero: rw.Piece) -> Stance | None:
    """A magic hero casts spells and pays mana for each swing; without the mana, the staff hits for half."""
    if hero[STYLE] != MAGICAL.name:
        return None
    damage, (top, bottom) = stat(turn, hero, MAGIC_DAMAGE), turn[MAGIC_SWING].as_integer_ratio()
    paid, staff = damage * top // bottom, Swing(times(damage * top, turn[STAFF], bottom))
    return Stance(Swing(paid, MAGIC, turn[SWING_COST]), stat(turn, hero, ATTACK_SPEED), dry=staff, casts=True)


@rw.rule(damage_stage, phase="amount", before="damage.critical")
def family(turn: rw.Turn, hit: Hit) -> None:
    """The weapon's bonus against the target's family adds to a hit, a spell's too."""
    bonuses = hit.attacker[FAMILY_BONUS] if hit.unmodified else stat(turn, hit.attacker, FAMILY_BONUS)
    if bonuses and (bonus := bonuses.get(hit.target.kind)):
        hit.scale(100 + bonus, 100)


def stance_of(turn: rw.Turn, hero: rw.Piece) -> Stance:
    """With every style removed, the hero does not swing."""
    return exact(turn.call(combat_style, hero) or Stance(Swing(0), 0))


def exact(stance: Stance) -> Stance:
    if isinstance(stance.speed, float):
        raise rw.RuleError(f"A stance's speed must be exact, not {stance.speed}. Use a Fraction.")
    return stance


def pay_for_swing(unit: rw.Piece, stance: Stance) -> Swing | None:
    """Spend the mana for the stance's swing, or else for its dry one, and give that swing."""
    mana = unit[MANA]
    swing = stance.swing if mana >= stance.swing.mana else stance.dry
    if swing is None or mana < swing.mana:
        return None
    if swing.mana:
        unit[MANA] = mana - swing.mana
    return swing


def swing_fields(unit: rw.Piece, stance: Stance, swing: Swing) -> dict[str, Any]:
    """What a paid or a dry swing adds to its hit's event."""
    fields: dict[str, Any] = {"mana_cost": swing.mana, "mana_left": unit[MANA]} if swing.mana else {}
    return fields if swing is stance.swing else fields | {"dry": True}
