"""The tutorial works when it is followed to the letter, and the manual lists every law."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from testing.planted import PLANTED

GUIDES = Path(__file__).parents[2] / "docs" / "guides"


def test_the_manual_lists_exactly_the_laws_that_the_planted_faults_break():
    table = (GUIDES / "testing.md").read_text("utf-8").partition("## The laws")[2].partition("\n## ")[0]
    assert set(re.findall(r"^\| `(\w+)`", table, re.MULTILINE)) == {plant.law for plant in PLANTED.values()}


@pytest.mark.slow
def test_a_house_rule_goes_from_a_file_to_a_replay(tmp_path):
    page = (GUIDES / "writing-a-rule.md").read_text("utf-8")
    for name, code in re.findall(r"Save this as `(.+?)`:\n\n```\S+\n(.*?)```", page, re.DOTALL):
        (tmp_path / name).write_text(code)
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$`\n].*\n)*)", page, re.MULTILINE):
        arguments = shlex.split(command.replace("--games 100", "--games 4 --workers 1"))
        done = subprocess.run(
            [sys.executable, "-m", *arguments], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        assert doctest.OutputChecker().check_output(shown or "...", done.stdout, doctest.ELLIPSIS), (
            done.stdout
        )
    assert "local.ambush" in (tmp_path / "match.html").read_text("utf-8")
