from pathlib import Path

import pytest

import rulewright as rw
from effects import arena
from rulewright import rendering
from rulewright.testing import Position, check_rules

POISON = Path(__file__).parents[2] / "examples" / "poison.py"
RULES = rw.assemble("skirmish", add=[POISON])


def facing_a_robot(kind="fox", rules=RULES, robot=None, **values):
    position = Position(rules, map="P\nP\nP").place("robot", "a1", facing="s", **robot or {})
    return position.place(kind, "a2", facing="n", **values).place("duck", "a3")


def next_round(position):
    return position.wait_for("robot").play()


def test_a_bite_costs_a_life_in_each_of_two_rounds():
    position = facing_a_robot(robot={"max_hp": 5}).play("fox: attack", dice=[4])
    assert str(position.events[-1]) == "robot is poisoned for 2 rounds."
    assert "poisoned" in rendering.svg(position.state, rules=RULES)
    assert [next_round(position)["robot"]["hp"] for _ in range(3)] == [3, 2, 2]


def test_poison_can_win_the_game():
    position = facing_a_robot(robot={"hp": 2}).play("fox: attack", dice=[4])
    assert next_round(position).state.outcome.winners == ("animals",)


@pytest.mark.parametrize(("robot", "die"), [({}, 3), ({"shielded": True}, 4)])
def test_a_miss_or_a_block_does_not_poison(robot, die):
    assert facing_a_robot(robot=robot).play("fox: attack", dice=[die])["robot"]["poison"] == 0


def test_a_shield_does_not_stop_poison():
    position = next_round(facing_a_robot(robot={"poison": 1, "shielded": True}))
    assert (position["robot"]["hp"], position["robot"]["shielded"]) == (2, True)


def test_another_unit_bites_only_if_it_is_given_the_ability():
    rules = RULES.changed(settings={"poison.rounds": 4})
    for abilities, rounds in ([], 0), (["poison"], 4):
        position = facing_a_robot("bear", rules, abilities=abilities).play("bear: attack", dice=[6])
        assert position["robot"]["poison"] == rounds


@pytest.mark.parametrize("biter", [{"kind": "fox"}, {"abilities": ["poison"]}])
def test_it_works_in_a_strangers_game(biter):
    rules = rw.assemble(arena, add=[POISON])
    assert arena.lives(rules, rules.start(arena.pair(biter)), 3) == [98, 97, 97]


@pytest.mark.filterwarnings("ignore:(?s).*never ran")
@pytest.mark.slow
def test_the_laws_hold():
    short = RULES.changed(settings={"skirmish.rounds": 3})
    assert check_rules(short, games=5).calls["poison.fester"] > 0
