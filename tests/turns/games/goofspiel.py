"""Goofspiel with four cards, for two or three: sealed bids for prizes that come from the highest down."""

import rulewright as rw
import rulewright_turns as turns
from rulewright import hooks

PLUGIN = rw.Plugin("goofspiel", uses=["turns"])
PLAYERS = turns.Players("ann", "bob", "cy", min_players=2, phases={"bid": turns.together})
CARDS = (1, 2, 3, 4)
SPENT = rw.SideField[tuple[int, ...]]("spent", ())
POINTS = rw.SideField("points", 0, minimum=0, maximum=sum(CARDS), scenario=True)


@rw.order("bid {card}", card=CARDS, during="bid")
def bid(turn: rw.Turn, side: str, card: int) -> None:
    turn[SPENT][side] += (card,)


@bid.refuse_if("{actor} has spent {spent}.")
def already_spent(turn: rw.Turn, side: str, card: int) -> dict[str, object] | None:
    return {"spent": turn[SPENT][side]} if card in turn[SPENT][side] else None


@rw.rule(hooks.resolve)
def award(turn: rw.Turn, orders: object) -> None:
    bids = {side: spent[-1] for side, spent in turn[SPENT].items()}
    best, *others = [side for side in bids if bids[side] == max(bids.values())]
    turn[POINTS][best] += 0 if others else CARDS[-turn.number]


@rw.rule(hooks.outcome)
def count(turn: rw.Turn) -> rw.Outcome | None:
    return rw.Outcome(scores=turn[POINTS]) if turn.number > len(CARDS) else None
