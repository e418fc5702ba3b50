import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import rulewright as rw
from cli.shell import HUNT, SURE, data, files, run, saved_orders, sentences, write
from rulewright import bots

WOODS = ("play", "skirmish", "woods.toml")


@pytest.mark.parametrize(
    "game",
    [
        "skirmish",
        "expedition",
        *(pytest.param(each, marks=pytest.mark.slow) for each in ("campaign", "classic")),
    ],
)
def test_bots_play_each_game_to_a_result_that_replays(game):
    scenario = ["woods.toml"] if game == "skirmish" else []
    if changes := {"campaign": {"turn_limit": 2}, "classic": {"last_year": 1901}}.get(game):
        scenario = [write("short.json", json.dumps(rw.assemble(game).scenario().data | changes))]
    printed = run("play", game, *scenario, "--seed", "7", "--save", "m.json").stdout
    match = rw.Match.load("m.json")
    *events, ending = (event for step in match.history for event in step.events)
    assert printed.splitlines()[-1] == ending.sentence
    public = [str(event) for event in events if event.seen_by(None)]
    assert [line[2:] for line in printed.splitlines() if line[2:] in public] == public
    assert all(str(event) in printed for event in events)  # A private one also says who saw it.
    assert all(id in printed.partition("Final position")[2] for id in match.state.units)
    assert "Verified" in run("replay", "m.json").stdout


def test_an_outing_ends_with_kills_gold_and_xp():
    printed = run("play", "expedition", "crypt", "--set", "expedition.variation=0").stdout
    assert "2 kills, 10 gold and 16 xp" in printed.splitlines()[-1]


def test_json_is_one_object_of_the_game_that_the_library_plays():
    rules = rw.assemble("skirmish")
    state, events = rules.start("woods.toml", seed=7), []
    while state.outcome is None:
        side = state.phase
        result = rules.step(
            state, bots.choose(rules, state, side, "greedy" if side == "robots" else "random")
        )
        state, events = result.state, events + result.events_for(None)
    printed = data(*WOODS, "--seed", "7", "--bot", "Animals=random")
    assert printed == {"view": rules.view(state), "events": events}


def test_a_game_without_a_seed_can_be_played_again():
    first = run(*WOODS, "--bot", "random")
    assert run(*WOODS, "--bot", "random", "--seed", first.stderr.split()[-1]).stdout == first.stdout


def test_the_seed_stays_secret_while_the_game_goes_on():
    result = run(*WOODS, "--steps", "1", "--save", "m.json")
    assert rw.Match.load("m.json").seed not in result.output
    assert "The game is not over. To play: animals." in result.stdout


def test_a_resumed_game_is_the_unbroken_one():
    whole = data(*WOODS, "--seed", "7", "--save", "whole.json")
    first = data(*WOODS, "--seed", "7", "--steps", "2", "--save", "m.json")
    rest = data("play", "--resume", "m.json", "--save", "m.json")
    assert first["events"] + rest["events"] == whole["events"]
    assert json.loads(Path("m.json").read_text()) == json.loads(Path("whole.json").read_text())


def test_resuming_takes_the_same_options_again():
    options = (*WOODS, "--seed", "7", *SURE, "--without", "skirmish.dodge", "--add", "cover.py")
    run(*options, "--steps", "0", "--save", "m.json")
    assert data(*options, "--resume", "m.json") == data(*options)


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["skirmish", "island"], "SCENARIO"),
        (["--seed", "8"], "--seed"),
        (SURE, "--set"),
        (["--without", "skirmish.maul"], "--without"),
        (["campaign"], "not of 'campaign'"),
    ],
)
def test_resuming_refuses_other_options_rather_than_ignore_them(words, named):
    run(*WOODS, "--seed", "7", "--steps", "0", "--save", "m.json")
    assert named in run("play", *words, "--resume", "m.json", code=2).stderr


@pytest.mark.parametrize("began_with", [(), ("--set", "local.old=4")])
def test_resuming_takes_a_setting_by_its_former_name(began_with):
    write("size.py", "import rulewright as rw\nSIZE = rw.Setting('local.size', 3, was='local.old')")
    options = (*WOODS, "--add", "size.py", "--steps", "0")
    run(*options, *began_with, "--save", "m.json")
    run(*options, "--resume", "m.json", "--set", f"local.old={4 if began_with else 3}")
    assert "another --set" in run(*options, "--resume", "m.json", "--set", "local.old=5", code=2).stderr


