"""What the skirmish gives bots and learners, and its part in triggers and modified stats."""

import pytest

import rulewright as rw
from rulewright import hooks
from rulewright_damage import HP
from rulewright_effects import modify_stat
from skirmish.table import RULES, Table, unit


def worth(*units, **keys):
    state = Table(*units, **keys).state
    animals, robots = (RULES.query(state, hooks.evaluate, side) for side in state.sides)
    assert animals + robots == 1
    assert 0 < animals < 1
    return animals


def test_the_animals_prefer_a_duck_that_is_far_away_shielded_or_hunted_by_the_hurt():
    robot, duck = unit("robot", "d2"), unit("duck", "d5")
    assert worth(robot, unit("duck", "d7")) > worth(robot, duck)
    assert worth(robot, duck | {"shielded": True}) > worth(robot, duck)
    assert worth(robot | {"hp": 1}, duck) > worth(robot, duck)
    assert worth(robot, duck, round=20) > worth(robot, duck)


def test_a_mountain_that_keeps_a_robot_from_striking_counts_for_more_than_a_life():
    robot, duck = unit("robot", "d2"), unit("duck", "d5")
    assert worth(robot, duck, terrain={"d3": "M"}) > worth(robot | {"hp": 1}, duck)


def key(table, text):
    return RULES.query(table.state, hooks.action_key, RULES.parse(table.state, text))


def test_a_key_is_the_same_whichever_way_a_blocker_makes_the_unit_go():
    free, blocked = Table(unit("moose", "c3")), Table(unit("moose", "c3"), unit("bear", "d3"))
    assert "moose: move se s s" in free.listed()
    assert key(free, "move d5 facing s") == key(blocked, "move d5 facing s") == "+1,+5 s"
    assert key(Table(unit("ally", "c3"), unit("duck", "d3")), "shield duck") == "+0,+0 n; shield se"


def test_each_listed_order_has_a_key_of_its_own_among_those_of_the_first_state():
    state, dice = RULES.start("lagoon", 1), rw.SeededRng(1)
    known = {side: {*RULES.query(state, hooks.actions, side)[0]} for side in state.sides}
    while state.outcome is None and state.steps < 100:
        orders = RULES.legal_orders(state, *RULES.actors(state))
        keys = {RULES.query(state, hooks.action_key, order) for order in orders}
        assert len(keys) == len(orders)
        assert keys <= known[state.phase]
        state = RULES.step(state, dice.choice(orders)).state


def test_the_lagoon_boxes_no_robot_in():
    data = RULES.scenario("lagoon").data
    for robot in (entry["id"] for entry in data["units"] if entry["kind"] == "robot"):
        orders = RULES.legal_orders(RULES.start(data | {"acting": robot}), robot)
        assert len({order.path[0] for order in orders if order.path}) >= 2


def burning(victim, hook, **when):
    @rw.rule(hook, **when)
    def burn(turn):
        if victim in turn.units:
            turn.units[victim][HP] = 0

    return RULES.changed(add=[burn])


def test_a_duck_that_burns_as_a_round_begins_loses():
    table = Table(unit("robot", "a1"), rules=burning("duck", hooks.new_turn)).play()
    assert [event.type for event in table.events] == ["waited", "round_began", "defeated", "game_over"]
    assert table.state.outcome.winners == ("robots",)


def test_the_turn_passes_over_a_unit_that_burns_before_it_acts():
    table = Table(unit("robot", "a1"), unit("fox", "c3"), rules=burning("fox", hooks.new_turn)).play()
    assert table.rules.actors(table.state) == ("duck",)


@pytest.mark.parametrize(("victim", "then"), [("duck", None), ("robot-2", ("duck",))])
def test_a_unit_that_a_trigger_kills_leaves_in_the_same_step(victim, then):
    @rw.rule(hooks.on_event, on="defeated")
    def blast(turn, event):
        if event["unit"] == "fox":
            turn.units[victim][HP] = 0

    rounds = []
    rules = RULES.changed(
        add=[blast, rw.rule(hooks.new_turn, id="local.count")(lambda turn: rounds.append(turn.number))]
    )
    table = Table(unit("robot-1", "c3"), unit("fox", "c2", hp=1), unit("robot-2", "e1"), rules=rules)
    table.play("attack", 6)
    assert victim not in table.state.units
    if then:  # It was the last to act, so the round ends.
        assert (rules.actors(table.state), rounds) == (then, [2])
    else:
        assert table.state.outcome.winners == ("robots",)


def test_an_aura_changes_a_units_steps():
    @rw.rule(modify_stat)
    def haste(turn, reading):
        if reading.field.name == "steps":
            reading.value += 1 if reading.unit.kind == "fox" else -5

    rules = RULES.changed(add=[haste])
    assert "fox: move s s s" in Table(unit("fox", "c1"), rules=rules).listed()
    assert Table(unit("bear", "c1"), rules=rules).listed() == ["bear: wait"]
