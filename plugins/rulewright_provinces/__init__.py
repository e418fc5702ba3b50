"""Province maps, four shared orders, and one resolver for simultaneous turns that knows no game."""

import rulewright as rw

from . import _advance, _convoy, _drawing, _hold, _hooks, _support, _turn
from ._battle import Battle
from ._bundled import BundledMap
from ._events import order_event
from ._hooks import (
    attack_strength,
    convoy_break,
    defence,
    head_to_head,
    retreat_barred,
    support_cut,
    support_void,
    turn_stage,
)
from ._map import ProvinceMap, province_map
from ._orders import Advance, Convoy, Hold, Support
from ._plan import Plan, Refuge, Threat
from ._turn import resolve_turn

_PLUGIN = rw.Plugin(
    "provinces",
    "Province maps, four shared orders, and one resolver for simultaneous turns.",
    parts=[_hooks, _turn, _hold, _advance, _support, _convoy, _drawing],
    simultaneous=True,
)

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
    "resolve_turn",
    "retreat_barred",
    "support_cut",
    "support_void",
    "turn_stage",
]
