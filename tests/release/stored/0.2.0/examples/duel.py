"""Duel: a card game with hidden hands, and counters to counters.

rulewright play examples/duel.py --human red
"""

from collections.abc import Mapping

import rulewright as rw
from rulewright import hooks
from rulewright_cards import CARD_MOVED, Card, Zone, cards, draw, look, move, put, shuffle

PLUGIN = rw.Plugin("duel", "Two mages duel with cards.", uses=["cards"])
DECK, HAND = Zone("deck", seen_by="host"), Zone("hand", seen_by="owner")
TABLE, GRAVE = Zone("creatures", seen_by="everyone"), Zone("grave", seen_by="everyone")
STACK = Zone("stack", seen_by="everyone", shared=True)
LIFE = rw.GameField[Mapping[str, int]]("life", {"red": 12, "blue": 14}, "Each side's life.")
RESPOND = rw.Question("respond", "{rival} casts {card}. Counter it?")
KEEP = rw.Question("keep", "Which card do you keep?")
RIVAL, POWER = {"red": "blue", "blue": "red"}, {"bear": 2, "wolf": 1}
TEXTS = {name: f"Deals {power} a turn." for name, power in POWER.items()}
TEXTS |= {"bolt": "Kills a creature.", "counter": "Stops a card.", "scry": "Look at three, keep one."}


@rw.order("{actor}: cast {card}")
class Cast(rw.Order):
    card: str


@rw.order("{actor}: pass")
class Pass(rw.Order):
    pass


@rw.rule(hooks.setup, owns=[Card(name, text) for name, text in TEXTS.items()])
def deal(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """Each side shuffles four of each card, and draws four. Red goes first."""
    turn.sides, turn.phase = ("red", "blue"), "red"
    for side in turn.sides:
        put(turn, side, DECK, [*TEXTS] * 4)
        shuffle(turn, side, DECK)
        draw(turn, side, DECK, HAND, 4)


@rw.rule(hooks.actors)
def in_turn(turn: rw.Turn) -> list[str]:
    """The sides take turns."""
    return [turn.phase]


@rw.rule(hooks.list_orders)
def orders(turn: rw.Turn, actor: str) -> list[rw.Order]:
    """A side passes, or casts a card of its hand. A counter waits for a card to stop."""
    return [Pass(actor), *(Cast(actor, card) for card in sorted({*cards(turn, actor, HAND)} - {"counter"}))]


def resolves(turn: rw.Turn, side: str, card: str) -> bool:
    """The rival may counter a card, and so on. It is always asked, or silence would show its hand."""
    move(turn, side, card, HAND, STACK)
    options = ["no", "yes"] if "counter" in cards(turn, RIVAL[side], HAND) else ["no"]
    answer = turn.ask(RIVAL[side], RESPOND, options, always=True, rival=side, card=card)
    stands = answer == "no" or not resolves(turn, RIVAL[side], "counter")
    draw(turn, side, STACK, TABLE if stands and card in POWER else GRAVE)
    return stands


@rw.rule(hooks.carry_out, on=Cast)
def cast(turn: rw.Turn, order: Cast) -> None:
    """A bolt kills the rival's strongest creature. A scry keeps one of the deck's top three cards."""
    side, rival, stands = order.actor, RIVAL[order.actor], resolves(turn, order.actor, order.card)
    if stands and order.card == "bolt" and (creatures := cards(turn, rival, TABLE)):
        move(turn, rival, max(creatures, key=POWER.__getitem__), TABLE, GRAVE)
    if stands and order.card == "scry" and (top := look(turn, side, DECK, 3)):
        move(turn, side, turn.ask(side, KEEP, sorted({*top}), always=True), DECK, HAND, within=3)


@rw.rule(hooks.on_event, on=CARD_MOVED)
def mourn(turn: rw.Turn, event: rw.Event) -> None:
    """When a creature dies, its side draws."""
    if event["source"] == TABLE.name:
        draw(turn, event["owner"], DECK, HAND, or_fewer=True)


@rw.rule(hooks.resolve)
def attack(turn: rw.Turn, orders: object) -> None:
    """The side's creatures attack. Then the rival draws, and has its turn."""
    rival, damage = RIVAL[turn.phase], sum(POWER[card] for card in cards(turn, turn.phase, TABLE))
    turn[LIFE] = {**turn[LIFE], rival: turn[LIFE][rival] - damage}
    turn.phase, turn.number = rival, turn.number + 1
    draw(turn, rival, DECK, HAND, or_fewer=True)


@rw.rule(hooks.outcome)
def victory(turn: rw.Turn) -> rw.Outcome | None:
    """A side loses when it has no life left, or once its deck is empty."""
    if turn[LIFE][turn.phase] <= 0 or not cards(turn, turn.phase, DECK):
        return rw.Outcome([RIVAL[turn.phase]], f"{turn.phase} has run out of life or of cards.")
    return None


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
    """For learners, these are all the orders and answers that a side may ever have."""
    answers = [rw.Answer(side, option) for option in ("no", "yes", *TEXTS)]
    return [str(order) for order in (Pass(side), *(Cast(side, card) for card in TEXTS), *answers)]
