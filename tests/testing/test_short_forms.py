"""The laws on games that are written with `rw.order` and the plugin `turns`."""

from types import SimpleNamespace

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
