"""Maps in games: through the API, and through each command."""

from pathlib import Path

import pytest

import rulewright as rw
from cli.shell import data, run
from maps.tiled import hexes, layer, properties, thing, things, tiled_map
from rulewright import maps

MARCH = str(Path(__file__).with_name("march.py"))
WALKER = things(thing("Ana", "walker", 5, 5, {"side": "red"}))
SHORT = ("--set", "skirmish.rounds=2")


def woods(name, ground="PPF PWP PPP", axis="x", index="odd", kind="robot", **fields):
    units = things(thing("duck", "duck", 20, 20), thing("tin", kind, 70, 70, fields))
    return tiled_map(name, layer(ground), units, **hexes(axis, index))


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize("index", ["odd", "even"])
def test_a_skirmish_is_played_to_its_end_and_its_save_needs_no_map(axis, index):
    played = data(
        "play", "skirmish", woods("level.tmj", axis=axis, index=index), *SHORT, "--save", "match.json"
    )
    board = maps.load("level.tmj").board
    Path("level.tmj").unlink()
    assert played["view"]["outcome"]
    match = rw.Match.load("match.json")
    match.verify()
    assert match.state.board == board


def test_the_board_and_units_start_a_match_as_the_scenario_does(name):
    rules, level = rw.assemble("skirmish"), maps.load(woods(name, hp=1, facing="s"))
    match = rw.Match(rules, seed=1, board=level.board, units=level.units)
    assert match.state == rules.start(level.scenario, 1)
    tin = rules.view(rw.Match.load(match.dump()).state)["units"]["tin"]
    assert (tin["at"], tin["side"], tin["hp"], tin["facing"]) == ("c3", "robots", 1, "s")


def test_for_a_game_text_is_read_as_its_fields_type():
    rules = rw.assemble("skirmish")
    level = maps.load(
        woods("level.tmx", HP="1", abilities="dodge, stride"), {"forest": "Mountain"}, rules=rules
    )
    assert (level.units[1].hp, level.units[1].abilities) == (1, ["dodge", "stride"])
    assert level.board.terrain("c1") == "mountain"


def test_simulate_compare_check_and_resume_take_a_map():
    woods("level.tmx")
    woods("lake.tmj", "PWW WWW WWP")
    few = ("--games", "2", "--workers", "1")
    assert data("simulate", "skirmish", "level.tmx", *few, *SHORT)["games"] == 2
    assert data("compare", "skirmish", "level.tmx", "lake.tmj", *few, "--base-set", SHORT[1])["games"] == 2
    assert data("check", MARCH, tiled_map("road.tmx", layer("PPPPP"), WALKER), "--games", "1")["passed"]
    run("play", "skirmish", "level.tmx", "--steps", "1", "--save", "match.json")
    run("play", "skirmish", "level.tmx", "--steps", "1", "--resume", "match.json")
    assert "another SCENARIO" in run("play", "skirmish", "lake.tmj", "--resume", "match.json", code=2).stderr


def test_a_strangers_game_takes_its_keys_from_the_maps_properties():
    tiled_map("road.json", layer("PPFPPP"), WALKER, properties=properties(Stamina="4", music="drums"))
    assert data("play", MARCH, "road.json")["view"]["units"]["Ana"]["at"] == "d1"
    assert data("play", MARCH, "road.json", "--field", "stamina=1")["view"]["units"]["Ana"]["at"] == "b1"


@pytest.mark.parametrize("ground", ["PWPP", "PPWP"], ids=["at once", "later"])
def test_a_terrain_that_a_strangers_game_looks_up_in_vain(ground):
    tiled_map("road.tmx", layer(ground), WALKER)
    refusal = run("play", MARCH, "road.tmx", code=2).stderr
    assert all(words in refusal for words in ("no terrain 'water'", "tile's Class", "--terrain"))
    assert data("play", MARCH, "road.tmx", "--terrain", "water=forest")["view"]["outcome"]


@pytest.mark.parametrize(
    ("game", "make", "message"),
    [
        (
            "skirmish",
            lambda name: woods(name, "PxP PPP PPP"),
            "no terrain 'land:7' (at b1)",
        ),
        (
            "skirmish",
            lambda name: woods(name, kind="robto"),
            "object 2 (tin), Class: There is no kind 'robto'",
        ),
        ("skirmish", lambda name: woods(name, hpp=1), "object 2 (tin), property hpp: Unknown key"),
        ("skirmish", lambda name: woods(name, hp="many"), "property hp: Must be a whole number"),
        ("skirmish", lambda name: tiled_map(name, layer("PP"), **hexes("x", "odd")), "The map has no units"),
        ("skirmish", lambda name: tiled_map(name, layer("PP"), WALKER), "set Orientation to Hexagonal"),
        ("classic", woods, "cannot be played on this map"),
        ("expedition", woods, "cannot be played on this map"),
    ],
)
def test_what_a_game_cannot_play_is_told_in_tileds_terms(game, make, message):
    assert message in run("play", game, make("level.tmx"), code=2).stderr


def test_terrain_is_only_for_maps():
    assert "Give a .tmx" in run("play", "skirmish", "--terrain", "a=b", code=2).stderr


def test_pointy_hexes_are_shown_with_every_other_row_shifted():
    tiled_map(
        "road.tmx",
        layer("PFP PPF"),
        things(thing("Ana", "walker", 14, 16, {"side": "red"})),
        **hexes("y", "odd"),
    )
    lines = [line.rstrip() for line in run("play", MARCH, "road.tmx", "--steps", "0").stdout.splitlines()]
    top = lines.index("     a   b   c")
    assert lines[top + 2] == "  2    .   .   f"
    assert lines[top + 1].endswith("  f   .")
