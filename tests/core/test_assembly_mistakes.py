"""Mistakes that assembly refuses, and their neighbours that it must accept."""

import collections
import dataclasses
import datetime
import types
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Literal

import attrs
import pytest

import rulewright as rw
from core import race
from rulewright import hooks
from rulewright_damage import HIT, damage_stage
from rulewright_provinces import turn_stage

pytestmark = pytest.mark.filterwarnings("error")


@dataclasses.dataclass
class Bag:
    gold: int = 0


@attrs.define(eq=False)
class Purse:
    gold: int = 0


@attrs.frozen
class Chest:
    bags: tuple[Bag, ...] = ()


@pytest.mark.parametrize("kind", [rw.GameField, rw.UnitField, rw.Setting])
@pytest.mark.parametrize(
    ("type_", "problem"),
    [
        (Bag, "Bag is not frozen"),
        (Purse, "Purse is not frozen"),
        (Chest, "Bag is not frozen"),
        (Mapping[str, Bag], "Bag is not frozen"),
        (Callable[[], int], "cannot be saved"),
        (datetime.date, "cannot be saved"),
        (collections.deque, "cannot be saved"),
    ],
)
def test_a_field_of_a_mutable_or_unsavable_type(kind, type_, problem):
    with pytest.raises(rw.AssemblyError, match=f"local.loot>, .*{problem}"):
        rw.assemble(race, add=[kind[type_ | None]("local.loot", None)])


@pytest.mark.parametrize(
    ("field", "problem"),
    [
        (rw.GameField[Mapping[str, int]]("coins", {}, minimum=0), "only a number can have"),
        (rw.UnitField[tuple[int, ...]]("dice", (), maximum=6), "only a number can have"),
        (rw.Setting("local.name", "", maximum=9), "only a number can have"),
        (rw.ScenarioField("windy", False, minimum=0), "only a number can have"),
        (rw.GameField("coins", 0, minimum="0"), "must be numbers"),
        (rw.GameField("coins", 0, minimum=3, maximum=1), "above its maximum"),
    ],
)
def test_bounds_that_a_field_cannot_have(field, problem):
    with pytest.raises(rw.AssemblyError, match=problem):
        rw.assemble(race, add=[field])


@pytest.mark.parametrize("type_", [int | None, rw.Number, Fraction | Literal["none"], Literal[1, 2]])
def test_bounds_on_a_type_that_may_be_a_number(type_):
    field = rw.GameField[type_]("coins", 1, minimum=1, maximum=1)
    assert rw.assemble(race, add=[field]).declared(rw.GameField)["coins"] is field


def trigger(on):
    return rw.rule(hooks.on_event, on=on, id="notice")(lambda turn, event: None)


def test_a_trigger_may_wait_for_another_games_event_but_not_for_a_misspelt_one():
    assert rw.assemble("classic", add=[trigger(HIT)]).name == "classic"
    assert rw.assemble("skirmish", add=[trigger("healed")], without=["skirmish.heal"]).name == "skirmish"
    with pytest.raises(rw.AssemblyError, match=r"'hitt'.*Did you mean 'hit'"):
        rw.assemble("skirmish", add=[trigger((HIT, "hitt"))])


def club(mark):
    return types.SimpleNamespace(
        manifest=rw.Plugin("club"),
        vampire=rw.rule(damage_stage, phase="after", id="vampire")(mark(lambda turn, hit: None)),
        raid=rw.rule(turn_stage, phase="sieges", id="raid")(mark(lambda turn, battle: None)),
    )


@pytest.mark.parametrize(
    ("game", "kept", "other"), [("campaign", "raid", "vampire"), ("skirmish", "vampire", "raid")]
)
def test_a_plugin_for_two_games_is_told_of_two_fixes_that_work(game, kept, other):
    plain = club(lambda function: function)
    with pytest.raises(rw.AssemblyError, match=rf"optionalhook=True.*without=\['club.{other}'\]"):
        rw.assemble(game, add=[plain])
    for rules in (
        rw.assemble(game, add=[plain], without=[f"club.{other}"]),
        rw.assemble(game, add=[club(rw.hookimpl(optionalhook=True))]),
    ):
        assert [rule.id for rule in rules.running_order if rule.plugin == "club"] == [f"club.{kept}"]


MISTS = """
import rulewright as rw
PLUGIN = rw.Plugin("mists")
DEPTH = rw.GameField("depth", 1)
WET = rw.GameField("wet", False)
@rw.rule(rw.hooks.resolve, owns=[WET])
def mist(turn, orders): ...
"""
IDLE = "import rulewright as rw\n{}\n@rw.rule(rw.hooks.resolve)\ndef idle(turn, orders): ...\n"


def with_house(folder, head, *earlier, **options):
    (folder / "mists.py").write_text(MISTS)
    (folder / "house.py").write_text(IDLE.format(head))
    return rw.assemble(race, add=[folder / name for name in (*earlier, "house.py")], **options)


@pytest.mark.parametrize(
    "head", ["from mists import mist", "from mists import mist as fog", "from mists import *"]
)
def test_an_imported_rule_that_would_be_left_out(tmp_path, head):
    with pytest.raises(rw.AssemblyError, match=r"imports the rule mist from mists.*parts=\[mists\]"):
        with_house(tmp_path, head)


def test_what_a_file_imports_from_another_plugin_stays_that_plugins(tmp_path):
    head = "from mists import *\nfrom rulewright_damage import ARMOUR"
    rules = with_house(tmp_path, head, "mists.py", without=["mists.mist"])
    assert "local.idle" in [rule.id for rule in rules.running_order]
    assert rules.owner(rules.declared(rw.GameField)["depth"]) == "mists"
    assert "wet" not in rules.declared(rw.GameField)
    assert "armour" not in rules.declared(rw.UnitField)


def test_declaring_writes_nothing_into_the_module():
    assert [name for name in vars(race) if "rulewright" in name] == []
