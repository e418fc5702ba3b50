"""Our general bot in games that it was told nothing about, beside OpenSpiel. It needs `open_spiel`.

python tests/benchmarks/bots_against_peers.py
"""

import argparse
import itertools
from collections import Counter
from pathlib import Path
from time import process_time as clock

import numpy as np
import pyspiel
from open_spiel.python import policy
from open_spiel.python.algorithms import exploitability, mcts

import rulewright as rw
from rulewright import bots
from rulewright_cards import Zone, cards

TESTS = Path(__file__).parents[1]


def connect_four(rules, games, budget):
    """OpenSpiel's simulations a move are adjusted after each game, so that both use the same CPU time."""
    game, dice, simulations = pyspiel.load_game("connect_four"), np.random.RandomState(0), budget // 2
    results, seconds, moves = Counter(), Counter(), 0
    for number in range(games):
        rival = mcts.MCTSBot(game, 2, simulations, mcts.RandomRolloutEvaluator(1, dice), random_state=dice)
        ours, theirs = rules.start(seed=f"peer {number}"), game.new_initial_state()
        side, before = ours.sides[number % 2], seconds.copy()
        while ours.outcome is None:
            (actor,), began = rules.actors(ours), clock()
            if actor == side:
                column = "abcdefg".index(str(*bots.choose(rules, ours, side, f"mcts:{budget}"))[-1])
                moves += 1
            else:
                column = rival.step(theirs)
            seconds[actor == side] += clock() - began
            theirs.apply_action(column)
            ours = rules.step(ours, f"{actor}: drop {'abcdefg'[column]}").state
        results["won" if side in ours.outcome.winners else "lost" if ours.outcome.winners else "drawn"] += 1
        used = seconds - before
        owed = used[True] + (seconds[True] - seconds[False]) / 4
        simulations = max(10, round(simulations * (max(owed, 0.01) / used[False]) ** 0.5))
    print(f"Connect Four against OpenSpiel's Python MCTS bot: {dict(results)}")
    print(f"  CPU time: ours {seconds[True]:.1f} s, theirs {seconds[False]:.1f} s")
    print(f"  a move: {seconds[True] / moves * 1e3:.0f} ms, or about {simulations} of its simulations")


def kuhn(rules, samples, bot):
    """The bot's policy is how often it bets in each of the twelve situations."""
    game, hand = pyspiel.load_game("kuhn_poker"), rules.declared(Zone)["hand"]
    table = policy.TabularPolicy(game)
    for card, history in itertools.product(range(3), ["", "p", "b", "pb"]):
        deals = (rules.start(seed=f"{card} {history} {number}") for number in itertools.count())
        fitting = (it for it in deals if cards(it, it.sides[len(history) % 2], hand) == ("JQK"[card],))
        bets = 0
        for state in itertools.islice(fitting, samples):
            for letter in history:
                state = rules.step(state, "bet" if letter == "b" else "pass").state
            bets += str(*bots.choose(rules, state, rules.actors(state)[0], bot)).endswith("bet")
        table.policy_for_key(f"{card}{history}")[:] = 1 - bets / samples, bets / samples
    ours, uniform = (exploitability.exploitability(game, it) for it in (table, policy.TabularPolicy(game)))
    print(f"Kuhn poker, chips a hand lost to a best response: {bot} {ours:.3f}, random {uniform:.3f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=100, help="of Connect Four")
    parser.add_argument("--budget", type=int, default=700, help="our steps a move at Connect Four")
    parser.add_argument("--samples", type=int, default=10, help="of each situation in Kuhn poker")
    options = parser.parse_args()
    if options.games:
        connect_four(
            rw.assemble(TESTS / "turns" / "games" / "connect_four.py"), options.games, options.budget
        )
    if options.samples:
        kuhn(rw.assemble(TESTS / "bots" / "kuhn.py"), options.samples, "best")


if __name__ == "__main__":
    main()
