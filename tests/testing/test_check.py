"""The arguments of the two checks, their report, and what they must not mistake for a fault."""

import json
import logging
import random
import re
import threading

import pytest
from hypothesis import strategies as st

import rulewright as rw
from rulewright import hooks
from rulewright.testing import CheckFailed, check_game, check_rules, scenarios
from rulewright_damage import HP, MAX_HP, damage_stage

pytestmark = pytest.mark.filterwarnings("ignore:(?s).*never ran")

RULES = rw.assemble("skirmish", settings={"skirmish.rounds": 3})
DUEL = {
    "map": "P P P",
    "units": [
        {"id": "duck", "kind": "duck", "at": "a1", "facing": "se"},
        {"id": "robot", "kind": "robot", "at": "b1"},
    ],
}


def nobody_is_hurt(state):
    assert all(unit[HP] == unit[MAX_HP] for unit in state.units.values()), "Somebody is."


def test_a_failed_invariant_is_named_with_the_step_that_broke_it():
    with pytest.raises(AssertionError) as raised:
        check_rules(RULES, DUEL, [nobody_is_hurt])
    failed = raised.value
    assert (failed.law, failed.invariant, failed.orders) == (
        "invariant",
        "nobody_is_hurt",
        [["duck: attack"]],
    )
    assert str(failed).startswith("The invariant nobody_is_hurt fails.\nAssertionError: Somebody is.")
    assert re.search(r"duck hits robot for 1, leaving 2\..* \(damage.life\)", str(failed))
    with pytest.raises(CheckFailed, match="nobody_is_hurt"):
        exec(failed.reproduction, {"rules": RULES, "nobody_is_hurt": nobody_is_hurt})


def test_an_invariant_that_an_added_rule_breaks_names_that_rule():
    @rw.rule(damage_stage, phase="after")
    def drain(turn, hit):
        hit.attacker[HP] += 1

    @rw.rule(damage_stage, phase="after")
    def bystander(turn, hit):
        pass

    invariants = [lambda state: all(unit[HP] <= unit[MAX_HP] for unit in state.units.values())]
    with pytest.raises(CheckFailed, match="It returns False") as raised:
        check_rules(RULES.changed(add=[drain, bystander]), DUEL, invariants)
    assert raised.value.rule == "local.drain"
    assert "invariants=invariants" in raised.value.reproduction


def test_an_invariant_that_returns_numpys_false_fails():
    numpy = pytest.importorskip("numpy")
    with pytest.raises(CheckFailed, match="It returns False"):
        check_game(
            RULES,
            DUEL,
            1,
            invariants=[lambda state: numpy.all([unit[HP] < 0 for unit in state.units.values()])],
        )


def test_the_callers_own_scenario_is_not_shrunk_under_its_invariant():
    def the_bear_stays(state):
        assert [unit.at for unit in state.units.values() if unit.kind == "bear"] == ["d1"]

    scenario = {"map": "P P P P", "units": [*DUEL["units"], {"id": "bear", "kind": "bear", "at": "d1"}]}
    with pytest.raises(CheckFailed) as raised:
        check_rules(RULES, scenario, [the_bear_stays])
    assert raised.value.scenario == scenario
    assert len(raised.value.orders) == 1


def test_invariants_see_the_first_state_and_the_last():
    seen = []
    last = check_game(RULES, DUEL, 1, [[]] * 9, [seen.append])
    assert [state.steps for state in seen] == [0, 1, 2, 3, 4, 5, 6]
    assert last.outcome.winners == ("animals",)


def test_a_scenario_may_be_whatever_start_takes(tmp_path):
    path = tmp_path / "duel.json"
    path.write_text(json.dumps(DUEL))
    rules = RULES.changed(add=[rw.NamedScenario("duel", DUEL)])
    for scenario in ("duel", path, rules.scenario(DUEL)):
        with pytest.raises(CheckFailed) as raised:
            check_rules(rules, scenario, [nobody_is_hurt])
        with pytest.raises(CheckFailed):
            exec(raised.value.reproduction, {"rules": rules, "nobody_is_hurt": nobody_is_hurt})


def test_a_scenario_may_be_a_strategy_which_is_shrunk():
    def early(state):
        assert state.turn < 40

    rules = rw.assemble("skirmish", settings={"skirmish.rounds": 1000})
    rounds = st.integers(995, 1000).map(lambda round: DUEL | {"round": round})
    with pytest.raises(CheckFailed) as raised:
        check_rules(rules, rounds, [early])
    assert raised.value.scenario["round"] == 995
    assert check_rules(RULES, scenarios(RULES), games=2).games == 2


