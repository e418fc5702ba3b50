"""What a check that passes warns of: secrets that nothing guesses, and replacements that take too much."""

import json

import pytest
from click.testing import CliRunner

import rulewright as rw
from rulewright import hooks
from rulewright.cli import main
from rulewright.testing import CheckFailed, check_rules
from testing import cards
from testing.cards import DECK, HANDS, shuffled

pytestmark = pytest.mark.filterwarnings("ignore:.*every law holds")

LASTING = """
import rulewright as rw
from rulewright_damage import damage_stage


@rw.rule(damage_stage, replaces="skirmish.shield")
def lasting(turn, hit):
    pass
"""


def unguessed(rules):
    """The field for want of whose guess bots are refused."""
    warnings = check_rules(rules, games=2).warnings
    return warnings[0].partition("The field ")[2].split()[0] if warnings else None


@rw.rule(hooks.guess_hidden)
def redeal(turn, side):
    other = "red" if side == "blue" else "blue"
    unseen = shuffled(turn, [*turn[DECK], *turn[HANDS][other]])
    turn[DECK], turn[HANDS] = unseen[:3], {**turn[HANDS], other: unseen[3:]}


@rw.rule(hooks.guess_hidden)
def reshuffle(turn, side):
    turn[DECK] = shuffled(turn, turn[DECK])


def test_a_secret_is_named_until_a_rule_guesses_it():
    assert unguessed(rw.assemble(cards)) in ("deck", "hands")
    assert unguessed(rw.assemble(cards, add=[reshuffle])) == "hands"
    assert unguessed(rw.assemble(cards, add=[redeal])) is None


def test_a_guess_that_writes_the_real_value_back_is_a_leak():
    @rw.rule(hooks.guess_hidden)
    def keep(turn, side):
        turn[DECK], turn[HANDS] = shuffled(turn, turn[DECK]), dict(turn[HANDS])

    with pytest.raises(CheckFailed, match=r"Rule: local.keep\n\w+ cannot see (the order of )?(hands|deck)"):
        check_rules(rw.assemble(cards, add=[keep]), games=2)


def test_python_warns_and_the_shell_prints_it_once_and_passes():
    with pytest.warns(UserWarning, match="(?s)Warning: Bots that look ahead.*hooks.guess_hidden"):
        check_rules(rw.assemble(cards), games=2)
    done = CliRunner().invoke(main, ["check", cards.__file__, "--games", "2"])
    assert (done.exit_code, done.output.count("Warning: Bots that look ahead")) == (0, 1)


@pytest.mark.parametrize("command", [["rules"], ["check", "--games", "1"]])
def test_the_members_that_a_replacement_took_away_are_named(command, tmp_path):
    (tmp_path / "shield.py").write_text(LASTING)
    words = [*command, "skirmish", "--add", str(tmp_path / "shield.py")]
    [warning] = json.loads(CliRunner().invoke(main, [*words, "--json"]).stdout)["warnings"]
    for part in ("local.lasting", "skirmish.shield (carry_out)", "skirmish.shield.list (list_orders)"):
        assert part in warning
    assert warning.endswith("write replaces='skirmish.shield.block'.")
    assert f"Warning: {warning}" in CliRunner().invoke(main, words).stdout


@pytest.mark.parametrize("replaced", ["skirmish.shield.block", "skirmish.dodge"])
def test_a_replacement_that_stands_in_for_all_that_it_takes_is_not_warned_of(replaced, tmp_path):
    (tmp_path / "rule.py").write_text(LASTING.replace("skirmish.shield", replaced))
    done = CliRunner().invoke(main, ["rules", "skirmish", "--add", str(tmp_path / "rule.py"), "--json"])
    assert json.loads(done.stdout)["warnings"] == []


@pytest.mark.parametrize("game", ["skirmish", "campaign", "classic", "expedition"])
def test_no_bundled_game_replaces_too_much(game):
    assert json.loads(CliRunner().invoke(main, ["rules", game, "--json"]).stdout)["warnings"] == []
