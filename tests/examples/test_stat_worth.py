import runpy
from types import SimpleNamespace

import pytest

import rulewright as rw
from examples.hosts import EXAMPLES
from rulewright.simulation import Difference

example = SimpleNamespace(**runpy.run_path(str(EXAMPLES / "stat_worth.py")))
RULES = rw.assemble("expedition")


def test_a_stat_is_worth_something_only_to_a_style_that_uses_it():
    stats = "physical_damage", "magic_damage", "move_speed"
    melee = example.worth(RULES, "warrior", stats, games=80, workers=1)
    assert melee["physical_damage"].low > 0
    assert (melee["magic_damage"].changed, melee["move_speed"].changed) == (0, 0)


def test_the_change_is_divided_by_the_step():
    assert example.cell(Difference(0.2, 0.1, 0.3, 100, 20), 10) == "+2.00 (1.00 to 3.00)"
    assert example.cell(Difference(0.02, -0.1, 0.1, 100, 20), 10) == "within noise"


@pytest.mark.slow
def test_the_table_has_every_stat_for_every_style(capsys):
    example.main(80)
    rows = {line.split()[0]: line for line in capsys.readouterr().out.splitlines()[3:]}
    assert list(rows) == list(example.STEPS)
    assert rows["intelligence"].split()[2:4] == ["nothing", "nothing"]
    assert rows["intelligence"].split()[4].startswith("+")
    assert rows["hp"].count("+") == 3
