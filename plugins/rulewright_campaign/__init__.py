"""The campaign: simultaneous orders on a map of provinces, with sieges, conversions and garrisons."""

from pathlib import Path

import rulewright as rw

from . import (
    _advance,
    _advice,
    _alliances,
    _bot,
    _convert,
    _convoy,
    _drawing,
    _garrison,
    _hold,
    _host,
    _host_orders,
    _learning,
    _notation,
    _retreat,
    _setup,
    _siege,
    _sketch,
    _state,
    _support,
    _titles,
    _turn,
)
from ._advance import Advance
from ._convert import Convert
from ._convoy import Convoy
from ._garrison import Recruit
from ._hold import Hold
from ._host_orders import AddUnit, GiveCity, GrantReserves, RemoveUnit, SetAlliances
from ._orders import SideOrder, UnitOrder
from ._phrase import Phrase
from ._siege import Besiege
from ._state import CITIES, CONTROL, RESERVES, City
from ._support import Support
from ._turn import Pass

_PLUGIN = rw.Plugin(
    "campaign",
    "Simultaneous orders on a map of provinces, with sieges, conversions and garrisons.",
    uses=["provinces"],
    parts=[
        *(_state, _setup, _sketch, _notation, _turn, _titles, _alliances, _bot, _drawing),
        *(_hold, _advance, _support, _convoy, _siege, _convert, _garrison, _retreat),
        *(_host_orders, _host, _advice, _learning),
    ],
    default_scenario="italy",
    simultaneous=True,
)
_ITALY = rw.NamedScenario(
    "italy",
    Path(__file__).parent / "scenarios" / "italy.toml",
    "Five powers of Renaissance Italy.",
    encoding="utf-8",
)
_ITALY_COASTS = rw.NamedScenario(
    "italy_coasts",
    Path(__file__).parent / "scenarios" / "italy_coasts.toml",
    "The same, but no fleet crosses overland between Campania and Apulia.",
    encoding="utf-8",
)
_TRANSLATIONS = rw.Translations("campaign", Path(__file__).parent / "languages")

__all__ = [
    "CITIES",
    "CONTROL",
    "RESERVES",
    "AddUnit",
    "Advance",
    "Besiege",
    "City",
    "Convert",
    "Convoy",
    "GiveCity",
    "GrantReserves",
    "Hold",
    "Pass",
    "Phrase",
    "Recruit",
    "RemoveUnit",
    "SetAlliances",
    "SideOrder",
    "Support",
    "UnitOrder",
]
