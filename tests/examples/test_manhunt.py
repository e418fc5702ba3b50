import json
from fractions import Fraction
from pathlib import Path

import pytest

import rulewright as rw
from rulewright import hooks
from rulewright.testing import Position, check_rules

GAME = Path(__file__).parents[2] / "examples" / "manhunt.py"
RULES = rw.assemble(GAME)


def alley(thief="c1", guard="e1", rules=RULES):
    return Position(rules, map="G . . . .", thief=thief, guards=[guard])


def test_it_is_under_200_lines():
    assert len(GAME.read_text().splitlines()) < 200


def test_the_thief_wins_at_a_gate():
    assert alley("b1").play("thief: go w").state.outcome.winners == ("thieves",)


def test_the_guards_win_by_meeting_the_thief_or_at_dawn():
    caught = alley().play("thief: go e").play("guard-1: go w")
    assert caught.state.outcome == rw.Outcome("guards", "The thief is caught on d1.")
    late = alley(rules=RULES.changed(settings={"manhunt.rounds": 1})).play().play(dice=[False])
    assert late.state.outcome == rw.Outcome("guards", "Day breaks.")


def test_a_step_stays_on_the_streets():
    assert alley().legal("thief") == ["thief: go e", "thief: go w", "thief: listen"]
    assert alley().refusal("thief: go n").code == "no_street"
    assert alley().refusal("thief: fly").code == "wrong_form"


def test_nothing_that_the_guards_get_depends_on_where_the_thief_went():
    def sent(order, side):
        result = RULES.step(alley().state, order)
        guessed = RULES.reseed(result.state, 1, side)
        listed = RULES.legal_orders(result.state, "guard-1")
        return json.dumps([RULES.view(result.state, side), result.events_for(side)]), guessed, list(listed)

    assert sent("thief: go e", "guards") == sent("thief: go w", "guards")
    assert sent("thief: go e", None)[0] == sent("thief: go w", None)[0]
    assert sent("thief: go e", "thieves")[0] != sent("thief: go w", "thieves")[0]


def test_listening_narrows_the_trail_two_times_in_three():
    position = alley().play("thief: go w")
    trails = [
        (branch.probability, RULES.view(branch.state, "guards")["trail"])
        for branch in RULES.odds(position.state, "guard-1: listen")
    ]
    assert trails == [(Fraction(2, 3), ["b1"]), (Fraction(1, 3), ["b1", "c1", "d1"])]


def test_a_scenarios_mistakes_come_together():
    with pytest.raises(rw.InvalidData) as raised:
        RULES.start({"map": ". x #", "thief": "c1", "guards": ["z9"]})
    assert [problem.place for problem in raised.value.problems] == ["map", "thief", "guards"]


@pytest.mark.filterwarnings("ignore:(?s).*never ran")
def test_the_laws_hold_and_the_thief_is_always_on_the_trail():
    def on_the_trail(state):
        assert state.outcome or state.units["thief"].at in RULES.view(state)["trail"]

    assert check_rules(RULES, invariants=[on_the_trail], games=8).calls["manhunt.dark.guess"] > 0


def test_a_bare_order_is_for_the_unit_that_acts():
    position = alley().play("go e").play("go w")
    assert position.state.outcome == rw.Outcome("guards", "The thief is caught on d1.")
    assert str(RULES.parse(alley().state, "Listen")) == "thief: listen"


def test_the_thief_stands_better_near_a_gate_and_far_from_the_guards():
    near, far = (RULES.query(alley(cell).state, hooks.evaluate, "thieves") for cell in ("b1", "d1"))
    assert (near, far, RULES.query(alley("b1").state, hooks.evaluate, "guards")) == (0.75, 0.25, 0.25)


def test_the_file_that_was_written_for_the_first_release_plays_the_same_game():
    old = rw.assemble(Path(__file__).parents[1] / "release" / "stored" / "0.1.0" / "manhunt.py")
    assert alley(rules=old).refusal("thief: go n").message == "There is no way n from c1."
    for seed in range(5):
        before, now, dice = old.start(seed=seed), RULES.start(seed=seed), rw.SeededRng(seed)
        while now.outcome is None:
            order = str(dice.choice(RULES.legal_orders(now, RULES.actors(now)[0])))
            before, now = old.step(before, order).state, RULES.step(now, order).state
        assert (before.outcome, before.steps, before.units) == (now.outcome, now.steps, now.units)
