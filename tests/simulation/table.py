"""The dice game, house rules for it, and ways to run the commands."""

import importlib.util
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

import rulewright as rw
from prerequisites import lacking
from rulewright.cli import main

DICE = str(Path(__file__).with_name("dice.py"))
RULES = rw.assemble(DICE)
POND = {
    "map": "P F P\nP F W\nP P P",
    "units": [
        {"id": "bear", "kind": "bear", "at": "b2"},
        {"id": "duck", "kind": "duck", "at": "c3"},
        {"id": "robot-1", "kind": "robot", "at": "a1"},
        {"id": "robot-2", "kind": "robot", "at": "b1"},
    ],
}


def needs(module):
    if importlib.util.find_spec(module) is None:
        lacking(module)
    return importlib.import_module(module)


def house_rule(folder, body, hook="resolve", head=""):
    """A file with one rule, ``local.house``."""
    path = Path(folder, "house.py")
    subject = {"resolve": ", orders", "metrics": ""}[hook]
    path.write_text(
        f"import rulewright as rw\n{head}\n@rw.rule(rw.hooks.{hook})\ndef house(turn{subject}):\n    {body}\n"
    )
    return str(path)


def command(*words):
    return CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)


def python(*words, **options):
    return subprocess.run([sys.executable, *words], capture_output=True, text=True, timeout=120, **options)
