"""A stranger's game, with no drawing code: two runners race along a row, and may trip each other."""

import rulewright as rw
from rulewright import hooks

PLUGIN = rw.Plugin("race")
STRIDE = rw.Setting("race.stride", 2, "The most cells in one run.", minimum=1)
BRUISES = rw.UnitField("bruises", 0)
RAN = rw.EventType("ran", "{unit} runs to {to}.", units=["unit"], cells=["to"])
TRIPPED = rw.EventType("tripped", "{unit} falls.", units=["unit"])


@rw.order("{actor}: run {to}")
class Run(rw.Order):
    to: str


@rw.order("{actor}: trip {target}")
class Trip(rw.Order):
    target: str


@rw.rule(hooks.setup)
def setup(turn, scenario):
    turn.board = rw.SquareBoard([["track"] * 6] * 2)
    turn.add("hare", "hares", "hare", "a1")
    turn.add("<b>tortoise", "tortoises", "tortoise", "a2")


@rw.rule(hooks.actors)
def in_turn(turn):
    return [list(turn.units)[(turn.number - 1) % 2]]


@rw.rule(hooks.list_orders)
def runs(turn, actor):
    column, row = turn.units[actor].at
    ahead = "abcdef".partition(column)[2][: turn[STRIDE]]
    return [Run(actor, letter + row) for letter in ahead]


@rw.rule(hooks.carry_out, on=Run)
def run(turn, order):
    """A runner keeps to its row."""
    turn.units[order.actor].at = order.to
    turn.emit(RAN, unit=order.actor, to=order.to)


@rw.rule(hooks.list_orders, id="race.trip.list")
def trips(turn, actor):
    return [Trip(actor, other) for other in turn.units if other != actor]


@rw.rule(hooks.carry_out, on=Trip, id="race.trip", owns=[BRUISES, Trip])
def trip(turn, order):
    """A trip succeeds on a 5 or 6."""
    if turn.rng.roll(6) >= 5:
        turn.units[order.target][BRUISES] += 1
        turn.emit(TRIPPED, unit=order.target)


@rw.rule(hooks.resolve)
def next_turn(turn, orders):
    turn.number += 1


@rw.rule(hooks.outcome)
def finish(turn):
    home = [unit.side for unit in turn.units.values() if unit.at.startswith("f")]
    return rw.Outcome(home, "First home.") if home else None
