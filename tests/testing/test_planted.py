"""Each planted fault is caught, laid at the right door, and reproduced by the code in its message."""

import pytest

import rulewright as rw
from rulewright.testing import CheckFailed, check_rules
from rulewright_damage import damage_stage
from testing.planted import PLANTED, a_memory_that_fills_up

# The rest take longer to find or to shrink.
QUICK = {
    *("the_calendar", "the_clock_in_a_view", "a_listed_order_that_is_refused", "notation_that_nothing_reads"),
    *("notation_that_loses_a_field", "a_seed_in_the_view", "a_view_that_peeks_at_the_dice"),
    *("a_view_that_is_not_json", "a_write_during_a_query", "a_step_that_changes_its_input"),
    "a_game_field_over_its_maximum",
}
LAST_ROUND = {
    "map": "P P P",
    "round": rw.assemble("skirmish").settings["skirmish.rounds"],
    "units": [{"id": "duck", "kind": "duck", "at": "a1"}, {"id": "robot", "kind": "robot", "at": "c1"}],
}


def caught(rules, **options):
    with pytest.raises(AssertionError) as raised:
        check_rules(rules, **options)
    return raised.value


def paste(message, **names):
    exec(message.partition("To reproduce it:")[2], names)


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.slow] * (n not in QUICK)) for n in PLANTED]
)
def test_a_planted_fault_is_caught(name):
    plant = PLANTED[name]
    # These laws are checked once the other games have been played, so those are kept short.
    elsewhere = plant.law in ("hash_order", "isolation", "workers")
    options = {"scenario": LAST_ROUND if plant.game == "skirmish" else {}, "games": 25} if elsewhere else {}
    failed = caught(rw.assemble(plant.game, add=plant.make()), **options)
    assert (failed.law, failed.rule) == (plant.law, plant.rule)
    assert f"The law {plant.law!r} is broken" in str(failed)
    assert f"Rule: {plant.rule}\n" in str(failed)

    with pytest.raises(CheckFailed) as again:
        paste(str(failed), rules=rw.assemble(plant.game, add=plant.make()))
    assert again.value.law == plant.law
    # With the fault gone, the same code passes.
    mended = rw.assemble(plant.game, add=plant.make(), without=["local.fault"])
    paste(str(failed).replace("hash_order=True,", ""), rules=mended)


@pytest.mark.slow
def test_a_failure_is_shrunk_to_what_it_needs():
    failed = caught(rw.assemble("skirmish", add=PLANTED["a_crash_on_rare_terrain"].make()))
    assert len(failed.scenario["units"]) <= 3  # The duck, a robot, and perhaps a third that attacks.
    assert sorted(failed.scenario["map"].replace("P", "").split()) == ["M", "W"]
    assert len(failed.orders) <= 2
    assert isinstance(failed.__cause__, ZeroDivisionError)
    assert "planted.py, line" in failed.detail


@pytest.mark.slow
def test_a_long_game_on_a_named_scenario_is_joined_late():
    @rw.rule(damage_stage, phase="reduce")
    def fault(turn, hit):
        hit.amount //= turn.board.terrain(hit.target.at) != "forest"

    rules = rw.assemble("skirmish", add=[fault])
    failed = caught(rules, scenario="island")
    assert len(failed.scenario["units"]) <= 3
    assert len(failed.orders) <= 3
    with pytest.raises(CheckFailed, match="ZeroDivisionError"):
        paste(str(failed), rules=rules)


def test_the_caller_bounds_a_games_length():
    rules = rw.assemble("skirmish", add=PLANTED["an_endless_game"].make(), settings={"skirmish.rounds": 2})
    failed = caught(rules, max_steps=16)
    assert (failed.law, failed.rule) == ("ending", "local.fault")
    assert "orders=[[]] * 16,\n    max_steps=16," in failed.reproduction


@pytest.mark.slow
def test_a_fault_that_does_not_come_again_is_still_reported():
    failed = caught(rw.assemble("skirmish", add=a_memory_that_fills_up()))
    assert (failed.law, failed.rule) == ("determinism", "local.fault")
    assert "may need a fresh process" in str(failed)


def test_a_crash_while_sketching_is_a_failure_too():
    @rw.rule(rw.hooks.sketch_scenario)
    def fault(turn, sketch):
        sketch.choice([])

    rules = rw.assemble("skirmish", add=[fault])
    failed = caught(rules)
    assert (failed.law, failed.rule) == ("crash", "local.fault")
    with pytest.raises(CheckFailed):
        paste(str(failed), rules=rules)
