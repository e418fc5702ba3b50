"""No command loses a file, and none repeats a story that the rules do not tell."""

import json
from pathlib import Path

import pytest

from cli.shell import data, files, run, write

SAVES = [
    ("play", "skirmish", "--steps", "1", "--seed", "2", "--save", "game.json"),
    ("simulate", "expedition", "--save-game", "1", "game.json"),
]


@pytest.mark.parametrize("command", SAVES, ids=["play", "simulate"])
def test_saving_over_another_match_keeps_it_and_over_the_same_one_keeps_nothing(command):
    run("play", "skirmish", "--steps", "5", "--seed", "1", "--save", "game.json")
    old = files()["game.json"]
    assert "game.json.1.bak" in run(*command).stderr
    run(*command)
    assert sorted(name for name in files() if "game" in name) == ["game.json", "game.json.1.bak"]
    assert files()["game.json.1.bak"] == old != files()["game.json"]


def test_a_resumed_match_is_saved_in_place():
    run("play", "skirmish", "--steps", "1", "--save", "game.json")
    run("play", "--resume", "game.json", "--steps", "1", "--save", "./game.json")
    assert [name for name in files() if "game" in name] == ["game.json"]


@pytest.mark.parametrize(
    ("option", "name"), [("--save", "cat.toml"), ("--html", "game.json"), ("--svg", "a.txt")]
)
def test_an_output_does_not_replace_a_file_of_another_sort(option, name):
    write(name, "precious")
    assert "another sort" in run("play", "expedition", option, name, code=2).stderr
    assert files()[name] == b"precious"


def test_a_replay_tells_what_the_rules_give_and_not_what_the_save_says():
    played = data("play", "expedition", "crypt", "--seed", "1", "--save", "game.json")
    saved = json.loads(Path("game.json").read_text())
    for event in saved["steps"][0]["events"]:
        event.update(fields={}, sentence="A forgery.")
    write("game.json", json.dumps(saved))
    assert data("replay", "game.json", "--html", "game.html")["events"] == played["events"]
    assert "forgery" not in run("replay", "game.json").stdout + Path("game.html").read_text(encoding="utf-8")
