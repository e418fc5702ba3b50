"""How many play, whose orders are waited for, and whose pieces are whose."""

import re

import pytest

import rulewright as rw
from cli.shell import FOREST_COVER, data, run, saved_orders, write

TABLE = """
import rulewright as rw
from rulewright import hooks

PLUGIN = rw.Plugin("table", simultaneous=True)
PLAYERS = rw.Setting("table.players", 4, minimum=2, maximum=4)
PIECES = rw.Setting("table.pieces", 1)

@rw.order("{actor}: nod")
class Nod(rw.Order):
    pass

@rw.rule(hooks.setup)
def setup(turn, scenario):
    turn.board = rw.SquareBoard([["felt"] * 8] * 8)
    turn.sides = ("black", "blue", "red", "green")[: turn[PLAYERS]]
    for index, cell in enumerate(turn.board.cells[: turn[PLAYERS] * turn[PIECES]]):
        turn.add(f"disc-{cell}", turn.sides[index % turn[PLAYERS]], "disc", cell)

@rw.rule(hooks.actors)
def first_side(turn):
    return turn.sides[:1]

@rw.rule(hooks.list_orders)
def listing(turn, actor):
    return [Nod(actor)]

@rw.rule(hooks.resolve)
def next_round(turn, orders):
    turn.number += 1

@rw.rule(hooks.outcome)
def four_rounds(turn):
    return rw.Outcome([], "Time.") if turn.number > 4 else None
"""


@pytest.fixture
def table():
    return write("table.py", TABLE)


def test_players_sets_the_games_setting_on_each_command(table):
    three, few = (table, "--players", "3"), ("--games", "1", "--workers", "1")
    assert data("play", *three)["view"]["sides"] == ["black", "blue", "red"]
    assert data("rules", *three)["settings"]["table.players"]["value"] == 3
    assert len(data("simulate", *three, *few)["wins"]) == 3
    compared = data("compare", *three, *few, "--set", "table.players=2")
    assert (len(compared["first"]["wins"]), len(compared["second"]["wins"])) == (3, 2)
    failed = data("check", *three, "--max-steps", "1", code=1)
    assert "settings={'table.players': 3}" in failed["reproduction"]


def test_a_number_of_players_that_cannot_be_is_refused(table):
    assert "table.players" in run("play", table, "--players", "5", code=2).stderr
    assert "no setting for how many play" in run("play", "skirmish", "--players", "3", code=2).stderr
    assert "disagree" in run("play", table, "--players", "3", "--set", "table.players=2", code=2).stderr
    run("play", table, "--players", "3", "--steps", "1", "--save", "m.json")
    assert "another --players" in run("play", table, "--resume", "m.json", "--players", "2", code=2).stderr


def test_a_side_that_acts_alone_needs_no_done_and_four_rounds_are_four(table):
    printed = run("play", table, "--human", "black", typed="nod\n" * 4).stdout
    assert "'done'" not in printed
    assert "Final position: Turn 4" in printed


@pytest.mark.parametrize(("players", "pieces"), [(2, 32), (4, 2)], ids=["crowded", "four sides"])
def test_no_two_sides_share_a_mark_on_a_board_without_colour(table, players, pieces):
    printed = run("play", table, "--players", str(players), "--set", f"table.pieces={pieces}").stdout
    first_row = re.search(r"^ +1 +(.*)$", printed, re.MULTILINE)[1].split()
    assert first_row == ["Bd", "Ld", "Rd", "Gd"][:players] * (8 // players)


def test_a_resumed_match_keeps_the_orders_that_were_submitted():
    match = rw.Match(rw.assemble("classic"), seed=1)
    match.submit("france", "A Par - Pic")
    match.submit("italy", [])
    match.save("m.json")
    run("play", "--resume", "m.json", "--save", "m.json", "--steps", "1")
    played = rw.Match.load("m.json").history[0].orders
    assert [order.text for order in played if order.side in ("france", "italy")] == ["A Par - Pic"]
    assert len(saved_orders("m.json")[0]) > 10  # The bots have played the other sides.


def test_rules_lists_a_plugin_that_is_not_a_game():
    listed = data("rules", "damage")
    assert {"damage.armour", "damage.evasion"} <= {rule["group"] for rule in listed["rules"]}
    assert {rule["plugin"] for rule in listed["rules"]} == {"damage"}
    assert "damage.evasion_cap" in listed["settings"]
    printed = run("rules", write("cover.py", FOREST_COVER))
    assert "A unit in a forest takes one point less." in printed.stdout
    assert printed.stderr == ""


def test_rules_finds_the_game_that_a_plugin_needs():
    write("shield.py", FOREST_COVER.replace('phase="reduce"', 'replaces="skirmish.shield.block"'))
    assert [rule["id"] for rule in data("rules", "shield.py")["rules"]] == ["local.forest_cover"]


def test_done_is_no_free_pass_and_does_not_end_the_session(table):
    printed = run("play", table, "--human", "black", typed="done\n" + "nod\n" * 4).stdout
    assert "Give one for black." in printed
    assert "Final position" in printed


def test_a_match_goes_on_under_other_rules_only_when_that_is_allowed(table):
    run("play", table, "--steps", "1", "--save", "m.json")
    write(table, TABLE + "@rw.rule(hooks.resolve)\ndef skip_a_round(turn, orders):\n    turn.number += 1\n")
    assert "give --allow-changes" in run("play", table, "--resume", "m.json", code=2).stderr
    assert data("play", table, "--resume", "m.json", "--allow-changes", "--steps", "1")["view"]["turn"] == 4
    assert not data("replay", "m.json", table, "--allow-changes", code=1)["verified"]
