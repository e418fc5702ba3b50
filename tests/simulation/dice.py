"""A game whose odds are known, and which the tools have never seen: two sides roll, and the higher wins."""

from typing import ClassVar

import attrs

import rulewright as rw
from rulewright import hooks

PLUGIN = rw.Plugin("dice")
BONUS = rw.Setting("dice.bonus", 0, "Added to the first side's roll.")
FACES = rw.ScenarioField("faces", 6, "The faces of a die.", minimum=1)
SIDES = rw.ScenarioField[tuple[str, ...]]("sides", ("red", "blue"), "Who plays.")
DIE = rw.GameField("die", 6)
ROLLS = rw.GameField[tuple[int, ...]]("rolls", ())
SIX = rw.EventType("six", "{side} rolls a six.")


@attrs.frozen
class Roll(rw.Order):
    type: ClassVar[str] = "roll"

    def __str__(self):
        return f"{self.actor}: roll"


@rw.rule(hooks.setup)
def setup(turn, scenario):
    turn.sides, turn[DIE] = scenario[SIDES], scenario[FACES]


@rw.rule(hooks.actors)
def everyone(turn):
    return turn.sides


@rw.rule(hooks.list_orders)
def listing(turn, actor):
    return [Roll(actor)]


@rw.rule(hooks.parse_order)
def notation(turn, line):
    return Roll(line.text.removesuffix(": roll"))


@rw.rule(hooks.resolve)
def roll(turn, orders):
    rolls = [turn.rng.roll(turn[DIE]) for _ in turn.sides]
    for side, face in zip(turn.sides, rolls, strict=True):
        if face == 6:
            turn.emit(SIX, side=side)
    turn[ROLLS] = [rolls[0] + turn[BONUS], *rolls[1:]]


@rw.rule(hooks.outcome)
def highest(turn):
    rolls = turn[ROLLS]
    winners = [side for side, face in zip(turn.sides, rolls, strict=False) if face == max(rolls)]
    return rw.Outcome(winners, "The highest roll wins.") if rolls else None


@rw.rule(hooks.metrics)
def first_roll(turn):
    return {"first_roll": turn[ROLLS][0]}
