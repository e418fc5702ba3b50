"""A rule is written once, and takes effect everywhere."""

import dataclasses
import json
from typing import ClassVar

import attrs
import pytest

import rulewright as rw
import rulewright_skirmish as skirmish
from rulewright import hooks
from rulewright_damage import HP, damage_stage, hit_stopped
from skirmish.table import RULES, Table, unit

FOREST_COVER = '''
import rulewright as rw
from rulewright_damage import damage_stage

@rw.rule(damage_stage, phase="reduce")
def forest_cover(turn, hit):
    """A unit in a forest takes one point less."""
    if turn.board.terrain(hit.target.at) == "forest":
        hit.amount = max(0, hit.amount - 1)
'''


def test_forest_cover_in_a_file_changes_play_odds_events_and_saves(tmp_path):
    house = tmp_path / "house.py"
    house.write_text(FOREST_COVER)
    rules = rw.assemble("skirmish", add=[house])
    scenario = {"map": "F P P", "units": [unit("robot", "a1"), unit("bear", "b1", "nw"), unit("duck", "c1")]}
    match = rw.Match(rules, scenario, seed=7)
    assert {way.state.units["robot"][HP] for way in rules.odds(match.state, "bear: attack")} == {3, 2}
    while match.state.outcome is None:
        match.play("bear: attack" if rules.actors(match.state) == ("bear",) else ())
    hits = [e["amount"] for step in match.history for e in step.events if e.type == "hit" and e["amount"]]
    assert hits == [1, 1, 1]

    match.save(tmp_path / "match.json")
    loaded = rw.Match.load(tmp_path / "match.json", add=[house])
    loaded.verify()
    assert loaded.state == match.state
    with pytest.raises(rw.MissingPlugin, match=r"local\.forest_cover"):
        rw.Match.load(tmp_path / "match.json")


@pytest.mark.parametrize(
    ("rule", "units", "order", "legal"),
    [
        ("stride", [unit("moose", "c1")], "moose: move s s s", False),
        ("swim", [unit("duck", "c1")], "duck: move s s s", False),
        ("climb", [unit("robot", "a1")], "robot: move s s", True),
        ("shield", [unit("ally", "c1")], "ally: shield ally", False),
        ("cooldown", [unit("ally", "c1", cooldown=2)], "ally: shield ally", True),
    ],
)
def test_removing_a_rule_changes_listing_and_checking_alike(rule, units, order, legal):
    for rules, expected in [
        (RULES, not legal),
        (rw.assemble("skirmish", without=[f"skirmish.{rule}"]), legal),
    ]:
        table = Table(*units, rules=rules, terrain={"c4": "W", "a2": "M"})
        assert table.accepts(order) == (order in table.listed()) == expected


@pytest.mark.parametrize(
    ("rule", "attacker", "target"),
    [("maul", "bear", "robot"), ("backstab", "fox", "robot"), ("dodge", "robot", "opossum")],
)
def test_without_its_ability_a_hit_is_one_point(rule, attacker, target):
    rules = rw.assemble("skirmish", without=[f"skirmish.{rule}"])
    table = Table(unit(attacker, "c3"), unit(target, "c2"), rules=rules).play(f"{attacker}: attack", 6)
    assert table[target]["max_hp"] - table[target]["hp"] == 1


def test_a_replacement_keeps_the_place_and_state_of_the_dodge():
    @rw.rule(damage_stage, replaces="skirmish.dodge")
    def tireless_dodge(turn, hit):
        if hit.target[skirmish.DODGE]:
            hit.stop(turn, "dodged")

    rules = rw.assemble("skirmish", add=[tireless_dodge])
    table = Table(unit("robot", "c3"), unit("opossum", "c2", shielded=True), rules=rules)
    outcomes = [table.wait_for("robot").play("robot: attack", 6).events[0]["outcome"] for _ in range(3)]
    assert outcomes == ["blocked", "dodged", "dodged"]


