"""Scenarios for property tests."""

from __future__ import annotations

from typing import Any

import rulewright as rw
from rulewright import hooks
from rulewright_damage import HP, MAX_HP, DamageType

from ._departure import SPELL_SLOTS
from ._entries import STYLE, SpellKind, Style
from ._stats import HERO_ONLY_STATS, MAGIC_DAMAGE, MANA, PHYSICAL_DAMAGE

_FAMILIES = ("beast", "undead")


@rw.rule(hooks.sketch_scenario, id="expedition.sketch", phase="game")
def sketch_expedition(turn: rw.Turn, sketch: rw.Sketch) -> None:
    """A generated expedition is a short outing, with any style, spells and stats."""
    weapon: dict[str, Any] = {"family_bonus": {sketch.choice(_FAMILIES): sketch.integer(0, 100)}}
    if styles := list(turn.declared(Style, removed=True)):
        weapon["style"] = sketch.choice(styles)
    kinds = list(turn.declared(SpellKind, removed=True))
    slots = min(turn[SPELL_SLOTS], len(kinds))
    sketch.data["hero"] = {
        **sketch.unit_values(STYLE, HP, MAX_HP, MANA, PHYSICAL_DAMAGE, MAGIC_DAMAGE),
        "hp": sketch.integer(20, 120),
        "mana": sketch.integer(0, 40),
        "physical_damage": sketch.integer(8, 30),
        "magic_damage": sketch.integer(8, 30),
        "weapon": weapon,
        "gear": [sketch.unit_values(STYLE, HP, MAX_HP) for _ in range(sketch.integer(0, 1))],
        "spells": [
            _spell(sketch, kind) for kind in sketch.sample(kinds, slots - sketch.integer(0, min(1, slots)))
        ],
    }
    sketch.data["outing"] = {
        "design_minutes": sketch.integer(1, 20),
        "level": sketch.integer(1, 3),
        "dungeon": sketch.flag(),
        "reward": {"gold": sketch.integer(0, 100)},
        "monsters": [_monster(turn, sketch, name) for name in ("Rat", "Ghoul")[: sketch.integer(1, 2)]],
    }


def _spell(sketch: rw.Sketch, kind: str) -> dict[str, Any]:
    return {
        "name": kind.title(),
        "kind": kind,
        "cost": sketch.integer(0, 12),
        "power": sketch.integer(50, 200),
        "cooldown": sketch.integer(2, 5),
    }


def _monster(turn: rw.Turn, sketch: rw.Sketch, name: str) -> dict[str, Any]:
    return {
        **sketch.unit_values(STYLE, HP, MAX_HP, *HERO_ONLY_STATS),
        "name": name,
        "family": sketch.choice(_FAMILIES),
        "hp": sketch.integer(10, 60),
        "damage": sketch.integer(5, 25),
        "damage_type": sketch.choice(list(turn.declared(DamageType))),
        "fast": sketch.flag(),
        "gold": sketch.integer(0, 9),
        "xp": sketch.integer(0, 9),
    }
