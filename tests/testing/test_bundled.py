"""The bundled rule sets keep the laws, and play alike through pluggy and through the bound chains."""

import functools
from pathlib import Path

import pluggy
import pytest

import rulewright as rw
from rulewright import bots
from rulewright.testing import check_rules

EXAMPLES = Path(__file__).parents[2] / "examples"
GAMES = ["skirmish", "campaign", "classic", "expedition"]
STAGES = [f"damage.{name}" for name in ("evasion", "critical", "armour", "resistance", "block", "absorb")]


SHORT = {"skirmish.rounds": 3}
assembled = functools.cache(rw.assemble)

pytestmark = pytest.mark.filterwarnings("ignore:(?s).*never ran")


@pytest.mark.parametrize("game", GAMES)
def test_a_game_keeps_the_laws(game):
    report = check_rules(assembled(game), games=1)
    assert report.events["game_over"] > 0
    assert report.warnings == ()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "add"),
    [
        # Each game's own rules all run beside these, so one search covers both.
        ("skirmish", [*STAGES, EXAMPLES / "poison.py"]),
        ("campaign", [EXAMPLES / "seventh_order.py"]),
        ("expedition", [EXAMPLES / "fourth_style.py"]),
        ("classic", [EXAMPLES / "classic_variant.py"]),
        (EXAMPLES / "manhunt.py", []),
    ],
    ids=[*GAMES[:2], "expedition", "classic", "manhunt"],
)
def test_on_defaults_every_law_holds_and_every_rule_runs(game, add):
    report = check_rules(rw.assemble(game, add=add))
    assert report.never_ran == ()
    assert report.notes == report.warnings == ()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "add"),
    [
        ("skirmish", ["fog.py", "parry.py"]),
        ("campaign", ["fog.py"]),
        ("classic", ["fog.py"]),
        (EXAMPLES / "duel.py", []),
        (Path(__file__).parents[1] / "release" / "stored" / "0.1.0" / "manhunt.py", []),
    ],
    ids=[*GAMES[:3], "duel", "released manhunt"],
)
def test_secrets_and_questions_raise_no_false_alarm(game, add):
    assert check_rules(rw.assemble(game, add=[EXAMPLES / name for name in add]), games=1).warnings == ()


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_default_scenario_keeps_the_laws(game):
    rules = assembled(game)
    short = {name: value for name, value in SHORT.items() if name in rules.settings}
    rules = rules.changed(settings=short)
    assert check_rules(rules, rules.scenario(), games=1).events["game_over"] == 1


@pytest.mark.parametrize("steps", [1, pytest.param(24, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_the_same_through_pluggys_own_hook_calls(game, steps, monkeypatch):
    calls, call = [], pluggy.HookCaller.__call__
    monkeypatch.setattr(pluggy.HookCaller, "__call__", lambda self, **kw: calls.append(1) or call(self, **kw))

    def play(rules):
        calls.clear()
        state, record = rules.start(seed=7), []
        while state.outcome is None and state.steps < steps:
            actors = rules.actors(state)
            bot = "greedy" if state.steps % 3 and "greedy" in bots.available(rules) else "random"
            sides = dict.fromkeys(map(state.side_of, actors))
            orders = [str(order) for side in sides for order in bots.choose(rules, state, side, bot)]
            listings = [list(rules.legal_orders(state, actor)) for actor in actors]
            result = rules.step(state, [*orders, "nonsense"], lenient=True)
            state = result.state
            record.append((listings, orders, result.events, rules.dump(state), rules.view(state)))
        return record, len(calls)

    chained, few = play(assembled(game))
    through_pluggy, many = play(assembled(game).instrumented(through_pluggy=True))
    assert through_pluggy == chained
    assert few == 0 < many
