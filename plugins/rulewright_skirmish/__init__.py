"""The hex skirmish: animals guard a duck from robots."""

from pathlib import Path

import rulewright as rw

from . import _abilities, _drawing, _kinds, _roster, _rounds, _routes, _setup, _sketch
from ._abilities import COOLDOWN, DODGE
from ._bots import action_keys, evaluation, greedy
from ._facing import ahead, behind
from ._kinds import ABILITIES, FACING, Ability, Kind, Terrain, has_ability
from ._orders import attack, base, host, move, notation, shield
from ._orders.attack import Attack
from ._orders.base import Action, Move, Phrase, Plan, Wait, find_unit, parse_action
from ._orders.host import Heal, Spawn
from ._orders.move import cells_entered, check_action, offer, route_of
from ._orders.shield import SHIELDED, Shield
from ._paths import Route
from ._rounds import QUARRY, aftermath, end_round
from ._routes import Movement, movement_rule, routes

_PLUGIN = rw.Plugin(
    "skirmish",
    "A hex skirmish: animals guard a duck from robots.",
    uses=["damage.life"],
    parts=[
        *(_kinds, _roster, _setup, _rounds, base, notation, _routes, move),
        *(attack, shield, _abilities, host),
        *(greedy, evaluation, action_keys, _sketch, _drawing),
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
