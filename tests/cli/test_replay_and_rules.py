import json
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

import rulewright as rw
from cli.shell import HUNT, SURE, data, files, run, sentences, without_dice, write


def play(*words):
    write("o.txt", "bear: wait\nduck: wait\nrobot: wait\nbear: attack\nduck: move nw")
    return data("play", "skirmish", "woods.toml", *SURE, "--orders", "o.txt", "--save", "m.json", *words)


def test_a_replay_tells_what_was_played_with_each_event_s_rule():
    assert {**play(), "verified": True} == data("replay", "m.json")
    printed = without_dice(run("replay", "m.json").stdout)
    assert "Round 2\n  bear hits robot for 2, leaving 1. [damage.life]" in printed
    assert printed.splitlines()[-1] == "Verified: m.json. Its 5 steps replay as recorded."


def test_a_match_whose_rule_has_changed_is_still_told_and_exits_with_1():
    play("--add", "cover.py")
    write("cover.py", Path("cover.py").read_text().replace("- 1)", "- 2)"))
    replay = ("replay", "m.json", "--add", "cover.py")
    result = run(*replay, code=1)
    assert "m.json: Step 4 differs" in result.stderr
    assert "bear hits robot for 1" in result.stdout
    assert "Step 5, as recorded\n  duck moves" in result.stdout
    assert "Verified" not in result.stdout
    assert data(*replay, "--html", "m.html", code=1)["verified"] is False
    assert "bear hits robot for 1" in Path("m.html").read_text(encoding="utf-8")


def test_a_commitment_is_checked():
    commitment = data("play", "expedition", "--steps", "0", "--save", "m.json")["view"]["commitment"]
    run("play", "--resume", "m.json", "--orders", write("o.txt", "hero: finish"), "--save", "m.json")
    assert "commitment holds" in run("replay", "m.json", "--commitment", commitment).stdout
    assert "commitment differs" in run("replay", "m.json", "--commitment", "0" * 64, code=1).stderr


@pytest.mark.parametrize("words", [["m.json", HUNT], [HUNT, "m.json"], ["m.json", "--add", HUNT]])
def test_a_game_in_a_file_replays(words):
    run("play", HUNT, "--save", "m.json")
    assert "No winner. The hunt is called off." in run("replay", *words).stdout


def test_a_replay_for_one_side_has_none_of_the_other_s_secrets():
    run("play", HUNT, "--save", "m.json")
    assert "secret-1. (seen by blue)" in run("replay", "m.json", HUNT).stdout
    replay = ("replay", "m.json", HUNT, "--side", "RED")
    run(*replay, "--html", "m.html")
    for shown in (run(*replay).stdout, str(sentences(data(*replay))), Path("m.html").read_text("utf-8")):
        assert "secret-0" in shown
        assert "secret-1" not in shown


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda text: text[:200], "truncated"),
        (lambda text: json.dumps(json.loads(text) | {"version": 99}), "version"),
        (lambda text: json.dumps(json.loads(text) | {"add": ["poison"]}), "not installed"),
        (lambda text: "[]", "m.json"),
    ],
)
def test_a_bad_save_says_what_is_wrong(spoil, expected):
    play()
    write("m.json", spoil(Path("m.json").read_text()))
    before = files()
    assert expected in run("replay", "m.json", "--html", "m.html", code=2).stderr
    assert files() == before


def test_a_page_is_never_written_over_its_match():
    play()
    before = files()
    run("replay", "m.json", "--html", "./m.json", code=2)
    run("play", "--resume", "m.json", "--html", "m.json", code=2)
    assert files() == before


def test_rules_lists_what_is_installed():
    kinds = {each["name"]: each["kind"] for each in data("rules")["installed"]}
    games = dict.fromkeys(["campaign", "classic", "expedition", "skirmish"], "game")
    assert kinds.items() >= (games | {"damage": "plugin", "provinces": "plugin"}).items()
    assert "The damage pipeline" in run("rules").stdout


def test_a_broken_plugin_hides_no_other(monkeypatch):
    load = EntryPoint.load
    monkeypatch.setattr(EntryPoint, "load", lambda point: 1 / 0 if point.name == "classic" else load(point))
    working, _, broken = run("rules").stdout.partition("Cannot be loaded")
    assert "skirmish" in working
    assert "ZeroDivisionError" in broken


def test_a_damaged_list_of_entry_points_stops_no_command(monkeypatch):
    Path("site/other-1.0.dist-info").mkdir(parents=True)
    write("site/other-1.0.dist-info/METADATA", "Name: other\nVersion: 1.0\n")
    write("site/other-1.0.dist-info/entry_points.txt", "[console_scripts]\nno equals sign\n")
    monkeypatch.syspath_prepend("site")
    assert {"name": "damage", "kind": "plugin"}.items() <= next(
        each for each in data("rules")["installed"] if each["name"] == "damage"
    ).items()
    play()
    run("replay", "m.json")
    run("new-plugin", "mine")


def test_rules_lists_a_rule_set_in_running_order_with_sentences_and_settings():
    words = ("rules", "skirmish", "--add", "cover.py", "--without", "skirmish.maul", *SURE)
    rules = rw.assemble("skirmish", add=["cover.py"], without=["skirmish.maul"])
    printed = run(*words).stdout
    lines = [line for line in printed.partition("Settings")[0].splitlines() if line.startswith("  ")]
    assert [line.split()[0] for line in lines] == [rule.id for rule in rules.running_order]
    assert all(line.endswith(rule.sentence) for line, rule in zip(lines, rules.running_order, strict=True))
    assert "skirmish.hits_on=1" in printed
    assert "The default is 4." in printed
    listed = data(*words)
    assert [rule["id"] for rule in listed["rules"]] == [rule.id for rule in rules.running_order]
    assert listed["settings"]["skirmish.rounds"]["value"] == 25


def test_rules_of_a_game_in_a_file():
    assert "hunt.tries=6" in run("rules", HUNT).stdout


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["play", "damage"], "not a game"),
        (["rules", "--add", "cover.py"], "Name the game"),
        (["ply"], "'play'"),
    ],
)
def test_a_wrong_command_says_what_to_type(words, expected):
    assert expected in run(*words, code=2).stderr
