"""Timed effects, and stats that rules modify. It knows no game."""

import rulewright as rw

from . import _stats
from ._stats import Modification, Reading, explain_stat, modify_stat, stat

_PLUGIN = rw.Plugin("effects", "Timed effects, and stats that rules modify.", parts=[_stats])

__all__ = ["Modification", "Reading", "explain_stat", "modify_stat", "stat"]
