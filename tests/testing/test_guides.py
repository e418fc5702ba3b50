"""The manual lists every law."""

import re
from pathlib import Path

from testing.planted import PLANTED

LAWS = Path(__file__).parents[2] / "docs" / "reference" / "topics" / "laws.md"


def test_the_manual_lists_exactly_the_laws_that_the_planted_faults_break():
    table = LAWS.read_text("utf-8").partition("\n## ")[0]
    assert set(re.findall(r"^\| `(\w+)`", table, re.MULTILINE)) == {plant.law for plant in PLANTED.values()}
