"""Market: cards are put in hands, decks are searched, and a question may have one option."""

import rulewright as rw
from rulewright import hooks
from rulewright_cards import Zone, cards, draw, move, put, shuffle

PLUGIN = rw.Plugin("market", uses=["cards"])
DECK, HAND, SOLD = Zone("deck", "host"), Zone("hand", "owner"), Zone("sold", "everyone")
TIP, SELL = rw.Question("tip", "Which tip do you take?"), rw.Question("sell", "Which card do you sell?")


@rw.order("{actor}: {deed}")
class Do(rw.Order):
    deed: str


@rw.rule(hooks.setup)
def deal(turn, scenario):
    turn.sides, turn.phase = ("ann", "bob"), "ann"
    for side in turn.sides:
        put(turn, side, DECK, ["fig", "fig", "oil", "oil", "salt"])
        shuffle(turn, side, DECK)
        put(turn, side, HAND, ["coin"])


@rw.rule(hooks.actors)
def in_turn(turn):
    return [turn.phase]


@rw.rule(hooks.list_orders)
def orders(turn, actor):
    return [Do(actor, deed) for deed in ("mint", "search", "draw", "sell", "return")]


@rw.rule(hooks.carry_out, on=Do)
def do(turn, order):
    side, hand = order.actor, cards(turn, order.actor, HAND)
    if order.deed == "mint":
        put(turn, side, HAND, ["coin"])
    elif order.deed == "search" and "fig" in cards(turn, side, DECK):
        move(turn, side, "fig", DECK, HAND, reveal=True)
    elif order.deed == "draw":
        draw(turn, side, DECK, HAND, or_fewer=True)
    elif order.deed == "sell" and hand:
        put(turn, side, HAND, [turn.ask(side, TIP, ["coin"])])
        move(turn, side, turn.ask(side, SELL, sorted({*hand})), HAND, SOLD)
    elif order.deed == "return" and hand:
        move(turn, side, hand[0], HAND, DECK)
        shuffle(turn, side, DECK)


@rw.rule(hooks.resolve)
def next_turn(turn, orders):
    turn.phase, turn.number = "bob" if turn.phase == "ann" else "ann", turn.number + 1


@rw.rule(hooks.outcome)
def end(turn):
    return rw.Outcome([], "The market closes.") if turn.number > 20 else None
