"""A stranger's game, which declares no terrains: a walker's steps cost what the ground does."""

import attrs

import rulewright as rw
from rulewright import hooks

PLUGIN = rw.Plugin("march")
UNITS = rw.ScenarioField[tuple[rw.UnitEntry, ...]]("units", rw.REQUIRED)
STAMINA = rw.GameField("stamina", 3, scenario=True)
COSTS = {"plain": 1, "forest": 2}


@attrs.frozen
class East(rw.Order):
    type = "east"

    def __str__(self):
        return f"{self.actor}: east"


@rw.rule(hooks.setup)
def setup(turn, scenario):
    for unit in scenario[UNITS]:
        turn.add(unit.id, unit.side, unit.kind, unit.at)


@rw.rule(hooks.actors)
def actors(turn):
    return list(turn.units)


@rw.rule(hooks.list_orders)
def list_orders(turn, actor):
    ahead = turn.board.exits(turn.units[actor].at)["e"]
    return [East(actor)] if COSTS[turn.board.terrain(ahead)] else []


@rw.rule(hooks.parse_order)
def parse_order(turn, line):
    return East(line.text.partition(":")[0])


@rw.rule(hooks.carry_out)
def carry_out(turn, order):
    unit = turn.units[order.actor]
    unit.at = turn.board.exits(unit.at)["e"]
    turn[STAMINA] -= COSTS[turn.board.terrain(unit.at)]


@rw.rule(hooks.outcome)
def outcome(turn):
    return rw.Outcome(turn.sides, "Far enough.") if turn[STAMINA] <= 0 else None
