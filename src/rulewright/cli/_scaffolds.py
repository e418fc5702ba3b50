"""The files that ``rulewright new-plugin`` writes."""

from typing import NamedTuple

PYPROJECT = """\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "$distribution"
version = "0.1.0"
description = "$description"
requires-python = ">=3.11"
dependencies = ["rulewright>=$version"]

[project.optional-dependencies]
test = ["rulewright[test]"]
docs = ["sphinx"]

# The name by which `add=` and `--add` find the plugin once it is installed.
[project.entry-points.rulewright]
$name = "$module"

[tool.hatch.build.targets.wheel]
packages = ["src/$module"]

[tool.pytest.ini_options]
pythonpath = ["src"]
"""

DOCS_CONF = """\
import sys
from pathlib import Path

# So that the manual also builds before the plugin is installed.
sys.path.insert(0, str(Path(__file__).parents[1] / "src"))

project = "$name"
extensions = ["rulewright.sphinx"]
exclude_patterns = ["_build"]
"""

DOCS_INDEX = """\
$name
$underline

$description The tables below are made from the plugin's code.

.. rulewright:plugin:: $module
"""

README = """\
# $name

$description

```sh
pip install -e ".[test]"
pytest
$commands
```

Install Rulewright first, from a clone of its repository, with its extras `test` and `serve`.

To build the manual, which lists the rules, settings and events from the code:

```sh
pip install -e ".[docs]"
sphinx-build docs docs/_build
```
"""

_COMMANDS = """\
rulewright play skirmish lagoon --add $name --human animals
rulewright serve skirmish lagoon --add $name
rulewright compare skirmish --add $name --games 200"""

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


_GAME_COMMANDS = """\
rulewright play $name --human ann
rulewright serve $name --players 2
rulewright simulate $name --games 200"""

_GAME = '''\
"""A race with dice, for two or three."""

from pathlib import Path

import rulewright as rw
import rulewright_turns as turns

PLUGIN = rw.Plugin("$name", "A race with dice.", uses=["turns"])
PLAYERS = turns.Players("ann", "bob", "cy", min_players=2)
WORDS = rw.Translations("$name", Path(__file__).parent / "languages")

GOAL = rw.Setting("$name.goal", 20, "The distance that wins.", minimum=1)
DISTANCE = rw.SideField("distance", 0, "How far a side has come.")
BREATH = rw.SideField("breath", 3, "The dice that a side has left.", minimum=0, scenario=True)
RAN = rw.EventType("ran", "{side} moves {distance}.")


@rw.order("run {dice}", dice=range(1, 4))
def run(turn: rw.Turn, side: str, dice: int) -> None:
    """A side spends dice, and moves by their total. The race ends when one reaches the goal."""
    distance = sum(turn.rng.roll(6) for _ in range(dice))
    turn[BREATH][side] -= dice
    turn[DISTANCE][side] += distance
    turn.emit(RAN, side=side, distance=distance)
    if turn[DISTANCE][side] >= turn[GOAL]:
        turns.end_game(turn, rw.Outcome(scores=turn[DISTANCE]))


@run.refuse_if("{actor} is too short of breath to run {dice}.")
def breathless(turn: rw.Turn, side: str, dice: int) -> bool:
    """A side spends only the dice that it has."""
    return dice > turn[BREATH][side]


@rw.order("rest")
def rest(turn: rw.Turn, side: str) -> None:
    """A side that rests gets two dice back, up to three."""
    turn[BREATH][side] = min(3, turn[BREATH][side] + 2)
'''

_GAME_SPANISH = """\
# For --language es. A sentence that is not here stays in English.
event-ran = { NAME($$side) } avanza { $$distance }.
refusal-breathless = A { NAME($$actor) } le falta aliento para tirar { $$dice }.
name-distance = distancia
name-breath = aliento
"""

_GAME_TESTS = """\
import rulewright as rw
from rulewright.testing import Position, check_rules

import $module as game

RULES = rw.assemble(game)


def test_a_run_moves_by_the_total_of_its_dice():
    position = Position(RULES).play("ann: run 2", dice=[3, 4])
    assert position.state[game.DISTANCE] == {"ann": 7, "bob": 0, "cy": 0}


def test_a_side_spends_only_the_dice_that_it_has():
    position = Position(RULES, breath={"ann": 1})
    assert position.legal("ann") == ["ann: rest", "ann: run 1"]
    assert position.refusal("run 2").say("es") == "A ann le falta aliento para tirar 2."


def test_the_first_to_the_goal_wins():
    short = RULES.changed(settings={"$name.goal": 6})
    assert Position(short).play("run 1", dice=[6]).state.outcome.winners == ("ann",)


def test_the_laws_hold():
    assert check_rules(RULES).events["ran"] > 0
"""


class Scaffold(NamedTuple):
    """What differs between the kinds of plugin. Each text is a ``string.Template``."""

    description: str
    commands: str
    source: str
    spanish: str
    tests: str


HOUSE_RULES = Scaffold("House rules for Rulewright.", _COMMANDS, _PLUGIN, _SPANISH, _TESTS)
GAME = Scaffold("A game for Rulewright.", _GAME_COMMANDS, _GAME, _GAME_SPANISH, _GAME_TESTS)
