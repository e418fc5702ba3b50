"""A game with no board or units, whose hands and deck are secret, and which has no `guess_hidden` rule."""

from collections.abc import Mapping
from typing import ClassVar

import attrs

import rulewright as rw
from rulewright import hooks

PLUGIN = rw.Plugin("cards", simultaneous=True)
STACKED = rw.ScenarioField("stacked", False, "Whether the cards are dealt in order.")
HANDS = rw.GameField[Mapping[str, tuple[int, ...]]]("hands", {}, seen_by="owner")
DECK = rw.GameField[tuple[int, ...]]("deck", (), seen_by="host")
SCORE = rw.GameField[Mapping[str, int]]("score", {})


@attrs.frozen
class Bid(rw.Order):
    type: ClassVar[str] = "bid"
    place: str

    def __str__(self):
        return f"{self.actor}: {self.place}"


def shuffled(turn, cards):
    cards = sorted(cards)
    return [cards.pop(turn.rng.below(len(cards))) for _ in range(len(cards))]


@rw.rule(hooks.setup)
def deal(turn, scenario):
    cards = list(range(9)) if scenario[STACKED] else shuffled(turn, range(9))
    turn.sides, turn[SCORE] = ("red", "blue"), {"red": 0, "blue": 0}
    turn[HANDS], turn[DECK] = {"red": cards[:3], "blue": cards[3:6]}, cards[6:]


@rw.rule(hooks.actors)
def everyone(turn):
    return turn.sides


@rw.rule(hooks.list_orders)
def listing(turn, actor):
    return [Bid(actor, "first"), Bid(actor, "last")]


@rw.rule(hooks.parse_order)
def notation(turn, line):
    side, _, place = line.text.partition(": ")
    return Bid(side, place) if place in ("first", "last") else None


@rw.rule(hooks.resolve)
def trick(turn, orders):
    last = {order.actor for order in orders if order.place == "last"}
    hands = {side: list(turn[HANDS][side]) for side in turn.sides}
    _, winner = max((hand.pop(-1 if side in last else 0), side) for side, hand in hands.items())
    turn[HANDS], turn[SCORE] = hands, {**turn[SCORE], winner: turn[SCORE][winner] + 1}


@rw.rule(hooks.outcome)
def most_tricks(turn):
    return None if turn[HANDS]["red"] else rw.Outcome(max(turn.sides, key=turn[SCORE].get), "Most tricks.")
