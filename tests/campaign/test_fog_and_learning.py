"""The campaign under a rule of sight, and as bots and learners see it."""

import json

import pytest

import rulewright as rw
from campaign.table import RULES, Table
from examples.hosts import EXAMPLES
from rulewright import bots, hooks, rendering


@rw.rule(hooks.sight)
def fog(turn, side):
    """A side sees the provinces that border its units."""
    return {at for unit in turn.units.values() if unit.side == side for at in turn.board.reach(unit.at, 1)}


FOGGY = RULES.changed(add=[fog])


def test_an_unseen_rival_is_in_no_field_sentence_or_picture():
    units = {"X": {"E1": "A"}, "Y": {"E2": "Lejos", "Flota 3": "Pfar"}}
    table = Table(units, "A-B B-Lejos Lejos-Pfar", "Pfar", rules=FOGGY).play("Flota 3: Convert army")
    result = FOGGY.step(table.state, ["E1: A B", "E2: A B", "Flota 3: Asediar Pfar"])
    told, view = result.events_for("X"), FOGGY.view(result.state, "X")
    assert told[0]["sentence"] == "E1 (X): advance. It is kept out by someone: 1 against 1."
    assert not [word for word in ("E2", "Flota 3", "Lejos", "None") if word in json.dumps(told)]
    assert "(Y)" not in json.dumps(view) + rendering.svg(view, told, FOGGY)
    assert FOGGY.view(result.state, "Y")["cities"]["Villa Pfar"]["besieger"] == "Flota 3 (Y)"


def test_a_part_of_an_event_calls_a_converted_unit_what_it_now_is():
    units = {"X": {"Flota 1": "Pa"}, "Y": {"Flota 2": "Pfar"}}
    table = Table(units, "Pa-B B-Pfar", "Pa Pfar", rules=FOGGY).play(
        "Flota 1: Convert army", "Flota 2: Convert army"
    )
    result = FOGGY.step(table.state, ["Flota 1: A B", "Flota 2: A B"])
    told = [result.events_for("X", language)[0] for language in ("en", "es")]
    assert all(event["sentence"].startswith("Ejército ex Flota 1 (X)") for event in told)
    assert "Flota 2" not in json.dumps(told)


@pytest.mark.parametrize(
    "line", ["E1: Apoyar Espya1", "E1: Apoyar zzz", "Espya1: H", "E1: Apoyar E1 en Lejos"]
)
def test_a_dropped_orders_hint_names_no_unseen_unit(line):
    table = Table({"X": {"E1": "A"}, "Y": {"Espía1": "Lejos"}}, "A-B B-Lejos", rules=FOGGY)
    result = FOGGY.step(table.state, {"X": [line]}, lenient=True)
    told = [result.events_for("X", language)[0] for language in ("en", "es")]
    assert {event["type"] for event in told} == {"order_dropped"}
    assert "Espía1" not in json.dumps(told, ensure_ascii=False)


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_every_foggy_event_can_be_told_and_drawn(bot):
    state = FOGGY.start(RULES.scenario().data | {"turn_limit": 6}, seed=2)
    while state.outcome is None:
        result = FOGGY.step(state, {side: bots.choose(FOGGY, state, side, bot) for side in state.sides})
        state, told = result.state, result.events_for("Milán")
        assert not [event for event in told if "None" in event["sentence"]]
    assert rendering.svg(FOGGY.view(state, "Milán"), told, FOGGY)


def test_each_step_towards_a_city_is_worth_more():
    table = Table({"X": {"E1": "A"}, "Y": {"E2": "Z"}}, "A-B B-C Z-Q", "C")
    values = [RULES.query(table.state, hooks.evaluate, "X")]
    for order in ("A B", "A C", "Asediar C", "Asediar C"):
        values.append(RULES.query(table.play(f"E1: {order}").state, hooks.evaluate, "X"))
    assert values == sorted(set(values))
    assert (values[0], values[-1] + RULES.query(table.state, hooks.evaluate, "Y")) == (0.5, 1)


@pytest.mark.parametrize("add", [[], [EXAMPLES / "seventh_order.py"]])
def test_every_listed_order_has_an_action_of_its_own(add):
    rules = RULES.changed(add=add)
    state = rules.start(seed=1)
    actions = [key for keys in rules.query(state, hooks.actions, "Milán") for key in keys]
    assert len(actions) == len(set(actions))
    for _ in range(6):
        for actor in rules.actors(state):
            keys = [rules.query(state, hooks.action_key, order) for order in rules.legal_orders(state, actor)]
            assert len(keys) == len(set(keys) & set(actions))
        state = rules.step(state, {s: bots.choose(rules, state, s, "random") for s in state.sides}).state