def test_orders_are_played_and_no_more():
    write("o.txt", "bear: attack\nduck: move nw\n")
    printed = data(*WOODS, *SURE, "--orders", "o.txt", "--save", "m.json")
    assert saved_orders("m.json") == [["bear: attack"], ["duck: move nw"]]
    units = printed["view"]["units"]
    assert (units["robot"]["hp"], units["duck"]["at"], printed["view"]["phase"]) == (1, "b3", "robots")


def test_a_house_rule_in_a_file_works_with_every_command():
    write("o.txt", "bear: attack")
    house = ("--add", "cover.py")
    printed = data(*WOODS, *SURE, *house, "--orders", "o.txt", "--save", "m.json")
    assert sentences(printed) == ["bear hits robot for 1, leaving 2."]
    assert "bear hits robot for 1" in run(*WOODS, *house, "--human", "animals", typed="odds attack").stdout
    assert "A unit in a forest takes one point less." in run("rules", "skirmish", *house).stdout
    assert data("replay", "m.json", *house, "--html", "m.html")["verified"]
    assert data("play", "--resume", "m.json", *house)["view"]["outcome"]
    for command in (["replay"], ["play", "--resume"]):
        message = run(*command, "m.json", code=2).stderr
        assert "local.forest_cover" in message
        assert "--add" in message


def test_a_game_by_post_a_turn_at_a_time():
    run("play", "campaign", "--steps", "0", "--save", "m.json")
    post = ("play", "campaign", "--resume", "m.json", "--save", "m.json", "--orders", "a.txt")
    write("a.txt", "Florencia:\nEjército 1: Avanzar a Módena")
    write("b.txt", "Milán:\nEjército 1: A Módena\nEjército 2: Apoyar Ejército 1")
    assert "\nTurn 1\n" in run(*post, "--orders", "b.txt").stdout
    write("a.txt", "Milán:\nEjército 1: Asediar Módena\n---\nEjército 1: Asediar Módena\n---\n")
    view = data(*post)["view"]
    assert (view["turn"], view["cities"]["Módena"]["owner"]) == (4, "Milán")


def test_every_mistake_is_reported_and_nothing_is_played():
    run("play", "campaign", "--steps", "0", "--save", "m.json")
    write("a.txt", "Florencia:\n\nEjército 1: Avanzar a Modna\nFlota 1: A Mar Tirreno")
    write("b.txt", "Milán:\nEjército 1: H\n---\nEjército 7: H")
    post = ("play", "--resume", "m.json", "--save", "m.json", "--orders", "a.txt", "--orders", "b.txt")
    before = files()
    result = run(*post, "--orders", "c.txt", "--svg", "m.svg", code=2)
    for expected in ("a.txt: line 3", "'Módena'", "b.txt: line 4", "c.txt: cannot be read", "--lenient"):
        assert expected in result.stderr
    assert (result.stdout, files()) == ("", before)

    result = run(*post, "--lenient", "--json")
    printed = json.loads(result.stdout)
    assert "The orders in a.txt end before this" in result.stderr
    assert [line.split(": ")[1:3] for line in result.stderr.splitlines()[:2]] == [
        ["a.txt", "line 3"],
        ["b.txt", "line 4"],
    ]
    assert [event["type"] for event in printed["events"]].count("order_dropped") == 1
    assert printed["view"]["units"]["Flota 1 (Florencia)"]["at"] == "Mar Tirreno"
    assert data("replay", "m.json")["verified"]


def test_the_sheets_encoding_can_be_stated():
    Path("a.txt").write_text("Milán:\nEjército 1: Avanzar a Módena", encoding="cp850")
    printed = data("play", "campaign", "--orders", "a.txt", "--encoding", "cp850")
    assert printed["view"]["units"]["Ejército 1 (Milán)"]["at"] == "Módena"


def test_classic_takes_sheets_as_the_campaign_does():
    write(
        "o.txt",
        "France:\n• A Paris -> Burgundy\nGermany:\nA mun \N{EN DASH} ruh  # north\n---\nFrance:\nA bur - bel",
    )
    units = data("play", "classic", "--orders", "o.txt")["view"]["units"].values()
    assert {("france", "bel"), ("germany", "ruh")} <= {(unit["side"], unit["at"]) for unit in units}


