"""Province maps, four shared orders, and one resolver for simultaneous turns, for any game."""

from pathlib import Path

import rulewright as rw

from . import _advance, _battle, _convoy, _drawing, _hold, _plan, _support, _turn
from ._advance import head_to_head
from ._battle import Battle, Refuge, Threat, attack_strength, convoy_break, retreat_barred, support_cut
from ._bundled import BundledMap
from ._events import order_event, report, unit_event
from ._map import ProvinceMap, province_map
from ._orders import Advance, Convoy, Hold, Support
from ._plan import Plan, defence, support_void
from ._turn import resolve_turn, turn_stage

_PLUGIN = rw.Plugin(
    "provinces",
    "Province maps, four shared orders, and one resolver for simultaneous turns.",
    parts=[_turn, _plan, _battle, _hold, _advance, _support, _convoy, _drawing],
    simultaneous=True,
)
_TRANSLATIONS = rw.Translations("provinces", Path(__file__).parent / "languages")

__all__ = [
    "Advance",
    "Battle",
    "BundledMap",
    "Convoy",
    "Hold",
    "Plan",
    "ProvinceMap",
    "Refuge",
    "Support",
    "Threat",
    "attack_strength",
    "convoy_break",
    "defence",
    "head_to_head",
    "order_event",
    "province_map",
    "report",
    "resolve_turn",
    "retreat_barred",
    "support_cut",
    "support_void",
    "turn_stage",
    "unit_event",
]
