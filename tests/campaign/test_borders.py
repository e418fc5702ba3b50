"""Borders for armies only, and for fleets only."""

import pickle

import pytest

import rulewright as rw
from campaign.table import RULES, Table


def strait(units, **borders):
    provinces = [
        {"name": "West", "kind": "port", "borders": ["Sea"], **borders},
        {"name": "East", "kind": "port", "borders": ["Sea", "Hill"]},
        {"name": "Sea", "kind": "sea"},
        {"name": "Hill", "kind": "land"},
    ]
    return Table(units, provinces=provinces, map=None)


@pytest.mark.parametrize(("start", "end"), [("West", "East"), ("East", "West")])
@pytest.mark.parametrize(
    ("key", "passes", "stays"), [("army_borders", "E", "F"), ("fleet_borders", "F", "E")]
)
def test_only_one_kind_crosses(key, passes, stays, start, end):
    assert strait({"X": {passes: start}}, **{key: ["East"]}).play(f"{passes}: A {end}").at(passes) == end
    table = strait({"X": {stays: start}}, **{key: ["East"]})
    for state in (table.state, RULES.load(RULES.dump(table.state)), pickle.loads(pickle.dumps(table.state))):
        assert RULES.check(state, f"{stays}: A {end}")[0].code == "closed_border"
    assert f"{stays} (X): Avanzar a {end}" not in table.listed(stays)


def test_no_support_or_retreat_crosses_either():
    table = strait({"X": {"F1": "West", "E1": "East"}, "Y": {"F2": "Sea"}}, army_borders=["East"])
    assert table.refusal("F1: S E1").code == "out_of_reach"
    assert table.play("E1: A Hill", "F1: S F2; retirada East", "F2: A West").at("F1") is None


def test_an_army_is_convoyed_over_a_strait():
    table = strait({"X": {"E": "West", "F": "Sea"}}, fleet_borders=["East"])
    assert table.play("E: A East").at("E") == "West"
    assert table.play("E: A East", "F: C E").at("E") == "East"


@pytest.mark.parametrize(
    "borders",
    [
        *({"army_borders": [name]} for name in ("Sea", "West", "Est")),
        {"fleet_borders": ["Hill"]},
        {"army_borders": ["East"], "fleet_borders": ["East"]},
    ],
)
def test_a_border_that_makes_no_sense_is_reported(borders):
    with pytest.raises(rw.InvalidData, match=r"provinces\[0\]\.\w+_borders\[0\]"):
        strait({"X": {"E": "West"}}, **borders)


@pytest.mark.parametrize(
    "only", [3, {"army": "ab"}, {"army": [["West"]]}, {"army": [["West", "Hill"]]}, {"x": []}]
)
def test_a_damaged_dump_is_refused(only):
    dump = RULES.dump(strait({"X": {"E": "West"}}).state)
    assert "only" not in dump["board"]
    dump["board"]["only"] = only
    with pytest.raises(rw.InvalidData, match=r"board\.only"):
        RULES.load(dump)


def test_on_italy_coasts_fleets_keep_to_the_coast_and_italy_is_as_it_was():
    order, state = "Flota 1 (Nápoles): A Campania", RULES.start("italy_coasts")
    assert RULES.check(RULES.start(), order) == []
    assert RULES.check(RULES.load(RULES.dump(state)), order)[0].code == "closed_border"
    board = state.board
    for port in set(board.moves["fleet"]) - board.seas:
        for other in set(board.moves["fleet"][port]) - board.seas:
            assert set(board.waters[port]) & set(board.waters[other])
