"""The public strategies and the state machine."""

import dataclasses
import enum
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Generic, Literal, NamedTuple, NewType, TypedDict, TypeVar

import attrs
import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule, run_state_machine_as_test

import rulewright as rw
from rulewright import hooks
from rulewright.testing import CheckFailed, GameMachine, orders, scenarios, states
from rulewright_damage import HP, MAX_HP
from rulewright_skirmish import Heal, Terrain
from testing.planted import PLANTED

SKIRMISH, CAMPAIGN = rw.assemble("skirmish"), rw.assemble("campaign")
FEW = settings(max_examples=10)
UNSHRUNK = settings(max_examples=300, phases=[Phase.generate])


class Mood(enum.Enum):
    CALM = "calm"
    WILD = "wild"


@attrs.frozen
class Charm:
    power: int = attrs.field(metadata={"minimum": 2, "maximum": 4})
    label: str = ""


@pytest.mark.parametrize(
    ("field", "wanted"),
    [
        (rw.UnitField("x", False), lambda x: x is True),
        (rw.UnitField("x", 5, minimum=5, maximum=9), lambda x: x == 9),
        (rw.UnitField("x", -1, maximum=-1), lambda x: x < -1),
        (rw.UnitField[rw.Number]("x", 0, maximum=1), lambda x: x == Fraction(1, 2)),
        (rw.UnitField("x", Mood.CALM), lambda x: x is Mood.WILD),
        (rw.UnitField("x", "", examples=["oak", "ash"]), lambda x: x == "ash"),
        (rw.UnitField[Charm | None]("x", None), lambda x: x == Charm(4)),
        (rw.UnitField[tuple[bool, int]]("x", (False, 0)), lambda x: x[0]),
        (rw.UnitField[frozenset[int]]("x", frozenset()), len),
        (rw.UnitField[Mapping[Literal["fire", "ice"], int]]("x", {}), lambda x: "ice" in x),
    ],
)
def test_a_plugins_unit_field_gets_values_of_its_type(field, wanted):
    rules = rw.assemble("skirmish", add=[field])
    starts = states(rules, max_steps=0)
    assert find(starts, lambda state: any(wanted(u[field]) for u in state.units.values()), settings=UNSHRUNK)


class Status(enum.Flag):
    WET = 1
    COLD = 2


class Point(NamedTuple):
    x: int
    y: int


@dataclasses.dataclass(frozen=True)
class Curse:
    power: int


class Purse(TypedDict):
    gold: int


T = TypeVar("T")


@attrs.frozen
class Bag(Generic[T]):
    items: list[T]


def test_values_are_made_up_for_every_type_that_can_be_stored():
    wanted = [
        (Status, Status.WET, lambda x: x == Status.WET | Status.COLD),
        (Point, Point(0, 0), lambda x: x.y),
        (Charm | Curse | None, None, lambda x: type(x) is Curse),
        (Purse | None, None, lambda x: x and x["gold"]),
        (Bag[bool] | None, None, lambda x: x and True in x.items),
        (Annotated[NewType("Life", int), "hp"], 0, bool),
        (Sequence[Mood], (), lambda x: Mood.WILD in x),
        (Counter[Mood], Counter(), lambda x: x[Mood.WILD]),
        (Mapping[Point, bool], {}, lambda x: any(key.x for key in x)),
    ]
    tests = {rw.UnitField[cls](f"x{n}", default): test for n, (cls, default, test) in enumerate(wanted)}
    rules = rw.assemble("skirmish", add=tests)

    def strike_off(state):
        for field, test in list(tests.items()):
            if any(test(unit[field]) for unit in state.units.values()):
                del tests[field]
        return not tests

    assert find(states(rules, max_steps=0), strike_off, settings=UNSHRUNK)


def test_a_plugins_keys_terrain_and_sketch_reach_scenarios():
    @rw.rule(hooks.sketch_scenario)
    def lair(turn, sketch):
        sketch.data["lair"] = sketch.choice(sketch.data["units"])["at"]

    fields = [rw.GameField("night", False, scenario=True), rw.ScenarioField("lair", "")]
    rules = rw.assemble("skirmish", add=[*fields, Terrain("lava", "L"), lair])
    found = find(scenarios(rules), lambda data: data.get("night") and "L" in data["map"], settings=UNSHRUNK)
    assert found["lair"] in [unit["at"] for unit in found["units"]]


@FEW
@given(scenarios(CAMPAIGN))
def test_scenarios_start(scenario):
    assert CAMPAIGN.start(scenario).steps == 0


@FEW
@given(states(CAMPAIGN, max_steps=2), st.data())
def test_orders_are_accepted_and_cover_the_actors(state, data):
    side = data.draw(st.sampled_from([None, *state.sides]))
    given = data.draw(orders(CAMPAIGN, state, side))
    assert state.outcome is None
    assert CAMPAIGN.check(state, given, side) == []
    assert {order.actor for order in given} == set(CAMPAIGN.actors(state, side))


def test_states_reach_the_end_when_asked_to():
    assert find(states(CAMPAIGN, finished=True), lambda state: state.outcome, settings=UNSHRUNK).steps > 0


def run(machine, examples=5):
    chosen = settings(max_examples=examples, stateful_step_count=15, phases=[Phase.generate])
    run_state_machine_as_test(machine, settings=chosen)


def test_a_machine_mixes_its_own_rules_and_invariants_with_play():
    seen = set()

    class Healing(GameMachine):
        ruleset = SKIRMISH
        scenario = scenarios(SKIRMISH).filter(lambda data: "round" not in data)

        @rule(data=st.data())
        def heal(self, data):
            self.play(Heal(data.draw(st.sampled_from(list(self.state.units))), 5))

        @invariant()
        def within_bounds(self):
            seen.update(event.type for event in self.events)
            assert self.state.steps - self.before.steps in (0, 1)
            assert all(unit[HP] <= unit[MAX_HP] for unit in self.state.units.values())

    run(Healing)
    assert {"healed", "round_began"} <= seen


def test_a_machine_checks_the_laws():
    class Leaking(GameMachine):
        ruleset = rw.assemble("skirmish", add=PLANTED["a_seed_in_an_event"].make())

    with pytest.raises(CheckFailed, match="secrecy"):
        run(Leaking, 30)


def test_a_machine_needs_its_rule_set():
    with pytest.raises(rw.RulewrightError, match="needs `ruleset"):
        GameMachine()
