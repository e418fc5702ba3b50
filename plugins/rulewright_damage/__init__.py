"""The damage pipeline, which knows no game."""

import rulewright as rw

from . import _drawing, _hit
from ._hit import HP, MAX_HP, Hit, Stage, damage_stage, deal

_PLUGIN = rw.Plugin("damage", "The damage pipeline and its general stages.", parts=[_hit, _drawing])

__all__ = ["HP", "MAX_HP", "Hit", "Stage", "damage_stage", "deal"]
