"""Whatever a side sends, it learns no secret and changes only its own orders."""

import functools
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright as rw
from rpc_games import GAMES, call, error, game, random_orders, request, send
from rulewright.rpc import Session

FOR_THE_HOST = ["resolve", "play", "apply", "undo", "bot", "dump", "start", "load"]
PARAMS = {
    "view": [],
    "events": ["since"],
    "orders": ["actor"],
    "describe": ["order"],
    "check": ["orders"],
    "odds": ["orders", "samples"],
    "submit": ["orders", "step"],
    "withdraw": ["step"],
}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=10),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)


def holding(match, state):
    """A match with no history, which stands at that state."""
    save = rw.Match(match.rules, seed=state.seed).dump() | {"state": match.rules.dump(state)}
    return rw.Match.load(save, game=match.rules)


@functools.cache
def twins(name, steps):
    """A side, and two matches that it cannot tell apart: they differ in secrets, dice and rivals' orders."""
    rules, rng = game(name), rw.SeededRng(1)
    match = rw.Match(rules, seed="hunter2")
    for _ in range(steps):
        if (ahead := match.fork()).play(random_orders(match, rng), lenient=True).state.outcome is None:
            match = ahead
    state = match.state
    side = state.side_of(rules.actors(state)[0])
    real, other = holding(match, state), holding(match, rules.reseed(state, "other", side))
    for order in random_orders(real, rng):
        if (rival := state.side_of(order.actor)) != side:
            real.submit(rival, [order])
    return side, real, other


@functools.cache
def requests(name, steps):
    """Calls that are mostly well formed, and that name everybody's units and orders."""
    _, match, _ = twins(name, steps)
    rules, state = match.rules, match.state
    listed = [order for actor in rules.actors(state) for order in rules.legal_orders(state, actor)[:6]]
    names = st.sampled_from([*state.sides, *state.units, "nobody", "host"])
    data = st.sampled_from([rules.describe(state, order) for order in listed])
    order = st.one_of(
        data,
        st.sampled_from([*map(str, listed)]),
        st.builds(
            lambda it, key, value: it | {key: value},
            data,
            st.sampled_from(["actor", "unit", "target"]),
            names,
        ),
        st.builds(lambda it, other: it["text"].replace(it["actor"], other), data, names),
        st.builds(lambda it, other: f"{it['text']} {other}", data, names),
    )
    values = {
        **dict.fromkeys(["since", "step"], st.sampled_from([0, 0, 1])),
        **{"actor": names, "side": names, "order": order, "samples": st.sampled_from([None, 2, 10**6])},
        "orders": st.lists(order, max_size=3)
        | st.dictionaries(names, st.lists(order, max_size=1), max_size=1),
    }
    fitting = st.one_of(
        st.fixed_dictionaries({key: values[key] for key in keys}).map(
            lambda it, method=method: request(method, **it)
        )
        for method, keys in PARAMS.items()
    )
    spoilt = st.builds(
        lambda it, key, value: it | {"params": it["params"] | {key: value}},
        fitting,
        st.sampled_from(sorted(values)),
        names | JSON,
    )
    forbidden = st.sampled_from(FOR_THE_HOST).map(request)
    return fitting.map(json.dumps) | (spoilt | forbidden | st.lists(fitting, max_size=2) | JSON).map(
        json.dumps
    )


def all_but_the_orders_of(side, match):
    match = match.fork()
    match.withdraw(side)
    return match.dump()


def check_twins(name, steps, examples):
    side, *originals = twins(name, steps)
    before = [all_but_the_orders_of(side, match) for match in originals]

    @settings(max_examples=examples, deadline=None, database=None)
    @given(st.lists(requests(name, steps) | st.text(max_size=20), min_size=3, max_size=5))
    def check(messages):
        matches = [match.fork() for match in originals]
        for message in messages:
            submitted = matches[0].submitted(side)
            real, other = (Session(match, side).handle(message) for match in matches)
            assert real == other
            assert "hunter2" not in real
            assert '"code":-32603' not in real
            if "error" in json.loads(real or "{}"):
                assert matches[0].submitted(side) == submitted
        assert [all_but_the_orders_of(side, match) for match in matches] == before

    check()


@pytest.mark.parametrize("name", ["manhunt", "whist", "goofspiel"])
def test_secrets_make_no_difference_to_a_side(name):
    check_twins(name, 3, examples=8)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in GAMES if "house" not in name])
@pytest.mark.parametrize("steps", [0, 7])
def test_secrets_make_no_difference_in_any_game(name, steps):
    check_twins(name, steps, examples=25)


def test_the_twins_differ_for_a_rival():
    side, real, other = twins("whist", 3)
    rival = next(each for each in real.state.sides if each != side)
    assert call(Session(real, rival), "view") != call(Session(other, rival), "view")


def test_a_side_is_told_only_its_own_events():
    match = rw.Match(game("manhunt"), seed=1)
    match.play(random_orders(match, rw.SeededRng(1)))
    [moved] = [event for event in match.history[0].events if event.type == "moved"]
    assert moved["cell"] in json.dumps(call(Session(match, "thieves"), "events"))
    for outsider in (Session(match, "guards"), Session(match)):
        assert moved["cell"] not in json.dumps(call(outsider, "events"))


def test_a_side_names_only_itself_and_its_own_actors():
    match = rw.Match(game("manhunt"), seed=1)
    guards = Session(match, "guards")
    assert error(guards, "orders", actor="thief") == error(guards, "orders", actor="nobody")
    assert error(guards, "orders", actor="thief")["code"] == 2
    order = match.rules.describe(match.state, match.rules.legal_orders(match.state, "thief")[0])
    assert error(guards, "describe", order=order)["code"] == 1
    assert {error(guards, method, side="thieves")["code"] for method in ("view", "events")} == {2}
    assert error(guards, "submit", orders=[order], step=0, side="thieves")["code"] == 2
    assert {error(guards, method)["code"] for method in FOR_THE_HOST} == {2}
    assert {error(Session(match, host=True), method)["code"] for method in ("start", "load")} == {2}


def test_a_spectator_has_only_view_and_events():
    spectator = Session(match := rw.Match(game("manhunt"), seed=1))
    methods = [*PARAMS, *FOR_THE_HOST]
    assert [it for it in methods if "result" in send(spectator, request(it))] == ["view", "events"]
    assert {error(spectator, method)["code"] for method in methods[2:]} == {2}
    assert error(spectator, "view", side="thieves")["code"] == 2
    empty = {key: [] for key in ("actors", "submitted", "waiting")}
    assert call(spectator, "view") == {"step": 0, "view": match.rules.view(match.state), **empty}