def test_a_bot_stands_in_beside_sheets():
    write("o.txt", "list 1\nlist 2")
    run("play", HUNT, "--orders", "o.txt", "--bot", "blue=greedy", "--save", "m.json")
    assert saved_orders("m.json") == [["list 1"], ["list 2"], ["list 2"]]


def test_a_sheet_without_orders_plays_nothing_and_says_so():
    result = run("play", "campaign", "--orders", write("o.txt", "# to follow\n"), "--save", "m.json")
    assert saved_orders("m.json") == []
    assert "no orders" in result.stderr


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ([], "Name a game"),
        (["skirmsh"], "'skirmish'"),
        (["skirmish", "islnd"], "'island'"),
        (["skirmish", "bad.toml"], "bad.toml: units[0].hp"),
        (["skirmish", "--human", "animal"], "'animals'"),
        (["skirmish", "--bot", "gredy"], "'greedy'"),
        (["skirmish", "--bot", "robots=random", "--human", "robots"], "both"),
        (["skirmish", "--human", "robots", "--side", "animals"], "secrets"),
        (["skirmish", "--orders", "woods.toml", "--bot", "random"], "SIDE=NAME"),
        (["skirmish", "--orders", "woods.toml", "--steps", "1"], "--steps"),
        (["skirmish", "--set", "skirmish.round=3"], "'skirmish.rounds'"),
        (["skirmish", "--set", "skirmish.rounds"], "KEY=VALUE"),
        (["skirmish", "--set", "skirmish.rounds=true"], "skirmish.rounds"),
        (["skirmish", "--without", "skirmish.doge"], "'skirmish.dodge'"),
        (["skirmish", "--add", "none.py"], "none.py"),
        (["skirmish", "--limit", "cells=5"], "--limit cells=VALUE"),
        (["skirmish", "--html", "m.json"], "--save writes"),
        (["skirmish", "woods.toml", "--svg", "woods.toml"], "reads"),
        (["skirmish", "--html", "no/folder.html"], "cannot be written"),
        (["--resume", "m.json"], "m.json: The file is truncated"),
    ],
)
def test_bad_input_exits_with_2_and_overwrites_nothing(words, expected):
    write("m.json", '{"format": ')
    write("bad.toml", Path("woods.toml").read_text().replace('"b2",', '"b2", hp = true,'))
    before = files()
    result = run("play", *words, "--save", "m.json", code=2)
    assert expected in result.stderr
    assert (result.stdout, files()) == ("", before)


def test_pictures_are_written():
    run(*WOODS, "--seed", "7", "--steps", "1", "--svg", "m.svg", "--html", "m.html")
    assert "duck" in "".join(ElementTree.parse("m.svg").getroot().itertext())
    assert Path("m.html").read_text(encoding="utf-8").lower().startswith("<!doctype html>")


def test_a_game_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr("rulewright.cli.commands.play._MOST_STEPS", 20)
    endless = ("play", HUNT, "--set", "hunt.tries=1000")
    assert "has not ended after 20 steps" in run(*endless).stderr
    assert data(*endless, "--steps", "30")["view"]["turn"] == 31


def test_a_crash_in_a_rule_names_it_and_exits_with_1():
    write("cover.py", Path("cover.py").read_text().replace("- 1)", "// 0)"))
    message = run(*WOODS, *SURE, "--add", "cover.py", "--orders", write("o.txt", "attack"), code=1).stderr
    assert "ZeroDivisionError" in message
    assert "local.forest_cover" in message


def test_a_bot_that_gives_an_illegal_order_is_named():
    write("bot.py", 'import rulewright as rw\nrash = rw.bot("rash")(lambda *given: ["move n"])')
    assert "The bot rash" in run(*WOODS, "--add", "bot.py", "--bot", "rash", code=2).stderr


def test_a_field_changes_the_scenario_and_is_saved_with_the_match():
    game, field = ("play", "skirmish", "woods.toml", "--steps", "0"), ("--field", "units.duck.at=a4")
    assert data(*game, *field, "--save", "m.json")["view"]["units"]["duck"]["at"] == "a4"
    for again in (("play", "--steps", "0"), ("play", "--steps", "0", *field), (*game, *field)):
        assert data(*again, "--resume", "m.json")["view"]["units"]["duck"]["at"] == "a4"
    assert "--field" in run("play", "--resume", "m.json", "--field", "units.duck.at=b4", code=2).stderr
    assert "Did you mean 'duck'" in run(*game, "--field", "units.dock.at=a4", code=2).stderr
