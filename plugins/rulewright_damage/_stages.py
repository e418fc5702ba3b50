"""The general stages. Each brings its own stat and settings, so any game can add it alone."""

from __future__ import annotations

import rulewright as rw
from rulewright_effects import stat

from ._hit import Hit, damage_stage, whole_amount
from ._types import MAGIC_RESISTANCE, PHYSICAL_RESISTANCE, Cap, DamageType, percentage


def _cap(name: str, default: int, what: str) -> rw.Setting[rw.Number]:
    return rw.Setting[rw.Number](name, default, f"The most {what} that counts.", minimum=0, maximum=100)


def _happens(turn: rw.Turn, percent: rw.Number, cap: rw.Setting[rw.Number]) -> bool:
    ways, out_of = percent.as_integer_ratio()
    most = turn[cap] * out_of
    return ways > 0 and turn.rng.chance(ways if ways < most else most, 100 * out_of)


EVASION = percentage("evasion", "Its chance in 100 to evade an attack.")
EVASION_CAP = _cap("damage.evasion_cap", 50, "evasion")


@rw.rule(damage_stage, phase="aim", owns=[EVASION, EVASION_CAP, Cap(EVASION, EVASION_CAP)])
def evasion(turn: rw.Turn, hit: Hit) -> None:
    """The target has a chance, up to a cap, to evade an attack and take nothing."""
    chance = hit.target[EVASION] if hit.unmodified else stat(turn, hit.target, EVASION)
    if chance and hit.source == "attack" and _happens(turn, chance, EVASION_CAP):
        hit.stop(turn, "evaded")


CRIT_CHANCE = percentage("crit_chance", "Its chance in 100 that an attack of its own is critical.")
CRITICAL_CAP = _cap("damage.critical_cap", 100, "critical chance")
CRITICAL_FACTOR = rw.Setting[rw.Number](
    "damage.critical_factor", 2, "What a critical hit is multiplied by.", minimum=0
)


@rw.rule(
    damage_stage,
    phase="amount",
    owns=[CRIT_CHANCE, CRITICAL_CAP, CRITICAL_FACTOR, Cap(CRIT_CHANCE, CRITICAL_CAP)],
)
def critical(turn: rw.Turn, hit: Hit) -> None:
    """The attacker has a chance that an attack deals double."""
    chance = hit.attacker[CRIT_CHANCE] if hit.unmodified else stat(turn, hit.attacker, CRIT_CHANCE)
    if chance and hit.source == "attack" and _happens(turn, chance, CRITICAL_CAP):
        hit.scale(turn[CRITICAL_FACTOR])
        hit.details["critical"] = True


ARMOUR = rw.UnitField[rw.Number]("armour", 0, "It divides hits on the unit.", minimum=0, examples=(25, 100))
ARMOUR_CONSTANT = rw.Setting[rw.Number](
    "damage.armour_constant", 100, "K: the armour that halves a hit.", minimum=1
)


@rw.rule(damage_stage, phase="reduce", owns=[ARMOUR, ARMOUR_CONSTANT])
def armour(turn: rw.Turn, hit: Hit) -> None:
    """Armour multiplies a hit of any type by K / (K + armour)."""
    worn = hit.target[ARMOUR] if hit.unmodified else stat(turn, hit.target, ARMOUR)
    if worn > 0:
        constant = turn[ARMOUR_CONSTANT]
        hit.scale(constant, constant + worn)


RESISTANCE_CAP = _cap("damage.resistance_cap", 75, "resistance to one type")


@rw.rule(
    damage_stage,
    phase="reduce",
    after="damage.armour",
    owns=[PHYSICAL_RESISTANCE, MAGIC_RESISTANCE, RESISTANCE_CAP],
)
def resistance(turn: rw.Turn, hit: Hit) -> None:
    """The target's resistance to the hit's type, up to a cap, takes a percentage off it."""
    if field := hit.damage_type.resistance:
        resisted = hit.target[field] if hit.unmodified else stat(turn, hit.target, field)
        if resisted:
            hit.scale(100 - min(resisted, turn[RESISTANCE_CAP]), 100)


BLOCK = percentage("block", "Its chance in 100 to block an attack.")
BLOCK_CAP = _cap("damage.block_cap", 50, "block")


@rw.rule(damage_stage, phase="negate", owns=[BLOCK, BLOCK_CAP, Cap(BLOCK, BLOCK_CAP)])
def block(turn: rw.Turn, hit: Hit) -> None:
    """The target has a chance, up to a cap, to block an attack and take nothing."""
    chance = hit.target[BLOCK] if hit.unmodified else stat(turn, hit.target, BLOCK)
    if chance and hit.source == "attack" and _happens(turn, chance, BLOCK_CAP):
        hit.stop(turn, "blocked")


ABSORB = rw.UnitField("absorb", 0, "The damage that its shield can still take.", minimum=0, examples=(1, 5))


@rw.rule(damage_stage, phase="negate", after="damage.block", owns=[ABSORB])
def absorb(turn: rw.Turn, hit: Hit) -> None:
    """A shield takes as much of a hit as it has left."""
    if (left := hit.target[ABSORB]) > 0 and hit.amount > 0:
        hit.amount = whole_amount(turn, hit)
        taken = hit.details["absorbed"] = min(left, hit.amount)
        hit.target[ABSORB] = hit.details["absorb"] = left - taken
        hit.amount -= taken
        if not hit.amount:
            hit.stop(turn, "absorbed")


def caps(rules: rw.RuleSet) -> dict[str, rw.Number]:
    """The most that counts of each capped stat in a rule set, by the stat's name."""
    found = {name: cap.setting for name, cap in rules.declared(Cap).items()}
    if RESISTANCE_CAP.name in rules.settings:
        resisted = (kind.resistance for kind in rules.declared(DamageType).values())
        found |= {field.name: RESISTANCE_CAP for field in resisted if field}
    return {name: rules.settings.get(setting.name, setting.default) for name, setting in found.items()}
