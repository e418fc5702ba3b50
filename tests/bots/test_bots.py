from collections import Counter

import pytest

import rulewright as rw
from bots import doors, nim
from rulewright import bots, hooks

DOORS = rw.assemble(doors)
SKIRMISH = rw.assemble("skirmish")
QUICK = bots.tree_search(40)
CLOSE = {
    "map": "P P P\nP P P\nP P P",
    "units": [{"id": "duck", "kind": "duck", "at": "a1"}, {"id": "robot", "kind": "robot", "at": "a3"}],
    "acting": "robot",
}


def wins(rules, scenario, bot, games=100):
    states = [rules.start(scenario, seed) for seed in range(games)]
    ends = [rules.step(state, bots.choose(rules, state, "guesser", bot)).state for state in states]
    return sum(end.outcome.winners == ("guesser",) for end in ends)


def test_random_gives_each_order_as_often():
    picks = Counter(bots.choose(DOORS, DOORS.start({}, seed), "guesser")[0].door for seed in range(800))
    assert all(160 < picks[door] < 240 for door in range(4))


def test_the_search_weighs_chances():
    rules = DOORS.changed(settings={"doors.opens": [20, 30, 90, 10]})
    picks = [bots.choose(rules, rules.start({}, seed), "guesser", "mcts:100")[0].door for seed in range(20)]
    assert picks.count(2) >= 18


@pytest.mark.parametrize(("stones", "bot"), [(3, "mcts:50"), (5, "mcts"), (7, "mcts")])
def test_the_search_expects_the_best_reply(stones, bot):
    rules = rw.assemble(nim)
    assert bots.choose(rules, rules.start({"stones": stones}, 1), "odd", bot)[0].stones == stones % 4


def test_the_search_does_not_know_what_is_hidden():
    def picks(rules, prize):
        return [
            bots.choose(rules, rules.start({"prize": prize}, seed), "guesser", QUICK) for seed in range(12)
        ]

    assert picks(DOORS, 0) == picks(DOORS, 3)
    with pytest.raises(rw.RuleError, match="prize is hidden from guesser, and no rule guesses it"):
        picks(DOORS.changed(without=["doors.hide"]), 3)


def test_no_bot_knows_the_real_dice():
    @rw.bot("cheat")
    def cheat(rules, state, side, rng):
        return [max(rules.legal_orders(state, side), key=lambda o: rules.step(state, o).state[doors.WON])]

    # Knowing the dice, it would win whenever one of the four chances came up: over half of the time.
    rules = DOORS.changed(settings={"doors.opens": [20, 25, 10, 15]})
    assert wins(rules, {}, cheat, 300) < 90


def test_only_a_bot_that_reads_just_its_view_is_given_the_real_state():
    state, given = DOORS.start({"prize": 1}, 1), []

    def note(rules, state, side, rng):
        given.append(state)
        return []

    for view_only in (True, False):
        bots.choose(DOORS, state, "guesser", rw.Bot("note", note, view_only=view_only))
    assert [each == state for each in given] == [True, False]


def test_the_search_keeps_to_its_budget():
    steps = []

    @rw.rule(hooks.resolve)
    def count(turn, orders):
        steps.append(turn.number)

    rules = SKIRMISH.changed(add=[count])
    close = rules.start(CLOSE, 1)
    for budget in (1, 7, 50, 200):
        steps.clear()
        bots.choose(rules, close, "robots", f"mcts:{budget}")
        assert 0 < len(steps) <= budget
    # No other order comes near the attack, so the race ends in its first round.
    steps.clear()
    bots.choose(rules, close, "robots", "mcts")
    assert len(steps) < 150
    # In the first step on the island, nothing that the fox does changes the count of units.
    rules = rules.changed(without=["skirmish.evaluate"])
    bots.choose(rules, rules.start(seed=1), "animals", "mcts:1")  # It learns its estimate once.
    steps.clear()
    bots.choose(rules, rules.start(seed=1), "animals", "mcts:600:3")
    assert len(steps) < 420  # Half goes on looking for a sure win or loss.


def test_the_search_takes_a_winning_attack():
    state = SKIRMISH.start(CLOSE, 1)
    (order,) = bots.choose(SKIRMISH, state, "robots", "mcts")
    assert SKIRMISH.describe(state, order)["type"] == "attack"


@pytest.mark.parametrize("game", ["skirmish", "campaign", "classic", "expedition"])
def test_every_bot_gives_legal_orders_and_repeats_them(game):
    rules = rw.assemble(game)
    state = rules.start(seed=1)
    side = state.side_of(rules.actors(state)[0])
    for bot in [*bots.available(rules).keys() - {"mcts"}, bots.tree_search(4, 2)]:
        orders = bots.choose(rules, state, side, bot)
        assert orders
        assert rules.check(state, orders, side) == []
        assert orders == bots.choose(rules, rules.load(rules.dump(state)), side, bot)


@pytest.mark.parametrize("bot", ["random", "mcts:20"])
def test_several_orders_of_one_actor_fit_together(bot):
    rules = rw.assemble("classic")
    centres = {"england": ["lon", "edi", "lvp"], "france": ["par"]}
    scenario = {"phase": "winter-adjustment", "units": {"france": ["A par"]}, "centres": centres}
    for seed in range(5):
        state = rules.start(scenario, seed)
        orders = bots.choose(rules, state, "england", bot)
        assert len(orders) > 1
        assert rules.check(state, orders, "england") == []


def test_a_side_that_is_not_to_act_gives_nothing():
    state = SKIRMISH.start(seed=1)
    assert [bots.choose(SKIRMISH, state, "robots", bot) for bot in bots.available(SKIRMISH)] == [[]] * 4


def test_bots_are_plugins(tmp_path):
    (tmp_path / "idle.py").write_text("import rulewright as rw\nidle = rw.Bot('idle', lambda *_: [])")
    rules = SKIRMISH.changed(add=[tmp_path / "idle.py"])
    assert sorted(bots.available(rules)) == ["greedy", "idle", "lookahead", "mcts", "random"]
    assert bots.choose(rules, rules.start(), "animals", "Idle") == []
    assert [bots.find(rules, name).name for name in ("MCTS:50", "mcts:50:3")] == ["mcts:50", "mcts:50:3"]


@pytest.mark.parametrize(
    ("side", "bot", "complaint"),
    [
        ("animals", "gredy", "Did you mean 'greedy'"),
        ("animals", "mcts:lots", "as in mcts:2000"),
        ("animals", "mcts:0", "whole number from 1"),
        ("animals", None, "A bot is a name"),
        ("animal", "random", "Did you mean 'animals'"),
        ("animals", rw.Bot("mute", lambda *_: None), "returns a list of orders"),
    ],
)
def test_mistakes_are_explained(side, bot, complaint):
    with pytest.raises(rw.RulewrightError, match=complaint):
        bots.choose(SKIRMISH, SKIRMISH.start(), side, bot)
