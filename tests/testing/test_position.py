"""The position builder and its scripted dice."""

from pathlib import Path

import pytest

import rulewright as rw
from rulewright.testing import Position

RULES = rw.assemble("skirmish")


@pytest.fixture
def position():
    built = Position(RULES, map="P P\nP P\nP P").place("robot", "a1", hp=2).place("robot", "b1")
    return built.place("bear", "a2", facing="n").place("duck", "a3", id="donald")


def test_units_are_named_after_their_kinds(position):
    assert set(position.state.units) == {"robot", "robot-2", "bear", "donald"}
    with pytest.raises(KeyError, match="Did you mean 'bear'"):
        position["beer"]


def test_the_script_decides_the_dice(position):
    assert position.play("bear: attack", dice=[3])["robot"]["hp"] == 2
    assert "robot" not in position.wait_for("bear").play("bear: attack", dice=[4])
    assert [event.type for event in position.events] == ["hit", "defeated"]


def test_dice_too_many_or_too_few_fail_and_play_nothing(position):
    with pytest.raises(AssertionError, match=r"No rule drew the scripted dice \[6\]"):
        position.play("bear: attack", dice=[4, 6])
    with pytest.raises(rw.RuleError, match="run out"):
        position.play("bear: attack")
    assert position.state.steps == 0


def test_listings_and_refusals(position):
    assert "bear: attack" in position.legal("bear")
    assert position.refusal("donald: wait").code == "out_of_turn"
    with pytest.raises(AssertionError, match="is not refused"):
        position.refusal("bear: attack")


def test_questions_are_answered_one_by_one_or_from_a_script():
    rules = RULES.changed(add=[Path(__file__).parents[2] / "examples" / "parry.py"])
    position = Position(rules, map="P\nP\nP").place("robot", "a1").place("bear", "a2", facing="n")
    position.place("duck", "a3")
    with pytest.raises(AssertionError, match="No scripted answer is left for robots: robot is about"):
        position.play("bear: attack", dice=[4], answers=[])
    with pytest.raises(AssertionError, match=r"No rule asked for the scripted answers \['yes'\]"):
        position.play("bear: attack", dice=[1], answers=["yes"])
    assert position.play("bear: attack", dice=[4, 5], answers=["yes"])["robot"]["hp"] == 3
    position.wait_for("bear").play("bear: attack", dice=[4])
    assert position.legal("robots") == ["robots: answer no", "robots: answer yes"]
    assert position.play("yes", dice=[4])["robot"]["hp"] == 1


def test_a_hosts_order(position):
    assert position.apply("host heal robot 1")["robot"]["hp"] == 3
    with pytest.raises(rw.RulewrightError, match="before the first step"):
        position.place("fox", "b2")


def test_waiting_for_nobody_fails(position):
    with pytest.raises(AssertionError, match="fox never gets to act"):
        position.wait_for("fox")


def test_it_builds_on_a_scenario_and_leaves_it_alone():
    island = RULES.scenario("island").data
    for base in ("island", island):
        assert Position(RULES, base, round=3).place("bear", "e8").state.units["bear-2"].at == "e8"
    assert island == RULES.scenario("island").data


def test_it_builds_a_province_game_too():
    position = Position(rw.assemble("classic"))
    position.place("army", "par", side="France", id="a").place("army", "mun", side="Germany", id="b")
    position.play({"France": "A par - bur", "Germany": "A mun H"})
    assert (position["a"]["at"], position["b"]["at"]) == ("bur", "mun")
