"""The time to write the page of a long skirmish, beside the time to verify the same match."""

import random

from timing import contest, spread

import rulewright as rw
from rulewright.rendering import replay_html

STEPS = 3000


def long_match():
    """Random moves on the island. Nobody attacks, so that all twelve units are drawn to the end."""
    rules = rw.assemble("skirmish", settings={"skirmish.rounds": 1000})
    match, dice = rw.Match(rules, "island", seed=7), random.Random(7)
    while len(match.history) < STEPS:
        (actor,) = rules.actors(match.state)
        peaceful = [order for order in rules.legal_orders(match.state, actor) if "attack" not in str(order)]
        match.play([dice.choice(peaceful)])
    return match


if __name__ == "__main__":
    match = long_match()
    page, check, ratios = contest(lambda: bool(replay_html(match)), lambda: match.verify() or 1, rounds=3)
    print(f"{STEPS:,} steps: the page {page:.1f} s, verifying {check:.1f} s, ratio {spread(ratios)}.")
