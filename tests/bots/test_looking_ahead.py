"""What the bots make of a game's `evaluate`, of large dice, and of games with nothing to count."""

import gc
import weakref
from collections import Counter
from fractions import Fraction

import pytest

import rulewright as rw
from bots import doors, nim
from rulewright import bots, hooks
from rulewright_damage import damage_stage

SKIRMISH = rw.assemble("skirmish")


@rw.rule(hooks.evaluate)
def multiple_of_four(turn, side):
    to_act = side == turn.sides[turn.number % 2]
    return Fraction(1, 10) if to_act == (turn[nim.STONES] % 4 == 0) else 0.9


@rw.rule(damage_stage, phase="after")
def flourish(turn, hit):
    turn.rng.roll(1000)


@pytest.mark.parametrize("bot", ["lookahead", "mcts:60"])
@pytest.mark.parametrize("stones", [1, 3, 401, 402, 403])
def test_evaluate_guides_a_bot_where_the_end_is_out_of_sight(bot, stones):
    rules = rw.assemble(nim, add=[multiple_of_four])
    assert bots.choose(rules, rules.start({"stones": stones}, 1), "odd", bot)[0].stones == stones % 4


def test_the_search_sees_past_an_evaluation_that_misleads():
    @rw.rule(hooks.evaluate)
    def empty_table(turn, side):
        return 0.5 - turn[nim.STONES] / 100

    rules = rw.assemble(nim, add=[empty_table])
    state = rules.start({"stones": 5}, 1)
    assert [bots.choose(rules, state, "odd", bot)[0].stones for bot in ("lookahead", "mcts:300")] == [3, 1]


def test_lookahead_takes_the_best_exact_odds():
    rules = rw.assemble(doors, settings={"doors.opens": [50, 49, 51, 50]})
    picks = {bots.choose(rules, rules.start({}, seed), "guesser", "lookahead")[0].door for seed in range(10)}
    assert picks == {2}


def test_luck_seldom_talks_the_search_out_of_the_best_odds():
    @rw.rule(hooks.carry_out, replaces="doors.open_door")
    def own_dice(turn, order):
        turn[doors.WON] = turn.rng.stream(str(order)).chance(turn[doors.OPENS][order.door], 100)

    even = rw.rule(hooks.evaluate, id="local.even")(lambda turn, side: 0.5)
    rules = rw.assemble(doors, add=[own_dice, even], settings={"doors.opens": [48, 48, 52, 48]})
    picks = [bots.choose(rules, rules.start({}, seed), "guesser", "mcts")[0].door for seed in range(20)]
    assert picks.count(2) >= 17  # By its samples alone it would find that door about half of the time.


def test_among_many_orders_only_the_best_meet_every_guess():
    tried = Counter()

    @rw.rule(hooks.list_orders, replaces="doors.doors")
    def corridor(turn, actor):
        return [doors.Open(actor, door) for door in range(40)]

    @rw.rule(hooks.carry_out, replaces="doors.open_door")
    def only_one_opens(turn, order):
        tried[order.door] += 1
        turn[doors.WON] = order.door == 33

    even = rw.rule(hooks.evaluate, id="local.even")(lambda turn, side: 0.5)
    rules = rw.assemble(doors, add=[corridor, only_one_opens, even])
    assert bots.choose(rules, rules.start({"prize": 1}, 1), "guesser", "lookahead")[0].door == 33
    assert Counter(tried.values()) == {2: 30, 6: 10}


def test_lookahead_weighs_several_guesses_and_knows_no_secret():
    rules = rw.assemble(doors, settings={"doors.opens": [100, 1, 1, 1]})

    def picks(prize):
        states = (rules.start({"prize": prize}, seed) for seed in range(30))
        return [bots.choose(rules, state, "guesser", "lookahead")[0].door for state in states]

    assert picks(1) == picks(3)
    assert picks(1).count(0) > 18  # Trusting one guess, it would open that door a quarter of the time.


@pytest.mark.parametrize("bot", ["greedy", "lookahead", "mcts:400"])
def test_a_large_die_stops_no_bot_from_attacking(bot):
    units = [
        {"id": "bear", "kind": "bear", "at": "a1"},
        {"id": "duck", "kind": "duck", "at": "e1"},
        {"id": "robot", "kind": "robot", "at": "a3", "hp": 2},
    ]
    rules = SKIRMISH.changed(add=[flourish])
    state = rules.start({"map": "P P P P P\n" * 3, "units": units}, 1)
    assert bots.choose(rules, state, "animals", bot)[0].type == "attack"


def test_with_nothing_to_count_the_search_plays_to_the_end():
    @rw.rule(hooks.outcome, replaces="doors.ending")
    def much_later(turn):
        return doors.ending(turn) if turn.number > 30 else None

    @rw.rule(hooks.carry_out, replaces="doors.open_door")
    def only_the_first_counts(turn, order):
        if turn.number == 1:
            turn[doors.WON] = order.door == 2
        turn.number += 1

    rules = rw.assemble(doors, add=[much_later, only_the_first_counts])
    assert {bots.choose(rules, rules.start({}, seed), "guesser", "mcts")[0].door for seed in range(3)} == {2}


@pytest.mark.parametrize("value", [2, -0.1, float("nan"), "1"])
def test_an_evaluation_out_of_range_is_an_error(value):
    rules = rw.assemble(nim, add=[rw.rule(hooks.evaluate, id="local.odd")(lambda turn, side: value)])
    with pytest.raises(rw.RuleError, match="a number from 0 to 1"):
        bots.choose(rules, rules.start({}, 1), "odd", "lookahead")


def test_best_names_the_opponent_for_a_person():
    own = rw.Bot("best", lambda *_: [])
    games = SKIRMISH, SKIRMISH.changed(without=["skirmish.evaluate"]), rw.assemble(nim)
    assert [bots.find(rules, "best").name for rules in games] == ["lookahead", "greedy", "best"]
    assert bots.find(SKIRMISH.changed(add=[own]), "Best") is own


@pytest.mark.parametrize("bot", ["greedy", "lookahead", "mcts:100"])
def test_no_bot_keeps_anything_of_a_rule_set_that_is_gone(bot):
    rules = rw.assemble("skirmish")
    state = rules.start(seed=1)
    bots.choose(rules, state, "animals", bot)
    kept = weakref.ref(rules), weakref.ref(state.board)
    del rules, state
    gc.collect()
    assert [each() for each in kept] == [None, None]
