"""The bots against ``random`` on ``island``, in the first games of the default seed."""

import pytest

import rulewright as rw
from rulewright.simulation import simulate


@pytest.mark.slow
@pytest.mark.parametrize("side", ["animals", "robots"])
@pytest.mark.parametrize(("bot", "games", "least"), [("greedy", 100, 0.9), ("mcts:1500", 20, 0.8)])
def test_it_beats_random(side, bot, games, least):
    players = {"animals": "random", "robots": "random", side: bot}
    wins = simulate(rw.assemble("skirmish"), "island", games=games, bots=players).wins[side]
    print(f"{bot} as the {side} wins {round(wins.mean * games)} of {games}")
    assert wins.mean >= least
