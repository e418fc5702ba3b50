"""Timed effects, and stats that rules modify, for any game."""

from pathlib import Path

import rulewright as rw

from . import _stats, _timed
from ._stats import Modification, Reading, explain_stat, modify_stat, stat
from ._timed import Effect, afflict, cure, stacks

_PLUGIN = rw.Plugin("effects", "Timed effects, and stats that rules modify.", parts=[_stats, _timed])
_TRANSLATIONS = rw.Translations("effects", Path(__file__).parent / "languages")

__all__ = [
    "Effect",
    "Modification",
    "Reading",
    "afflict",
    "cure",
    "explain_stat",
    "modify_stat",
    "stacks",
    "stat",
]
