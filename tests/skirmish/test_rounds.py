import pytest

import rulewright as rw
from rulewright import bots
from skirmish.table import RULES, Table, unit


def test_animals_act_in_the_tables_order_then_robots_as_they_first_stood():
    kinds = ["fox", "duck", "moose", "opossum", "bear-2", "bear-1", "ally"]
    animals = [unit(kind, f"g{row}") for row, kind in enumerate(kinds, 1)]
    table = Table(*animals, unit("robot-1", "b1"), unit("robot-2", "a4"), unit("robot-3", "a2"))
    order = ["fox", "ally", "bear-2", "bear-1", "opossum", "moose", "duck", "robot-3", "robot-2", "robot-1"]
    for number in (1, 2):
        for actor in order:
            assert table.rules.actors(table.state) == (actor,)
            assert (table.view["turn"], table.view["phase"]) == (number, table[actor]["side"])
            table.play("robot-3: move se se" if (actor, number) == ("robot-3", 1) else ())


@pytest.mark.parametrize("number", [1, 25])
def test_the_robots_win_when_the_duck_dies_even_with_the_last_order(number):
    table = Table(unit("robot", "c3"), unit("duck", "c2"), round=number).play("robot: attack", 4)
    assert (table.view["outcome"]["winners"], table.view["turn"]) == (["robots"], number)
    assert table.rules.actors(table.state) == ()


def test_the_animals_win_at_once_when_no_robot_is_left():
    table = Table(unit("bear", "c3"), unit("robot", "c2", hp=2)).play("bear: attack", 4)
    assert table.state.outcome.winners == ("animals",)
    assert table.events[-1].type == "game_over"


@pytest.mark.parametrize(("settings", "last"), [({}, 25), ({"skirmish.rounds": 2}, 2)])
def test_the_animals_win_when_the_last_round_ends(settings, last):
    table = Table(unit("duck", "c3"), rules=rw.assemble("skirmish", settings=settings))
    while table.state.outcome is None:
        table.play()
    assert (table.state.outcome.winners, table.view["turn"], table.state.steps) == (
        ("animals",),
        last,
        2 * last,
    )


@pytest.mark.slow
@pytest.mark.parametrize("side", ["animals", "robots"])
def test_greedy_beats_random_nine_times_in_ten_on_the_island(side, thorough):
    games, wins = 200 if thorough else 30, 0
    for seed in range(games):
        state = RULES.start("island", seed)
        while state.outcome is None:
            bot = "greedy" if state.phase == side else "random"
            state = RULES.step(state, bots.choose(RULES, state, state.phase, bot), events=False).state
        wins += side in state.outcome.winners
    assert wins >= 0.9 * games


def test_greedy_goes_for_the_duck_rather_than_a_surer_kill():
    table = Table(unit("robot", "c3"), unit("bear", "c2", hp=1), unit("duck", "c5"))
    (order,) = bots.choose(RULES, table.state, "robots", "greedy")
    assert RULES.describe(table.state, order)["target"] == "duck"
