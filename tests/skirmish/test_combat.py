from fractions import Fraction

import pytest

import rulewright as rw
from skirmish.table import Table, unit


@pytest.mark.parametrize(("face", "left"), [(1, 3), (2, 3), (3, 3), (4, 2), (5, 2), (6, 2)])
def test_four_to_six_hits_for_one(face, left):
    assert Table(unit("moose", "c3"), unit("robot", "c2")).play("moose: attack", face)["robot"]["hp"] == left


@pytest.mark.parametrize(
    ("kind", "damage"), [("fox", 1), ("ally", 1), ("bear", 2), ("opossum", 1), ("duck", 1)]
)
def test_every_kind_may_attack(kind, damage):
    table = Table(unit(kind, "c3"), unit("robot", "c2", "s")).play(f"{kind}: attack", 6)
    assert table["robot"]["hp"] == 3 - damage


@pytest.mark.parametrize(
    ("facing", "damage"), [("n", 2), ("ne", 1), ("se", 1), ("s", 1), ("sw", 1), ("nw", 1)]
)
def test_the_fox_deals_two_only_from_straight_behind(facing, damage):
    table = Table(unit("fox", "c4"), unit("robot", "c2", facing)).play("fox: move n; attack", 4)
    assert table["robot"]["hp"] == 3 - damage


def test_an_attack_needs_an_enemy_adjacent_and_ahead():
    assert Table(unit("bear", "c3"), unit("robot", "c1")).refusal("bear: attack").code == "no_enemy_adjacent"
    assert Table(unit("bear", "c3"), unit("moose", "c2")).refusal("bear: attack").code == "no_enemy_adjacent"
    refusal = Table(unit("bear", "c3"), unit("robot", "c4")).refusal("bear: attack")
    assert (refusal.code, refusal.fields["direction"]) == ("enemy_not_ahead", "s")


def test_a_unit_at_no_lives_leaves_the_board_and_loses_its_turn():
    table = Table(unit("bear", "c3"), unit("robot-1", "c2", hp=1), unit("robot-2", "e1")).play(
        "bear: attack", 4
    )
    assert [event.type for event in table.events] == ["hit", "defeated"]
    assert "robot-1" not in table.view["units"]
    assert table.rules.actors(table.play().state) == ("robot-2",)


def test_a_miss_spends_nothing_then_the_shield_goes_then_the_dodge():
    table = Table(unit("robot", "c3"), unit("opossum", "c2", shielded=True))
    seen = []
    for face in (3, 4, 4, 4):
        opossum = table.wait_for("robot").play("robot: attack", face)["opossum"]
        seen.append((table.events[0].rule, opossum["shielded"], opossum["dodge"], opossum["hp"]))
    assert seen == [
        ("skirmish.roll", True, True, 2),
        ("skirmish.shield", False, True, 2),
        ("skirmish.dodge", False, False, 2),
        ("damage.life", False, False, 1),
    ]


@pytest.mark.parametrize("face", [1, 6])
@pytest.mark.parametrize(("forfeits", "left"), [(False, 2), (True, 1)])
def test_attacking_forfeits_the_dodge_only_under_the_setting(face, forfeits, left):
    rules = rw.assemble("skirmish", settings={"skirmish.attacking_forfeits_dodge": forfeits})
    table = Table(unit("opossum", "c3"), unit("robot", "c2", "s"), rules=rules).play("opossum: attack", face)
    assert table.wait_for("robot").play("robot: attack", 6)["opossum"]["hp"] == left


def test_the_ally_shields_itself_or_an_adjacent_ally_once():
    table = Table(
        unit("ally", "c3"), unit("duck", "c5"), unit("bear", "c2", shielded=True), unit("robot", "d3")
    )
    assert table.accepts("ally: shield ally")
    assert table.refusal("ally: shield duck").code == "out_of_reach"
    assert table.refusal("ally: shield robot").code == "not_an_ally"
    assert table.refusal("ally: shield bear").code == "already_shielded"
    assert table.play("ally: move s; shield duck")["duck"]["shielded"]
    assert table.refusal("bear: shield duck").code == "no_shield"


def test_a_shield_follows_its_bearer_and_outlives_the_ally():
    table = Table(
        unit("ally", "c3", hp=1), unit("duck", "c4"), unit("robot-1", "c2", "s"), unit("robot-2", "c7", "n")
    )
    table.play("ally: shield duck").play("duck: move s s").play("robot-1: attack", 6).play(
        "robot-2: attack", 6
    )
    assert "ally" not in table.view["units"]
    assert (table["duck"]["hp"], table["duck"]["shielded"]) == (1, False)


@pytest.mark.parametrize("action", [("ally: shield ally",), ("ally: attack", 1), ("ally: attack", 6)])
def test_the_ally_acts_in_round_4_and_again_in_round_7(action):
    table = Table(unit("ally", "c3"), unit("robot", "c2"), round=4).play(*action)
    assert table["ally"]["cooldown"] == 3
    for left in (2, 1):
        table.wait_for("ally")
        assert table["ally"]["cooldown"] == left
        refusal = table.refusal("ally: attack")
        assert (refusal.code, refusal.rule) == ("cooldown", "skirmish.cooldown")
        assert refusal.message == "The ally can act again in round 7."
        assert not [order for order in table.listed() if "shield" in order or "attack" in order]
        table.play("ally: move s n")
    assert table.wait_for("ally").accepts("ally: attack")
    assert (table.view["turn"], table["ally"]["cooldown"]) == (7, 0)


def test_the_cooldown_is_a_setting():
    rules = rw.assemble("skirmish", settings={"skirmish.cooldown_rounds": 1})
    table = Table(unit("ally", "c3"), unit("robot", "c2"), rules=rules).play("ally: attack", 1)
    assert table.wait_for("ally").accepts("ally: attack")


def test_an_attack_is_an_even_chance():
    table = Table(unit("bear", "c3"), unit("robot", "c2"))
    odds = table.rules.odds(table.state, "bear: attack")
    left = {table.rules.view(way.state)["units"]["robot"]["hp"]: way.probability for way in odds}
    assert left == {3: Fraction(1, 2), 1: Fraction(1, 2)}


def test_a_trace_has_the_amount_after_each_stage():
    table = Table(unit("bear", "c3"), unit("robot", "c2"))
    (hit,) = table.rules.step(table.state, "bear: attack", trace=True, rng=rw.ScriptedRng([5])).events_for()
    amounts = {stage["rule"]: stage["amount"] for stage in hit["fields"]["stages"]}
    assert (amounts["skirmish.roll"], amounts["skirmish.maul"], amounts["damage.life"]) == (1, 2, 2)
