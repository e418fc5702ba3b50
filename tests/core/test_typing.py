"""What a type checker tells the author of a rule."""

import re

import pytest

RULES = """
import rulewright as rw
from rulewright import hooks
from rulewright_damage import HP, Hit, damage_stage
from rulewright_skirmish import Attack, Shield

@rw.rule(damage_stage, phase="reduce")
def right(turn: rw.Turn, hit: Hit) -> None:
    hit.amount = hit.target[HP]

@rw.rule(hooks.check_order, on=Attack)
def narrowed(turn: rw.Turn, order: Attack) -> rw.Refusal | None: ...

@rw.order("wait")
def wait(turn: rw.Turn, side: str) -> None: ...

@rw.rule(hooks.on_event, on=wait)
def waited(turn: rw.Turn, event: rw.Event) -> None: ...

class Plugin:
    @rw.rule(damage_stage, phase="reduce")
    def method(self, turn: rw.Turn, hit: Hit) -> None: ...

@rw.rule(damage_stage, phase="reduce")  # wrong
def name(turn: rw.Turn, blow: Hit) -> None: ...

@rw.rule(damage_stage, phase="reduce")  # wrong
def subject(turn: rw.Turn, hit: Attack) -> None: ...

@rw.rule(hooks.outcome)  # wrong
def result(turn: rw.Turn) -> str: return ""

@rw.rule(hooks.check_order, on=Attack)  # wrong
def other_order(turn: rw.Turn, order: Shield) -> rw.Refusal | None: ...

@rw.rule(hooks.actors)
def everyone(turn: rw.Turn) -> list[str]: return []

@rw.rule(hooks.check_order, on=Attack)
def never(turn: rw.Turn, order: Attack) -> rw.Refusal: raise KeyError

def own_return_types(turn: rw.Turn, order: Attack) -> str:
    return everyone(turn)[0] + never(turn, order).code

def field(hit: Hit) -> None:
    hit.target[HP] = "full"  # wrong
"""


@pytest.mark.slow
def test_mypy_catches_a_wrong_signature_and_passes_a_right_one(tmp_path):
    api = pytest.importorskip("mypy.api")
    (tmp_path / "house.py").write_text(RULES)
    report, _, _ = api.run([str(tmp_path / "house.py"), "--cache-dir", str(tmp_path)])
    wrong = {number for number, line in enumerate(RULES.split("\n"), 1) if line.endswith("# wrong")}
    assert {*map(int, re.findall(r"house.py:(\d+): error", report))} == wrong
