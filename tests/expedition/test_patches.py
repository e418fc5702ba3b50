import pytest

import rulewright as rw
from expedition.table import RULES, Fight, beast, mistakes, scenario
from rulewright_expedition import Catalogue, catalogue_entries

pytestmark = pytest.mark.filterwarnings("error")


def merged(*sources, **options):
    added = [Catalogue(f"host {index}", source, **options) for index, source in enumerate(sources)]
    entries = catalogue_entries(rw.assemble("expedition", add=added))
    return {entry["name"]: entry for listed in entries.values() for entry in listed}


STOCK = merged()


def test_a_patch_changes_only_its_own_keys():
    patch = {"name": "longbow", "Physical_Damage": 55, "family_bonus": {"undead": 5}}
    expected = STOCK["Longbow"] | {"physical_damage": 55, "family_bonus": {"beast": 20, "undead": 5}}
    assert (
        merged({"weapons": [patch | {"patch": True}]})
        == merged({"patch": True, "weapons": [patch]})
        == merged({"weapons": [patch]}, patch=True)
        == STOCK | {"Longbow": expected}
    )


def test_replacing_keeps_its_meaning_and_warns_of_a_lost_style():
    bow = {"name": "Longbow", "physical_damage": 55}
    with pytest.warns(rw.RulewrightWarning, match="makes it melee.*patch = true"):
        assert merged({"weapons": [bow]})["Longbow"] == bow


def test_a_patch_to_a_family_reaches_monsters_that_have_no_value_of_their_own():
    patch = {"families": {"Undead": {"patch": True, "armour": 5, "magic_resistance": 60}}}
    found = merged(patch | {"monsters": [beast(family="undead")]})
    assert found["Ghoul"] == STOCK["Ghoul"] | {"armour": 5, "magic_resistance": 60}
    assert found["Skeleton"] == STOCK["Skeleton"] | {"magic_resistance": 60}
    assert (found["Ox"]["armour"], found["Wolf"]) == (5, STOCK["Wolf"])


def test_patches_build_on_one_another():
    found = merged(
        {"monsters": [{"name": "Shade", "hp": 1}, {"name": "Wisp", "family": "undead"}]},
        {"families": {"spirit": {"physical_resistance": 75}}},
        patch=True,
    )
    assert found["Shade"] == STOCK["Shade"] | {"hp": 1, "physical_resistance": 75}
    assert (found["Wisp"]["magic_resistance"], "physical_resistance" in found["Wisp"]) == (20, False)


def test_a_scenario_patches_what_it_names_and_leaves_the_catalogue_alone():
    hero = {"weapon": {"name": "Longbow", "patch": True, "physical_damage": 80, "agility": 0}}
    data = scenario(hero, monsters=[{"name": "Shade", "patch": True, "hp": 70}])
    # (20 + 80) x 0.7, less half.
    assert Fight(data | {"families": {"spirit": {"patch": True, "physical_resistance": 50}}}).dealt == [
        35,
        35,
    ]
    assert Fight(data).dealt == [52, 52]
    assert "'Old road'" in mistakes(data | {"outing": {"name": "Old rod", "patch": True}})["outing"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ({"families": {"undaed": {"patch": True, "armour": 5}}}, "Did you mean 'undead'"),
        ({"families": {"undaed": {"armour": 5}}}, "Did you mean 'undead'"),
        ({"families": {"dragon": {"patch": True, "armour": 5}}}, "No monster is of this family"),
        ({"families": {"undead": {"patch": True, "hp": 5}}}, "their own values"),
        ({"weapons": [{"name": "Longbwo", "patch": True, "tier": 1}]}, "Did you mean 'Longbow'"),
        ({"weapons": [{"name": "Stake", "family_bonus": {"undaed": 5}}]}, "Did you mean 'undead'"),
    ],
)
def test_an_edit_that_can_have_no_effect_is_refused(source, words):
    with pytest.raises(rw.InvalidData, match=words):
        merged(source)
    with pytest.raises(rw.InvalidData, match=words):  # Even by a scenario that names nothing.
        rw.assemble("expedition", add=[Catalogue("host", source)]).start("crypt")


def test_a_spare_family_and_a_bonus_against_a_new_one_still_open():
    stake = {"name": "Stake", "family_bonus": {"dragon": 5, "sprite": 5, "undead king": 5}}
    assert merged({"weapons": [stake]})["Stake"] == stake
    with pytest.warns(rw.RulewrightWarning, match="Add `patch = true`"):
        assert merged({"families": {"undead": {"armour": 5}}}) == STOCK


def test_a_scenarios_bonus_against_a_misspelt_family_is_refused():
    hero = {"hp": 9, "weapon": {"family_bonus": {"undaed": 5}}}
    with pytest.raises(rw.InvalidData, match=r"hero\.weapon\.family_bonus\.undaed: .*'undead'"):
        RULES.start({"hero": hero, "outing": "Barrow"})


def test_a_patch_is_checked_as_an_entry_is():
    with pytest.raises(rw.InvalidData) as caught:
        merged({"monsters": [{"name": "Wolf", "patch": True, "hp": 0}, {"name": "Boar", "patch": "yes"}]})
    assert {"monsters[0].hp", "monsters[1].patch"} <= dict(caught.value.problems).keys()


def test_a_catalogues_settings_reach_the_rule_set_and_its_saves(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('[settings]\nexpedition.rest = 50\n"damage.armour_constant" = 25')
    rules = rw.assemble("expedition", add=[Catalogue("house", path)], settings={"expedition.rest": 10})
    assert (rules.settings["expedition.rest"], rules.settings["damage.armour_constant"]) == (10, 25)
    match = rw.Match(rules, scenario({"armour": 25}, {"damage": 1000}))
    assert (
        next(event for event in match.play().events if event.fields.get("target") == "hero")["amount"] <= 550
    )
    path.unlink()
    rw.Match.load(match.dump()).verify()


def test_a_scenarios_catalogue_cannot_change_a_setting():
    found = mistakes(scenario() | {"catalogue": {"settings": {"expedition.rest": 50}}}, RULES)
    assert "assemble(add=...)" in found["settings.expedition.rest"]
