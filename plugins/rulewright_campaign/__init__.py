"""The campaign: simultaneous orders on a map of provinces, with sieges, conversions and garrisons."""

from pathlib import Path

import rulewright as rw

from . import _alliances, _bot, _drawing, _learning, _setup, _sketch, _state, _titles, _turn
from ._game_master import effects as game_master_effects
from ._game_master import orders as game_master_orders
from ._game_master.orders import AddUnit, GiveCity, GrantReserves, RemoveUnit, SetAlliances
from ._notation import parser
from ._notation.phrase import Phrase
from ._orders import advance, advice, convert, convoy, garrison, hold, retreat, siege, support
from ._orders.advance import Advance
from ._orders.base import SideOrder, UnitOrder
from ._orders.convert import Convert
from ._orders.convoy import Convoy
from ._orders.garrison import Recruit
from ._orders.hold import Hold
from ._orders.siege import Besiege
from ._orders.support import Support
from ._state import CITIES, CONTROL, RESERVES, City
from ._turn import Pass

_PLUGIN = rw.Plugin(
    "campaign",
    "Simultaneous orders on a map of provinces, with sieges, conversions and garrisons.",
    uses=["provinces"],
    parts=[
        *(_state, _setup, _sketch, parser, _turn, _titles, _alliances, _bot, _drawing),
        *(hold, advance, support, convoy, siege, convert, garrison, retreat),
        *(game_master_orders, game_master_effects, advice, _learning),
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
