"""Go Fish with pairs, for two to four."""

import rulewright as rw
import rulewright_turns as turns
from rulewright import hooks
from rulewright_cards import Zone, cards, draw, move, put, shuffle

PLUGIN = rw.Plugin("go_fish", uses=["cards", "turns"])
PLAYERS = turns.Players("ann", "bob", "cy", "di", min_players=2)
POND, HAND = Zone("pond", seen_by="host", shared=True), Zone("hand", seen_by="owner")
PAIRS, RANKS = Zone("pairs", seen_by="everyone"), "AKQJT"


@rw.rule(hooks.setup)
def deal(turn: rw.Turn, scenario: rw.Scenario) -> None:
    put(turn, None, POND, [*RANKS] * 4)
    shuffle(turn, None, POND)
    for side in turn.sides:
        draw(turn, side, POND, HAND, 3)


@rw.order(
    "ask {rival} for {rank}", rival=lambda turn, side: [it for it in turn.sides if it != side], rank=RANKS
)
def ask(turn: rw.Turn, side: str, rival: str, rank: str) -> None:
    if rank in cards(turn, rival, HAND):
        move(turn, rival, rank, HAND, PAIRS, to=side)
        move(turn, side, rank, HAND, PAIRS)
        turns.play_again(turn)
    else:
        draw(turn, side, POND, HAND)
    if not (cards(turn, None, POND) and all(cards(turn, it, HAND) for it in turn.sides)):
        turns.end_game(turn, rw.Outcome(scores={it: len(cards(turn, it, PAIRS)) // 2 for it in turn.sides}))


@ask.refuse_if("You hold no {rank}.")
def not_held(turn: rw.Turn, side: str, rank: str) -> bool:
    return rank not in cards(turn, side, HAND)
