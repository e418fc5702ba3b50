from pathlib import Path

import pytest

import rulewright as rw
from campaign.table import Table
from rulewright.testing import check_rules

RULES = rw.assemble("campaign", add=[Path(__file__).parents[2] / "examples" / "seventh_order.py"])
ATTACK = ("E1: A X", "E2: S E1")


def table(rules=RULES):
    return Table({"R": {"E1": "A", "E2": "B", "F1": "P"}, "B": {"E3": "X"}}, "X-A X-B X-P", rules=rules)


def test_a_fortified_army_repels_a_supported_attack():
    assert table().play(*ATTACK).at("E3") is None
    played = table().play(*ATTACK, "e3: fortify")
    assert played.at("E3") == "X"
    assert played.event("E3").sentence == "E3 (B): Fortificar. It digs in at X."


def test_it_takes_a_retreat_list_and_its_setting():
    weak = table(RULES.changed(settings={"fortify.strength": 1}))
    assert weak.play(*ATTACK, "E3: Fortificar; retirada A").at("E3") == "A"


def test_only_armies_list_it():
    assert "E1 (R): Fortificar" in table().listed("E1")
    assert "F1 (R): Fortificar" not in table().listed("F1")
    assert table().refusal("F1: Fortify").code == "cannot_fortify"


def test_one_id_removes_it():
    assert table(RULES.changed(without="fortify.order")).refusal("E3: Fortify").code == "unknown_verb"


@pytest.mark.filterwarnings("ignore:.*every law holds")
@pytest.mark.slow
def test_it_keeps_the_laws():
    assert not [id for id in check_rules(RULES, games=5).never_ran if id.startswith("fortify")]
