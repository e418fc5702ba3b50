"""A guess deals again just what a side cannot know. Each card here is one letter."""

from fractions import Fraction
from itertools import permutations

import pytest

import rulewright as rw
from cards.table import DECK, HAND, PILE, SIDES, STOCK, Table
from rulewright import hooks
from rulewright_cards import cards, draw, look, move, put, reveal, shuffle, swap


def evenly(piles):
    piles = {"".join(pile) for pile in piles}
    return dict.fromkeys(piles, Fraction(1, len(piles)))


def test_a_side_knows_its_decks_cards_and_not_their_order():
    table = Table().deal("ann", "abcd", hand=1).deal("bob", "xy", hand=1)
    (held,) = cards(table.state, "ann", HAND)
    assert table.guesses("ann", "ann", HAND) == {held: 1}
    assert table.guesses("ann", "ann", DECK) == evenly(permutations({*"abcd"} - {held}))
    assert table.guesses("ann", "bob", HAND) == evenly("xy")


def test_a_card_that_was_looked_at_stays_on_top_until_a_shuffle():
    table = Table().deal("ann", "abc")
    (top,) = table.do(look, "ann", DECK, 1)
    assert table.guesses("ann", "ann", DECK) == evenly(it for it in permutations("abc") if it[0] == top)
    assert table.guesses("bob", "ann", DECK) == evenly(permutations("abc"))
    table.do(shuffle, "ann", DECK)
    assert table.guesses("ann", "ann", DECK) == evenly(permutations("abc"))


def test_keeping_one_of_the_top_cards_leaves_the_rest_known():
    table = Table().deal("ann", "abcde")
    table.do(put, "ann", PILE, ["z"])
    table.do(draw, "ann", PILE, DECK, bottom=True)
    first, kept, third = table.do(look, "ann", DECK, 3)
    table.do(move, "ann", kept, DECK, HAND, within=3)
    assert table.shown("ann", "ann", DECK) == [first, third, None, None, "z"]
    assert table.shown("bob", "ann", DECK) == [None, None, None, None, "z"]
    assert table.guesses("bob", "ann", HAND) == evenly("abcde")


def test_a_public_card_stays_in_a_hand_while_others_are_played():
    table = Table().deal("ann", "abc", hand=2)
    table.do(put, "ann", PILE, ["z"])
    table.do(move, "ann", "z", PILE, HAND, bottom=True)
    played = cards(table.state, "ann", HAND)[0]
    table.do(move, "ann", played, HAND, PILE)
    assert table.shown("bob", "ann", HAND) == ["z", None]
    assert table.guesses("bob", "ann", DECK) == evenly({*"abc"} - {played})


def test_a_known_card_may_be_the_one_that_was_put_back_in_secret():
    table = Table().deal("ann", "a", hand=1)
    table.do(put, "ann", HAND, ["z"], reveal=True)
    table.do(move, "ann", "a", HAND, DECK)
    assert table.shown("bob", "ann", HAND) == [None]
    assert table.guesses("bob", "ann", DECK) == evenly("az")


def test_what_was_seen_in_a_shared_deck_is_not_in_a_rivals_hand():
    table = Table()
    table.do(put, None, STOCK, list("abcd"))
    table.do(shuffle, None, STOCK)
    table.do(draw, "bob", STOCK, HAND)
    (seen,) = table.do(look, "ann", STOCK, 1)
    table.do(shuffle, None, STOCK)
    assert table.guesses("ann", "bob", HAND) == evenly({*"abcd"} - {seen})


def test_a_hand_that_was_looked_at_is_remembered():
    table = Table().deal("bob", "abcde", hand=3)
    played, *rest = table.do(look, "ann", HAND, of="bob")
    table.do(draw, "bob", DECK, HAND)
    table.do(move, "bob", played, HAND, PILE)
    assert table.shown("ann", "bob", HAND) == [*sorted(rest), None]
    assert table.shown(None, "bob", HAND) == [None] * 3


def random_call(state, dice):
    side, other = dice.choice(SIDES), dice.choice(SIDES)
    source, target = (dice.choice([DECK, DECK, HAND, HAND, STOCK, PILE]) for _ in range(2))
    options = {"to": other, "bottom": dice.chance(1, 3), "reveal": dice.chance(1, 8)}
    kind, top = dice.below(11), cards(state, side, source)[: dice.between(1, 5)]
    if kind < 3 and top:
        return move, (side, dice.choice(top), source, target), options | {"within": dice.choice([None, 5])}
    if kind == 3:
        return look, (side, source, 2), {"of": other}
    if kind == 4:
        return shuffle, (side, source), {}
    if kind == 5 and top:
        return reveal, (side, source, dice.choice(top)), {}
    if kind == 6 and dice.chance(1, 3):
        return (put, (side, HAND, ["a"]), {}) if dice.chance(1, 3) else (swap, (side, other, HAND), {})
    return draw, (side, source, target), options | {"or_fewer": True}


def check_guesses(seed, calls):
    table, dice = Table(seed).deal("ann", "aabbcd", 2).deal("bob", "abccde", 2), rw.SeededRng(seed)
    table.do(put, None, STOCK, list("aaef"))
    rules = table.rules
    for index in range(calls):
        call, arguments, options = random_call(table.state, dice)
        table.do(call, *arguments, **options)
        side = dice.choice(SIDES)
        twin = rules.reseed(table.state, index, side)
        for state in table.state, twin:
            assert not [complaint for found in rules.query(state, hooks.check_state) for complaint in found]
        assert rules.view(twin, side) == rules.view(table.state, side)
        assert rules.reseed(twin, "again", side) == rules.reseed(table.state, "again", side)
        if dice.chance(1, 10):  # A search plays on from its guess, and may guess for a rival there.
            table.state = twin


@pytest.mark.parametrize("seed", range(3))
def test_after_any_calls_a_guess_fits_what_is_known_and_depends_on_nothing_else(seed):
    check_guesses(seed, calls=40)
