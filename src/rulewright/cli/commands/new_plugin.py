"""``rulewright new-plugin``: a folder that installs, with two rules, their Spanish and their tests."""

from __future__ import annotations

import os
import re
import shlex
import tempfile
from pathlib import Path
from string import Template

import click

import rulewright as rw

from .._options import echo
from .._words import language_option, say, use_language

_RESERVED = ("core", "local", "rulewright")

_PYPROJECT = """\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "$distribution"
version = "0.1.0"
description = "House rules for Rulewright."
requires-python = ">=3.11"
dependencies = ["rulewright>=$version"]

[project.optional-dependencies]
test = ["rulewright[test]"]

# The name by which `add=` and `--add` find the plugin once it is installed.
[project.entry-points.rulewright]
$name = "$module"

[tool.hatch.build.targets.wheel]
packages = ["src/$module"]

[tool.pytest.ini_options]
pythonpath = ["src"]
"""

_README = """\
# $name

House rules for Rulewright.

```sh
pip install -e ".[test]"
pytest
rulewright play skirmish lagoon --add $name --human animals
rulewright serve skirmish lagoon --add $name
rulewright compare skirmish --add $name --games 200
```

Install Rulewright first, from a clone of its repository, with its extras `test` and `serve`.
"""

_PLUGIN = '''\
"""House rules for Rulewright."""

from pathlib import Path

import rulewright as rw
from rulewright_damage import Hit, damage_stage

PLUGIN = rw.Plugin("$name", "House rules.")
WORDS = rw.Translations("$name", Path(__file__).parent / "languages")

COVER = rw.Setting("$name.cover", 1, "The points that a forest takes off a hit.", minimum=0)
# With `units`, fog of war keeps the event from the sides that cannot see that unit.
COVERED = rw.EventType("covered", "The forest shelters {unit}.", units=["unit"])
DIVE = rw.Question("dive", "{unit} is about to be hit. Dive?")


@rw.rule(damage_stage, phase="reduce", owns=[COVER, COVERED])
def forest_cover(turn: rw.Turn, hit: Hit) -> None:
    """A unit in a forest takes less damage."""
    if hit.target.at and turn.board.terrain(hit.target.at) == "forest":
        hit.amount = max(0, hit.amount - turn[COVER])
        turn.emit(COVERED, unit=hit.target.id)


@rw.rule(damage_stage, phase="negate", owns=[DIVE])
def dive(turn: rw.Turn, hit: Hit) -> None:
    """A unit in water may dive. On a 4 or more it evades the blow, and otherwise it takes a point more."""
    in_water = hit.target.at and turn.board.terrain(hit.target.at) == "water"
    if in_water and turn.ask(hit.target.side, DIVE, ["no", "yes"], unit=hit.target.id) == "yes":
        if turn.rng.roll(6) >= 4:
            hit.stop(turn, "evaded")
        else:
            hit.amount += 1
'''

_SPANISH = """\
# For --language es. A sentence that is not here stays in English.
event-covered = El bosque protege { NAME($$unit, form: "to") }.
question-dive = Van a golpear { NAME($$unit, form: "to") }. ¿Se sumerge?
"""

_TESTS = """\
import rulewright as rw
from rulewright.testing import Position, check_rules

import $module

RULES = rw.assemble("skirmish", add=[$module])


def bear_facing_a_robot_on(terrain):
    position = Position(RULES, map=f"{terrain}\\nP\\nP").place("robot", "a1", hp=3)
    return position.place("bear", "a2", facing="n").place("duck", "a3")


def test_a_forest_takes_a_point_off_the_bears_two():
    position = bear_facing_a_robot_on("F").play("bear: attack", dice=[4])
    assert position["robot"]["hp"] == 2
    assert str(position.events[0]) == "The forest shelters robot."
    assert position.events[0].say("es") == "El bosque protege al robot."


def test_a_plain_gives_no_cover():
    position = bear_facing_a_robot_on("P").play("bear: attack", dice=[4])
    assert position["robot"]["hp"] == 1


def test_a_dive_evades_the_blow_on_a_4():
    position = bear_facing_a_robot_on("W").play("bear: attack", dice=[4, 4], answers=["yes"])
    assert position["robot"]["hp"] == 3


def test_the_laws_hold():
    report = check_rules(RULES)
    assert report.events["covered"] > 0
"""


def _check_name(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*", name) or len(name) > 60:
        raise rw.RulewrightError(
            f"{name!r} cannot be a plugin's name. Use up to 60 ASCII letters and digits, starting with a "
            "letter, with - or _ between words: such as house-rules."
        )
    taken = [*_RESERVED, *rw.installed()]
    if _module(name) in map(_module, taken):
        raise rw.RulewrightError(f"The name {name!r} is taken. Choose one other than {', '.join(taken)}.")


def _module(name: str) -> str:
    return "rulewright_" + name.lower().replace("-", "_").removeprefix("rulewright_")


def _files(name: str) -> dict[str, str]:
    module = _module(name)
    templates = {
        "pyproject.toml": _PYPROJECT,
        "README.md": _README,
        f"src/{module}/__init__.py": _PLUGIN,
        f"src/{module}/languages/es.ftl": _SPANISH,
        f"tests/test_{module.removeprefix('rulewright_')}.py": _TESTS,
    }
    values = {"name": name, "module": module, "distribution": module.replace("_", "-")}
    return {
        path: Template(text).substitute(values, version=rw.__version__) for path, text in templates.items()
    }


def _write(folder: Path, files: dict[str, str]) -> None:
    """All of the files or none."""
    try:
        if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
            raise rw.FileError(f"{folder} exists already. Choose another name, or move it away.")
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".new-plugin-") as scratch:
            draft = Path(scratch, folder.name)
            for path, text in files.items():
                (draft / path).parent.mkdir(parents=True, exist_ok=True)
                rw.write_text(draft / path, text)
            if folder.is_dir():
                folder.rmdir()
            draft.rename(folder)
    except OSError as error:
        raise rw.FileError(f"{folder}: cannot be written: {error.strerror or error}.") from error


@click.command("new-plugin")
@click.argument("name")
@language_option
def command(name: str) -> None:
    """Write a folder NAME with a plugin to start from: two rules, their tests and its packaging.

    NAME may be a path, whose last part names the plugin.
    """
    use_language(None)
    folder = Path(name)
    _check_name(folder.name or name)
    files = _files(folder.name)
    _write(folder, files)
    steps = [f"cd {shlex.quote(str(folder))}", 'pip install -e ".[test]"', "pytest"]
    echo("\n  ".join([say("written"), *(str(folder / path) for path in files)]))
    echo("\n  ".join([say("next"), *steps]))
