"""How the benchmarks here measure: CPU time, in rounds that alternate between the contenders."""

import argparse
import gc
import json
import statistics
import subprocess
import sys
import time
import tracemalloc
from collections import Counter


def cost(work):
    """CPU seconds for each unit of work. ``work()`` returns how many units it did."""
    gc.collect()
    start = time.process_time()
    units = work()
    return (time.process_time() - start) / units


def contest(first, second, rounds=9):
    """Each one's median cost, and the median, least and greatest of the rounds' ratios of first to second."""
    first(), second()  # Imports and caches of boards are paid for once, by both.
    costs = [(cost(first), cost(second)) for _ in range(rounds)]
    ratios = sorted(one / other for one, other in costs)
    medians = [statistics.median(column) for column in zip(*costs, strict=True)]
    return *medians, (statistics.median(ratios), ratios[0], ratios[-1])


def in_turn(works, times):
    """CPU seconds for each unit of each work, by name. They take turns, so a busy machine slows all alike."""
    seconds, units = Counter(), Counter()
    for name, work in [*works.items()] * times:
        start = time.process_time()
        units[name] += work()
        seconds[name] += time.process_time() - start
    return {name: seconds[name] / units[name] for name in works}


def in_new_processes(*measures):
    """Run a script's measures, each round in a new process so that no cache outlasts it, and print them.

    A measure takes a seed, and gives figures by title.
    """
    by_name = {measure.__name__: measure for measure in measures}
    parser = argparse.ArgumentParser(description=sys.modules["__main__"].__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", choices=by_name, action="append")
    parser.add_argument("--seed", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    for name in options.only or by_name:
        if options.seed is not None:
            print(json.dumps(by_name[name](options.seed)))
            continue
        command = [sys.executable, sys.argv[0], "--only", name, "--seed"]
        rounds = [json.loads(subprocess.check_output([*command, str(n + 1)])) for n in range(options.rounds)]
        for title in rounds[0]:
            figures = sorted(found[title] for found in rounds)
            print(f"{title}: {spread((statistics.median(figures), figures[0], figures[-1]))}", flush=True)


def peak_memory(work):
    """The most bytes that ``work()`` holds at once."""
    gc.collect()
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def spread(ratios):
    return "{:.2f} ({:.2f} to {:.2f})".format(*ratios)
