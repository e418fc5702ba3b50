"""One bot against another, on each side in turn: the games won, and the CPU time of a decision.

python tests/benchmarks/bots.py lookahead greedy --games 400
"""

import argparse
import math
import time
from collections import Counter

import rulewright as rw
from rulewright import bots


@rw.bot("last", answers=True)
def last(rules, state, side, rng):
    """Always gives the last order listed. In the duel it casts and counters whenever it can."""
    return [rules.legal_orders(state, actor)[-1] for actor in rules.actors(state, side)]


def share(wins, games):
    """With its 95% Wilson interval."""
    z = 1.96
    middle = (wins + z * z / 2) / (games + z * z)
    half = z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return f"{wins} of {games}, {wins / games:.0%} ({middle - half:.0%} to {middle + half:.0%})"


def play(rules, state, side, bot, rival, times):
    """Whether the bot wins as that side. The time of each of its decisions joins `times`."""
    while state.outcome is None:
        orders = []
        for acting in dict.fromkeys(map(state.side_of, rules.actors(state))):
            began = time.process_time()
            orders += bots.choose(rules, state, acting, bot if acting == side else rival)
            if acting == side:
                times.append(time.process_time() - began)
        state = rules.step(state, orders, events=False).state
    return side in state.outcome.winners


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bot")
    parser.add_argument("rival")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--ruleset", default="skirmish")
    parser.add_argument("--add", action="append", default=[], help="a plugin or a file of rules")
    parser.add_argument("--scenario")
    parser.add_argument("--side", help="play only this side")
    parser.add_argument("--seed", default="bots", help="each game's seed is this and its number")
    options = parser.parse_args()
    rules = rw.assemble(options.ruleset, add=[last, *options.add])
    sides = [options.side] if options.side else rules.start(options.scenario).sides
    wins, games, times = Counter(), Counter(), []
    for number in range(options.games):
        side, state = sides[number % len(sides)], rules.start(options.scenario, f"{options.seed} {number}")
        wins[side] += play(rules, state, side, options.bot, options.rival, times)
        games[side] += 1
    print(f"{options.bot} against {options.rival}: {share(wins.total(), games.total())}")
    for side in games:
        print(f"  as {side}: {share(wins[side], games[side])}")
    print(f"  a decision: {sum(times) / len(times) * 1e3:.1f} ms, and at most {max(times) * 1e3:.0f} ms")


if __name__ == "__main__":
    main()
