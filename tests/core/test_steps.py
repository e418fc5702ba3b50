"""Admitting orders, stepping, and what a rule may and may not do to its turn."""

import copy
import pickle
import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulewright as rw
from core import race
from core.race import TIRED, Rest, Run, stride
from rulewright import hooks

RULES = rw.assemble(race)
START = RULES.start(seed=1)


def codes(orders, side=None, state=START):
    return [(refusal.index, refusal.code) for refusal in RULES.check(state, orders, side)]


def test_orders_come_as_objects_text_lists_or_mappings_in_any_sequence():
    forms = [
        [Run("hare"), Run("toad")],
        ("toad run", Run("hare")),
        iter(["  toad\u00a0run ", "hare\trun"]),
        {"blue": "toad run", "RED": ["hare run"]},
        {None: ["toad run"], "red": [Run("hare")]},
    ]
    first, *others = (RULES.step(START, orders) for orders in forms)
    assert [event["unit"] for event in first.events] == ["hare", "toad"]
    assert others == [first] * 4


def test_an_actor_with_no_order_takes_the_default():
    tired = RULES.step(START, ["hare run", "toad run"]).state
    after = RULES.step(tired, [Run("hare")]).state
    assert [unit[TIRED] for unit in after.units.values()] == [2, 0]


def test_every_refusal_of_a_batch_comes_at_once_with_its_index():
    assert codes(["hare fly", "toad run", "hair run", "toad rest"]) == [
        (0, "unreadable"),
        (1, "too_many_orders"),
        (2, "unknown_actor"),
    ]


def test_a_side_orders_only_its_own_units_and_learns_nothing_of_others():
    assert codes({"red": ["toad run", "ghost run"], "green": ["hare run"]}) == [
        (0, "not_yours"),
        (1, "not_yours"),
        (2, "unknown_side"),
    ]
    assert codes("toad run", "red") == [(0, "not_yours")]


def test_a_refusal_leaves_the_listing_stops_a_step_and_is_dropped_by_a_lenient_one():
    state = RULES.step(RULES.step(START, "hare run").state, "hare run").state
    assert RULES.legal_orders(state, "hare") == [Rest("hare")]
    with pytest.raises(rw.IllegalOrder) as caught:
        RULES.step(state, [Run("hare")])
    (refusal,) = caught.value.refusals
    assert (refusal.code, refusal.rule, refusal.fields) == ("exhausted", "race.fatigue", {"unit": "hare"})
    result = RULES.step(state, [Run("hare")], lenient=True)
    assert result.state == RULES.step(state).state
    assert [event["type"] for event in result.events_for("red")] == ["order_dropped"]
    assert result.events_for("blue") == result.events_for(None) == []


def test_a_lone_order_for_a_lone_actor_is_judged_like_any_other():
    hare = {"id": "hare", "kind": "runner", "side": "red", "at": "a1", "tired": 2}
    state = RULES.start({"units": [hare]})
    for order in (Run("hare"), Rest("toad")):
        with pytest.raises(rw.IllegalOrder):
            RULES.step(state, [order])
    assert RULES.step(state, [Rest("hare")]) == RULES.step(state, "hare rest")


def test_a_finished_game_takes_no_step():
    rules = rw.assemble(race, settings={"race.length": 2})
    result = rules.step(rules.start(), "toad run")
    assert result.state.outcome == rw.Outcome("blue", "The line is crossed.")
    assert (result.events[-1].type, result.events[-1].rule) == ("game_over", "race.finish")
    assert rules.actors(result.state) == ()
    for orders in ([], {}, [Rest("hare")]):
        with pytest.raises(rw.IllegalOrder, match="over"):
            rules.step(result.state, orders, lenient=True)


@pytest.mark.parametrize("orders", [None, 3, [3], b"hare run", [None], [["hare run"]], {3: "hare run"}])
def test_what_is_no_order_is_a_plain_error(orders):
    for call in (RULES.step, RULES.check, RULES.odds, RULES.apply):
        with pytest.raises(rw.RulewrightError):
            call(START, orders)


@pytest.mark.parametrize("state", [None, {}, "island", RULES.step(START), rw.Match(RULES)])
def test_what_is_no_state_is_a_plain_error(state):
    for call in (RULES.actors, RULES.step, RULES.view, RULES.dump, lambda it: RULES.reseed(it, 1)):
        with pytest.raises(rw.RulewrightError, match="state"):
            call(state)


def test_a_listing_is_a_whole_sequence():
    rules = rw.assemble("skirmish")
    listing = rules.legal_orders(rules.start(), "fox")
    orders = list(listing)
    assert len(orders) == len(listing) > 10
    assert [listing[index] for index in range(-len(orders), len(orders))] == orders * 2
    assert list(listing[3:20:2]) == orders[3:20:2]
    assert listing.index(orders[7]) == 7
    assert pickle.loads(pickle.dumps(listing)) == orders
    for index in (len(orders), -len(orders) - 1):
        with pytest.raises(IndexError):
            listing[index]


