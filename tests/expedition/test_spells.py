import pytest

from expedition.table import fight, mage, mistakes, scenario, spell

TOUGH = {"hp": 400, "damage": 1}


def casts(outing):
    return outing.each("spell_cast", "turn", "spell")


def test_one_spell_a_turn_the_dearest_that_is_ready_and_affordable():
    cheap, dear = spell("damage", name="cheap", cost=3), spell("damage", name="dear", cost=10, cooldown=2)
    outing = fight(mage(cheap, dear, mana=37), TOUGH)
    assert casts(outing) == [(1, "dear"), (2, "cheap"), (3, "dear"), (4, "cheap"), (5, "cheap")]


def test_a_tie_goes_to_the_first_listed():
    assert casts(fight(mage(spell("damage", name="z"), spell("damage", name="a"))))[0] == (1, "z")


@pytest.mark.parametrize(
    ("cooldown", "reduction", "second"),
    [(3, 0, 4), (5, 20, 5), (5, 30, 5), (8, 90, 5), (0, 0, 2), (1, 50, 2)],
)
def test_a_cooldown_is_reduced_up_to_half_and_rounded_up(cooldown, reduction, second):
    outing = fight(mage(spell("damage", cooldown=cooldown), cooldown_reduction=reduction), TOUGH)
    assert casts(outing)[1][0] == second


def test_a_damage_spell_is_magic_and_rolls_nothing():
    hero = mage(spell("damage", power=250), crit_chance=50, attack_speed=0)
    monster = {"hp": 30, "evasion": 50, "block": 50, "magic_resistance": 25, "physical_resistance": 75}
    assert fight(hero, monster, dice=[]).dealt == [30]


def test_a_spells_amount_is_at_least_one():
    assert fight(mage(spell("damage", power=1)), {"hp": 1}).dealt == [1]


def test_a_heal_waits_for_below_60_percent_and_stops_at_the_maximum():
    outing = fight(mage(spell("heal", power=900), hp=100), {"hp": 120})
    assert casts(outing) == [(6, "heal")]  # On turn 5 life is exactly 60.
    assert outing.each("healed", "amount", "hp") == [(50, 100)]


def test_a_shield_is_cast_only_while_none_is_up():
    outing = fight(mage(spell("shield", power=160)))
    assert casts(outing) == [(1, "shield"), (4, "shield")]
    assert outing.taken == [0, 0, 5, 0]


def test_the_shield_and_cooldowns_reset_with_each_encounter():
    outing = fight(mage(spell("shield", power=900, cooldown=99)), design_minutes=10)
    assert casts(outing) == [(1, "shield")] * 2
    assert outing.each("encounter_began", "absorb") == [0, 0]


def test_a_sheets_absorb_is_a_shield_for_each_encounter():
    assert fight({"absorb": 15}, design_minutes=10).taken == [0, 5, 10, 10] * 2


def test_only_magic_casts():
    assert casts(fight(mage(spell("damage"), weapon={"style": "ranged"}))) == []


def test_a_third_spell_is_an_error():
    assert "at most 2" in mistakes(scenario(mage(*[spell("heal")] * 3)))["hero.spells"]
