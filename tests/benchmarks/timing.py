"""How the benchmarks here measure: CPU time, in rounds that alternate between the contenders."""

import gc
import statistics
import time
import tracemalloc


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