def test_rules_that_never_ran_are_reported_and_warned_of():
    @rw.hook
    def eclipse(turn):
        """Nothing calls it."""

    @rw.rule(eclipse, owns=[eclipse])
    def howl(turn):
        pass

    with pytest.warns(UserWarning, match="never ran.*local.howl"):
        report = check_rules(RULES.changed(add=[howl]), DUEL, games=4)
    assert "local.howl" in report.never_ran
    assert "skirmish.roll" not in report.never_ran
    assert "skirmish.sketch" not in report.calls
    assert (report.games, report.events["game_over"], report.events["shielded"]) == (4, 4, 0)


def test_a_seed_decides_the_games():
    first, again, other = (check_rules(RULES, games=1, seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first.calls != other.calls


def test_logging_a_seeded_shuffle_and_a_commitment_break_no_law(caplog):
    sealed = rw.GameField("sealed", "")

    @rw.rule(hooks.resolve, owns=[sealed])
    def harmless(turn, orders):
        logging.getLogger("rules").warning("A step.")
        turn.number += random.Random(5).randrange(1)
        turn[sealed] = turn.commitment(turn.number)

    @rw.rule(hooks.view)
    def promise(turn, view):
        view.data["commitment"] = turn.commitment()

    assert check_rules(RULES.changed(add=[harmless, promise]), DUEL, games=2).games == 2
    assert caplog.records


def test_a_pluggy_wrapper_is_watched_like_any_rule():
    @rw.rule(damage_stage, phase="aim")
    @rw.hookimpl(wrapper=True, specname="damage_stage")
    def around(hit):
        return (yield)

    assert check_rules(RULES.changed(add=[around]), DUEL, games=4).calls["local.around"] > 0


def test_scenarios_that_a_rule_refuses_are_passed_over_and_counted():
    @rw.rule(hooks.setup)
    def dry_land(turn, scenario):
        if any(turn.board.terrain(cell) == "water" for cell in turn.board.cells):
            scenario.report("map", "No water.")

    report = check_rules(RULES.changed(add=[dry_land]), games=3)
    assert report.games == 3
    assert "refused" in report.notes[0]
    assert report.notes[0].endswith("map: No water.")


def test_a_check_that_can_play_nothing_does_not_pass():
    @rw.rule(hooks.setup)
    def never(turn, scenario):
        scenario.report("map", "Never.")

    with pytest.raises(rw.RulewrightError, match=r"(?s)refuse every generated scenario.*Never"):
        check_rules(RULES.changed(add=[never]))


def test_a_game_that_sketches_nothing_is_played_on_its_bundled_scenarios():
    rules = RULES.changed(without=["skirmish.sketch"], settings={"skirmish.rounds": 1})
    sizes = set()
    check_rules(rules, invariants=[lambda state: sizes.add(len(state.board.cells))], games=1)
    assert sizes == {len(rules.start("island").board.cells)}


def test_rules_that_cannot_travel_leave_hash_order_unchecked_and_say_so():
    lock = threading.Lock()

    @rw.rule(hooks.resolve)
    def guarded(turn, orders):
        with lock:
            pass

    with pytest.warns(UserWarning, match="Hash order was not checked"):
        check_game(RULES.changed(add=[guarded]), DUEL, 1, hash_order=True)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: check_rules("skirmish"), "is a rule set"),
        (lambda: check_rules(RULES, "iland"), "Did you mean 'island'"),
        (lambda: check_rules(RULES, {"map": "P"}), "units"),
        (lambda: check_rules(RULES, invariants=[True]), "functions of a state"),
        (lambda: check_rules(RULES, games=0), "`games` is a whole number"),
        (lambda: check_rules(RULES, max_steps=1.5), "`max_steps` is a whole number"),
        (lambda: check_rules(RULES, seed=1.5), "A seed is"),
        (lambda: check_game(RULES, DUEL, 1, "duck: attack"), "each step's orders"),
        (lambda: check_game(RULES, {"map": "P"}, 1), "units"),
    ],
)
def test_a_callers_mistake_is_an_error_and_no_failure(call, message):
    with pytest.raises(rw.RulewrightError, match=message):
        call()
