"""What bots and learners are told about a position and its orders."""

import pytest

from classic.table import RULES, Table
from rulewright import bots, hooks

CENTRES = {"france": ["par", "bre"], "germany": ["mun", "ber"]}


def worth(side="france", centres=CENTRES, **powers):
    return RULES.query(Table(centres=centres, **powers).state, hooks.evaluate, side)


def test_the_powers_share_the_worth_of_a_position():
    state = RULES.start()
    shares = {side: RULES.query(state, hooks.evaluate, side) for side in state.sides}
    assert sum(shares.values()) == pytest.approx(1)
    assert max(shares, key=shares.get) == "russia"


def test_a_centre_is_worth_more_the_surer_it_is():
    far, near, taken = (worth(france=f"A {at}", germany="A ber") for at in ("par", "pic", "bel"))
    owned = worth(france="A bel", germany="A ber", centres=CENTRES | {"france": ["par", "bre", "bel"]})
    assert 0 < far < near < taken < owned < 1


def test_a_rival_s_centre_is_worth_more_than_a_neutral_one_and_a_lost_power_nothing():
    assert worth(france="A mun", germany="A ber") > worth(france="A bel", germany="A ber")
    assert worth("italy", france="A mun", germany="A ber") == 0


@pytest.mark.parametrize("anywhere", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_each_legal_order_is_an_action_of_its_own(anywhere):
    rules = RULES.changed(settings={"classic.build_anywhere": anywhere})
    state, types = rules.start({"last_year": 1904}, seed=1), set()
    (actions,) = rules.query(state, hooks.actions, "france")
    known = set(actions)
    assert len(known) == len(actions)
    while state.outcome is None:
        for actor in rules.actors(state):
            legal = rules.legal_orders(state, actor)
            keys = {rules.query(state, hooks.action_key, order) or str(order) for order in legal}
            assert len(keys) == len(legal)
            assert keys <= known
            types |= {order.type for order in legal}
        orders = {
            side: bots.choose(rules, state, side, "greedy")
            for side in state.sides
            if rules.actors(state, side)
        }
        state = rules.step(state, orders, events=False).state
    assert types == set(rules.order_types)
