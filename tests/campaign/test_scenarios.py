"""Scenarios, saves, views and the bot."""

import json

import pytest

import rulewright as rw
from campaign.table import RULES, sketch_map
from rulewright import bots


def test_a_scenarios_mistakes_are_reported_together(tmp_path):
    path = tmp_path / "war.json"
    army = {"name": "Ejército 1", "side": "Milán", "kind": "army", "at": "Toscana"}
    scenario = {
        "turn_limt": 3,
        "provinces": [
            {"name": "Toscana", "kind": "port", "borders": ["Modna", "Mar"]},
            {"name": "Módena", "kind": "land"},
            {"name": "modena", "kind": "land"},
            {"name": "Mar", "kind": "sea", "city": "Atlantis"},
        ],
        "sides": [{"name": "Milán", "cities": ["Roma"]}],
        "units": [
            *(army, army | {"at": "Módena"}, army | {"name": "Ejército 2"}),
            *(army | {"name": "Ejército 3", "at": "Mar"}, army | {"name": "G", "kind": "garrison"}),
            army | {"name": "Ejército 4", "side": "Miln"},
        ],
        "alliances": [["Milán", "Venecia"]],
    }
    path.write_text(json.dumps(scenario))
    with pytest.raises(rw.InvalidData, match=r"war\.json") as error:
        RULES.start(path)
    problems = dict(error.value.problems)
    assert problems.keys() == {
        *("turn_limt", "provinces[0].borders[0]", "provinces[2].name", "provinces[3].city"),
        *("sides[0].cities[0]", "units[1].name", "units[2].at", "units[3].at", "units[4].at"),
        *("units[5].side", "alliances[0][1]"),
    }
    assert "turn_limit" in problems["turn_limt"]
    assert "'Módena'" in problems["provinces[0].borders[0]"]
    assert "'Milán'" in problems["units[5].side"]


def test_a_hosts_own_board_and_units():
    board = rw.GraphBoard({"A": ["B"], "B": []}, {"A": "land", "B": "port"})
    state = RULES.start(board=board, units=[rw.UnitEntry("legion", "army", "A", "Roma")], seed=1)
    state = RULES.step(state, "legion: Advance to B").state
    assert RULES.load(RULES.dump(state), board=board).units["legion"].at == "B"


def test_a_dump_with_two_armies_in_a_province_is_refused():
    dump = RULES.dump(RULES.start(seed=1))
    dump["units"][1]["at"] = dump["units"][0]["at"]
    with pytest.raises(rw.InvalidData, match="in Toscana already"):
        RULES.load(dump)


def test_a_view_has_the_cities():
    scenario = {"provinces": sketch_map("A-B", "A B"), "sides": [{"name": "R", "cities": ["Villa A"]}]}
    cities = RULES.view(RULES.start(scenario))["cities"]
    assert {name: (city["owner"], city["siege"]) for name, city in cities.items()} == {
        "Villa A": ("R", 0),
        "Villa B": (None, 0),
    }


def play_out(greedy_sides):
    state, events = RULES.start(seed=3), []
    while state.outcome is None:
        names = {side: "greedy" if side in greedy_sides else "random" for side in state.sides}
        result = RULES.step(
            state, {side: bots.choose(RULES, state, side, bot) for side, bot in names.items()}
        )
        state, events = result.state, [*events, *result.events]
    return state.outcome, events


@pytest.mark.parametrize("side", RULES.start().sides)
def test_greedy_beats_four_random_sides(side):
    assert play_out([side])[0].winners == (side,)


def test_greedy_supports_its_attacks_and_takes_cities():
    _, events = play_out(RULES.start().sides)
    assert any(
        event.type == "advance" and event["result"] == "won" and event["strength"] > 1 for event in events
    )
    assert any(event.type == "siege" and event["result"] == "captured" for event in events)
