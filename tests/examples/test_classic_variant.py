from pathlib import Path

import pytest

import rulewright as rw
from classic.table import RULES, Table
from rulewright.testing import check_rules

PATH = Path(__file__).parents[2] / "examples" / "classic_variant.py"
VARIANT = rw.assemble("classic", add=[PATH])


def test_it_is_short():
    assert len(PATH.read_text("utf-8").splitlines()) < 30


@pytest.mark.parametrize(("rules", "dislodged"), [(RULES, {}), (VARIANT, {"germany": ["A bur"]})])
def test_a_lone_attack_dislodges_a_supporter(rules, dislodged):
    table = Table(rules, france="A par", germany="A bur, A mun")
    assert table.play("A par - bur", "A bur S A mun").dislodged == dislodged


@pytest.mark.parametrize(("rules", "army"), [(RULES, "A bel"), (VARIANT, "A lon")])
def test_an_attack_that_fails_breaks_a_convoy(rules, army):
    table = Table(rules, england="A lon, F nth", germany="F hel")
    table.play("A lon - bel", "F nth C A lon - bel", "F hel - nth")
    assert table.units["england"] == [army, "F nth"]


@pytest.mark.filterwarnings("ignore:.*every law holds")
@pytest.mark.slow
def test_it_keeps_the_laws():
    assert "local.distracted_supporters" not in check_rules(VARIANT, games=5).never_ran
