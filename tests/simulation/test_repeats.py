"""A run plays its first game twice, to notice rules that do not repeat."""

import itertools
import time
import warnings

import pytest

import rulewright as rw
from rulewright.simulation import compare, simulate
from simulation.table import DICE, RULES, command, house_rule

NOISE = 'NOISE = rw.EventType("noise", "{n}")'


def counting():
    played = []

    @rw.rule(rw.hooks.metrics)
    def count(turn):
        played.append(1)
        return {}

    return RULES.changed(add=[count]), played


@pytest.mark.parametrize("name", ["simulate", "compare"])
def test_a_rule_that_uses_random_is_warned_of_alike_with_any_workers(name, tmp_path):
    rule = house_rule(tmp_path, "turn.emit(NOISE, n=random.getrandbits(60))", head=f"import random\n{NOISE}")
    one, two = (command(name, DICE, "--add", rule, "--games", 4, "--json", "--workers", n) for n in (1, 2))
    assert (one.exit_code, one.stdout, one.stderr) == (0, two.stdout, two.stderr)
    assert one.stderr.startswith("Warning: The first game went another way")
    assert one.stderr.count("`rulewright check`") == 1


def test_a_crash_the_second_time_warns_and_loses_nothing():
    once = iter([{"once": 1}])

    @rw.rule(rw.hooks.metrics)
    def spent(turn):
        return next(once)

    with pytest.warns(UserWarning, match="rulewright check"):
        assert simulate(RULES.changed(add=[spent]), games=1).metrics["once"].mean == 1


def test_sound_rules_cost_one_more_game_and_no_warning():
    rules, played = counting()
    with warnings.catch_warnings(action="error"):
        compare(rules, rules, games=5, workers=1)
    assert len(played) == 2 * 5 + 1


@pytest.mark.parametrize(("games", "extra"), [(49, 0), (50, 1)])
def test_a_slow_game_is_played_again_only_in_a_long_run(games, extra, monkeypatch):
    monkeypatch.setattr(time, "perf_counter", itertools.count(step=2).__next__)
    rules, played = counting()
    simulate(rules, games=games, workers=1)
    assert len(played) == games + extra
