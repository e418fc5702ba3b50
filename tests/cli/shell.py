"""Running the command in a test's own folder."""

import json
import re
from pathlib import Path

from click.testing import CliRunner

from rulewright.cli import main

HUNT = str(Path(__file__).with_name("hunt.py"))
EXAMPLES = Path(__file__).parents[2] / "examples"
FOG, PARRY, BREACH, DUEL = (str(EXAMPLES / f"{name}.py") for name in ("fog", "parry", "breach", "duel"))

# With skirmish.hits_on at 1 every attack hits, so the rulebook alone says what happens.
SURE = ("--set", "skirmish.hits_on=1")
WOODS = '''
map = """
P F P
P P P
P W P
P P P
"""
units = [
  { id = "bear", kind = "bear", at = "b2", facing = "n" },
  { id = "duck", kind = "duck", at = "c4", facing = "n" },
  { id = "robot", kind = "robot", at = "b1", facing = "s" },
]
'''
FOREST_COVER = '''
import rulewright as rw
from rulewright_damage import damage_stage

@rw.rule(damage_stage, phase="reduce")
def forest_cover(turn, hit):
    """A unit in a forest takes one point less."""
    if turn.board.terrain(hit.target.at) == "forest":
        hit.amount = max(0, hit.amount - 1)
'''


BEAR = ("play", "skirmish", "woods.toml", "--seed", "7", "--human", "animals")


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def run(*words, typed=None, code=0, env=None):
    result = CliRunner().invoke(main, words, input=typed, env=env, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def data(*words, **options):
    return json.loads(run(*words, "--json", **options).stdout)


def answer(typed, *words):
    """What is printed between the last line typed and the next prompt."""
    printed = run(*(words or BEAR), typed=typed).stdout
    reply = printed.rpartition(f"> {typed.splitlines()[-1]}\n")[2]
    return [line.strip() for line in reply.rpartition(">")[0].splitlines()[:-1]]


def without_dice(text):
    """The rulebook does not say what a seed rolls."""
    return re.sub(r" The die shows \d\.", "", text)


def sentences(printed):
    return [without_dice(event["sentence"]) for event in printed["events"]]


def saved_orders(path):
    steps = json.loads(Path(path).read_text())["steps"]
    return [[order["text"] for order in step["orders"]] for step in steps]


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}
