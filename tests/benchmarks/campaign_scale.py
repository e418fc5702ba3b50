"""A campaign turn of 5,000 units beside one of 500, from order text to the next state and its sentences."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import rulewright as rw
from benchmarks.timing import contest, peak_memory, spread
from campaign.vast import SHAPES

RULES = rw.assemble("campaign")


def turn_of(shape, count):
    scenario, orders = shape(count)
    start = RULES.start(scenario, seed=1)

    def work():
        state = RULES.reseed(start, 1)  # A fresh state, for which nothing has been worked out.
        for event in RULES.step(state, orders).events:
            event.sentence  # noqa: B018
        return 1

    return work


if __name__ == "__main__":
    for shape in SHAPES:
        large, small = turn_of(shape, 5000), turn_of(shape, 500)
        long, short, ratios = contest(large, small, rounds=5)
        memory = peak_memory(large) / peak_memory(small)
        print(f"{shape.__name__}: 5,000 units {long * 1e3:.0f} ms, 500 units {short * 1e3:.1f} ms")
        print(f"  large over small: time {spread(ratios)}, memory {memory:.2f}")
