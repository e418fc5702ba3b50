"""A few games that would show a bot gone badly wrong. `tests/benchmarks/bots.py` measures strength."""

import pytest

import rulewright as rw
from rulewright.simulation import simulate


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "side", "rival", "games", "least"),
    [
        ("greedy", "animals", "random", 5, 0.8),
        ("greedy", "robots", "random", 5, 0.8),
        ("mcts", "robots", "greedy", 2, 0.5),
        ("lookahead", "animals", "greedy", 5, 0.4),  # Where `greedy` itself hardly ever wins.
    ],
)
def test_it_wins_on_the_island(bot, side, rival, games, least):
    players = {"animals": rival, "robots": rival, side: bot}
    report = simulate(rw.assemble("skirmish"), "island", games=games, bots=players, workers=1)
    assert report.wins[side].mean >= least
