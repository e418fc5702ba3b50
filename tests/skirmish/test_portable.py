"""The skirmish's abilities in a stranger's game, and the skirmish on a stranger's board."""

import gc
import sys
import weakref

import pytest

import rulewright as rw
from rulewright import bots, hooks
from rulewright_damage import HP, Hit, deal

PLUGIN = rw.Plugin("alley", uses=["damage.life"])
UNITS = rw.ScenarioField[tuple[rw.UnitEntry, ...]]("units", ())


@rw.rule(hooks.setup, phase="units")
def set_up(turn, scenario):
    turn.board = rw.SquareBoard([["plain"] * 3] * 3, diagonals=True)
    for entry in scenario[UNITS]:
        turn.add(entry.id, entry.id, entry.kind, entry.at, {HP: 9, **entry.values})


@rw.rule(hooks.actors)
def nobody(turn):
    return []


@rw.rule(hooks.resolve)
def strike(turn, orders):
    deal(turn, Hit(turn.units["thief"], turn.units["guard"]))


def lives_after_each_blow(rule, thief, guard):
    rules = rw.assemble(sys.modules[__name__], add=[rule])
    units = [
        {"id": "thief", "kind": "man", "at": "a2", **thief},
        {"id": "guard", "kind": "man", "at": "b2", **guard},
    ]
    once = rules.step(rules.start({"units": units}, seed=1)).state
    return once.units["guard"][HP], rules.step(once).state.units["guard"][HP]


@pytest.mark.parametrize(
    ("guard", "lives"),
    [
        ({"abilities": ["dodge"]}, (9, 8)),
        ({"dodge": True}, (9, 8)),
        ({"abilities": ["dodge"], "dodge": False}, (8, 7)),
        ({}, (8, 7)),
    ],
)
def test_dodge(guard, lives):
    assert lives_after_each_blow("skirmish.dodge", {}, guard) == lives


@pytest.mark.parametrize(
    ("at", "facing", "lives"),
    [("a2", "e", 7), ("c2", "w", 7), ("a3", "ne", 7), ("a2", "w", 8), ("a2", "n", 8)],
)
def test_backstab_on_squares(at, facing, lives):
    thief = {"at": at, "abilities": ["backstab"]}
    assert lives_after_each_blow("skirmish.backstab", thief, {"facing": facing})[0] == lives


def test_maul_and_the_shields_block():
    assert lives_after_each_blow("skirmish.maul", {"abilities": ["maul"]}, {}) == (7, 5)
    assert lives_after_each_blow("skirmish.shield.block", {}, {"shielded": True}) == (9, 8)


def test_flat_topped_hexes_have_no_east():
    units = [
        {"id": "duck", "kind": "duck", "at": "a1", "facing": "e"},
        {"id": "r", "kind": "robot", "at": "b1"},
    ]
    with pytest.raises(rw.InvalidData, match=r"units\[0\].facing: Must be one of n, ne, se, s, sw, nw"):
        rw.assemble("skirmish").start({"map": "P P", "units": units})


@pytest.mark.parametrize("stagger", ["odd", "even"])
def test_the_skirmish_on_pointy_topped_hexes(stagger):
    rules, board = rw.assemble("skirmish"), rw.HexBoard([["plain"] * 5] * 3, pointy=True, stagger=stagger)
    units = [{"id": "duck", "kind": "duck", "at": "a2"}, {"id": "robot", "kind": "robot", "at": "d2"}]
    state = rules.start({"units": units, "acting": "robot"}, seed=1, board=board)
    assert [unit["facing"] for unit in rules.view(state)["units"].values()] == ["e", "w"]
    assert str(rules.parse(state, "mover b2; atacar")) == "robot: move w w; attack"
    assert rules.check(state, "move n")[0].message == "'n' is not a direction. Use ne, e, se, sw, w or nw."
    result = rules.step(state, "move o o; attack", rng=rw.ScriptedRng([6]))
    assert result.state.outcome.winners == ("robots",)
    picture = rw.Picture(rules.view(result.state), result.events_for())
    rules.query(None, hooks.draw, picture)
    assert next(mark["path"] for mark in picture.marks if mark["type"] == "arrow") == ["d2", "c2", "b2"]


def test_a_board_and_its_tables_belong_to_one_rule_set():
    rules = rw.assemble("skirmish")
    state = rules.start(seed=1)
    bots.choose(rules, state, "animals", "greedy")
    assert rules.start(seed=2).board is state.board
    assert rw.assemble("skirmish").start(seed=1).board is not state.board
    board = weakref.ref(state.board)
    del rules, state
    gc.collect()
    assert board() is None