def test_abilities_go_to_other_kinds_and_units_from_a_scenario_or_a_plugin():
    rules = rw.assemble("skirmish", add=[skirmish.Kind("wolf", "animals", 4, abilities=["maul"], rank=5)])
    kinds = {"robot": {"abilities": ["dodge"]}, "drone": {"side": "robots", "lives": 1, "steps": 4}}
    table = Table(
        *(
            unit("wolf", "c3"),
            unit("fox", "d3", "nw", abilities=["maul"]),
            unit("robot", "c2"),
            unit("drone", "a1"),
        ),
        rules=rules,
        kinds=kinds,
    )
    assert table.play("wolf: attack", 6).events[0]["outcome"] == "dodged"
    assert table.play("fox: move n").wait_for("drone").accepts("drone: move s s s s")
    assert table.wait_for("wolf").play("wolf: attack", 6)["robot"]["hp"] == 1
    assert table["fox"]["abilities"] == ["maul"]


def test_a_refusal_on_new_terrain_leaves_the_listing_and_another_path_takes_its_place():
    stuck = rw.Reason("swamp", "{cell} is a swamp.")

    @rw.rule(hooks.check_order, on=skirmish.Plan, owns=[stuck, skirmish.Terrain("swamp", "S")])
    def swamps(turn, order):
        for cell in skirmish.cells_entered(turn.board, turn.units[order.actor].at, order.path):
            if turn.board.terrain(cell) == "swamp":
                return turn.refuse(stuck, cell=cell)

    table = Table(unit("moose", "c3"), rules=rw.assemble("skirmish", add=[swamps]), terrain={"d3": "S"})
    assert table.refusal("moose: move se s s").rule == "local.swamps"
    assert "moose: move s se s" in table.listed()
    assert all(map(table.accepts, table.listed()))


def test_a_new_action_is_parsed_listed_and_bound_by_the_cooldown():
    @attrs.frozen
    class Rest(skirmish.Action):
        type: ClassVar[str] = "rest"

    class Resting:
        order = Rest

        @rw.rule(skirmish.parse_action)
        def parse(self, turn, phrase):
            return Rest(phrase.actor, phrase.path) if phrase.verb == "rest" else None

        @rw.rule(hooks.list_orders)
        def offer(self, turn, actor):
            return skirmish.offer(turn, actor, Rest, skirmish.routes(turn, actor))

        @rw.rule(hooks.carry_out, on=Rest)
        def rest(self, turn, order):
            turn.units[order.actor][HP] += 1

    table = Table(unit("ally", "c3", hp=1), rules=rw.assemble("skirmish", add=[Resting()]))
    assert "ally: move n; rest" in table.listed()
    assert table.play("ally: move n; rest")["ally"]["hp"] == 2
    assert table.wait_for("ally").refusal("ally: rest").code == "cooldown"


class Strip(rw.Board):
    """A host's map: one column of named tiles, in pixels."""

    shape = "hex"
    cells = ("gate", "yard", "well", "pond")

    def neighbours(self, cell):
        at = self.cells.index(cell)
        return [other for index, other in enumerate(self.cells) if abs(index - at) == 1]

    def terrain(self, cell):
        return "water" if cell == "pond" else "plain"

    def position(self, cell):
        return 100, 64 * self.cells.index(cell)


@dataclasses.dataclass(frozen=True)
class Sprite(rw.Unit):
    id: str
    side: str
    kind: str
    at: str
    hp: int | None = None


class LoadedDice(rw.Rng):
    def below(self, count):
        return count - 1


