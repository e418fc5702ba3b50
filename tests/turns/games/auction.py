"""An auction: sealed bids for a lot each round, after which its buyer keeps two of three goods."""

from itertools import combinations

import rulewright as rw
import rulewright_turns as turns


def buyer(turn: rw.Turn) -> list[str]:
    best, *tied = [side for side in turns.seats(turn) if turn[BID][side] == max(turn[BID].values())]
    return [] if tied else [best]


PLUGIN = rw.Plugin("auction", uses=["turns"])
PLAYERS = turns.Players("ann", "bob", "cy", min_players=2, phases={"bid": turns.together, "choose": buyer})
COINS, BID = rw.SideField("coins", 5, minimum=0), rw.SideField("bid", 0)
WORTH = rw.SideField("worth", 0, seen_by="owner", deal=lambda turn, side: turn.rng.roll(3))
GOODS = rw.SideField[tuple[int, ...]]("goods", ())


@rw.rule(turns.begin_round)
def next_lot(turn: rw.Turn) -> None:
    turn[BID] = {}
    turn[turns.OUT] = frozenset(side for side in turn.sides if not turn[COINS][side])
    if turn.number > 3 or not turns.seats(turn):
        scores = {it: turn[COINS][it] + 3 * turn[GOODS][it].count(turn[WORTH][it]) for it in turn.sides}
        turns.end_game(turn, rw.Outcome(reason="All is sold.", scores=scores, stakes=14))


@rw.order("bid {coins}", coins=lambda turn, side: range(turn[COINS][side] + 1), during="bid")
def bid(turn: rw.Turn, side: str, coins: int) -> None:
    turn[BID][side] = coins


@rw.order("keep {goods}", goods=map(frozenset, combinations((1, 2, 3), 2)), during="choose")
def keep(turn: rw.Turn, side: str, goods: frozenset[int]) -> None:
    turn[COINS][side] -= turn[BID][side]
    turn[GOODS][side] += tuple(sorted(goods))
    turns.end_round(turn, side)
