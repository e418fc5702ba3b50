import io
import sys

import pytest

sphinx = pytest.importorskip("sphinx.application")

PLUGIN = '''
import rulewright as rw
from rulewright_damage import damage_stage

PLUGIN = rw.Plugin("thorns", uses=["damage"])
POINTS = rw.Setting("thorns.points", 2, "What thorns take off.", minimum=0)
PRICKED = rw.EventType("pricked", "{unit} is pricked.")


@rw.rule(damage_stage, phase="reduce", owns=[POINTS, PRICKED])
def prick(turn, hit):
    """Thorns take *two* points off a `hit` <b>."""
'''

GAME = '''
import rulewright as rw
import rulewright_turns as turns

PLUGIN = rw.Plugin("bids", uses=["turns"])
PLAYERS = turns.Players("ann", "bob", phases={"auction": turns.together})
COINS = rw.SideField("coins", 5, "What a side has left.", minimum=0)


@rw.hook
def payday(turn, side):
    """Pay a side."""


@rw.order("bid {coins}", coins=range(6), during="auction", told_to="owner")
def bid(turn, side, coins):
    """A side bids."""
'''


@pytest.fixture
def build(tmp_path, monkeypatch):
    def build(page, source=PLUGIN):
        (tmp_path / "thorny_rules.py").write_text(source)
        (tmp_path / "conf.py").write_text('extensions = ["rulewright.sphinx"]\nnitpicky = True')
        (tmp_path / "index.rst").write_text(f"Manual\n======\n\n{page}\n")
        warnings = io.StringIO()
        with pytest.importorskip("sphinx.util.docutils").docutils_namespace():
            sphinx.Sphinx(
                tmp_path, tmp_path, tmp_path / "out", tmp_path / "trees", "xml", None, None, warnings
            ).build()
        return " ".join((tmp_path / "out" / "index.xml").read_text().split()), warnings.getvalue()

    monkeypatch.syspath_prepend(tmp_path)
    yield build
    sys.modules.pop("thorny_rules", None)


def test_a_modules_own_rules_settings_and_events_are_listed(build):
    page, warnings = build(".. rulewright:plugin:: thorny_rules")
    for expected in (
        "<title>Rules</title>",
        "<literal>thorns.prick</literal>",
        "<literal>damage_stage</literal>, reduce",
        "Thorns take *two* points off a <literal>hit</literal> &lt;b&gt;.",
        "integer from 0",
        "{unit} is pricked.",
    ):
        assert expected in page
    assert ("damage.armour" in page, warnings) == (False, "")


def test_one_table_of_an_installed_plugin_links_to_its_hook(build):
    page, _ = build(".. _hook-damage_stage:\n\nText\n\n.. rulewright:plugin:: damage\n   :only: rules")
    assert "damage.armour" in page
    assert 'refid="hook-damage-stage"><literal>damage_stage' in page
    assert "<title>Rules" not in page


def test_house_rules_that_name_no_game_are_listed_within_one_that_they_fit(build):
    page, warnings = build(".. rulewright:plugin:: thorny_rules", PLUGIN.replace(', uses=["damage"]', ""))
    assert ("thorns.prick" in page, "skirmish." in page, "expedition." in page, warnings) == (
        True,
        False,
        False,
        "",
    )


def test_a_game_of_short_forms_shows_its_templates_side_fields_and_hooks(build):
    page, warnings = build(".. rulewright:plugin:: thorny_rules", GAME)
    own, standard = page.split("<title>Standard rules of the orders</title>")
    for expected in (
        "bids.bid.effect",
        "<literal>bid {coins}</literal>",
        "<literal>auction</literal>",
        "Only the owner is told of it.",
        "integer from 0, for each side",
        "<literal>5</literal>",
        "Pay a side.",
    ):
        assert expected in own
    assert ("bids.bid.notation" in own, "bids.bid.notation" in standard, warnings) == (False, True, "")


def test_an_unknown_name_is_reported_at_its_line(build):
    _, warnings = build(".. rulewright:plugin:: damgae")
    assert "index.rst:4" in warnings
    assert "Did you mean 'damage'?" in warnings