def test_a_skirmish_over_a_hosts_own_map_units_and_dice(tmp_path):
    board = Strip()
    units = [Sprite("tin", "robots", "robot", "gate", hp=2), Sprite("quack", "animals", "duck", "pond")]
    state = RULES.start(board=board, units=units, seed=1)
    assert state.units["quack"][skirmish.FACING] == "n"
    state = RULES.step(state, "quack: move n n; attack", rng=LoadedDice()).state
    assert state.units["tin"][HP] == 1

    stored = json.loads(json.dumps(RULES.dump(state)))
    assert RULES.load(stored, board=board).board is board
    for loaded in (RULES.load(stored, board=Strip()), RULES.load(stored)):
        assert loaded == state
        assert RULES.step(loaded, "tin: attack", rng=LoadedDice()).state.outcome.winners == ("robots",)
    with pytest.raises(rw.InvalidData, match="not the one"):
        RULES.load(stored, board=rw.HexBoard([["plain"]]))

    match = rw.Match(RULES, board=board, units=units)
    match.play("quack: move n n; attack")
    match.save(tmp_path / "match.json")
    for own in (board, None):
        rw.Match.load(tmp_path / "match.json", board=own).verify()


def test_the_host_spawns_and_heals_in_mid_game_without_taking_a_turn():
    match = rw.Match(RULES, {"map": "P P P P", "units": [unit("duck", "a1"), unit("robot", "d1", hp=1)]})
    match.play()
    match.apply(skirmish.Spawn("reserve", "opossum", "b1"))
    match.apply("host heal robot 5")
    assert (match.state.units["robot"][HP], match.state.units["reserve"][skirmish.DODGE]) == (3, True)
    assert RULES.actors(match.state) == ("robot",)
    assert RULES.actors(match.play().state) == ("reserve",)
    rw.Match.load(match.dump()).verify()

    assert RULES.check(match.state, "host heal reserve 1", "animals")[0].code == "host_only"
    for order, code in [("host spawn x fox a1", "cannot_spawn"), ("reserve: wait", "not_for_host")]:
        with pytest.raises(rw.IllegalOrder) as caught:
            match.apply(order)
        assert caught.value.refusals[0].code == code


@pytest.mark.parametrize(
    ("flaw", "message"),
    [
        ({"position": lambda self, cell: (0, 0)}, "even grid"),
        ({"neighbours": lambda self, cell: ["moon"]}, "'moon', which is not among the cells"),
        ({"cells": ((0, 0), (0, 1))}, "name is text"),
        ({"terrain": lambda self, cell: 3}, "must be text"),
        ({"terrain": lambda self, cell: "Mountains"}, "'Mountains' 'mountain'"),
    ],
)
def test_a_hosts_board_that_would_be_misread_is_refused(flaw, message):
    units = [Sprite("tin", "robots", "robot", "gate"), Sprite("quack", "animals", "duck", "pond")]
    with pytest.raises(rw.InvalidData, match=message):
        RULES.start(board=type("Flawed", (Strip,), flaw)(), units=units)


def test_a_scenario_cannot_begin_after_the_last_round():
    with pytest.raises(rw.InvalidData, match="round: Must be at most 25"):
        RULES.start(RULES.scenario().data | {"round": 26})


def test_a_loaded_matchs_rules_can_be_varied():
    loaded = rw.Match.load(rw.Match(RULES.changed(settings={"skirmish.rounds": 9})).dump()).rules
    assert loaded.changed(without="skirmish.dodge").settings["skirmish.rounds"] == 9


@pytest.mark.parametrize("trace", [False, True])
@pytest.mark.parametrize(
    ("target", "roll", "stopped"), [("bear", 1, ["missed"]), ("opossum", 6, ["dodged"]), ("bear", 6, [])]
)
def test_a_rule_can_react_to_a_hit_that_comes_to_nothing(target, roll, stopped, trace):
    seen = []

    @rw.rule(hit_stopped)
    def notice(turn, hit):
        seen.append(hit.stopped)

    table = Table(unit("robot", "c3"), unit(target, "c2"), rules=RULES.changed(add=[notice]))
    (event,) = table.rules.step(table.state, "attack", trace=trace, rng=rw.ScriptedRng([roll])).events[:1]
    assert seen == stopped
    assert all(stage.rule != "local.notice" for stage in event.fields.get("stages", ()))
