"""Small games for the tests of the short forms."""

from pathlib import Path
from types import SimpleNamespace

import rulewright as rw
import rulewright_turns as turns

GAMES, EXAMPLES = Path(__file__).parent / "games", Path(__file__).parents[2] / "examples"


@rw.order("wait")
def wait(turn, side):
    """Nothing happens."""


def game(*parts, players=None, **options):
    """A game called `toy` of these parts, for ann, bob and cy, who may always wait."""
    named = {f"part_{place}": part for place, part in enumerate(parts)}
    players = players or turns.Players("ann", "bob", "cy")
    manifest = rw.Plugin("toy", uses=["turns"])
    return rw.assemble(SimpleNamespace(manifest=manifest, players=players, wait=wait, **named), **options)


def play(rules, *steps, state=None):
    state = state or rules.start(seed=1)
    for orders in steps:
        state = rules.step(state, orders).state
    return state


def legal(rules, state, actor=None):
    return [
        str(order).partition(": ")[2] for order in rules.legal_orders(state, actor or rules.actors(state)[0])
    ]


def refusal(rules, state, order):
    (found,) = rules.check(state, [order])
    return found
