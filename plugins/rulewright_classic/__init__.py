"""Classic Diplomacy, on the campaign's order types and resolver."""

from pathlib import Path

import rulewright as rw

from . import (
    _advance,
    _bot,
    _build,
    _convoy,
    _disband,
    _drawing,
    _hold,
    _learning,
    _notation,
    _paradox,
    _phases,
    _retreat,
    _setup,
    _short_form,
    _sketch,
    _state,
    _supply,
    _support,
)
from ._map import StandardMap
from ._orders import Advance, Build, Convoy, Disband, Hold, Retreat, Support, Waive
from ._state import CENTRES, DISLODGED, RETREATS, YEAR

_PLUGIN = rw.Plugin(
    "classic",
    "Classic Diplomacy for seven powers, judged as the DATC prefers.",
    uses=["provinces"],
    parts=[
        *(_state, _setup, _sketch, _short_form, _notation, _phases, _supply, _bot, _learning, _drawing),
        *(_hold, _advance, _support, _convoy, _paradox, _retreat, _disband, _build),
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