def test_a_step_that_raises_changes_nothing_and_names_the_rule():
    @rw.rule(hooks.resolve)
    def clumsy(turn, orders):
        turn.units["hare"].at = "c1"
        return 1 // 0

    match = rw.Match(rw.assemble(race, add=[clumsy]), seed=1)
    with pytest.raises(ZeroDivisionError) as caught:
        match.play("hare run")
    assert caught.value.__notes__ == ["in the rule local.clumsy"]
    assert caught.traceback[-1].name == "clumsy"
    assert (match.state, match.history) == (START, ())


WRITES = {
    "a unit's cell": lambda turn: setattr(turn.units["hare"], "at", "b1"),
    "a unit's field": lambda turn: turn.units["hare"].__setitem__(TIRED, 1),
    "the number": lambda turn: setattr(turn, "number", 5),
    "the phase": lambda turn: setattr(turn, "phase", "night"),
    "the board": lambda turn: setattr(turn, "board", None),
    "the sides": lambda turn: setattr(turn, "sides", ()),
    "a new unit": lambda turn: turn.add("newt", "red", "runner"),
    "a removal": lambda turn: turn.remove("hare"),
    "an event": lambda turn: turn.emit(race.RAN, unit="hare", cells=1),
    "a draw": lambda turn: turn.rng.roll(),
}


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_a_query_can_neither_write_nor_draw(write):
    with pytest.raises(rw.RuleError, match="read-only"):
        RULES.query(START, lambda turn, subject: write(turn))
    assert RULES.start(seed=1) == START


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_a_turn_kept_past_its_step_is_read_only(write):
    kept = []

    @rw.rule(hooks.resolve)
    def hoard(turn, orders):
        kept.append(turn)

    rw.assemble(race, add=[hoard]).step(START)
    with pytest.raises(rw.RuleError, match="read-only"):
        write(kept[0])


def test_states_are_immutable_values_that_survive_copying():
    state = RULES.step(START, "hare run").state
    with pytest.raises(rw.RuleError):
        state.turn = 9
    with pytest.raises(TypeError):
        state.units["newt"] = state.units["hare"]
    for twin in (pickle.loads(pickle.dumps(state)), copy.deepcopy(state), RULES.load(RULES.dump(state))):
        assert (twin, hash(twin)) == (state, hash(state))
        assert RULES.step(twin, "toad run") == RULES.step(state, "toad run")


@pytest.mark.parametrize(
    ("field", "value", "message"), [(TIRED, 0.5, "float"), (rw.UnitField("lost", 0), 1, "No assembled rule")]
)
def test_state_holds_no_float_and_no_undeclared_field(field, value, message):
    @rw.rule(hooks.resolve)
    def careless(turn, orders):
        turn.units["hare"][field] = value

    with pytest.raises(rw.RuleError, match=message):
        rw.assemble(race, add=[careless]).step(START)


def test_a_view_shows_a_field_to_its_audience_and_never_the_seed():
    state = RULES.step(RULES.start(seed="a secret seed"), "hare run").state
    assert RULES.view(state, "red")["units"]["hare"]["tired"] == 1
    for side in ("blue", None):
        assert "tired" not in RULES.view(state, side)["units"]["hare"]
        assert "secret" not in str(RULES.view(state, side))


def test_no_seed_gives_128_fresh_bits():
    seeds = {RULES.start().seed for _ in range(5)}
    assert [len(bytes.fromhex(seed)) for seed in seeds] == [16] * 5


def test_a_new_rules_dice_shift_nobody_elses():
    @rw.rule(stride, phase="base", before="race.die")
    def fidget(turn, dash):
        turn.rng.roll()

    restless = rw.assemble(race, add=[fidget])
    for seed in range(10):
        state = RULES.start(seed=seed)
        orders = ["hare run", "toad run"]
        assert restless.step(state, orders).events == RULES.step(state, orders).events


def test_odds_run_the_real_rules_and_merge_equal_states():
    @rw.rule(stride)
    def stumble(turn, dash):
        if turn.rng.chance(1, 4):
            dash["cells"] = 1

    rules = rw.assemble(race, add=[stumble])
    odds = rules.odds(START, "hare run")
    assert [(branch.state.units["hare"].at, branch.probability) for branch in odds] == [
        ("b1", Fraction(1, 4) + Fraction(3, 4) / 3),
        ("c1", Fraction(1, 4)),
        ("d1", Fraction(1, 4)),
    ]
    other_dice = rules.odds(rules.reseed(START, 99), "hare run")
    assert [branch.events for branch in other_dice] == [branch.events for branch in odds]
    assert len(rules.odds(START, "hare run", limit=6)) == 3
    with pytest.raises(rw.TooManyOutcomes):
        rules.odds(START, "hare run", limit=5)


