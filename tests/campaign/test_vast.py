"""Turns far longer than Python's recursion limit."""

import pytest

from campaign import vast
from campaign.table import RULES


@pytest.mark.parametrize(
    ("shape", "moved"),
    [(vast.chain, 2000), (vast.ring, 2000), (vast.convoy, 1), (vast.front, 1000), (vast.melee, 0)],
)
def test_two_thousand_units(shape, moved):
    scenario, orders = shape(2000)
    before = RULES.start(scenario, seed=1)
    after = RULES.step(before, orders).state
    assert sum(unit.at != before.units[id].at for id, unit in after.units.items()) == moved


def test_one_obstacle_stops_a_whole_ring():
    scenario, orders = vast.ring(2000)
    scenario["provinces"].append({"name": "Side", "kind": "land", "borders": ["P1000"]})
    scenario["units"].append({"name": "Raider", "side": "Azul", "kind": "army", "at": "Side"})
    before = RULES.start(scenario, seed=1)
    assert RULES.step(before, [*orders, "Raider: A P1000"]).state.units == before.units
