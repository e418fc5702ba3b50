import json
import shutil
import subprocess

import pytest

import rulewright as rw
from examples.hosts import EXAMPLES
from prerequisites import lacking

VECTORS = json.loads((EXAMPLES.parent / "docs" / "rng-vectors.json").read_text(encoding="utf-8"))


def node(*arguments):
    if shutil.which("node") is None:
        lacking("Node.js")
    return subprocess.run(["node", *arguments], cwd=EXAMPLES, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["draw"])
def test_python_gives_the_published_vectors(vector):
    def number(value):
        return int(value) if isinstance(value, str) and value.isdigit() else value

    dice = rw.SeededRng(vector["seed"], {vector["stream"]: vector["start"]}).stream(vector["stream"])
    drawn = [getattr(dice, vector["draw"])(*map(number, vector["args"])) for _ in vector["results"]]
    assert drawn == [*map(number, vector["results"])]
    assert dice.positions[vector["stream"]] == vector["end"]


def test_javascript_gives_the_published_vectors():
    assert node("rng.js").stdout == f"All {len(VECTORS)} test vectors agree.\n"


def test_javascript_notices_a_wrong_vector():
    wrong = json.dumps([{**VECTORS[0], "seed": "8"}])
    assert "AssertionError" in node("-e", f"require('./rng.js').check({wrong})").stderr


def test_javascript_predicts_the_dice_of_a_match():
    units = [
        {"id": "duck", "kind": "duck", "at": "a2", "facing": "n"},
        {"id": "robot", "kind": "robot", "at": "a1", "hp": 99, "max_hp": 99},
    ]
    match = rw.Match(rw.assemble("skirmish"), {"map": "P\nP", "units": units})
    rolls = []
    for _ in range(10):
        rolls.append(match.play("duck: attack").events[0]["details"]["roll"])
        match.play("robot: wait")
    assert node("rng.js", match.seed, "skirmish.roll").stdout.split() == [*map(str, rolls)]
