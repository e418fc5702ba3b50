"""Steps with several orders: those of one side's units, and those of sides that act together."""

from fractions import Fraction

import pytest

import rulewright as rw
import rulewright_turns as turns
from rulewright import hooks
from rulewright.rendering._odds import stories
from rulewright.testing import check_game
from turns.table import game

BOARD = rw.SquareBoard([["road"] * 5])


@rw.rule(hooks.setup)
def posts(turn, scenario):
    turn.board = BOARD
    for id, side, cell in ("a", "ann", "a1"), ("b", "ann", "b1"), ("x", "bob", "e1"):
        turn.add(id, side, "scout", cell)


@rw.order("go {cell}", cell=BOARD.cells, actor="unit")
def go(turn, unit, cell):
    turn.units[unit].at = cell


@go.refuse_if("{other} is on {cell}.")
def occupied(turn, unit, cell):
    return next(({"other": other.id} for other in turn.units_at(cell) if other.id != unit), None)


@rw.order("shoot {target}", target=lambda turn, unit: turn.units.keys() - {unit}, actor="unit")
def shoot(turn, unit, target):
    turn.remove(turn.units[target])


@rw.rule(hooks.sight)
def fog(turn, side):
    return [unit.at for unit in turn.units.values() if unit.side == side]


def scouts(*parts, seating=turns.seats):
    players = turns.Players("ann", "bob", phases={"move": seating})
    return game(posts, go, occupied, shoot, *parts, players=players)


@pytest.mark.parametrize(
    ("orders", "cells", "code"),
    [
        (["a: go c1", "b: go c1"], {"a": "c1", "b": "b1", "x": "e1"}, "occupied"),
        (["a: shoot x", "b: shoot x"], {"a": "a1", "b": "b1"}, "not_an_option"),
        (["a: shoot b", "b: go c1"], {"a": "a1", "x": "e1"}, "wrong_actor"),
    ],
)
def test_an_order_that_the_sides_earlier_one_made_illegal_is_dropped(orders, cells, code):
    match = rw.Match(scouts(), seed=1)
    result = match.play(["ann: wait", *orders])
    assert {id: unit.at for id, unit in match.state.units.items()} == cells
    assert (result.events[-1].type, result.events[-1]["code"]) == ("order_dropped", code)
    assert "order_dropped" not in [event["type"] for event in result.events_for("bob")]
    match.verify()


def test_rivals_orders_are_not_judged_by_each_other():
    rules = scouts(seating=turns.together)
    orders = ["ann: wait", "bob: wait", "a: shoot x", "b: go b1", "x: shoot a"]
    assert [*rules.step(rules.start(), orders).state.units] == ["b"]


def test_the_laws_allow_an_order_that_something_unseen_stops():
    rules = scouts(fog)
    orders = ["ann: wait", "a: go e1", "b: go b1"]
    assert rules.step(rules.start(), orders).events[0]["code"] == "unseen_obstacle"
    check_game(rules, scenario={}, seed=1, orders=[orders])


def test_a_unit_does_not_act_if_its_only_orders_are_against_unseen_units():
    @shoot.refuse_if("{target} is a friend.")
    def friend(turn, unit, target):
        return turn.units[target].side == turn.units[unit].side

    clear = scouts(friend).changed(without=["toy.go"])
    foggy = clear.changed(add=[fog])
    assert clear.actors(clear.start()) == ("ann", "a", "b")
    assert foggy.actors(foggy.start()) == ("ann",)


BID = rw.SideField("bid", 0)


@rw.order("bid {coins}", coins=[1, 2, 3])
def bid(turn, side, coins):
    turn[BID][side] = coins


def test_a_sides_odds_take_a_rivals_missing_order_for_any_legal_one():
    players = turns.Players("ann", "bob", phases={"bid": turns.together})
    rules = game(BID, bid, players=players, without=["toy.wait"])

    def bids(orders, **options):
        branches = rules.odds(rules.start(), orders, **options)
        return {rules.view(branch.state)["bid"]["bob"]: branch.probability for branch in branches}

    assert bids("ann: bid 2", side="ann") == dict.fromkeys([1, 2, 3], Fraction(1, 3))
    assert bids("ann: bid 2", side="ann", samples=30).keys() == {1, 2, 3}
    assert bids(["ann: bid 2", "bob: bid 3"], side="ann") == {3: 1}
    with pytest.raises(rw.IllegalOrder, match="bob must give an order"):
        bids("ann: bid 2")


def test_the_odds_of_a_sealed_bid_tell_what_the_rivals_did():
    players = turns.Players("ann", "bob", phases={"bid": turns.together})
    rules = game(BID, bid, players=players, without=["toy.wait"])
    branches = rules.odds(rules.start(), "ann: bid 2", side="ann")
    told = dict(stories(rules, branches, "ann", "ann", None, str))
    assert told == {("ann: bid 2", f"bob: bid {coins}"): Fraction(1, 3) for coins in (1, 2, 3)}
