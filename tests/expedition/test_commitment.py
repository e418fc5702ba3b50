import json
import subprocess
import sys

import pytest

import rulewright as rw
from expedition.table import VARIED, scenario
from rulewright_damage import damage_stage

WEATHER = rw.GameField("weather", "", "The weather.", scenario=True)


@rw.rule(damage_stage, phase="reduce", owns=[WEATHER])
def idle(turn, hit):
    """It changes nothing."""


def commitment(data="mage", seed=1, rules=VARIED):
    return rules.view(rules.start(data, seed))["commitment"]


def test_a_stored_departure_gives_the_same_fight_in_another_process():
    state = VARIED.start("mage")
    program = (
        "import json, sys, rulewright as rw; rules = rw.assemble('expedition');"
        "print(json.dumps(rules.step(rules.load(json.load(sys.stdin)), 'hero: finish').events_for('hero')))"
    )
    stored = json.dumps(VARIED.dump(state), sort_keys=True)
    other = subprocess.run([sys.executable, "-c", program], input=stored, capture_output=True, text=True)
    assert json.loads(other.stdout) == VARIED.step(state, "hero: finish").events_for("hero")


def test_before_the_finish_only_the_commitment_depends_on_the_seed():
    views = [VARIED.view(VARIED.start("mage", seed), "hero") for seed in range(5)]
    assert len({view.pop("commitment") for view in views}) == 5
    assert all(view == views[0] and "result" not in view for view in views)


def edited(*path, value):
    data = table = VARIED.scenario("mage").data
    for key in path[:-1]:
        table = table[key]
    table[path[-1]] = value
    return data


@pytest.mark.parametrize(
    "cheat",
    [
        lambda: rw.Match(VARIED, "mage", 2),
        lambda: rw.Match(VARIED, edited("hero", "gear", 0, "armour", value=6), 1),
        lambda: rw.Match(VARIED, edited("hero", "spells", 0, "cost", value=11), 1),
        lambda: rw.Match(VARIED, edited("outing", "reward", "gold", value=1), 1),
        lambda: rw.Match(VARIED, edited("outing", "monsters", 0, "fast", value=False), 1),
        lambda: rw.Match(VARIED.changed(add=[idle]), "mage", 1),
        lambda: rw.Match(VARIED.changed(without=["damage.block"]), "mage", 1),
        lambda: rw.Match(VARIED.changed(settings={"damage.block_cap": 49}), "mage", 1),
    ],
)
def test_a_changed_seed_sheet_outing_rule_or_setting_fails_verification(cheat):
    match = cheat()
    match.play()
    match.verify()
    with pytest.raises(rw.Mismatch, match="commitment"):
        match.verify(commitment=commitment())


def test_it_binds_another_plugins_scenario_keys():
    rules = VARIED.changed(add=[idle])
    assert len({commitment(scenario() | {"weather": sky}, rules=rules) for sky in ("rain", "fog")}) == 2


def test_it_ignores_how_a_scenario_is_written():
    one = {"hero": {"hp": 90, "attack_speed": 1.5, "weapon": "Longbow"}, "outing": "Sewers"}
    other = {"OUTING": "sewers", "Hero": {"Weapon": " LONGBOW", "Attack_Speed": "3/2", "HP": 90}}
    assert commitment(one) == commitment(other) == commitment(VARIED.scenario(one).data)


def test_an_honest_save_verifies(tmp_path):
    match = rw.Match(VARIED, "mage", 1)
    match.play()
    match.save(tmp_path / "match.json")
    loaded = rw.Match.load(tmp_path / "match.json")
    loaded.verify(commitment=commitment())
    assert loaded.state == match.state
