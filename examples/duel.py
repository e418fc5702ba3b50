"""Duel: a card game with hidden hands, and counters to counters.

rulewright play examples/duel.py --human red
"""

import rulewright as rw
import rulewright_turns as turns
from rulewright import hooks
from rulewright_cards import CARD_MOVED, Card, Zone, cards, draw, look, move, put, shuffle

PLUGIN = rw.Plugin("duel", "Two mages duel with cards.", uses=["cards", "turns"])
PLAYERS = turns.Players("red", "blue")
DECK, HAND = Zone("deck", seen_by="host"), Zone("hand", seen_by="owner")
TABLE, GRAVE = Zone("creatures", seen_by="everyone"), Zone("grave", seen_by="everyone")
STACK = Zone("stack", seen_by="everyone", shared=True)
LIFE = rw.SideField("life", 12, "Each side's life.")
RESPOND = rw.Question("respond", "{rival} casts {card}. Counter it?")
KEEP = rw.Question("keep", "Which card do you keep?")
RIVAL, POWER = {"red": "blue", "blue": "red"}, {"bear": 2, "wolf": 1}
TEXTS = {name: f"Deals {power} a turn." for name, power in POWER.items()}
TEXTS |= {"bolt": "Kills a creature.", "counter": "Stops a card.", "scry": "Look at three, keep one."}


@rw.rule(hooks.setup, owns=[Card(name, text) for name, text in TEXTS.items()])
def deal(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """Each side shuffles four of each card, and draws four. Blue goes second, and has two more lives."""
    turn[LIFE]["blue"] += 2
    for side in turn.sides:
        put(turn, side, DECK, [*TEXTS] * 4)
        shuffle(turn, side, DECK)
        draw(turn, side, DECK, HAND, 4)


def resolves(turn: rw.Turn, side: str, card: str) -> bool:
    """The rival may counter a card, and so on. It is always asked, or silence would show its hand."""
    move(turn, side, card, HAND, STACK)
    options = ["no", "yes"] if "counter" in cards(turn, RIVAL[side], HAND) else ["no"]
    answer = turn.ask(RIVAL[side], RESPOND, options, always=True, rival=side, card=card)
    stands = answer == "no" or not resolves(turn, RIVAL[side], "counter")
    draw(turn, side, STACK, TABLE if stands and card in POWER else GRAVE)
    return stands


@rw.order("cast {card}", card=sorted(TEXTS.keys() - {"counter"}))
def cast(turn: rw.Turn, side: str, card: str) -> None:
    """A bolt kills the rival's strongest creature. A scry keeps one of the deck's top three cards."""
    stands = resolves(turn, side, card)
    if stands and card == "bolt" and (creatures := cards(turn, RIVAL[side], TABLE)):
        move(turn, RIVAL[side], max(creatures, key=POWER.__getitem__), TABLE, GRAVE)
    if stands and card == "scry" and (top := look(turn, side, DECK, 3)):
        move(turn, side, turn.ask(side, KEEP, sorted({*top}), always=True), DECK, HAND, within=3)


@cast.refuse_if("You hold no {card}.")
def not_held(turn: rw.Turn, side: str, card: str) -> bool:
    """A card is cast from the hand."""
    return card not in cards(turn, side, HAND)


@rw.order("pass")
def pass_(turn: rw.Turn, side: str) -> None:
    """A side may cast nothing."""


@rw.rule(hooks.on_event, on=CARD_MOVED)
def mourn(turn: rw.Turn, event: rw.Event) -> None:
    """When a creature dies, its side draws."""
    if event["source"] == TABLE.name:
        draw(turn, event["owner"], DECK, HAND, or_fewer=True)


@rw.rule(hooks.resolve)
def attack(turn: rw.Turn, orders: object) -> None:
    """The side's creatures attack, and the rival draws. It loses if it has no life left, or no deck."""
    (side,) = turns.to_act(turn)
    rival = RIVAL[side]
    turn[LIFE][rival] -= sum(POWER[card] for card in cards(turn, side, TABLE))
    draw(turn, rival, DECK, HAND, or_fewer=True)
    if turn[LIFE][rival] <= 0 or not cards(turn, rival, DECK):
        turns.end_game(turn, rw.Outcome(side, f"{rival} has run out of life or of cards."))


@rw.rule(hooks.evaluate)
def evaluate(turn: rw.Turn, side: str) -> float:
    """For bots, a side's worth is its life, four times its creatures' power, and its hand."""
    worth = {it: turn[LIFE][it] + sum(4 * POWER[card] for card in cards(turn, it, TABLE)) for it in RIVAL}
    lead = (
        worth[side] + len(cards(turn, side, HAND)) - worth[RIVAL[side]] - len(cards(turn, RIVAL[side], HAND))
    )
    return 0.5 + lead / (20 + 2 * abs(lead))


@rw.rule(hooks.actions)
def actions(turn: rw.Turn, side: str) -> list[str]:
    """For learners, these are all the answers that a side may give. Its orders' options are the rest."""
    return [str(rw.Answer(side, option)) for option in ("no", "yes", *TEXTS)]
