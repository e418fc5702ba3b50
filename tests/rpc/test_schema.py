"""Real data fits the schema, and wrong data does not."""

import enum
import functools
import json
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple

import attrs
import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

import rulewright as rw
from rpc_games import GAMES, call, game, random_orders
from rulewright import bots, hooks
from rulewright.cli import main
from rulewright.rpc import Session, schema


class Checker:
    def __init__(self, rules):
        self.definitions = json.loads(json.dumps(schema(rules)))["$defs"]
        self.seen = set()

    def fault(self, path, data):
        validator = Draft202012Validator({"$ref": f"#/$defs/{path}", "$defs": self.definitions})
        return None if validator.is_valid(data) else best_match(validator.iter_errors(data))

    def accept(self, path, *items):
        for item in items:
            if (text := json.dumps(item)) not in self.seen:
                self.seen.add(text)
                fault = self.fault(path, json.loads(text))
                assert fault is None, f"{path} {fault.json_path}: {fault.message[:300]} in {text[:600]}"


@functools.cache
def checker(name):
    return Checker(game(name))


def play_and_validate(name, steps, seed, scenario=None):
    rules, check, rng = game(name), checker(name), rw.SeededRng(seed)
    match = rw.Match(rules, scenario, seed)
    sides = match.state.sides
    for step in range(steps):
        state = match.state
        orders = random_orders(match, rng)
        if step % 2 and "greedy" in bots.available(rules) and "fog" not in name and "house" not in name:
            orders = [order for side in sides for order in bots.choose(rules, state, side, "greedy")]
        check.accept("Order", *(rules.describe(state, order) for order in orders))
        wrong = ["nonsense", f"{orders[0]} x", *orders[:3], *orders[:3], {"type": "no"}]
        check.accept("Refusal", *(each.to_json() for each in rules.check(state, wrong, rng.choice(sides))))
        result = rules.step(state, orders, lenient=True, trace=True)
        check.accept("Event", *(event.to_json() for event in result.events))
        state = match.play([*orders[step % 3 == 2 :], "nonsense"], lenient=True).state
        check.accept("Event", *(it for side in (None, *sides) for it in match.events_for(side, since=step)))
        if step % 8 == 0 or state.outcome or rules.question(state):
            check.accept("View", rules.view(state, rng.choice((None, *sides))))
        if state.outcome:
            break
    check.accept("View", rules.view(match.state, everything=True))
    check.accept("Scenario", match.scenario)


@pytest.mark.parametrize("name", ["skirmish in fog", "expedition", "campaign in fog", "duel", "whist"])
def test_the_first_steps_fit(name):
    play_and_validate(name, 2, seed=1)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_long_games_fit(name):
    Draft202012Validator.check_schema(schema(game(name)))
    for scenario in game(name).declared(rw.NamedScenario) or [None]:
        play_and_validate(name, 10 if game(name).simultaneous else 60, 2, scenario)


@pytest.mark.parametrize("name", ["skirmish", "expedition", "campaign", "classic", "manhunt", "breach"])
def test_bundled_scenarios_fit_as_they_are_written(name):
    for named in game(name).declared(rw.NamedScenario).values():
        data = named.source if isinstance(named.source, Mapping) else rw.read_data(named.source)
        checker(name).accept("Scenario", rw.plain(data))


@pytest.mark.parametrize(
    ("name", "add"), [("skirmish", ["cards"]), ("expedition", []), ("campaign", []), ("classic", [])]
)
def test_every_bundled_event_has_types(name, add):
    kinds = [each for each in rw.assemble(name, add).declarations if isinstance(each, rw.EventType)]
    assert [(kind.name, field) for kind in kinds for field, it in kind.types.items() if it is Any] == []


