"""Sides that take turns, in rounds and phases, for any game."""

import rulewright as rw

from . import _rounds, _state
from ._players import Players, Seating, seats, together
from ._rounds import begin_round, begin_turn
from ._state import FIRST, OUT, can_act, end_game, end_round, play_again, to_act

_PLUGIN = rw.Plugin(
    "turns", "Sides that take turns, in rounds and phases.", parts=[_state, _rounds], counts_rounds=True
)

__all__ = [
    "FIRST",
    "OUT",
    "Players",
    "Seating",
    "begin_round",
    "begin_turn",
    "can_act",
    "end_game",
    "end_round",
    "play_again",
    "seats",
    "to_act",
    "together",
]
