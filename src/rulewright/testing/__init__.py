"""Tests for any rule set: laws on generated games, strategies, a state machine and a position builder.

It needs Hypothesis, which the ``test`` extra brings.
"""

from ._check import check_game, check_rules
from ._failure import CheckFailed
from ._machine import GameMachine
from ._position import Position
from ._report import Report
from ._strategies import orders, scenarios, states

__all__ = [
    "CheckFailed",
    "GameMachine",
    "Position",
    "Report",
    "check_game",
    "check_rules",
    "orders",
    "scenarios",
    "states",
]
