"""The bots in the example duel, where decks and hands are hidden."""

from pathlib import Path

import pytest

import rulewright as rw
from rulewright import bots, hooks
from rulewright_cards import Card, Zone, cards

DUEL = rw.assemble(Path(__file__).parents[2] / "examples" / "duel.py")
DECK = DUEL.declared(Zone)["deck"]
RIGHT = rw.GameField("right", False)


@rw.order("{actor}: call {card}")
class Call(rw.Order):
    card: str


@rw.rule(hooks.list_orders, replaces=["duel.cast", "duel.pass"])
def calls(turn, actor):
    return [Call(actor, card) for card in turn.declared(Card)]


@rw.rule(hooks.carry_out, on=Call, owns=[Call, RIGHT])
def call(turn, order):
    turn[RIGHT] = cards(turn, order.actor, DECK)[0] == order.card


@rw.rule(hooks.outcome, before="turns")
def called(turn):
    return rw.Outcome("red" if turn[RIGHT] else "blue", "A card is called.") if turn.number > 1 else None


@pytest.mark.parametrize("bot", ["lookahead", "mcts:100"])
def test_no_bot_can_call_the_top_card(bot):
    def right_calls(rules, games):
        states = [rules.start(seed=seed) for seed in range(games)]
        return sum(rules.step(state, bots.choose(rules, state, "red", bot)).state[RIGHT] for state in states)

    rules = DUEL.changed(add=[calls, call, called])
    assert right_calls(rules, 12) <= 6  # No card is more than a quarter of the deck.
