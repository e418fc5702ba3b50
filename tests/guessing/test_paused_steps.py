"""Guesses at a step that waits for an answer."""

from fractions import Fraction

import pytest

import rulewright as rw
from cards.table import HAND, PILE, STOCK, Table
from rulewright_cards import cards, draw, gather, look, move, put, reveal, shuffle, swap

GO_ON = rw.Question("go_on", "Go on?")
ROLLED = rw.EventType("rolled", "The die shows {die}.")
SCREENED = rw.EventType("screened", "A die is rolled behind a screen.")
KEPT = rw.GameField("kept", 0)


def ask(turn):
    turn.ask("ann", GO_ON, ["no", "yes"])


def paused(step, seed=0):
    """Each side has five of 52 different cards, and the step has got as far as a question."""
    table = Table(seed, add=[GO_ON, ROLLED, SCREENED, KEPT])
    table.do(put, None, STOCK, [f"card {number}" for number in range(52)])
    table.do(shuffle, None, STOCK)
    for side in ("ann", "bob"):
        table.do(draw, side, STOCK, HAND, 5)
    table.do(lambda turn: (step(turn), ask(turn)))
    return table.rules, table.state


def keep_one_and_draw(turn):
    move(turn, "ann", look(turn, "ann", STOCK, 3)[1], STOCK, HAND, within=3)
    draw(turn, "ann", STOCK, HAND, 4)


def rival_plays_three(turn):
    for _ in range(3):
        move(turn, "bob", turn.rng.choice(cards(turn, "bob", HAND)), HAND, PILE)


STEPS = {
    "look": lambda turn: look(turn, "ann", STOCK, 5),
    "shuffle and look": lambda turn: (shuffle(turn, None, STOCK), look(turn, "ann", STOCK, 5)),
    "deal again": lambda turn: (gather(turn, STOCK), [draw(turn, it, STOCK, HAND, 5) for it in turn.sides]),
    "keep one and draw": keep_one_and_draw,
    "rival plays three": rival_plays_three,
    "offer a rival's hand": lambda turn: turn.ask("ann", GO_ON, cards(turn, "bob", HAND)),
    "offer the top cards": lambda turn: turn.ask("ann", GO_ON, [*cards(turn, None, STOCK)[:4], "none"]),
    "swap": lambda turn: swap(turn, "ann", "bob", HAND),
    "reveal": lambda turn: reveal(turn, "bob", HAND),
}


@pytest.mark.parametrize("name", STEPS)
def test_cards_that_the_step_has_shown_are_put_in_place_and_the_rest_are_dealt_again(name):
    rules, state = paused(STEPS[name])
    guesses = [rules.reseed(state, seed, "ann", limit=100) for seed in range(3)]
    assert all(rules.view(guess, "ann") == rules.view(state, "ann") for guess in guesses)
    assert len({cards(rules.step(it).state, None, STOCK) for it in (state, *guesses)}) == 4
    assert rules.reseed(guesses[0], 7, "ann") == rules.reseed(state, 7, "ann")


def test_many_shown_dice_stand_and_one_that_was_not_shown_does_not():
    def fight(turn):
        hidden = turn.rng.roll(6)
        turn.emit(SCREENED)
        for _ in range(10):
            turn.emit(ROLLED, die=turn.rng.roll(6))
        ask(turn)
        turn[KEPT] = hidden

    table = Table(add=[GO_ON, ROLLED, SCREENED, KEPT])
    table.do(fight)
    rules, state = table.rules, table.state
    guesses = [rules.reseed(state, seed, "ann") for seed in range(6)]
    assert len({rules.step(guess, "yes").state[KEPT] for guess in guesses}) > 2
    odds = {way.state[KEPT]: way.probability for way in rules.odds(state, "yes", side="ann")}
    assert odds == dict.fromkeys(range(1, 7), Fraction(1, 6))


@pytest.mark.parametrize(
    "draw_many",
    [
        lambda dice: [dice.roll(6) for _ in range(6)],
        lambda dice: sorted(dice.roll(6) for _ in range(6)),
        lambda dice: dice.shuffled("abcde"),
        lambda dice: dice.roll(10**9),
    ],
    ids=["six dice", "six sorted dice", "a shuffle", "a large die"],
)
def test_an_unlikely_throw_that_was_shown_is_found_again(draw_many):
    rules, state = paused(lambda turn: turn.emit(ROLLED, die=draw_many(turn.rng)))
    assert rules.view(rules.reseed(state, 1, "ann"), "ann") == rules.view(state, "ann")


@pytest.mark.parametrize("shown", [slice(8), slice(5, 10), slice(None, -9, -1)], ids=["top", "middle", "end"])
def test_the_shown_part_of_a_long_shuffle_is_copied_and_the_rest_is_not(shown):
    def deal(turn):
        order = turn.rng.shuffled(f"tile {number}" for number in range(40))
        turn.emit(ROLLED, die=order[shown])
        ask(turn)
        turn[KEPT] = int(order[20].split()[1])

    table = Table(add=[GO_ON, ROLLED, KEPT])
    table.do(deal)
    guesses = [table.rules.reseed(table.state, seed, "ann") for seed in range(4)]
    assert len({table.rules.step(guess, "yes").state[KEPT] for guess in guesses}) > 2
