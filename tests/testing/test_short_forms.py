"""The laws on games that are written with `rw.order` and the plugin `turns`."""

import random
from types import SimpleNamespace

import attrs
import pytest

import rulewright as rw
import rulewright_turns as turns
from rulewright import hooks
from rulewright.testing import CheckFailed, check_rules

pytestmark = pytest.mark.filterwarnings("ignore:(?s).*never ran")


def game(*parts):
    @rw.rule(hooks.outcome)
    def time_is_up(turn):
        return rw.Outcome([], "Time.") if turn.number > 3 else None

    plugin = rw.Plugin("game", uses=["turns"])
    everything = (plugin, turns.Players("ann", "bob", "cat"), time_is_up, *parts)
    return rw.assemble(SimpleNamespace(**{f"part_{index}": part for index, part in enumerate(everything)}))


def test_options_that_grow_break_the_law_of_action_keys():
    @rw.order("count {number}", number=lambda turn, side: range(turn.number))
    def count(turn, side, number):
        """A side counts."""

    with pytest.raises(CheckFailed, match=r"'learning' is broken(?s:.*)'count 1' is not among"):
        check_rules(game(count), games=1)


def test_a_public_order_that_moves_hidden_cards_is_no_leak():
    """As in Go Fish, everyone hears what was asked for."""
    hand = rw.SideField[tuple[str, ...]]("hand", (), seen_by="owner")

    @rw.rule(hooks.guess_hidden, owns=[hand])
    def guess(turn, side):
        for other in turn.sides:
            if other != side:
                turn[hand][other] = [turn.rng.choice(["sevens", "nines"]) for _ in turn[hand][other]]

    @rw.order("ask for {rank}", rank=["sevens", "nines"])
    def ask(turn, side, rank):
        turn[hand][side] += (rank,)

    assert check_rules(game(guess, ask), games=3).warnings == ()


@pytest.mark.parametrize("told_to", ["everyone", "owner"])
def test_a_secret_bid_must_not_be_announced(told_to):
    bids = rw.SideField("bids", "", seen_by="owner")

    @rw.rule(hooks.guess_hidden, owns=[bids])
    def guess(turn, side):
        for other in turn.sides:
            if other != side:
                turn[bids][other] = turn.rng.choice(["high", "low"])

    @rw.order("bid {size}", size=["high", "low"], told_to=told_to)
    def bid(turn, side, size):
        turn[bids][side] = size

    if told_to == "owner":
        assert check_rules(game(guess, bid), games=3).warnings == ()
    else:
        with pytest.raises(CheckFailed, match=r'The event bid tells .*told_to="owner"'):
            check_rules(game(guess, bid), games=3)


def rolling_behind_a_screen():
    call, shown = rw.Question("call", "Odd or even?"), rw.EventType("shown", "It was {die}.")
    dice = rw.GameField("die", 0)

    @rw.order("roll")
    def roll(turn, side):
        die = turn.rng.roll(6)
        turn.ask("bob", call, ["odd", "even"])
        turn[dice] = die
        turn.emit(shown, die=die)

    return game(call, shown, dice, roll)


def test_odds_that_know_a_die_before_it_is_shown_are_a_leak(monkeypatch):
    rules, odds = rolling_behind_a_screen(), rw.RuleSet.odds
    assert check_rules(rules, games=2).warnings == ()
    monkeypatch.setattr(rw.RuleSet, "odds", lambda *arguments, side=None: odds(*arguments))
    with pytest.raises(CheckFailed, match=r"In the odds for bob.*depending on a die"):
        check_rules(rules, games=2)


def test_odds_that_lose_one_of_two_stories_break_the_law(monkeypatch):
    heads, tails = rw.EventType("heads", "Heads."), rw.EventType("tails", "Tails.")

    @rw.order("toss")
    def toss(turn, side):
        turn.emit(heads if turn.rng.chance(1, 2) else tails)

    def merged_by_state(*arguments, **options):
        [first, *_] = odds(*arguments, **options)
        return [attrs.evolve(first, probability=1)]

    rules, odds = game(heads, tails, toss), rw.RuleSet.odds
    check_rules(rules, games=1)
    monkeypatch.setattr(rw.RuleSet, "odds", merged_by_state)
    with pytest.raises(CheckFailed, match="No branch of the odds has the events that happen"):
        check_rules(rules, games=1)


def test_pythons_random_in_a_game_with_a_secret_is_not_taken_for_a_leak():
    card = rw.SideField("card", 0, seen_by="owner", deal=lambda turn, side: turn.rng.roll(2))
    gold = rw.SideField("gold", 0)

    @rw.order("dig")
    def dig(turn, side):
        """A side finds some gold."""
        turn[gold][side] += random.randint(1, 1000)

    with pytest.raises(CheckFailed) as failure:
        check_rules(game(card, gold, dig))
    assert (failure.value.law, failure.value.rule) == ("determinism", "game.dig.effect")
