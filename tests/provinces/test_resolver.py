"""The resolver under a third game, which has only the rules that a test gives it."""

import ast
from pathlib import Path
from types import SimpleNamespace

import attrs
import pytest

import rulewright as rw
import rulewright_provinces as provinces
from rulewright import hooks

BOARD = provinces.ProvinceMap(
    {
        "a": ["b", "c", "s1"],
        "b": ["c"],
        "c": ["d"],
        "d": [],
        "s1": ["s2"],
        "s2": ["e"],
        "e": [],
        "s3": ["s1"],
    },
    {"a": "port", "b": "land", "c": "land", "d": "land", "s1": "sea", "s2": "sea", "e": "land", "s3": "sea"},
)


def written(base):
    namespace = {"type": base.__name__.lower(), "__str__": lambda order: f"{order.actor} {order.type}"}
    return attrs.frozen(type(base.__name__, (base,), namespace))


Hold, Advance, Support, Convoy = map(
    written, (provinces.Hold, provinces.Advance, provinces.Support, provinces.Convoy)
)
UNITS = rw.ScenarioField[tuple[str, ...]]("places", ())


@rw.rule(hooks.setup, owns=[UNITS, Hold, Advance, Support, Convoy])
def place_units(turn, scenario):
    """Each unit is a side of its own, named after where it starts."""
    turn.board = BOARD
    for at in scenario[UNITS]:
        turn.add(at, at.upper(), "fleet" if at in BOARD.seas else "army", at)


@rw.rule(hooks.actors)
def everyone(turn):
    return turn.units


@rw.rule(hooks.resolve)
def fight(turn, orders):
    provinces.resolve_turn(turn, orders)


GAME = SimpleNamespace(
    manifest=rw.Plugin("bare", uses=["provinces"]), place_units=place_units, everyone=everyone, fight=fight
)


def play(*orders, idle=(), add=()):
    rules = rw.assemble(GAME, add=add)
    result = rules.step(rules.start({"places": [*(order.actor for order in orders), *idle]}), orders)
    told = {event["unit"]: event.fields.get("result", event.type) for event in result.events}
    return {id: unit.at for id, unit in result.state.units.items()}, told


def always(hook, answer):
    return [rw.rule(hook, id="always")(lambda turn, threat: answer)]


def test_units_swap_unless_a_rule_sets_them_head_to_head():
    orders = Advance("a", "b"), Advance("b", "a")
    assert play(*orders)[0] == {"a": "b", "b": "a"}
    assert play(*orders, add=always(provinces.head_to_head, True))[0] == {"a": "a", "b": "b"}


def test_only_a_rule_cuts_a_support():
    orders = Advance("a", "b"), Hold("b"), Support("c", "a"), Advance("d", "c")
    assert play(*orders)[1]["a"] == "won"
    assert play(*orders, add=always(provinces.support_cut, True))[1]["a"] == "repelled"


def test_only_a_rule_breaks_a_convoy():
    orders = Advance("a", "e"), Convoy("s1", "a"), Convoy("s2", "a"), Advance("s3", "s1")
    assert play(*orders)[1]["a"] == "moved"
    assert play(*orders, add=always(provinces.convoy_break, True))[1]["a"] == "convoy_broken"


def test_a_rule_may_weaken_an_attack_but_not_strengthen_it():
    assert play(Advance("a", "b"), Hold("b"), add=always(provinces.attack_strength, 5))[1]["a"] == "repelled"
    orders = Advance("a", "b"), Hold("b"), Support("c", "a")
    assert play(*orders, add=always(provinces.attack_strength, 1))[1]["a"] == "repelled"


def test_a_unit_with_no_order_occupies_its_province_but_defends_with_nothing():
    assert play(Advance("a", "b"), idle=["b"])[1] == {"a": "won", "b": "dislodged"}


def test_a_stage_may_change_a_units_force():
    @rw.rule(provinces.turn_stage, phase="orders")
    def elite(turn, battle):
        battle.plans["a"].force = 2

    assert play(Advance("a", "b"), Advance("c", "b"), add=[elite])[0] == {"a": "b", "c": "c"}


def test_the_map():
    assert BOARD.moves["army"]["a"] == ("b", "c")
    assert BOARD.moves["fleet"]["s2"] == ("s1",)  # A coast without a port takes no fleet.
    assert [BOARD.is_coastal(province) for province in ("a", "e", "b", "s1")] == [True, True, False, False]
    assert BOARD.sea_route("a", "e", {"s1", "s2"}) == ("s1", "s2")
    assert BOARD.sea_route("a", "e", {"s2"}) == ()
    assert BOARD.distances("army", ["d"]) == {"d": 0, "c": 1, "a": 2, "b": 2}
    assert "c" in BOARD.with_terrain({"c": "port"}).moves["fleet"]["a"]


@pytest.mark.parametrize("game", ["campaign", "classic"])
def test_both_games_use_its_orders_and_its_battles_and_it_imports_neither(game):
    rules = rw.assemble(game)
    for base in (provinces.Hold, provinces.Advance, provinces.Support, provinces.Convoy):
        assert issubclass(rules.order_types[base.__name__.lower()], base)
    assert [rule.plugin for rule in rules.running_order if rule.id == "provinces.battles"] == ["provinces"]
    for path in Path(provinces.__file__).parent.glob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        assert not [n for n in nodes if isinstance(n, (ast.Import, ast.ImportFrom)) and game in ast.dump(n)]
