import random
from fractions import Fraction

import pytest

import rulewright as rw
from examples.breach_positions import breach_with, field, next_round, told
from rulewright import bots, hooks, rendering
from rulewright.testing import check_rules

RULES = breach_with()
ARCHER = "sling archer a1", {"range": 4}
MAGE = "torch mage a1", {"range": 3}


def duel(map="....", **guard):
    return field(RULES, map, ["ram knight a1"], [("guard knight b1", guard)])


def moves(position):
    return [text.split()[-1] for text in position.legal("raiders") if " move " in text]


@pytest.mark.parametrize(
    ("map", "cells"), [("......", "b1 c1 d1"), (".:....", "b1 c1"), (".::...", "b1"), ("..#...", "b1")]
)
def test_a_move_spends_three_with_rubble_at_two_and_no_way_through_a_wall(map, cells):
    assert moves(field(RULES, map, ["ram knight a1"], ["guard knight f1"])) == cells.split()


def test_a_move_goes_round_a_unit():
    position = field(RULES, "... ...", ["ram knight a1"], ["guard knight b1"])
    assert moves(position) == ["a2", "b2", "c2"]


def test_a_side_has_three_actions_with_any_of_its_units():
    position = field(RULES, "..... .....", ["ram knight a1", "sling archer a2"], ["guard knight e1"])
    position.play("move ram to b1").play("move sling to b2")
    assert position.refusal("wardens: end turn").code == "out_of_turn"
    position.play("move ram to a1")
    assert (position.state.turn, RULES.actors(position.state)) == (1, ("wardens",))
    position.play("end turn")
    assert (position.state.turn, RULES.actors(position.state)) == (2, ("raiders",))


@pytest.mark.parametrize(
    ("map", "cell", "legal"), [("......", "e1", True), ("......", "f1", False), ("..#...", "e1", False)]
)
def test_an_archer_shoots_four_cells_but_not_past_a_wall(map, cell, legal):
    position = field(RULES, map, [ARCHER], [f"guard knight {cell}"])
    assert ("raiders: attack guard with sling" in position.legal("raiders")) == legal


def test_a_shot_deals_three_on_a_3_or_more_and_cannot_be_countered():
    position = field(RULES, "...", [ARCHER], ["guard knight c1"])
    branches = RULES.odds(position.state, "attack guard with sling")
    assert [(branch.probability, str(branch.events[-1])) for branch in branches] == [
        (Fraction(2, 3), "sling hits guard for 3, leaving 5."),
        (Fraction(1, 3), "sling misses guard."),
    ]


def test_the_defender_chooses_whether_to_counter():
    position = duel().play("attack guard with ram", dice=[3])
    assert position.legal("wardens") == ["wardens: answer no", "wardens: answer yes"]
    assert told(position.play("answer yes", dice=[6]))[0] == "guard hits ram for 2, leaving 6."
    assert duel().play("attack guard with ram", dice=[3]).play("answer no")["ram"]["hp"] == 8


def test_a_unit_reacts_once_a_round():
    position = duel().play("attack guard with ram", dice=[1]).play("answer yes", dice=[1])
    assert RULES.question(position.play("attack guard with ram", dice=[1]).state) is None
    next_round(position).play("attack guard with ram", dice=[1])
    assert RULES.question(position.state).name == "counter"


def test_the_dead_do_not_counter():
    position = duel(hp=3).play("attack guard with ram", dice=[3])
    assert told(position) == ["ram hits guard for 3, leaving 0.", "guard is defeated on b1."]


def test_leaving_or_passing_an_enemy_gives_it_one_attack_but_arriving_does_not():
    def walk(cell, dice):
        position = field(RULES, ".... ....", ["ram knight a1"], ["guard knight b2"])
        return position.play(f"move ram to {cell}", dice=dice)

    assert walk("b1", [])["ram"]["hp"] == 8
    assert walk("d1", [3])["ram"]["hp"] == 6


def test_a_push_drives_its_target_back_and_provokes_nothing():
    assert told(duel().play("push guard with ram")) == ["guard is pushed to c1."]


@pytest.mark.parametrize("map", ["..", "..#"])
def test_a_push_with_no_room_deals_two(map):
    guard = duel(map).play("push guard with ram")["guard"]
    assert (guard["at"], guard["hp"]) == ("b1", 6)


def test_only_a_knight_pushes_and_only_a_mage_blasts():
    position = field(RULES, "..", [ARCHER], ["guard knight b1"])
    assert position.legal("raiders") == ["raiders: attack guard with sling", "raiders: end turn"]
    assert position.refusal("blast b1 with sling").message == "sling is no mage."


