"""No command loses a file, and none repeats a story that the rules do not tell."""

import contextlib
import json
import os
import sys
from pathlib import Path

import pytest

from cli.shell import FOREST_COVER, data, files, run, saved_orders, write
from rulewright.cli import main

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


def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    return os.fdopen(writer, "w", buffering=1)


def full_disk():
    if not os.path.exists("/dev/full"):
        pytest.skip("There is no device that is always full.")
    return open("/dev/full", "w", buffering=1)


@pytest.mark.parametrize(("output", "code"), [(closed_pipe, 0), (full_disk, 2)])
@pytest.mark.parametrize("form", ["plain", "colour", "json", "both streams"])
def test_output_that_cannot_be_written_loses_no_save(output, code, form, monkeypatch, capsys):
    words = ["play", "skirmish", "woods.toml", "--steps", "2", "--bot", "random", "--save", "m.json"]
    if form == "colour":
        monkeypatch.setenv("FORCE_COLOR", "1")
    with output() as out, output() as err, contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.redirect_stdout(out))
        if form == "both streams":
            stack.enter_context(contextlib.redirect_stderr(err))
        with pytest.raises(SystemExit) as ended:
            main(words + ["--json"] * (form == "json"))
    assert ended.value.code == code
    assert len(saved_orders("m.json")) == 2
    assert ("No space left" in capsys.readouterr().err) == (code == 2 and form != "both streams")


def test_a_warning_is_one_plain_line():
    write(
        "odd.py",
        "import warnings, rulewright as rw\nwarnings.warn('It is odd.', rw.RulewrightWarning)\n"
        + FOREST_COVER,
    )
    assert run("rules", "skirmish", "--add", "odd.py").stderr == "Warning: It is odd.\n"


def test_a_missing_extra_is_named_with_the_command_that_installs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    words = ("simulate", "skirmish", "--sweep", "skirmish.rounds=1,2", "--plot", "a.png")
    (line,) = run(*words, code=2).stderr.splitlines()
    assert line.endswith('pip install ".[plot]"')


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
