"""`check_rules` on a kit: it passes sound rules, and finds planted faults."""

import itertools
import random

import pytest

import rulewright as rw
from kit.arena import EXAMPLES, kit
from rulewright.kit import Kit, grid_board
from rulewright.testing import CheckFailed, check_rules
from rulewright_damage import ABSORB, HP, damage_stage

pytestmark = pytest.mark.filterwarnings("error")
CALLS = itertools.count()


def test_everything_portable_passes_and_every_rule_runs():
    abilities = [f"skirmish.{name}" for name in ("dodge", "maul", "backstab", "shield.block")]
    combat = kit(
        *("effects", "expedition.magic", "expedition.ranged", *abilities),
        *(EXAMPLES / "parry.py", EXAMPLES / "poison.py"),
        more={"at": "at"},
        board=grid_board(["..", ".."], {".": "plain"}),
    )
    before = combat.dump()
    report = check_rules(combat, games=12)
    assert (report.never_ran, combat.dump()) == ((), before)
    assert min(report.events[name] for name in ("hit", "poisoned")) > 0
    assert report.notes == tuple(
        f"The verb {name} never ran: no value can be made for its `effect`" for name in ("afflict", "cure")
    )


def bleed(turn, hit):
    hit.target[HP] -= 1


def divide(turn, hit):
    hit.details["share"] = 10 // hit.target[HP]


def gamble(turn, hit):
    hit.details["luck"] = random.random() < 2


def count(turn, hit):
    hit.attacker[ABSORB] = next(CALLS)


@pytest.mark.parametrize(
    ("function", "law"),
    [(bleed, "bounds"), (divide, "crash"), (gamble, "determinism"), (count, "determinism")],
)
def test_a_planted_rule_is_found(function, law):
    planted = rw.rule(damage_stage, phase="after", id="planted")(lambda turn, hit: function(turn, hit))
    with pytest.raises(CheckFailed, match=r"kit\.run\(\n    strike,\n    \{'kind'") as caught:
        check_rules(kit(planted))
    assert (caught.value.law, caught.value.rule) == (law, "local.planted")


def test_the_hosts_own_verbs_and_invariants():
    def sacrifice(turn, unit, *, cost):
        unit[HP] -= cost

    def gentle(resolution):
        return all(event.fields["amount"] < 15 for event in resolution.events)

    with pytest.raises(CheckFailed, match=r"'bounds'(.|\n)*sacrifice"):
        check_rules(kit(), verbs=[sacrifice])
    with pytest.raises(CheckFailed, match="The invariant gentle fails"):
        check_rules(kit(), invariants=[gentle])


def test_a_change_that_the_hosts_kit_could_not_write_is_found():
    with pytest.raises(CheckFailed, match="only a getter"):
        check_rules(Kit("damage", fields={"hp": lambda thing: thing.hp}))


def test_a_pass_in_which_nothing_was_hit_warns():
    with pytest.warns(UserWarning, match=r"never ran(.|\n)*The verb strike never ran: .* has no life"):
        check_rules(Kit("damage", fields={}), games=3)


USER = """
from fractions import Fraction
from typing import assert_type
from rulewright.kit import Kit, Resolution, grid_board, tick
from rulewright.testing import check_rules
from rulewright_damage import strike

lives = {1: 5, 2: 5}
combat = Kit("damage", fields={"kind": str, "hp": (lives.get, lives.__setitem__), "armour": "real"})
combat.board = grid_board([".."], {".": "plain"})
assert_type(combat.run(strike, 1, 2, amount=6).value, int)
assert_type(combat.run(tick, 1, others=[2]), Resolution[None])
assert_type(combat.odds(strike, 1, 2, amount=6), dict[int, Fraction])
assert_type(combat.odds(strike, 1, 2, amount=6, of=lambda result: result.value > 2), dict[bool, Fraction])
combat.odds(strike, 1, 2, amount=6, of=lambda result: result.after(2, "hp") == 0)[True].numerator
check_rules(combat)
"""


@pytest.mark.slow
def test_a_users_program_passes_strict_mypy(tmp_path):
    api = pytest.importorskip("mypy.api")
    (tmp_path / "user.py").write_text(USER)
    report, _, status = api.run([str(tmp_path / "user.py"), "--strict", "--cache-dir", str(tmp_path)])
    assert status == 0, report
