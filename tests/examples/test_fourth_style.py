import runpy

import pytest

import rulewright as rw
from examples.hosts import EXAMPLES
from rulewright.testing import check_rules
from rulewright_expedition import explain_hit, hero_sheet, style_guide

FILE = EXAMPLES / "fourth_style.py"
RULES = rw.assemble("expedition", add=[FILE], settings={"expedition.variation": 0})
DUEL = {
    "hero": {"hp": 100, "physical_damage": 40, "weapon": "Great axe", "gear": [{"fury": 100}]},
    "outing": {"design_minutes": 5, "monsters": [{"name": "Ox", "family": "beast", "hp": 999, "damage": 25}]},
}


def test_a_berserker_hits_harder_as_life_falls_and_the_match_verifies():
    match = rw.Match(RULES, DUEL, seed=1)
    hits = [e["amount"] for e in match.play().events if e.type == "hit" and e["attacker"] == "hero"]
    assert hits == [80, 120, 160, 200]  # 100 * 4/5, and 200% of fury for each quarter of life lost.
    rw.Match.load(match.dump(), add=[FILE]).verify(commitment=RULES.view(match.state)["commitment"])


def test_tooltips_know_the_style_its_stat_and_its_stage():
    state = RULES.start(DUEL)
    assert hero_sheet(RULES, state)["stats"]["fury"]["value"] == 200
    assert "berserk.style" in [stage.rule for stage in explain_hit(RULES, state).stages]
    assert style_guide(RULES)["berserk"]["weapons"] == ["Great axe"]


@pytest.mark.slow
def test_it_obeys_the_laws():
    report = check_rules(RULES, games=10)
    assert not [id for id in report.never_ran if id.startswith("berserk")]


def test_it_runs_as_a_script(capsys):
    runpy.run_path(str(FILE), run_name="__main__")
    assert "The hero returns" in capsys.readouterr().out
