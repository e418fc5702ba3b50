"""The hex skirmish: animals guard a duck from robots."""

from pathlib import Path

import rulewright as rw

from . import (
    _abilities,
    _actions,
    _attack,
    _drawing,
    _evaluation,
    _greedy,
    _host,
    _kinds,
    _moving,
    _notation,
    _orders,
    _roster,
    _rounds,
    _routes,
    _setup,
    _shield,
    _sketch,
)
from ._abilities import COOLDOWN, DODGE
from ._attack import Attack
from ._geometry import ahead, behind
from ._host import Heal, Spawn
from ._kinds import ABILITIES, FACING, Ability, Kind, Terrain, has_ability
from ._moving import cells_entered, check_action, offer, route_of
from ._orders import Action, Move, Phrase, Plan, Wait, find_unit, parse_action
from ._paths import Route
from ._rounds import QUARRY, aftermath, end_round
from ._routes import Movement, movement_rule, routes
from ._shield import SHIELDED, Shield

_PLUGIN = rw.Plugin(
    "skirmish",
    "A hex skirmish: animals guard a duck from robots.",
    uses=["damage.life"],
    parts=[
        *(_kinds, _roster, _setup, _rounds, _orders, _notation, _routes, _moving),
        *(_attack, _shield, _abilities, _host),
        *(_greedy, _evaluation, _actions, _sketch, _drawing),
    ],
    default_scenario="island",
)
_TRANSLATIONS = rw.Translations("skirmish", Path(__file__).parent / "languages")

__all__ = [
    "ABILITIES",
    "COOLDOWN",
    "DODGE",
    "FACING",
    "QUARRY",
    "SHIELDED",
    "Ability",
    "Action",
    "Attack",
    "Heal",
    "Kind",
    "Move",
    "Movement",
    "Phrase",
    "Plan",
    "Route",
    "Shield",
    "Spawn",
    "Terrain",
    "Wait",
    "aftermath",
    "ahead",
    "behind",
    "cells_entered",
    "check_action",
    "end_round",
    "find_unit",
    "has_ability",
    "movement_rule",
    "offer",
    "parse_action",
    "route_of",
    "routes",
]
