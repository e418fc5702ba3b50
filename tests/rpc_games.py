"""The rule sets that the protocol and the schema are tried on, and a short way to call a session."""

import functools
import json
from pathlib import Path

import rulewright as rw
from rulewright import hooks

TESTS = Path(__file__).parent
EXAMPLES = TESTS.parent / "examples"


@rw.rule(hooks.sight, id="fog.near")
def near(turn, side):
    """A side sees the cells of its units, and those next to them."""
    held = {unit.at for unit in turn.units.values() if unit.side == side and unit.at in turn.board.cells}
    return held | {cell for at in held for cell in turn.board.neighbours(at)}


GAMES = {
    **{name: (name, []) for name in ("skirmish", "expedition", "campaign", "classic")},
    **{f"{name} in fog": (name, [near]) for name in ("skirmish", "campaign", "classic")},
    **{name: (EXAMPLES / f"{name}.py", []) for name in ("breach", "duel", "manhunt", "tic_tac_toe", "whist")},
    **{path.stem: (path, []) for path in sorted((TESTS / "turns" / "games").glob("[a-z]*.py"))},
    "breach in fog": (EXAMPLES / "breach.py", [near, EXAMPLES / "breach_frost.py"]),
    "house skirmish": ("skirmish", [EXAMPLES / f"{name}.py" for name in ("fog", "parry", "poison")]),
    "house expedition": ("expedition", [EXAMPLES / "fourth_style.py"]),
    "house campaign": ("campaign", [EXAMPLES / "seventh_order.py"]),
    "house classic": ("classic", [EXAMPLES / "classic_variant.py"]),
}


@functools.cache
def game(name):
    return rw.assemble(*GAMES[name])


def request(method, id=1, **params):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def send(session, message):
    return json.loads(session.handle(json.dumps(message)))


def call(session, method, **params):
    response = send(session, request(method, **params))
    assert "error" not in response, response["error"]
    return response["result"]


def error(session, method, **params):
    return send(session, request(method, **params))["error"]


def random_orders(match, rng):
    """One legal order for each actor, which together may still be refused."""
    rules, state = match.rules, match.state
    return [rng.choice(rules.legal_orders(state, actor)) for actor in rules.actors(state)]
