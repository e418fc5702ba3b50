"""The DATC's cases, and games that people played."""

import pytest

from classic.table import RULES, by_power, need, outside, replay, start, units
from rulewright_classic import CENTRES, YEAR


def test_the_data_is_whole():
    assert len(need("datc")) == 165
    assert len(need("games")) == 40
    assert sum(len(game["steps"]) for game in need("games").values()) == 1400


@pytest.mark.parametrize("id", outside("datc"))
def test_datc(id):
    case = outside("datc")[id]
    state = start(case)
    for step in case["steps"]:
        quiet = RULES.step(state, step["orders"], lenient=True, events=False).state
        state = RULES.step(state, step["orders"], lenient=True).state
        assert units(state) == by_power(step["units"])
        assert units(state, dislodged=True) == by_power(step["dislodged"])
        assert quiet == state


@pytest.mark.parametrize("id", outside("games"))
def test_a_real_game_replays(id):
    for step, before, result in replay(outside("games")[id]):
        assert (before.phase, before[YEAR]) == (step["phase"], step["year"])
        assert units(result.state) == by_power(step["units"])
        assert units(result.state, dislodged=True) == by_power(step["dislodged"])
        assert by_power(result.state[CENTRES]) == by_power(step.get("centres", before[CENTRES]))


def test_every_order_of_every_case_gets_an_event():
    for case in need("datc").values():
        state = start(case)
        for step in case["steps"]:
            result = RULES.step(state, step["orders"], lenient=True)
            told = [event["order"] for event in result.events if "order" in event.fields and event.sentence]
            dropped = [event["order"] for event in result.events if event.type == "order_dropped"]
            for side, texts in step["orders"].items():
                assert all(text in dropped or str(RULES.parse(state, text, side)) in told for text in texts)
            state = result.state
