"""The general bots in games that give them no help."""

import itertools
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

import rulewright as rw
import rulewright_turns as turns
from bots import kuhn
from rulewright import bots, hooks
from rulewright_cards import cards

CONNECT_FOUR = Path(__file__).parents[1] / "turns" / "games" / "connect_four.py"
BANKED, POT = rw.SideField("banked", 0), rw.GameField("pot", 0)


def game(*orders):
    parts = {order.type: order for order in orders}
    plugin, players = rw.Plugin("game", uses=["turns"]), turns.Players("ann", "bob")
    return rw.assemble(SimpleNamespace(plugin=plugin, players=players, banked=BANKED, pot=POT, **parts))


def choice(rules, state, bot):
    return str(*bots.choose(rules, state, rules.actors(state)[0], bot)).partition(": ")[2]


def after(rules, columns):
    state = rules.start(seed=1)
    for column in columns:
        state = rules.step(state, f"drop {column}").state
    return state


@pytest.fixture(scope="module")
def connect_four():
    return rw.assemble(CONNECT_FOUR)


@pytest.mark.parametrize(
    ("played", "good"),
    [("agagag", "a"), ("agbgdg", "c"), ("agaga", "a"), ("ccdd", "be"), ("ccd", "be")],
    ids=["wins", "wins before blocking", "blocks", "makes two threats", "prevents two threats"],
)
def test_the_search_sees_forced_wins_and_losses(connect_four, played, good):
    assert choice(connect_four, after(connect_four, played), "mcts:900")[-1] in good


def test_a_kept_tree_saves_steps_and_changes_no_choice():
    steps = []
    rules = rw.assemble(
        CONNECT_FOUR, add=[rw.rule(hooks.resolve, id="local.count")(lambda turn, orders: steps.append(1))]
    )
    state, choices, counts = after(rules, "dd"), [], []
    choice(rules, after(rules, "aa"), "mcts:2")
    for _ in range(2):
        steps.clear()
        choices.append(choice(rules, state, "mcts:200"))
        counts.append(len(steps))
    assert (choices[0], counts) == (choices[1], [200, 0])


@rw.order("roll")
def roll(turn, side):
    die = turn.rng.roll(6)
    turn[POT] = turn[POT] + die if die > 1 else 0
    if die > 1:
        turns.play_again(turn)


@rw.order("hold")
def hold(turn, side):
    turn[BANKED][side] += turn[POT]
    turn[POT] = 0
    if turn[BANKED][side] >= 100:
        turns.end_game(turn, rw.Outcome(side, "A hundred."))


def test_in_a_long_game_the_bot_finds_the_score_by_itself():
    rules = game(roll, hold)
    assert {choice(rules, rules.start(seed=seed), "mcts") for seed in range(4)} == {"roll"}
    rich = rules.start(seed=1)
    for _ in range(10):
        rich = rules.step(rich, "roll", rng=rw.ScriptedRng([6])).state
    assert choice(rules, rich, "mcts") == "hold"


@pytest.mark.parametrize(("winner", "others_end"), [("ann", False), ("bob", True)])
def test_one_order_in_a_hundred_that_decides_a_game_of_luck_is_found(winner, others_end):
    @rw.order("pick {number}", number=range(100 if winner == "ann" else 12))
    def pick(turn, side, number):
        turn[POT] = turn.rng.roll(6)
        if turn.number > 2:
            turns.end_game(turn, rw.Outcome([], "Time."))
        elif side == "ann" and turn.number == 1 and (number == 7) != others_end:
            turns.end_game(turn, rw.Outcome(winner, "Decided."))

    rules = game(pick)
    assert choice(rules, rules.start(seed=1), "mcts:250") == "pick 7"


@pytest.mark.parametrize(("stakes", "best"), [(None, "safe"), (10, "bold")])
def test_with_stakes_a_bot_plays_for_its_score_and_otherwise_for_victory(stakes, best):
    @rw.order("{style}", style=["safe", "bold"])
    def play(turn, side, style):
        won = 1 if style == "safe" else 10 if turn.rng.chance(1, 2) else -1
        turns.end_game(turn, rw.Outcome(scores={"ann": won, "bob": -won}, stakes=stakes))

    rules = game(play)
    assert {choice(rules, rules.start(seed=1), bot) for bot in ("lookahead", "mcts:200")} == {best}


def test_in_kuhn_poker_a_bet_is_called_with_the_king_and_not_with_the_jack():
    rules = rw.assemble(kuhn)
    bets = [rules.step(rules.start(seed=seed), "bet").state for seed in range(8)]
    calls = {(*cards(state, "second", kuhn.HAND), choice(rules, state, "mcts:100")) for state in bets}
    assert {call for call in calls if call[0] != "Q"} == {("K", "bet"), ("J", "pass")}


def test_best_does_the_same_work_on_a_slow_machine_unless_a_person_waits(monkeypatch):
    steps = []

    @rw.order("pick {number}", number=range(300))
    def pick(turn, side, number):
        steps.append(number)
        if turn.number > 1:
            turns.end_game(turn, rw.Outcome(scores={"ann": turn.rng.roll(6), "bob": 3}))

    def work(**options):
        steps.clear()
        rules = game(pick)
        return bots.choose(rules, rules.start(seed=1), "ann", "best", **options), len(steps)

    usual = work()
    monkeypatch.setattr(time, "process_time", itertools.count(step=0.1).__next__)
    assert work() == usual
    assert work(hurry=True)[1] < usual[1] / 2


@pytest.mark.parametrize("seed", range(3))
def test_best_finds_the_one_order_in_hundreds_that_stops_a_win(seed):
    @rw.order("take {number}", number=range(300))
    def take(turn, side, number):
        if side == "ann":
            turn[POT] = number
        elif number == 123 != turn[POT]:
            turns.end_game(turn, rw.Outcome("bob"))
        else:
            turns.end_game(turn, rw.Outcome([]))

    rules = game(take)
    assert choice(rules, rules.start(seed=seed), "best") == "take 123"
