"""`compare` may stop once the difference in wins is clear."""

import json
import random

import pytest

from rulewright.simulation import compare
from rulewright.simulation.results.statistics import Sums, clearly_differ, rate_difference
from simulation.table import DICE, RULES, command

FAVOURED = RULES.changed(settings={"dice.bonus": 1})


def test_it_stops_with_the_result_of_a_run_of_that_many_games():
    games = []
    found = compare(RULES, FAVOURED, until_clear=True, workers=1, on_game=games.append)
    assert found.stopped_early
    assert not found.within_noise
    assert len(games) == 2 * found.games < 400
    fixed = compare(RULES, FAVOURED, games=found.games, workers=1)
    assert (found.first, found.second) == (fixed.first, fixed.second)
    assert 0 < found.wins["red"].low < fixed.wins["red"].low
    assert "tends to overstate" in str(found)


def test_it_plays_every_game_where_nothing_differs():
    found = compare(RULES, RULES, games=50, until_clear=True, workers=1)
    assert (found.games, found.stopped_early) == (50, False)


@pytest.mark.slow
def test_the_command_stops_at_the_same_game_for_any_number_of_workers():
    words = "compare", DICE, "--set", "dice.bonus=1", "--until-clear", "--json", "--workers"
    one, two = (json.loads(command(*words, workers).stdout) for workers in (1, 2))
    assert one["stopped_early"]
    assert one == two


@pytest.mark.parametrize(("gains", "clear"), [(10, False), (11, True)])
def test_eleven_gains_and_no_loss_are_clear(gains, clear):
    """The likelihood ratio is 2 ** n / (n + 1), which is 93 for ten and 171 for eleven."""
    assert clearly_differ([Sums(count=500, nonzero=gains, total=gains, squares=gains)]) is clear


def made_up_run(dice, gain, loss, most):
    """The difference found by a run in which a seed is a gain or a loss with these chances."""
    sums = Sums()
    for change in dice.choices([1, -1, 0], [gain, loss, 1 - gain - loss], k=most):
        sums.add(change)
        if change and clearly_differ([sums]):
            break
    return rate_difference(sums, stopped_early=sums.count < most)


@pytest.mark.slow
@pytest.mark.parametrize("chance", [0.02, 0.25])
def test_luck_stops_under_one_run_in_a_hundred(chance):
    dice = random.Random(1)
    runs = [made_up_run(dice, chance, chance, 1000) for _ in range(2000)]
    assert sum(run.games < 1000 for run in runs) < 0.01 * len(runs)
    assert sum(not run.within_noise for run in runs) < 0.065 * len(runs)


@pytest.mark.slow
def test_a_large_difference_is_found_early_and_its_interval_holds():
    dice = random.Random(1)
    found = [made_up_run(dice, 0.11, 0.02, 1000) for _ in range(1000)]
    assert sum(each.games for each in found) < 300 * len(found)
    assert sum(each.low <= 0.09 <= each.high for each in found) > 0.95 * len(found)
