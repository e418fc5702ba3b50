import json
from pathlib import Path

import pytest

import rulewright as rw
from examples.breach_positions import breach_with, field
from rulewright import bots, rendering
from rulewright.simulation import simulate

RULES = breach_with("fog.py")


def guard_on(cell):
    return field(RULES, ".......K", [("sling archer a1", {"range": 6})], [f"guard knight {cell}"])


@pytest.mark.parametrize(("cell", "seen"), [("d1", True), ("e1", False)])
def test_a_side_sees_and_can_attack_only_within_three_cells(cell, seen):
    position = guard_on(cell)
    view = RULES.view(position.state, "raiders")
    assert ("guard" in view["units"]) == seen
    assert ("raiders: attack guard with sling" in position.legal("raiders")) == seen
    assert ("guard" in rendering.svg(view, rules=RULES)) == seen
    assert "guard" in rendering.svg(position.state, rules=RULES, everything=True)


def test_nothing_that_a_side_is_sent_depends_on_a_move_in_the_fog():
    def sent(cell):
        position = guard_on("f1").play("end turn")
        result = RULES.step(position.state, f"move guard to {cell}")
        state = RULES.step(result.state, "end turn").state
        orders = RULES.legal_orders(state, "raiders"), bots.choose(RULES, state, "raiders", "lookahead")
        refusal = RULES.check(state, "raiders: attack guard with sling")[0].message
        return RULES.view(state, "raiders"), result.events_for("raiders"), [[*own] for own in orders], refusal

    assert sent("e1") == sent("h1")
    assert sent("e1")[1] == []


def test_a_move_out_of_the_fog_does_not_say_where_it_began():
    result = RULES.step(guard_on("f1").play("end turn").state, "move guard to d1")
    [event] = result.events_for("raiders")
    assert event["sentence"] == "guard moves to d1."
    assert "f1" not in json.dumps(event)
    assert "guard" in rendering.svg(RULES.view(result.state, "raiders"), [event], RULES)


def test_a_blast_into_the_fog_burns_whoever_is_there_and_tells_nothing():
    position = field(RULES, "......", [("torch mage a1", {"range": 3})], ["guard knight e1"])
    result = RULES.step(position.state, "blast d1 with torch")
    assert RULES.view(result.state, "wardens")["units"]["guard"]["hp"] == 7
    assert "guard" not in json.dumps(result.events_for("raiders"))


def test_a_bot_must_guess_among_the_unseen_cells():
    state = guard_on("f1").state
    guesses = {RULES.reseed(state, seed, "raiders").units["guard"].at for seed in range(30)}
    assert guesses == {"e1", "f1", "g1", "h1"}


@pytest.mark.slow
def test_bots_play_whole_games_with_questions_in_the_fog():
    report = simulate(breach_with("fog.py", "parry.py"), games=2, seed=1, bots="random", workers=1)
    assert report.games == 2


def test_a_replay_for_one_side_leaves_out_the_unseen():
    match = rw.Match(RULES, seed=1)
    for order in "end turn", "move bow to j2":
        match.play(order)
    assert "bow moves" in rendering.replay_html(match, side="wardens")
    assert "bow moves" not in rendering.replay_html(match, side="raiders")


def test_an_outing_in_the_fog_is_drawn_with_its_hero_only_for_the_hero():
    rules = rw.assemble("expedition", add=[Path(__file__).parents[2] / "examples" / "fog.py"])
    state = rules.start("mage", seed=1)
    own, spectators = (rendering.svg(rules.view(state, side), rules=rules) for side in ("hero", None))
    assert "500 / 500" in own
    assert "500 / 500" not in spectators
