"""``rulewright check`` and ``rulewright new-plugin``."""

import html
import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from rulewright.cli import main
from rulewright.testing import CheckFailed

LUCKY = """
import random

import rulewright as rw
from rulewright_damage import damage_stage


@rw.rule(damage_stage, phase="amount")
def lucky(turn, hit):
    hit.amount += random.randint(0, 1)
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_check_passes_and_says_what_never_ran():
    result = run("check", "skirmish", "island", "--games", "1", "--set", "skirmish.rounds=1", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["passed"], report["games"], report["steps"]) == (0, True, 1, 12)
    assert "damage.life" in report["never_ran"]
    assert run("check", "expedition", "--games", "1").stdout.startswith("expedition: every law holds.")
    assert os.listdir() == []


def test_check_fails_with_a_script_that_runs_as_it_is():
    Path("lucky.py").write_text(LUCKY)
    arguments = "check", "skirmish", "--add", "lucky.py", "--set", "skirmish.hits_on=1"
    text, data = run(*arguments), json.loads(run(*arguments, "--json").stdout)
    assert text.exit_code == 1
    assert "Rule: local.lucky\nIt reads Python's `random`." in text.stdout
    assert (data["passed"], data["law"], data["rule"]) == (False, "determinism", "local.lucky")
    assert text.stdout.endswith(data["reproduction"] + "\n")
    with pytest.raises(CheckFailed, match=r"local\.lucky"):
        exec(data["reproduction"], {})


@pytest.mark.parametrize("arguments", [["skirmsh"], ["skirmish", "iland"], ["skirmish", "--games", "0"]])
def test_check_refuses_bad_input(arguments):
    result = run("check", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Error" in result.stderr


def test_a_new_plugin_has_an_entry_point_and_examples_that_pass(monkeypatch):
    assert run("new-plugin", "Woods-2").exit_code == 0
    project = tomllib.loads(Path("Woods-2/pyproject.toml").read_text())["project"]
    assert project["entry-points"]["rulewright"] == {"Woods-2": "rulewright_woods_2"}
    monkeypatch.syspath_prepend("Woods-2/src")
    tests = runpy.run_path("Woods-2/tests/test_woods_2.py")
    assert "Woods-2.forest_cover" in [rule.id for rule in tests["RULES"].running_order]
    tests["test_a_forest_takes_a_point_off_the_bears_two"]()
    tests["test_a_plain_gives_no_cover"]()


def test_a_new_game_has_tests_that_pass(monkeypatch):
    assert run("new-plugin", "dice-race", "--game").exit_code == 0
    monkeypatch.syspath_prepend("dice-race/src")
    found = runpy.run_path("dice-race/tests/test_dice_race.py")
    tests = [test for name, test in found.items() if name.startswith("test_") and "laws" not in name]
    assert len([test() for test in tests]) == 3


@pytest.mark.parametrize(
    "name",
    ["2fast", "my rules", "a.b", "", ".", "Skirmish", "rulewright-damage", "local", "mine", "no/where"],
)
def test_a_name_that_will_not_do_writes_nothing(name):
    Path("mine").mkdir()
    Path("mine/notes.txt").write_text("Keep me.")
    assert run("new-plugin", name).exit_code == 2
    assert [path.as_posix() for path in sorted(Path().rglob("*"))] == ["mine", "mine/notes.txt"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([], ["my-rules.forest_cover", "A unit in a forest takes less damage.", "my-rules.cover", "covered"]),
        (["--game"], ["my-rules.run.breathless", "run {dice}", "my-rules.goal", "for each side"]),
    ],
)
def test_a_new_plugins_manual_builds_with_no_warning(flags, expected):
    pytest.importorskip("sphinx")
    assert run("new-plugin", "my-rules", *flags).exit_code == 0
    subprocess.run(
        [sys.executable, "-m", "sphinx", "-Wnq", "docs", "docs/_build"], cwd="my-rules", check=True
    )
    page = html.unescape(re.sub("<.*?>", "", Path("my-rules/docs/_build/index.html").read_text("utf-8")))
    assert [text for text in expected if text not in page] == []


@pytest.mark.slow
def test_a_new_plugin_installs_and_passes_as_it_is(tmp_path):
    def python(*arguments, cwd=None):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
        return subprocess.run(
            [sys.executable, "-m", *arguments], cwd=cwd, env=environment, capture_output=True, text=True
        )

    assert run("new-plugin", "house-rules").exit_code == 0
    installed = python("pip", "install", "--no-deps", "--target", "site", "./house-rules")
    if "No matching distribution found for hatchling" in installed.stderr and os.environ.get("CI") != "true":
        pytest.skip("pip cannot fetch the build backend.")
    assert installed.returncode == 0, installed.stderr
    shutil.rmtree("house-rules/src")  # So that only what was installed can be found.

    tested = python("pytest", "-W", "error", cwd="house-rules")
    assert "4 passed" in tested.stdout, tested.stdout
    listed = python("rulewright", "rules", "skirmish", "--add", "house-rules")
    assert "house-rules.forest_cover" in listed.stdout, listed.stderr
