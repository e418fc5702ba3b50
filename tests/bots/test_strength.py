"""A few games that would show a bot gone badly wrong. `tests/benchmarks/bots.py` measures strength."""

import pytest

import rulewright as rw
from rulewright.simulation import simulate


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "side", "rival", "games", "least"),
    [
        ("greedy", "animals", "random", 10, 0.9),
        ("greedy", "robots", "random", 10, 0.9),
        ("mcts:100", "robots", "random", 3, 1),
        ("lookahead", "animals", "greedy", 10, 0.4),  # Where `greedy` itself hardly ever wins.
    ],
)
def test_it_wins_on_the_island(bot, side, rival, games, least):
    players = {"animals": rival, "robots": rival, side: bot}
    report = simulate(rw.assemble("skirmish"), "island", games=games, bots=players, workers=1)
    assert report.wins[side].mean >= least
