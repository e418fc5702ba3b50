"""Train a linear policy for the duel by REINFORCE, and play it as a bot on seeds that it has not met.

python examples/train_duel.py
"""

import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import rulewright as rw
from rulewright import hooks, rl, simulation
from rulewright_cards import Card

Array = NDArray[Any]


@rw.rule(hooks.observe)
def what_matters(turn: rw.Turn, view: rw.View) -> list[float]:
    """A learner is told of its hand, the creatures, and the card that is being cast."""
    zones, names = view.data["zones"], turn.declared(Card)
    own, rival = sorted(view.data["sides"], key=lambda side: side != view.side)
    piles = zones["hand"][own], zones["creatures"][own], zones["creatures"][rival], zones["stack"][:1]
    return [1, *(name in pile for pile in piles for name in names)]


RULES = rw.assemble(Path(__file__).with_name("duel.py"), add=[what_matters])


def chances(weights: Array, seen: dict[str, Array]) -> Array:
    """A softmax over the legal actions."""
    scores = np.where(seen["action_mask"], weights @ seen["observation"], -np.inf)
    odds: Array = np.exp(scores - scores.max())
    return odds / float(odds.sum())


def train(games: int, rate: float = 0.15) -> Array:
    """Each side's actions come in the same sequence, so one table of weights serves both."""
    envs, dice = (
        [rl.gym_env(RULES, side, opponent="random") for side in ("red", "blue")],
        np.random.default_rng(0),
    )
    first, _ = envs[0].reset(seed=0)
    weights, usual = np.zeros((len(first["action_mask"]), len(first["observation"]))), 0.0
    for game in range(games):
        env = envs[game % 2]
        (seen, _), gradient, over = env.reset(seed=game), np.zeros_like(weights), False
        while not over:
            likely = chances(weights, seen)
            action = dice.choice(len(likely), p=likely)
            gradient += np.outer((np.arange(len(likely)) == action) - likely, seen["observation"])
            seen, reward, terminated, truncated, _ = env.step(action)
            over = terminated or truncated
        weights += rate * (reward - usual) * gradient / 4
        usual += (reward - usual) / 50
    return weights


def as_bot(weights: Array) -> rw.Bot:
    return rl.policy_bot(RULES, lambda seen: chances(weights, seen).argmax(), name="learner")


def main(training: int = 200, trials: int = 100) -> None:
    began = time.process_time()
    weights = train(training)
    print(f"Trained on {training} games in {time.process_time() - began:.0f} s of CPU time.")
    learner = as_bot(weights)
    for side, rival in ("red", "blue"), ("blue", "red"):
        players: dict[str, rw.Bot | str] = {side: learner, rival: "random"}
        report = simulation.simulate(RULES, games=trials, seed="unseen", bots=players)
        won = report.wins[side]
        print(f"As {side} it beats random in {won.mean:.0%} ({won.low:.0%} to {won.high:.0%}) of {trials}.")


if __name__ == "__main__":
    main()
