"""A card game that 0.2.0 saved replays as it was played, and goes on under today's defaults.

The match has searches, cards put in hands, questions with one option, and steps with no order. It waits at a
question, in a step that has already passed over one question and put a card in a hand.
"""

import json

import pytest

import rulewright as rw
from release.store import STORED

FOLDER = STORED / "0.2.0" / "cards"
RULES = rw.assemble(FOLDER / "market.py")


@pytest.fixture
def match():
    return rw.Match.load(FOLDER / "market.match.json", game=RULES)


def test_it_verifies_and_undoes_to_its_start(match):
    match.verify()
    for _ in range(10):
        match.undo()
    assert match.state == match.first_state()


def test_saved_again_with_new_steps_it_still_verifies(match):
    for orders in (None, "bob: answer coin", "ann: mint", "bob: sell"):
        if orders:
            match.play(orders)
        match = rw.Match.load(match.dump(), game=RULES)
        match.verify()
    assert RULES.question(match.state).name == "tip"


def test_a_new_step_keeps_secrets_and_needs_an_order(match):
    match.play("bob: answer coin")
    with pytest.raises(rw.IllegalOrder, match="must give an order"):
        match.play([])
    assert [event["type"] for event in match.play("ann: mint").events_for("bob")] == ["cards_added_unseen"]


def test_a_changed_step_is_still_found():
    saved = json.loads((FOLDER / "market.match.json").read_text(encoding="utf-8"))
    saved["steps"][2]["digest"] = saved["steps"][1]["digest"]
    with pytest.raises(rw.Mismatch, match="Step 3 differs"):
        rw.Match.load(saved, game=RULES).verify()


def test_its_paused_dump_can_be_guessed_at_and_answered():
    state = RULES.load(json.loads((FOLDER / "market.dump.json").read_text(encoding="utf-8")))
    for each in state, RULES.load(RULES.dump(state)), RULES.reseed(state, 1, "bob"):
        assert RULES.view(RULES.step(each, "bob: answer coin").state)["zones"]["sold"]["bob"] == ["coin"] * 2
