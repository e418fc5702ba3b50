"""The smallest game that uses the core: runners race along a track, all at once."""

from typing import ClassVar

import attrs

import rulewright as rw
from rulewright import hooks

PLUGIN = rw.Plugin("race", "A race.", simultaneous=True, default_scenario="duel", version="1")
DUEL = rw.NamedScenario(
    "duel",
    {
        "units": [
            {"id": "hare", "kind": "runner", "side": "red", "at": "a1"},
            {"id": "toad", "kind": "runner", "side": "blue", "at": "a1"},
        ]
    },
)
UNITS = rw.ScenarioField[tuple[rw.UnitEntry, ...]]("units", rw.REQUIRED)
LENGTH = rw.Setting("race.length", 8, minimum=2)
TIRED = rw.UnitField("tired", 0, seen_by="owner", minimum=0)
EXHAUSTED = rw.Reason("exhausted", "{unit} must rest.")
RAN = rw.EventType("ran", "{unit} runs {cells}.")


@attrs.frozen
class Run(rw.Order):
    type: ClassVar[str] = "run"

    def __str__(self):
        return f"{self.actor} run"


@attrs.frozen
class Rest(rw.Order):
    type: ClassVar[str] = "rest"

    def __str__(self):
        return f"{self.actor} rest"


@rw.hook(phases=("base", "more"), default_phase="more")
def stride(turn, dash):
    """Change ``dash["cells"]``."""


@rw.rule(hooks.setup)
def setup(turn, scenario):
    turn.board = rw.SquareBoard([["track"] * turn[LENGTH]])
    for entry in scenario[UNITS]:
        turn.add(entry.id, entry.side, entry.kind, entry.at, entry.values)


@rw.rule(hooks.actors)
def actors(turn):
    return turn.units


@rw.rule(hooks.parse_order)
def notation(turn, line):
    actor, _, verb = line.text.partition(" ")
    return {"run": Run(actor), "rest": Rest(actor)}.get(verb)


@rw.rule(hooks.list_orders)
def listing(turn, actor):
    return [Rest(actor), Run(actor)]


@rw.rule(hooks.default_order)
def default(turn, actor):
    return Rest(actor)


@rw.rule(stride, phase="base")
def die(turn, dash):
    """A runner goes as far as a d3."""
    dash["cells"] = turn.rng.roll(3)


@rw.rule(hooks.carry_out, on=Run)
def run(turn, order):
    unit, dash, cells = turn.units[order.actor], {"cells": 1}, turn.board.cells
    turn.call(stride, dash)
    unit.at = cells[min(cells.index(unit.at) + dash["cells"], len(cells) - 1)]
    turn.emit(RAN, unit=unit.id, cells=dash["cells"])


@rw.rule(hooks.carry_out, id="race.fatigue", phase="after", owns=[TIRED])
def tire(turn, order):
    turn.units[order.actor][TIRED] = turn.units[order.actor][TIRED] + 1 if order.type == "run" else 0


@rw.rule(hooks.check_order, on=Run, id="race.fatigue.check", owns=[TIRED, EXHAUSTED])
def exhausted(turn, order):
    return turn.refuse(EXHAUSTED, unit=order.actor) if turn.units[order.actor][TIRED] >= 2 else None


@rw.rule(hooks.resolve)
def clock(turn, orders):
    turn.number += 1


@rw.rule(hooks.outcome)
def finish(turn):
    winners = [unit.side for unit in turn.units.values() if unit.at == turn.board.cells[-1]]
    return rw.Outcome(winners, "The line is crossed.") if winners else None
