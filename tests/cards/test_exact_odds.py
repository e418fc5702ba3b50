"""A side's odds against brute force: every way that the shuffles can go, less those that it can rule out."""

from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import rulewright as rw
from cards.table import HAND, PILE, STOCK, Table
from rulewright_cards import cards, draw, gather, look, move, put, reveal, shuffle, swap


def search(turn, name):
    """Ann looks through the stock for a card. Where she finds none, this is not the game that she saw."""
    if name in cards(turn, None, STOCK):
        move(turn, "ann", name, STOCK, PILE)
        return True
    return False


def play_at_random(turn):
    if held := cards(turn, "bob", HAND):
        move(turn, "bob", turn.rng.choice(held), HAND, PILE)
        shuffle(turn, "bob", HAND)


CALLS = {
    "shuffle stock": lambda turn: shuffle(turn, None, STOCK),
    "shuffle hand": lambda turn: shuffle(turn, "bob", HAND),
    "draw": lambda turn: draw(turn, "bob", STOCK, HAND, or_fewer=True),
    "draw shown": lambda turn: draw(turn, "bob", STOCK, HAND, reveal=True, or_fewer=True),
    "discard": lambda turn: draw(turn, "bob", HAND, PILE, or_fewer=True),
    "put back": lambda turn: draw(turn, "bob", HAND, STOCK, bottom=True, or_fewer=True),
    "take back": lambda turn: draw(turn, "bob", PILE, HAND, or_fewer=True),
    "look": lambda turn: look(turn, "ann", STOCK, 1),
    "reveal": lambda turn: reveal(turn, "bob", HAND),
    "swap": lambda turn: swap(turn, "ann", "bob", HAND),
    "gather": lambda turn: gather(turn, STOCK),
    "play": play_at_random,
    "search": lambda turn: search(turn, "a"),
}
PILES = [(None, STOCK), ("ann", HAND), ("bob", HAND)]


def chances(weighted):
    found = Counter()
    for state, weight in weighted:
        found[tuple(cards(state, side, zone) for side, zone in PILES)] += weight
    return {deal: weight / found.total() for deal, weight in found.items()}


def compare_with_brute_force(deck, script, seed):
    table = Table(seed)
    table.do(put, None, STOCK, list(deck))
    possible = {table.state: 1}
    for name in ["shuffle stock", *script]:
        if name == "search" and "a" not in cards(table.state, None, STOCK):
            continue
        table.do(CALLS[name])
        seen, following = table.result.events_for("ann"), Counter()
        for state, weight in possible.items():
            for branch in table.rules.odds(state):
                if rw.Result(branch.state, branch.events).events_for("ann") == seen:
                    following[branch.state] += weight * branch.probability
        possible = following
    table.do(lambda turn: None)
    said = [(branch.state, branch.probability) for branch in table.rules.odds(table.state, side="ann")]
    assert chances(said) == chances(possible.items())
    assert table.rules.load(table.rules.dump(table.state)) == table.state


GAMES = (
    st.text("abc", min_size=3, max_size=5),
    st.lists(st.sampled_from([*CALLS]), max_size=9),
    st.integers(0, 99),
)


@settings(max_examples=15, deadline=None)
@given(*GAMES)
@example("aabc", ["draw", "search"], 0)
@example("aab", ["search"], 0)
@example("aabc", ["draw", "draw shown", "shuffle hand", "discard"], 1)
def test_odds_are_those_of_brute_force(deck, script, seed):
    compare_with_brute_force(deck, script, seed)


@pytest.mark.slow
@settings(max_examples=150, deadline=None)
@given(*GAMES)
def test_odds_are_those_of_brute_force_in_many_games(deck, script, seed):
    compare_with_brute_force(deck, ["draw", "draw shown", "shuffle hand", *script], seed)
