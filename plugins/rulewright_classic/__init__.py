"""Classic Diplomacy, on the campaign's order types and resolver."""

from pathlib import Path

import rulewright as rw

from . import _bot, _drawing, _learning, _phases, _setup, _sketch, _state, _supply
from ._map import StandardMap
from ._notation import parser
from ._orders import advance, build, convoy, disband, hold, paradox, retreat, support
from ._orders.types import Advance, Build, Convoy, Disband, Hold, Retreat, Support, Waive
from ._state import CENTRES, DISLODGED, RETREATS, YEAR

_PLUGIN = rw.Plugin(
    "classic",
    "Classic Diplomacy for seven powers, judged as the DATC prefers.",
    uses=["provinces"],
    parts=[
        *(_state, _setup, _sketch, parser, _phases, _supply, _bot, _learning, _drawing),
        *(hold, advance, support, convoy, paradox, retreat, disband, build),
    ],
    default_scenario="standard",
    simultaneous=True,
)
_TRANSLATIONS = rw.Translations("classic", Path(__file__).parent / "languages")

__all__ = [
    "CENTRES",
    "DISLODGED",
    "RETREATS",
    "YEAR",
    "Advance",
    "Build",
    "Convoy",
    "Disband",
    "Hold",
    "Retreat",
    "StandardMap",
    "Support",
    "Waive",
]
