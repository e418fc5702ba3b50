"""The damage pipeline, which works out what a hit does in any game."""

from pathlib import Path

import rulewright as rw

from . import _drawing, _events, _hit, _stages, _types
from ._events import HIT, Stage
from ._hit import HP, MAX_HP, Hit, damage_stage, deal, hit_stopped, strike
from ._stages import ABSORB, ARMOUR, BLOCK, CRIT_CHANCE, EVASION, caps
from ._types import MAGIC, MAGIC_RESISTANCE, PHYSICAL, PHYSICAL_RESISTANCE, Cap, DamageType

_PLUGIN = rw.Plugin(
    "damage", "The damage pipeline and its general stages.", parts=[_types, _events, _hit, _stages, _drawing]
)
_TRANSLATIONS = rw.Translations("damage", Path(__file__).parent / "languages")

__all__ = [
    "ABSORB",
    "ARMOUR",
    "BLOCK",
    "CRIT_CHANCE",
    "EVASION",
    "HIT",
    "HP",
    "MAGIC",
    "MAGIC_RESISTANCE",
    "MAX_HP",
    "PHYSICAL",
    "PHYSICAL_RESISTANCE",
    "Cap",
    "DamageType",
    "Hit",
    "Stage",
    "caps",
    "damage_stage",
    "deal",
    "hit_stopped",
    "strike",
]
