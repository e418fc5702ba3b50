"""Bidding whist: a card game for two to four players, in which you must win just the tricks that you bid.

rulewright play examples/whist.py --players 3 --human north
"""

import rulewright as rw
import rulewright_turns as turns
from rulewright import hooks
from rulewright_cards import Zone, cards, draw, move, put, shuffle


def bidders(turn: rw.Turn) -> list[str]:
    """A round is one trick, and the sides bid only before the first."""
    return turns.seats(turn) if turn.number == 1 else []


PLUGIN = rw.Plugin("whist", "Bid for tricks, with spades as trumps.", uses=["cards", "turns"])
PLAYERS = turns.Players(
    "north", "east", "south", "west", min_players=2, phases={"bid": bidders, "play": turns.seats}
)
DECK, HAND = Zone("deck", seen_by="host", shared=True), Zone("hand", seen_by="owner")
TABLE, PLAYED = Zone("table", seen_by="everyone"), Zone("played", seen_by="everyone", shared=True)
BID = rw.SideField[int | None]("bid", None, "The tricks that a side means to win.")
WON = rw.SideField("tricks", 0, "The tricks that it has won.")
TAKEN = rw.EventType("taken", "{side} takes the trick.", fields={"side": str})

TRICKS, RANKS = 5, "789TJQKA"
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
PACK = [rank + suit for suit in SUITS for rank in RANKS]


@rw.rule(hooks.setup)
def deal(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """Each side is dealt five of the 32 cards."""
    put(turn, None, DECK, PACK)
    shuffle(turn, None, DECK)
    for side in turn.sides:
        draw(turn, side, DECK, HAND, TRICKS)


@rw.order("bid {tricks}", tricks=range(TRICKS + 1), during="bid")
def bid(turn: rw.Turn, side: str, tricks: int) -> None:
    """A side says how many tricks it will win."""
    turn[BID][side] = tricks


@rw.order("play {card}", card=PACK, during="play")
def play(turn: rw.Turn, side: str, card: str) -> None:
    """A side plays a card to the trick."""
    move(turn, side, card, HAND, TABLE)


@play.refuse_if("You do not hold {card}.")
def not_held(turn: rw.Turn, side: str, card: str) -> bool:
    """The card comes from the side's hand."""
    return card not in cards(turn, side, HAND)


@play.refuse_if("You must follow with {suit}.")
def revoke(turn: rw.Turn, side: str, card: str) -> dict[str, str] | None:
    """A side that has a card of the suit that was led must play one."""
    for led in (lead[1] for lead in cards(turn, turn[turns.FIRST], TABLE)):
        if card[1] != led and any(held[1] == led for held in cards(turn, side, HAND)):
            return {"suit": SUITS[led]}
    return None


@rw.rule(hooks.resolve)
def trick(turn: rw.Turn, orders: object) -> None:
    """The highest spade takes a full trick, or else the highest card of the suit led. Its side leads next."""
    played = {side: card for side in turns.seats(turn) for card in cards(turn, side, TABLE)}
    if len(played) == len(turn.sides):
        led = played[turn[turns.FIRST]][1]
        winner = max(
            played, key=lambda it: (played[it][1] == "S", played[it][1] == led, RANKS.index(played[it][0]))
        )
        for side in played:
            draw(turn, side, TABLE, PLAYED)
        turn[WON][winner] += 1
        turn.emit(TAKEN, side=winner)
        turns.end_round(turn, winner)


@rw.rule(hooks.outcome)
def score(turn: rw.Turn) -> rw.Outcome | None:
    """After the last trick a side scores one for each that it took, and ten more if that is what it bid."""
    if turn.number <= TRICKS:
        return None
    scores = {side: won + 10 * (won == turn[BID][side]) for side, won in turn[WON].items()}
    return rw.Outcome(scores=scores, stakes=TRICKS + 10)
