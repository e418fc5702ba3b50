"""Positions as the outside data writes them, and that data."""

import functools
import json
import os
from pathlib import Path

import pytest

import rulewright as rw
from rulewright_classic import DISLODGED

RULES = rw.assemble("classic")
DATA = Path(__file__).resolve().parents[3] / "shared" / "data"


@functools.cache
def outside(name):
    """The records of a data file by id, or none where it is absent."""
    path = DATA / f"{name}.json"
    return {record["id"]: record for record in json.loads(path.read_text("utf-8"))} if path.exists() else {}


def need(name):
    if not outside(name):
        reason = f"{DATA / name}.json is absent"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    return outside(name)


def start(record, rules=RULES):
    return rules.start({key: record[key] for key in ("phase", "units", "centres") if key in record}, seed=1)


def by_power(listed):
    return {power: sorted(entries) for power, entries in listed.items() if entries}


def units(state, dislodged=False):
    found = {}
    for unit in state.units.values():
        if unit[DISLODGED] == dislodged:
            found.setdefault(unit.side, []).append(f"{unit.kind[0].upper()} {unit.at}")
    return by_power(found)


def replay(game, rules=RULES):
    """Each recorded step, with the state before it and its result."""
    state = start(game, rules)
    for step in game["steps"]:
        if state.phase == "winter-adjustment" != step["phase"]:  # A winter with no orders may be missing.
            state = rules.step(state).state
        result = rules.step(state, step["orders"], lenient=True)
        yield step, state, result
        state = result.state


class Table:
    """A position given as ``england="F lon, A wal"``, and the steps played from it."""

    def __init__(self, rules=RULES, phase="spring-movement", centres=None, **powers):
        scenario = {"phase": phase, "units": {power: own.split(", ") for power, own in powers.items()}}
        self.rules, self.events = rules, ()
        self.state = rules.start(scenario | {"centres": centres or {}}, seed=1)

    def play(self, *orders, lenient=False):
        result = self.rules.step(self.state, orders, lenient=lenient)
        self.state, self.events = result.state, result.events
        return self

    def event(self, order):
        (found,) = [event for event in self.events if event.fields.get("order") == order]
        return found

    def refusal(self, order, side=None):
        (refusal,) = self.rules.check(self.state, order, side)
        return refusal

    def listed(self):
        actors = self.rules.actors(self.state)
        return [str(order) for actor in actors for order in self.rules.legal_orders(self.state, actor)]

    @property
    def view(self):
        return self.rules.view(self.state)

    @property
    def units(self):
        return units(self.state)

    @property
    def dislodged(self):
        return units(self.state, dislodged=True)
