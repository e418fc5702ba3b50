import json
from fractions import Fraction

import pytest

import rulewright as rw
from expedition.table import RULES, VARIED, beast, mage, scenario, spell
from rulewright_damage import damage_stage
from rulewright_expedition import damage_odds, explain_hit, hero_sheet, style_guide

CRYPT = VARIED.start("crypt")


def stats(hero):
    return hero_sheet(RULES, RULES.start(scenario(hero)))["stats"]


@pytest.mark.parametrize(
    ("stat", "cap"),
    [
        *(("evasion", 50), ("block", 50), ("crit_chance", 100), ("cooldown_reduction", 50)),
        *(("physical_resistance", 75), ("magic_resistance", 75)),
    ],
)
def test_the_sheet_has_raw_and_capped_values(stat, cap):
    assert stats({"gear": [{stat: 40}] * 9})[stat] == {"raw": 360, "cap": cap, "value": cap}
    assert stats({stat: 10})[stat] == {"raw": 10, "cap": cap, "value": 10}


@pytest.mark.parametrize(("style", "evasion"), [("melee", "3/5"), ("magic", "3/5"), ("ranged", "13/5")])
def test_agility_helps_all_and_move_speed_only_the_ranged(style, evasion):
    sheet = stats({"agility": 3, "move_speed": 10, "weapon": {"style": style}})
    assert (sheet["evasion"]["value"], sheet["crit_chance"]["value"]) == (Fraction(evasion), Fraction(3, 5))


def test_the_sheet_has_the_swing_and_goes_into_json():
    sheet = json.loads(json.dumps(rw.plain(hero_sheet(VARIED, CRYPT))))
    assert sheet["swing"] == {"amount": 25, "damage_type": "magic", "mana": 2}
    assert sheet["dry"] == {"amount": 12, "damage_type": "physical", "mana": 0}


@pytest.mark.parametrize(
    ("blow", "amounts"),
    [("Bolt", [30, 45, 37]), ("swing", [25, 37, 30]), ("dry", [12, 18, 15]), ("reply", [19, 15])],
)
@pytest.mark.parametrize("state", [CRYPT, VARIED.step(CRYPT).state])
def test_the_crypts_hits_are_explained_as_in_the_rulebook(state, blow, amounts):
    lines = explain_hit(VARIED, state, blow=blow).explain().splitlines()
    assert [int(line.split()[-1]) for line in lines] == amounts
    assert lines[-1].startswith("damage.armour")


def test_the_distribution_is_exact_and_capped():
    state = RULES.start(scenario({"crit_chance": 12.5}))
    slippery = beast(evasion=400, block=20, armour=100)
    assert damage_odds(RULES, state, slippery) == {
        0: Fraction(3, 5),
        10: Fraction(7, 20),
        20: Fraction(1, 20),
    }
    assert explain_hit(RULES, state, slippery).amount == 10
    assert explain_hit(RULES, state, slippery, critical=True).amount == 20


def test_stacked_gear_never_makes_a_hero_untouchable():
    gear = [{"evasion": 40, "block": 40, "physical_resistance": 40, "agility": 90}] * 30
    state = RULES.start(scenario({"gear": gear}, {"damage": 100}))
    assert damage_odds(RULES, state, blow="reply") == {0: Fraction(3, 4), 25: Fraction(1, 4)}


def test_an_added_stage_shows_up():
    @rw.rule(damage_stage, phase="amount")
    def wild(turn, hit):
        """A hit gains a d2."""
        hit.amount += turn.rng.roll(2)

    rules = RULES.changed(add=[wild])
    state = rules.start(scenario())
    assert damage_odds(rules, state) == {21: Fraction(1, 2), 22: Fraction(1, 2)}
    assert "local.wild (amount)" in explain_hit(rules, state).explain()


def test_a_monster_is_the_outings_or_else_the_catalogues():
    assert explain_hit(VARIED, CRYPT, "skeleton").amount == 30
    assert explain_hit(VARIED, CRYPT, "Wolf").amount == 25


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"monster": "Wolff"}, "'Wolf'"),
        ({"monster": beast(damage_type="fire")}, "no damage type"),
        ({"monster": 3}, "a table"),
        ({"blow": "swong"}, "'swing'"),
        ({"blow": "heal"}, "no hit"),
        ({"blow": "damage"}, "cannot cast"),
    ],
)
def test_a_bad_question_is_refused(question, words):
    state = RULES.start(scenario(mage(spell("heal"), spell("damage", cost=101))))
    with pytest.raises(rw.RulewrightError, match=words):
        damage_odds(RULES, state, **question)


def test_each_style_has_the_originals_stats_and_its_weapons():
    guide = style_guide(RULES)
    assert {style: " ".join(entry["stats"]) for style, entry in guide.items()} == {
        "melee": "physical_damage crit_chance agility attack_speed strength",
        "ranged": "evasion agility move_speed hp crit_chance",
        "magic": "magic_damage mana intelligence mana_regen cooldown_reduction",
    }
    assert guide["ranged"]["weapons"] == ["Short bow", "Longbow", "Horn bow"]
