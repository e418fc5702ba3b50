"""Valid data of each bundled game, and the ways to spoil it."""

import copy
import functools
import json

import rulewright as rw
from rulewright import bots, rendering

GAMES = ("skirmish", "campaign", "classic", "expedition")
ODD = [
    *(None, True, 0, -1, 1, 7, 10**9, 10**30, 1.5, 1e-320, float("nan"), float("inf")),
    *("", " ", "x", "0/0", "1/3", "-1/3", "{a}", "a\nb", "\x00", "\ud800", "ß\u0301", "a/b", "x" * 300),
    *([], [None], [[]], ["x"], [1, 2], {}, {"": 0}, {"name": "x"}),
]


@functools.cache
def rules_of(game):
    return rw.assemble(game)


@functools.cache
def match_of(game):
    """A few steps in. Classic's goes as far as its builds."""
    rules = rules_of(game)
    match = rw.Match(rules, seed=1)
    while match.state.outcome is None and len(match.history) < 2:
        sides = dict.fromkeys(map(match.state.side_of, rules.actors(match.state)))
        bot = "greedy" if "greedy" in bots.available(rules) else "random"
        match.play({side: bots.choose(rules, match.state, side, bot) for side in sides})
    return match


def places(data, place=()):
    yield place
    if isinstance(data, (dict, list)):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from places(data[key], (*place, key))


def at(data, place):
    return functools.reduce(lambda part, key: part[key], place, data)


def spoilt(data, place, how, value=None):
    """A copy with the value at a place set, dropped, doubled or given another key."""
    data = json.loads(json.dumps(data))
    if not place:
        return value if how == "set" else data
    parent, key = at(data, place[:-1]), place[-1]
    if how == "set":
        parent[key] = copy.deepcopy(value)
    elif how == "drop":
        del parent[key]
    elif isinstance(parent, list):
        parent.insert(key, parent[key])
    else:
        parent[value if isinstance(value, str) else key.upper()] = parent[key]
    return data


def use(rules, state):
    """All that a host would go on to do with a state that was accepted."""
    dice = rw.SeededRng(1)
    for _ in range(2):
        rendering.svg(rules.view(state, next(iter(state.sides), None)), rules=rules)
        json.dumps(rules.dump(state), allow_nan=False)
        if state.outcome is not None:
            return
        orders = [dice.choice(rules.legal_orders(state, actor)) for actor in rules.actors(state)]
        result = rules.step(state, [*map(str, orders)])
        json.dumps(result.events_for(None), allow_nan=False)
        state = result.state
