from collections import Counter
from pathlib import Path

import pytest

import rulewright as rw
from rulewright import bots, hooks, rendering, simulation
from rulewright.testing import check_rules
from rulewright_cards import Zone, cards, draw, move, shuffle

RULES = rw.assemble(Path(__file__).parents[2] / "examples" / "duel.py")
DECK, HAND, CREATURES, GRAVE = (RULES.declared(Zone)[name] for name in ("deck", "hand", "creatures", "grave"))


def duel(red, blue, blue_creatures=""):
    @rw.rule(hooks.setup, after="duel")
    def arrange(turn, scenario):
        for side, hand in ("red", red), ("blue", blue):
            draw(turn, side, HAND, DECK, 4)
            for card in hand.split():
                move(turn, side, card, DECK, HAND)
            shuffle(turn, side, DECK)
        for card in blue_creatures.split():
            move(turn, "blue", card, DECK, CREATURES)

    return rw.Match(RULES.changed(add=[arrange]), seed=1)


def play(match, *orders):
    for order in orders:
        match.play(order)
    return match.state


def test_a_creature_attacks_once_it_stands():
    state = play(duel("bear", ""), "red: cast bear", "blue: answer no")
    assert RULES.view(state)["life"] == {"red": 12, "blue": 12}


@pytest.mark.parametrize(("counters", "creatures"), [(0, ("bear",)), (1, ()), (2, ("bear",)), (3, ())])
def test_a_counter_can_be_countered(counters, creatures):
    sides = ["blue", "red", "blue", "red"]
    answers = [*(f"{side}: answer yes" for side in sides[:counters]), f"{sides[counters]}: answer no"]
    state = play(duel("bear counter", "counter counter"), "red: cast bear", *answers)
    assert cards(state, "red", CREATURES) == creatures
    assert cards(state, "blue", GRAVE) == ("counter",) * ((counters + 1) // 2)


def test_the_window_does_not_show_whether_the_rival_holds_a_counter():
    with_one, without = (play(duel("bear", held), "red: cast bear") for held in ("counter", "wolf"))
    assert RULES.view(with_one, "red") == RULES.view(without, "red")


def test_when_a_creature_dies_its_side_draws():
    state = play(duel("bolt", "", "wolf bear"), "red: cast bolt", "blue: answer no")
    assert (cards(state, "blue", CREATURES), cards(state, "blue", GRAVE)) == (("wolf",), ("bear",))
    assert len(cards(state, "blue", HAND)) == 2  # One for the bear, and one for the turn.


def test_a_scry_keeps_one_of_three_and_remembers_the_others():
    match = duel("scry", "")
    top = list(cards(match.state, "red", DECK)[:3])
    assert {*RULES.question(play(match, "red: cast scry", "blue: answer no")).options} == {*top}
    state = play(match, f"red: answer {top[1]}")
    assert cards(state, "red", HAND) == (top[1],)
    top.remove(top[1])
    assert RULES.view(state, "red")["zones"]["deck"]["red"][:3] == [*top, None]
    assert not any(RULES.view(state, "blue")["zones"]["deck"]["red"])


@rw.order("{actor}: call {card}")
class Call(rw.Order):
    card: str


CALLED = rw.GameField("called", "")


@rw.rule(hooks.list_orders, replaces=["duel.cast", "duel.pass"], owns=[Call, CALLED])
def calls(turn, actor):
    return [Call(actor, card) for card in ("bear", "bolt", "counter", "scry", "wolf")]


@rw.rule(hooks.carry_out, on=Call)
def call(turn, order):
    turn[CALLED] = "red" if cards(turn, "red", DECK)[0] == order.card else "blue"


@rw.rule(hooks.outcome)
def settle(turn):
    return rw.Outcome([turn[CALLED]], "Called.") if turn[CALLED] else None


def right_calls(rules, games):
    bot, winners = bots.tree_search(100), Counter()
    for seed in range(games):
        state = rules.start(seed=seed)
        winners.update(rules.step(state, bots.choose(rules, state, "red", bot)).state.outcome.winners)
    return winners["red"]


@pytest.mark.slow
def test_mcts_cannot_call_the_top_card_and_is_refused_without_the_guess():
    rules = RULES.changed(add=[calls, call, settle])
    with pytest.raises(rw.RuleError, match="no rule guesses it"):
        right_calls(rules.changed(without=["cards.zones.guess"]), 1)
    assert right_calls(rules, 30) <= 14  # A fair call is right about one time in four.


def test_it_plays_under_simulate_and_its_page_has_cards():
    assert simulation.simulate(RULES, games=2, workers=1).games == 2
    match = duel("bear", "wolf")
    play(match, "red: cast bear", "blue: answer no")
    assert "Deals 2 a turn." in rendering.replay_html(match, side="red")
    assert "Deals 1 a turn." not in rendering.svg(RULES.view(duel("bear", "wolf").state, "red"), rules=RULES)


@pytest.mark.slow
def test_the_laws_hold():
    assert check_rules(RULES, games=1).calls["cards.zones.guess"] > 0
