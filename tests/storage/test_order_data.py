"""The JSON data that `describe` gives is an order wherever text is."""

import json
from fractions import Fraction

import pytest

import rulewright as rw
from core import race
from storage.holder import game
from storage.test_between_people import Whistle, codes, restarted, whistle

RULES = rw.assemble(race, add=[whistle])
RUN = {"type": "run", "actor": "hare"}


@pytest.mark.parametrize("name", ["skirmish", "campaign", "classic", "expedition"])
def test_every_described_order_is_read_as_itself(name):
    rules = rw.assemble(name)
    state = rules.start(seed=1)
    for steps in (0, 2, 3):
        state = rules.playout(state, 1, steps)
        for actor in rules.actors(state)[:4]:
            for order in {type(order): order for order in rules.legal_orders(state, actor)}.values():
                data = json.loads(json.dumps(rules.describe(state, order)))
                assert rules.parse(state, data) == order
                assert rules.check(state, data, state.side_of(actor)) == []


@pytest.mark.parametrize("orders", [RUN, [RUN], {"red": RUN}, {"red": [RUN | {"text": "hare rest", "x": 1}]}])
def test_it_is_played_and_recorded_as_its_text(orders):
    match = rw.Match(RULES, seed=1)
    assert RULES.odds(match.state, RUN) == RULES.odds(match.state, "hare run")
    assert RULES.step(match.state, orders).state == RULES.step(match.state, "hare run").state
    match.play(orders)
    assert [order.text for order in match.history[0].orders] == [str(race.Run("hare"))]


def test_it_serves_for_submissions_a_hosts_orders_and_answers():
    match = rw.Match(RULES, seed=1)
    assert match.submit("red", RUN) == []
    assert codes(match.submit("blue", RUN)) == ["not_yours"]
    match.apply({"type": Whistle.type, "actor": "hare"})
    match.play({"type": "answer", "actor": "blue", "option": "yes"})
    assert match.submitted("red") == (str(race.Run("hare")),)
    restarted(match).verify()


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ({"type": "rnu", "actor": "hare"}, "There is no order 'rnu'. Did you mean 'run'?"),
        ({"type": ["run"], "actor": "hare"}, "There is no order"),
        ({"actor": "hare"}, "There is no order"),
        ({"type": "run"}, "actor: This key is required"),
        ({"type": "run", "actor": 3}, "actor: Must be text"),
        ({"type": "run", "actor": "\ud83d"}, "half of a character"),
        ({"type": "run", "actor": "hare rest\nhare"}, "one line"),
    ],
)
def test_malformed_data_is_refused_and_a_match_that_dropped_it_verifies(data, said):
    match = rw.Match(RULES, seed=1)
    (refusal,) = match.submit("red", data)
    assert (refusal.code, match.submitted("red")) == ("unreadable", ())
    assert said in refusal.message
    assert match.play({"red": [data]}, lenient=True).events[0].type == "order_dropped"
    restarted(match).verify()


def test_an_actor_that_is_not_the_unit_in_the_text_is_refused():
    rules = rw.assemble("classic")
    match = rw.Match(rules, seed=1)
    paris, marseilles = (rules.describe(match.state, text) for text in ("A Par - Bur", "A Mar - Spa"))
    mixed = paris | {"actor": marseilles["actor"]}
    (refusal,) = rules.check(match.state, mixed, "france")
    assert "disagree" in refusal.message
    match.play({"france": [mixed]}, lenient=True)
    assert "bur" not in {unit.at for unit in match.state.units.values()}
    restarted(match).verify()


def test_a_function_orders_fields_are_read_as_their_options():
    @rw.rule(rw.hooks.actors, replaces="holder.nobody")
    def one(turn):
        return ["one"]

    @rw.order("keep {dice} for {stake}", dice=[frozenset({1, 4}), frozenset({2})], stake=[1, Fraction(1, 2)])
    def keep(turn, side, dice, stake):
        pass

    rules = rw.assemble(game(one, keep))
    state = rules.start()
    orders = rules.legal_orders(state, "one")
    described = json.loads(json.dumps([rules.describe(state, order) for order in orders]))
    assert [rules.parse(state, data) for data in described] == list(orders)
    assert len(orders) == 4


def test_a_value_that_is_no_option_gets_the_refusal_that_its_text_gets():
    @rw.rule(rw.hooks.actors, replaces="holder.nobody")
    def one(turn):
        return ["one"]

    @rw.order("bid {amount}", amount=range(3))
    def bid(turn, side, amount):
        """A side bids."""

    match = rw.Match(rw.assemble(game(one, bid)), seed=1)
    (refusal,) = match.submit("one", data := {"type": "bid", "actor": "one", "amount": 9})
    assert refusal.message == "The amount cannot be '9'. Choose from 0, 1, 2."
    match.play({"one": [data]}, lenient=True)
    match.verify()
