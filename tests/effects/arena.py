"""A stranger's game on the damage pipeline: each step, the first unit fights a round with the second."""

from typing import ClassVar

import attrs

import rulewright as rw
from rulewright import hooks
from rulewright_damage import HP, Hit, deal

PLUGIN = rw.Plugin("arena", uses=["damage.life"])
UNITS = rw.ScenarioField[tuple[rw.UnitEntry, ...]]("units", ())


@attrs.frozen
class Wait(rw.Order):
    type: ClassVar[str] = "wait"
    actor: str

    def __str__(self):
        return "wait"


@rw.rule(hooks.setup, phase="units")
def enter(turn, scenario):
    """Each unit is its own side."""
    for unit in scenario[UNITS]:
        turn.add(unit.id, unit.id, unit.kind, "", unit.values)


@rw.rule(hooks.actors)
def actors(turn):
    """The first unit acts."""
    return list(turn.units)[:1]


@rw.rule(hooks.default_order)
def wait(turn, actor):
    """It has nothing to choose."""
    return Wait(actor)


@rw.rule(hooks.resolve, phase="before")
def opening_blow(turn, orders):
    """In the first round, the first unit hits the second for 1."""
    if turn.number == 1:
        deal(turn, Hit(*turn.units.values()))


@rw.rule(hooks.resolve)
def next_round(turn, orders):
    """Each step is a round."""
    turn.number += 1


def pair(a=(), b=()):
    return {"units": [{"id": id, "kind": "ox", "hp": 100} | dict(own) for id, own in (("a", a), ("b", b))]}


def lives(rules, state, steps):
    """The second unit's life after each step."""
    found = []
    for _ in range(steps):
        state = rules.step(state).state
        found.append(state.units["b"][HP])
    return found