def test_work_cached_for_a_scenario_is_done_once_and_its_reports_join_the_others():
    calls = []

    def survey(turn, scenario):
        calls.append(len(scenario[race.UNITS]))

    @rw.rule(hooks.setup)
    def prepare(turn, scenario):
        scenario.cached(survey, turn)

    @rw.rule(hooks.expand_scenario)
    def expand(turn, source):
        if source.data.pop("import", None):
            source.report("import", "There is nothing to import.")

    rules = rw.assemble(race, add=[prepare, expand])
    scenario = rules.scenario("duel")
    rules.start(scenario), rules.start(scenario)
    assert calls == [2]
    with pytest.raises(rw.InvalidData) as caught:
        rules.start(scenario.data | {"import": "x", "colour": 1})
    assert [problem.place for problem in caught.value.problems] == ["import", "colour"]


def test_an_error_crosses_to_another_process_whole():
    with pytest.raises(rw.IllegalOrder) as caught:
        RULES.step(START, "hare fly")
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (type(twin), str(twin), twin.refusals) == (
        rw.IllegalOrder,
        str(caught.value),
        caught.value.refusals,
    )


@pytest.mark.parametrize("slip", ["Xastille 4711", "Castille 4711x", "Castile 4711", "castille 4711."])
def test_a_slip_at_either_end_of_one_name_in_thousands_is_still_found(slip):
    assert rw.Names(f"Castille {number}" for number in range(9000)).nearest(slip, 1) == ["Castille 4711"]


LINES = st.sampled_from(
    ["hare run", "hare rest", "toad run", "hare fly", "newt run", Run("toad"), Rest("hare")]
)
LISTS = st.lists(LINES, max_size=3)


@given(LISTS | st.dictionaries(st.sampled_from(["red", "blue", "Red", "green", None]), LISTS), st.booleans())
def test_a_step_admits_orders_just_as_a_match_does(orders, lenient):
    """`step` has a short cut for routine orders, and a match has none."""

    def attempt(play, *arguments):
        try:
            return play(*arguments, orders, lenient)
        except rw.IllegalOrder as error:
            return error.refusals

    match = rw.Match(RULES, seed=1)
    match.play("hare run"), match.play("hare run")
    assert attempt(RULES.step, match.state) == attempt(match.play)


class OffByOne(rw.Rng):
    def below(self, count):
        return count


@pytest.mark.parametrize(
    "slip",
    [
        lambda: rw.Match("skirmish"),
        lambda: rw.Match(RULES).save(None),
        lambda: RULES.legal_orders(START, ["hare"]),
        lambda: RULES.step(START, rng=random.Random(1)),
        lambda: RULES.step(START, "hare run", rng=OffByOne()),
        lambda: RULES.step(START).events_for("rde"),
    ],
)
def test_a_hosts_slip_is_a_plain_error(slip):
    with pytest.raises(rw.RulewrightError):
        slip()


def test_a_sides_events_are_found_in_any_letter_case():
    assert len(RULES.step(START, {"red": "hare fly"}, lenient=True).events_for("Red")) == 1


@pytest.mark.parametrize("slip", [lambda unit: unit.tired, lambda unit: setattr(unit, "tired", 1)])
def test_a_field_used_as_an_attribute_is_told_its_brackets(slip):
    @rw.rule(hooks.resolve)
    def dotted(turn, orders):
        slip(turn.units["hare"])

    with pytest.raises(AttributeError) as caught:
        rw.assemble(race, add=[dotted]).step(START)
    assert caught.value.__notes__[1].endswith("unit[TIRED].")


def test_a_scenario_s_unit_on_no_cell_is_reported_although_the_game_does_not_check():
    units = [{"id": "hare", "kind": "runner", "side": "red", "at": "a11"}]
    with pytest.raises(rw.InvalidData, match=r"units\[0\]\.at: There is no cell 'a11'\. Did you mean 'a1'"):
        RULES.start({"units": units})


def test_a_scenario_s_repeated_id_is_reported_with_its_place():
    units = [{"id": "hare", "kind": "runner", "side": "red", "at": "a1"}] * 2
    with pytest.raises(rw.InvalidData, match=r"units\[1\]\.id: Another unit has the id 'hare'"):
        RULES.start({"units": units})


def test_reading_a_unit_by_a_fields_name_says_what_to_write():
    with pytest.raises(rw.RuleError, match="takes a UnitField"):
        START.units["hare"]["tired"]


def test_the_units_on_a_cell_follow_each_move_arrival_and_removal_within_a_step():
    found = []

    @rw.rule(hooks.resolve, phase="before")
    def shuffle(turn, orders):
        """Units come and go on one cell."""
        first, second = turn.board.cells[-2:]

        def look():
            found.append([unit.id for unit in turn.units_at(first)])

        look()
        turn.units["hare"].at = first
        look()
        turn.add("snail", "red", "toad", first)
        look()
        turn.remove("snail")
        look()
        turn.units["hare"].at = second
        look()

    RULES.changed(add=[shuffle]).step(START)
    assert found == [[], ["hare"], ["hare", "snail"], ["hare"], []]
