"""Kuhn poker: three cards, an ante of one chip, and one bet of one more."""

import rulewright as rw
import rulewright_turns as turns
from rulewright import hooks
from rulewright_cards import Zone, draw, put, reveal, shuffle

PLUGIN = rw.Plugin("kuhn", uses=["cards", "turns"])
PLAYERS = turns.Players("first", "second")
DECK, HAND = Zone("deck", "host", shared=True), Zone("hand", "owner")
CALLS = rw.GameField[tuple[str, ...]]("calls", ())
RANKS = ["J", "Q", "K"]


@rw.rule(hooks.setup)
def deal(turn, scenario):
    put(turn, None, DECK, RANKS)
    shuffle(turn, None, DECK)
    for side in turn.sides:
        draw(turn, side, DECK, HAND)


@rw.order("{call}", call=["pass", "bet"])
def speak(turn, side, call):
    before = turn[CALLS][-1:]
    turn[CALLS] += (call,)
    if before == (call,):
        ranks = {it: RANKS.index(*reveal(turn, it, HAND)) for it in turn.sides}
        loser, chips = min(ranks, key=ranks.get), 1 + (call == "bet")
    elif before == ("bet",):
        loser, chips = side, 1
    else:
        return
    turns.end_game(
        turn, rw.Outcome(scores={it: -chips if it == loser else chips for it in turn.sides}, stakes=2)
    )
