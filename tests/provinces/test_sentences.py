"""How the shared events name units, in both games."""

import re

import pytest

import rulewright as rw
from campaign.table import RULES, Table
from rulewright import bots


def test_each_unit_that_cuts_a_support_is_named_with_its_province():
    table = Table({"X": {"E1": "A", "E2": "B"}, "Y": {"E3": "Q"}, "Z": {"E4": "R"}}, "A-B A-Q A-R")
    table.play("E1: S E2", "E3: A A", "E4: A A")
    assert table.event("E1").sentence.endswith("It is cut by E3 (Y) from Q and E4 (Z) from R.")


@pytest.mark.parametrize(
    ("enemy_at", "changes", "result"),
    [
        ("C", {}, "given"),
        ("A", {}, "no_defence"),
        ("C", {"settings": {"campaign.garrisons_defend": False}}, "no_defence"),
        ("C", {"without": "campaign.garrisons"}, "no_defence"),
    ],
)
def test_support_is_void_for_a_garrison_that_does_not_defend(enemy_at, changes, result):
    units = {"X": {"G1": "A", "E1": "B"}, "Y": {"E2": enemy_at}}
    event = (
        Table(units, "A-B A-C", "A", {"X": ["Villa A"]}, RULES.changed(**changes))
        .play("E1: S G1")
        .event("E1")
    )
    assert (event["result"], event["succeeded"]) == (result, result == "given")


def test_no_sentence_of_classic_names_a_unit_by_its_id():
    rules = rw.assemble("classic")
    state, types = rules.start({"last_year": 1906}, seed=1), set()
    while state.outcome is None:
        sides = dict.fromkeys(map(state.side_of, rules.actors(state)))
        result = rules.step(state, {side: bots.choose(rules, state, side, "greedy") for side in sides})
        assert not [event for event in result.events if re.search(r"[a-z]-\d", event.sentence)]
        state, types = result.state, types | {event.type for event in result.events}
    assert {"advance", "support", "dislodged", "retreat_barred", "build"} <= types