def test_wrong_data_does_not_fit():
    rules, check = game("skirmish"), checker("skirmish")
    match = rw.Match(rules, seed=1)
    view, order = rules.view(match.state), rules.describe(match.state, "fox: move n")
    refusal = rules.check(match.state, "nonsense")[0].to_json()
    event = match.play("fox: wait").events_for()[0]
    fox, unit = view["units"]["fox"], {"id": "a", "kind": "fox"}
    right = {"View": view, "Order": order, "Event": event, "Refusal": refusal, "Scenario": {"units": [unit]}}
    changes = {
        "View": [
            {"turn": "1"},
            {"units": {"fox": fox | {"hp": "2"}}},
            {"units": {"fox": {}}},
            {"outcome": {}},
        ],
        "Order": [{"type": "fly"}, {"path": 3}, {"actor": None}],
        "Event": [{"type": "flew"}, {"fields": {}}, {"fields": {"unit": 3}}, {"fields": {"unit": None}}],
        "Refusal": [{"index": "0"}, {"code": 7}],
        "Scenario": [{"round": 0}, {"units": [{"id": "a"}]}, {"units": [unit | {"hp": "x"}]}],
    }
    for name, data in right.items():
        assert check.fault(name, data | {"unknown": 1}) is None
        assert [change for change in changes[name] if check.fault(name, data | change) is None] == []
    assert checker("skirmish in fog").fault("Event", event | {"fields": {"unit": None}}) is None
    assert checker("expedition").fault("Scenario", {"hero": {"hp": "many"}})
    assert checker("tic_tac_toe").fault("Order", {"type": "mark", "actor": "x", "cell": 5})


def test_a_view_rule_may_delete_or_blank_any_field():
    @rw.rule(hooks.view, phase="hide")
    def disguise(turn, view):
        """Nobody sees life or kinds."""
        for unit in view.units.values():
            del unit["hp"]
            unit["kind"] = None

    rules = rw.assemble("skirmish", [disguise])
    view = rules.view(rules.start(seed=1))
    Checker(rules).accept("View", view)
    assert checker("skirmish").fault("View", view)


def test_results_fit_their_methods():
    session, check = Session(game("tic_tac_toe")), checker("tic_tac_toe")
    move = {"orders": ["mark b2"], "side": "x"}
    calls = {
        **{"start": {"seed": 1}, "view": {"side": "x"}, "orders": {"actor": "x"}, "check": {"orders": ["?"]}},
        **{"describe": {"order": "mark b2"}, "odds": move, "withdraw": {"step": 0, "side": "x"}},
        **{"submit": move | {"step": 0}, "resolve": {}, "bot": {"side": "o", "name": "random"}},
        **{"events": {}, "play": {"lenient": True}, "undo": {}, "dump": {}},
    }
    for method, params in calls.items():
        assert check.fault(f"Methods/properties/{method}/properties/params", params) is None
        result = call(session, method, **params)
        assert check.fault(f"Methods/properties/{method}/properties/result", result) is None


class Colour(enum.Enum):
    RED = "red"


class Point(NamedTuple):
    x: int
    name: str


@attrs.frozen
class Tree:
    size: int = 1
    branches: "tuple[Tree, ...]" = ()


@pytest.mark.parametrize(
    ("kind", "value", "wrong"),
    [
        (Fraction, Fraction(6, 5), 1.2),
        (rw.Number, 3, "three"),
        (int, 1, True),
        (Colour, Colour.RED, "RED"),
        (Literal[1, "a"] | None, None, 2),
        (Point, Point(1, "a"), ["a", 1]),
        (tuple[int, int], (1, 2), [1, 2, 3]),
        (Mapping[int, frozenset[str]], {1: frozenset("ab")}, {"1": "ab"}),
        (Tree, Tree(2, (Tree(),)), {"size": 1, "branches": [{}]}),
    ],
)
def test_each_kind_of_type(kind, value, wrong):
    schemas = rw.JsonSchemas()
    validator = Draft202012Validator(schemas.of(kind) | {"$defs": schemas.definitions})
    assert validator.is_valid(json.loads(json.dumps(rw.plain(value))))
    assert not validator.is_valid(wrong)


def test_the_command_prints_the_schema_of_the_rules_asked_for():
    result = CliRunner().invoke(main, ["schema", "skirmish", "--without", "skirmish.shield"])
    document = json.loads(result.stdout)
    Draft202012Validator.check_schema(document)
    assert {"View", "Event", "Order", "Refusal", "Scenario", "MoveOrder"} <= document["$defs"].keys()
    assert "ShieldOrder" not in document["$defs"]
