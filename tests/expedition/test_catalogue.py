import json
import pickle

import pytest

import rulewright as rw
from expedition.table import RULES, STEADY, Fight, beast, mistakes, scenario
from rulewright_expedition import Catalogue, catalogue_entries

ARMOURY = """
weapons = [{ name = "Espadón", physical_damage = 30 }]
monsters = [{ name = "Wolf", family = "spirit", hp = 50, damage = 1 }]
families = { spirit = { physical_resistance = 50 } }
outings = [{ name = "Attic", design_minutes = 5, monsters = ["wolf"] }]
"""
ATTIC = {"hero": {"hp": 99, "weapon": "espadon"}, "outing": "Attic"}


@pytest.fixture
def armoury(tmp_path):
    path = tmp_path / "armoury.toml"
    path.write_text(ARMOURY, "utf-8")
    return path


def with_catalogue(source):
    return rw.assemble("expedition", add=[Catalogue("host", source)], settings=STEADY)


def test_the_bundled_catalogue_is_full():
    entries = catalogue_entries(RULES)
    least = {"weapons": 9, "gear": 8, "spells": 6, "monsters": 12, "outings": 6}
    assert all(len(entries[section]) >= count for section, count in least.items())
    assert len({monster["family"] for monster in entries["monsters"]}) == 4
    assert sum(outing.get("dungeon", False) for outing in entries["outings"]) == 2


def test_rounding_does_not_hide_rangeds_edge_with_bundled_weapons():
    for weapon in catalogue_entries(RULES)["weapons"]:
        if weapon["style"] == "ranged":
            bare = {key: weapon[key] for key in ("physical_damage", "style")}
            shot, swing = (
                Fight(scenario({"weapon": bare | {"style": style}})).dealt[0] for style in ("ranged", "melee")
            )
            assert 1.04 < shot * 1.5 / swing <= 1.05


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "json"])
def test_a_host_extends_the_catalogue_with_a_file(armoury, encoding):
    if encoding == "json":
        armoury.write_text(json.dumps(rw.read_data(armoury)))
    else:
        armoury.write_bytes(ARMOURY.replace("\n", "\r\n").encode(encoding))
    rules = pickle.loads(pickle.dumps(with_catalogue(armoury)))
    assert Fight(ATTIC, rules).dealt == [15] * 4
    assert rules.scenario("mage").data["outing"]["monsters"][0]["hp"] == 50  # Its wolf, on the bundled road.


def test_a_host_replaces_the_catalogue(armoury):
    rules = with_catalogue(rw.read_data(armoury) | {"replace": True})
    assert [outing["name"] for outing in catalogue_entries(rules)["outings"]] == ["Attic"]
    assert "no weapon 'Longbow'" in mistakes(scenario({"weapon": "Longbow"}), rules)["hero.weapon"]


@pytest.mark.parametrize("named_by", ["assembly", "scenario file", "scenario table"])
def test_a_save_and_a_dump_need_no_catalogue(armoury, named_by):
    rules, given = RULES, ATTIC | {"catalogue": rw.read_data(armoury)}
    if named_by == "assembly":
        rules, given = with_catalogue(armoury), ATTIC
    elif named_by == "scenario file":
        given = armoury.with_name("attic.json")
        given.write_text(json.dumps(ATTIC | {"catalogue": "armoury.toml"}))
    match = rw.Match(rules, given)
    armoury.unlink()
    loaded = rw.Match.load(match.dump())
    assert loaded.play() == RULES.step(RULES.load(rules.dump(match.state))) == rules.step(match.state)
    loaded.verify(commitment=rules.view(match.state)["commitment"])


def test_a_mapping_cannot_name_a_file(armoury):
    assert "cannot name one" in mistakes(ATTIC | {"catalogue": str(armoury)})["catalogue"]


def test_families_give_defaults_only_to_the_monsters_defined_beside_them():
    monsters = [beast(family="Spirit"), beast(family="spirit", ARMOUR=5), beast(), "Shade"]
    data = RULES.scenario(scenario(monsters=monsters) | {"families": {"spirit": {"armour": 75}}}).data
    outing = RULES.view(RULES.start(data))["outing"]
    assert [monster.get("armour") for monster in outing["monsters"]] == [75, 5, None, None]
    assert {monster["family"] for monster in outing["monsters"]} == {"Spirit", "beast"}


def test_a_catalogues_mistakes_come_together_with_its_file(armoury):
    wrong = {
        "weapon": [],
        "weapons": [{"name": "A", "style": "rnged"}, {"name": "a", "armor": 1}, {"style": "magic"}],
        "spells": [{"name": "B", "kind": "hael"}, 7],
        "monsters": [beast(hp=1.5, fast=1)],
        "families": {"imp": {"evasion": -1}},
        "outings": [{"name": "C", "design_minutes": 5, "monsters": ["Wolff", beast(strength=1)]}],
    }
    armoury.write_text(json.dumps(wrong))
    with pytest.raises(rw.InvalidData, match=r"armoury\.toml") as caught:
        with_catalogue(armoury).start("mage")
    found = dict(caught.value.problems)
    expected = {
        **{"weapon": "'weapons'", "weapons[0].style": "'ranged'", "weapons[1].armor": "'armour'"},
        **{"weapons[1].name": "Another", "weapons[2].name": "required", "spells[0].kind": "'heal'"},
        **{"spells[1]": "a table", "monsters[0].hp": "1 or 2", "monsters[0].fast": "true"},
        **{"families.imp.evasion": "at least 0", "outings[0].monsters[0]": "'Wolf'"},
        "outings[0].monsters[1].strength": "Only the hero",
    }
    assert found.keys() == expected.keys()
    assert all(words in found[place] for place, words in expected.items())


def test_a_misspelt_family_is_refused_and_a_spare_one_is_not():
    rules = rw.assemble("expedition")
    crypt = rules.scenario("crypt").data
    rules.start(crypt | {"families": {"spirit": {"armour": 5}}})
    with pytest.raises(rw.InvalidData, match=r"families.undaed: .* Did you mean 'undead'"):
        rules.start(crypt | {"families": {"undaed": {"armour": 5}}})
