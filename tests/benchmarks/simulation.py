"""Two workers beside one, and the time and memory of a long run beside a short one's."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import contest, peak_memory, spread

import rulewright as rw
from rulewright.simulation import simulate

# Games for about twenty seconds of one worker: long games with few of them, and short ones with many.
LONG_RUNS = {"skirmish": 200, "expedition": 25_000}
EXPEDITION = rw.assemble("expedition")


def elapsed(game, games, workers):
    """By the clock and through the command, so that starting up and the parent's work both count."""
    words = ["simulate", game, "--games", str(games), "--workers", str(workers), "--json"]
    start = time.perf_counter()
    output = subprocess.run([sys.executable, "-m", "rulewright", *words], check=True, capture_output=True)
    return time.perf_counter() - start, output.stdout


def speed_up(game, games, rounds):
    ratios = []
    for _ in range(rounds):
        (one, alone), (two, shared) = (elapsed(game, games, workers) for workers in (1, 2))
        assert alone == shared
        ratios.append(one / two)
    return one, (statistics.median(ratios), min(ratios), max(ratios))


def outings(games, **options):
    def work():
        simulate(EXPEDITION, games=games, **{"workers": 1, **options})
        return 1

    return work


def main(scale=1.0, rounds=3):
    for game, games in LONG_RUNS.items():
        one, ratios = speed_up(game, count := round(games * scale), int(rounds))
        print(f"{count:,} games of {game}: {one:.1f} s with one worker, on {os.cpu_count()} processors")
        print(f"  two workers' speed over one's: {spread(ratios)}")
    few = round(500 * scale)
    long, short, ratios = contest(outings(10 * few), outings(few), int(rounds))
    print(f"{10 * few:,} outings: {long:.2f} s, {few:,}: {short:.2f} s")
    print(f"  long over short: {spread(ratios)}")
    with tempfile.TemporaryDirectory() as folder:
        for name, options in ("one worker", {}), ("the parent of two", {"workers": 2}):
            options["csv"] = Path(folder, "games.csv")
            short, long = (peak_memory(outings(games, **options)) / 1e6 for games in (few, 10 * few))
            print(f"Peak memory of {name}, with a CSV: {short:.2f} MB; ten times the games, {long:.2f} MB")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))  # A scale below 1 and fewer rounds give a quick look.
