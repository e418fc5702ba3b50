"""The laws find leaks by themselves, and let games reveal what they mean to."""

import re
from pathlib import Path

import pytest

import rulewright as rw
from rulewright import hooks
from rulewright.testing import CheckFailed, check_rules
from testing.leaky import DECKS, DRAWING, DREW, IN_THE_OPEN, LEAKS, RIVAL, STALKING, redeal, short_sight

pytestmark = pytest.mark.filterwarnings("ignore:(?s).*never ran")

EXAMPLES = Path(__file__).parents[2] / "examples"
OLD_MANHUNT = Path(__file__).parents[1] / "release" / "stored" / "0.1.0" / "manhunt.py"
QUICK = {
    *("a_guess_that_leaves_the_own_deck", "a_view_that_hides_a_cell"),
    *("a_listing_of_a_hidden_units_cell", "a_draw_that_is_announced"),
}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name not in QUICK)) for name in LEAKS]
)
def test_a_leak_is_caught_and_laid_at_its_rule(name):
    leak = LEAKS[name]
    rules = rw.assemble(leak.game, leak.add, leak.without)
    with pytest.raises(CheckFailed) as raised:
        check_rules(rules, {})
    failed = raised.value
    assert (failed.law, failed.rule) == ("leak", "local.fault"), failed
    assert re.search(leak.message, failed.detail), failed
    with pytest.raises(CheckFailed, match="'leak' is broken"):
        exec(failed.reproduction, {"rules": rules})


@pytest.mark.parametrize(
    "changes",
    [(DRAWING,), (STALKING,), (STALKING, [short_sight], IN_THE_OPEN)],
    ids=["cards", "hidden by a view", "fog"],
)
def test_the_same_games_pass_without_the_faults(changes):
    assert check_rules(rw.assemble(*changes), {}, games=2).warnings == ()


@pytest.mark.slow
def test_a_card_may_be_shown_if_the_guess_then_keeps_it():
    @rw.rule(hooks.resolve, after="drawing.draw")
    def show(turn, orders):
        turn.emit(DREW, side=turn.phase, card=turn[DECKS]["red"][-1])

    @rw.rule(hooks.guess_hidden, replaces="drawing.guess")
    def guess(turn, side):
        shown = turn[DECKS]["red"][-1:] if turn.number > 1 else ()
        turn[DECKS] |= {"red": [card for card in turn[DECKS]["red"] if card not in shown]}
        redeal(turn, RIVAL[side])
        turn[DECKS] |= {side: turn.rng.shuffled(turn[DECKS][side])}
        turn[DECKS] |= {"red": [*turn[DECKS]["red"], *shown]}

    assert check_rules(rw.assemble(DRAWING, [show, guess]), {}, games=2).warnings == ()
    with pytest.raises(CheckFailed, match="The event drew tells"):
        check_rules(rw.assemble(DRAWING, [show]), {}, games=2)


@pytest.mark.slow
def test_a_trump_under_the_deck_need_not_be_guessed():
    trump = rw.GameField("trump", "")

    @rw.rule(hooks.setup, after="drawing.deal", owns=[trump])
    def turn_up(turn, scenario):
        turn[trump] = turn[DECKS]["red"][-1]

    @rw.rule(hooks.guess_hidden, replaces="drawing.guess")
    def guess(turn, side):
        turn[DECKS] |= {"red": turn[DECKS]["red"][:-1]}
        redeal(turn, RIVAL[side])
        turn[DECKS] |= {side: turn.rng.shuffled(turn[DECKS][side])}
        turn[DECKS] |= {"red": [*turn[DECKS]["red"], turn[trump]]}

    assert check_rules(rw.assemble(DRAWING, [turn_up, guess]), {}, games=2).warnings == ()


def test_a_view_may_tidy_away_what_nobody_needs():
    @rw.rule(hooks.setup, after="stalking.street")
    def bury(turn, scenario):
        turn.add("bones", "red", "person", "e1")

    @rw.rule(hooks.view, phase="hide")
    def tidy(turn, view):
        del view.units["bones"]

    assert check_rules(rw.assemble(STALKING, [bury, tidy], IN_THE_OPEN), {}, games=1).warnings == ()


@pytest.mark.slow
def test_manhunt_leaks_without_its_guess():
    with pytest.raises(CheckFailed, match=r"'leak' is broken.*\nRule: manhunt.dark\n.*the cell of thief"):
        check_rules(rw.assemble(OLD_MANHUNT, without=["manhunt.dark.guess"]))


@pytest.mark.slow
def test_the_duel_leaks_when_a_trigger_announces_a_draw():
    @rw.rule(hooks.on_event, on="cards_seen", owns=[DREW])
    def crier(turn, event):
        turn.emit(DREW, side=event["owner"], card=event["cards"][0], audience=turn.sides)

    with pytest.raises(CheckFailed, match=r"Rule: local.crier\nThe event drew tells"):
        check_rules(rw.assemble(EXAMPLES / "duel.py", [crier]))
