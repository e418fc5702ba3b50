"""Whole games on generated maps."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright as rw
from rulewright_damage import HP, MAX_HP
from rulewright_skirmish import Attack, Move, Shield, Wait
from skirmish.table import RULES

SHORT = rw.assemble("skirmish", settings={"skirmish.rounds": 4})
WAYS = ["n", "ne", "se", "s", "sw", "nw"]


@st.composite
def scenarios(draw):
    rows = draw(st.lists(st.text("PFMW", min_size=4, max_size=4), min_size=2, max_size=4))
    cells = draw(st.permutations([f"{c}{r + 1}" for r in range(len(rows)) for c in "abcd"]))
    others = st.sampled_from(["fox", "ally", "bear", "opossum", "moose", "robot"])
    kinds = ["duck", "robot", *draw(st.lists(others, max_size=5))]
    return {
        "map": "\n".join(rows),
        "units": [{"id": f"u{n}", "kind": k, "at": cells[n]} for n, k in enumerate(kinds)],
    }


@pytest.mark.slow
@settings(max_examples=40)
@given(scenarios(), st.integers(0, 999))
def test_whole_games_keep_the_rulebooks_invariants(scenario, seed):
    match, pick = rw.Match(SHORT, scenario, seed), rw.SeededRng(seed)
    while match.state.outcome is None:
        before = match.state
        orders = SHORT.legal_orders(before, *SHORT.actors(before))
        result = match.play(str(pick.choice([o for o in orders if o.type == "attack"] or orders)))
        units = result.state.units.values()
        assert len({unit.at for unit in units}) == len(units)
        assert all(1 <= unit[HP] <= before.units[unit.id][HP] <= unit[MAX_HP] for unit in units)
        assert before.units.keys() - result.state.units == {
            e["unit"] for e in result.events if e.type == "defeated"
        }
    assert match.state.outcome.winners == (("animals",) if "u0" in match.state.units else ("robots",))
    assert match.state.turn <= 4
    rw.Match.load(match.dump()).verify()


@settings(max_examples=15)
@given(scenarios(), st.data())
def test_listing_has_exactly_the_ends_facings_and_actions_that_check_accepts(scenario, data):
    actor = data.draw(st.sampled_from(scenario["units"]))["id"]
    state = RULES.start(scenario | {"acting": actor})

    def ending(order):
        found = RULES.describe(state, order)
        return (
            found["destination"],
            found["facing"],
            found["type"].replace("wait", "move"),
            found.get("target"),
        )

    accepted = set()
    for path in (path for steps in range(4) for path in itertools.product(WAYS, repeat=steps)):
        if not RULES.check(state, Move(actor, path) if path else Wait(actor)):
            orders = [
                Move(actor, path),
                Attack(actor, path),
                *(Shield(actor, path, id) for id in state.units),
            ]
            accepted |= {ending(order) for order in orders if not RULES.check(state, order)}
    listed = [ending(order) for order in RULES.legal_orders(state, actor)]
    assert len(listed) == len(set(listed))
    assert set(listed) == accepted


@settings(max_examples=40)
@given(
    scenarios(),
    st.integers(0, 5),
    st.lists(st.sampled_from(["stride", "swim", "climb"]), unique=True),
)
def test_a_unit_of_any_speed_is_listed_a_shortest_legal_path_to_each_end(scenario, steps, abilities):
    scenario["units"][0] |= {"steps": steps, "abilities": abilities}
    state = RULES.start(scenario | {"acting": "u0"})

    def ending(path):
        found = RULES.describe(state, Move("u0", path))
        return found["destination"], found["facing"]

    shortest, paths = {}, [()]
    for path in paths:
        codes = {refusal.code for refusal in RULES.check(state, Move("u0", path))}
        if not codes:
            shortest.setdefault(ending(path), len(path))
        if len(path) < max(steps, 3) and not codes & {"off_board", "occupied"}:
            paths += [(*path, way) for way in WAYS]
    listed = [order for order in RULES.legal_orders(state, "u0") if order.type != "attack"]
    assert sorted((ending(order.path), len(order.path)) for order in listed) == sorted(shortest.items())
    assert not any(RULES.check(state, order) for order in listed)