def test_a_blast_hits_a_cell_and_its_neighbours_friends_too():
    position = field(
        RULES, "......", [MAGE, "ram knight c1"], ["bow archer d1", "spark mage e1", "guard knight f1"]
    )
    position.play("blast d1 with torch")
    assert [position[id]["hp"] for id in ("torch", "ram", "bow", "spark", "guard")] == [8, 7, 7, 7, 8]


def test_burns_stack_and_each_expires_after_two_rounds():
    position = field(RULES, "....", [MAGE], ["guard knight d1"])
    assert next_round(position.play("blast d1 with torch"))["guard"]["hp"] == 8 - 1 - 1
    position.play("blast d1 with torch")
    assert [next_round(position)["guard"]["hp"] for _ in range(3)] == [5 - 2, 3 - 1, 2]


def test_the_last_raider_can_burn_to_death():
    position = field(RULES, "....", [("torch mage a1", {"hp": 2})], ["guard knight d1"])
    assert next_round(position.play("blast a1 with torch")).state.outcome.winners == ("wardens",)


@pytest.mark.parametrize(("neighbour", "hp"), [("knight", 6), ("mage", 5)])
def test_a_knight_gives_a_friend_beside_it_armour(neighbour, hp):
    position = field(RULES, "....", [ARCHER, "ram knight b1"], ["bow archer c1", f"guard {neighbour} d1"])
    assert position.play("attack bow with sling", dice=[3])["bow"]["hp"] == hp  # 3 * 100 // 125 is 2.


def test_the_raiders_win_at_the_keep_and_the_wardens_after_six_rounds():
    position = field(RULES, ".K..", ["ram knight a1"], ["guard knight d1"])
    assert RULES.step(position.state, "move ram to b1").state.outcome.winners == ("raiders",)
    assert [next_round(position).state.outcome is None for _ in range(6)] == [True] * 5 + [False]
    assert position.state.outcome.winners == ("wardens",)


def test_a_picture_shows_a_killing_blow():
    position = duel(hp=3).play("attack guard with ram", dice=[3])
    picture = rendering.svg(rw.Result(position.state, position.events), rules=RULES)
    assert all(text in picture for text in (">-3<", "defeated", "attack"))


def test_the_evaluation_has_a_bot_make_for_the_keep():
    position = field(RULES, ".....K ......", ["ram knight a1"], ["guard knight f2"])
    assert [*map(str, bots.choose(RULES, position.state, "raiders", "lookahead"))] == [
        "raiders: move ram to d1"
    ]


def test_the_actions_cover_every_order_of_a_game():
    state, dice = RULES.start(seed=1), random.Random(1)
    actions = {
        key for side in state.sides for keys in RULES.query(state, hooks.actions, side) for key in keys
    }
    while state.outcome is None:
        orders = RULES.legal_orders(state, RULES.actors(state)[0])
        assert {RULES.query(state, hooks.action_key, order) for order in orders} <= actions
        state = RULES.step(state, dice.choice(orders), answer=lambda question: "yes").state


def test_frost_adds_a_reaction_and_a_status_from_outside():
    rules = breach_with("breach_frost.py")
    position = field(rules, "... ... ...", [ARCHER], ["spark mage c1"]).play(
        "attack spark with sling", dice=[3]
    )
    assert str(rules.question(position.state)) == "spark can spend its one charm to chill sling. Do it?"
    assert moves(position.play("answer yes")) == ["b1", "a2"]
    assert rules.question(position.play("attack spark with sling", dice=[3]).state) is None
    assert "a3" not in moves(next_round(position))
    assert "a3" in moves(next_round(position))


def test_poison_works_here_as_in_the_skirmish():
    archer = "sling archer a1", {"range": 4, "abilities": ["poison"]}
    position = field(breach_with("poison.py"), "...", [archer], [("guard knight c1", {"hp": 5})])
    assert told(position.play("attack guard with sling", dice=[3]))[-1] == "guard is poisoned for 2 rounds."
    assert next_round(position)["guard"]["hp"] == 1
    assert told(next_round(position)) == ["guard loses 1 to poison, leaving 0.", "guard is defeated on c1."]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:(?s).*never ran")
@pytest.mark.parametrize("files", [(), ("breach_frost.py", "parry.py", "poison.py", "fog.py")])
def test_the_laws_hold(files):
    assert check_rules(breach_with(*files), games=4).events["hit"] > 0


def test_a_unit_off_the_board_is_reported_by_its_place():
    with pytest.raises(rw.InvalidData, match=r"units\[1\].*a cell of the board"):
        field(RULES, "..", ["ram knight a1"], ["guard knight z9"]).play()
