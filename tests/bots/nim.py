"""Two sides take one to three stones in turn, and the last stone wins. So leave a multiple of four."""

from typing import ClassVar

import attrs

import rulewright as rw
from rulewright import hooks

PLUGIN = rw.Plugin("nim")
STONES = rw.GameField("stones", 10, scenario=True)
TOO_FEW = rw.Reason("too_few", "There are not so many stones.")


@attrs.frozen
class Take(rw.Order):
    type: ClassVar[str] = "take"
    stones: int

    def __str__(self):
        return f"take {self.stones}"


@rw.rule(hooks.setup)
def setup(turn, scenario):
    turn.sides = "even", "odd"


@rw.rule(hooks.actors)
def in_turn(turn):
    return [turn.sides[turn.number % 2]]


@rw.rule(hooks.list_orders)
def takes(turn, actor):
    return [Take(actor, stones) for stones in (1, 2, 3)]


@rw.rule(hooks.check_order)
def enough(turn, order):
    return turn.refuse(TOO_FEW) if order.stones > turn[STONES] else None


@rw.rule(hooks.carry_out)
def take(turn, order):
    turn[STONES] -= order.stones
    turn.number += 1


@rw.rule(hooks.outcome)
def last_stone(turn):
    return None if turn[STONES] else rw.Outcome(turn.sides[1 - turn.number % 2], "The last stone is taken.")
