"""Classic beside ``diplomacy``, on the movement phases of 40 real games.

Each round gives both sides fresh positions, built outside the timing, so that nothing worked out for a
state is used twice, though order text has been read before. The two alternate in batches, so that a busy
machine slows both alike.
"""

import argparse
import gc
import statistics
import sys
import time
from pathlib import Path

sys.path.pop(0)  # This folder, in which the name `classic` would mean this file.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.timing import spread
from classic import peer
from classic.table import DATA, RULES, outside, replay

BATCH = 160


def step_quietly(state, orders):
    RULES.step(state, orders, lenient=True, events=False)


def step_and_read(state, orders):
    for event in RULES.step(state, orders, lenient=True).events:
        event.type, event.fields, event.sentence  # noqa: B018


def list_all(state, orders):
    for actor in RULES.actors(state):
        list(RULES.legal_orders(state, actor))


def peer_list_all(game, orders):
    game.get_all_possible_orders()


ROWS = (
    ("step, events=False", step_quietly, peer.play, 10),
    ("step, each event's sentence read", step_and_read, peer.play, 5),
    ("every legal order, built", list_all, peer_list_all, 5),
)


def seconds(work, cases):
    gc.collect()
    gc.freeze()  # Or each collection would search all the positions that wait their turn.
    start = time.process_time()
    for position, orders in cases:
        work(position, orders)
    spent = time.process_time() - start
    gc.unfreeze()
    return spent


def one_round(phases):
    """For each row, our seconds and the peer's."""
    totals = [[0, 0] for _ in ROWS]
    for first in range(0, len(phases), BATCH):
        batch, peer_seconds = phases[first : first + BATCH], {}
        for total, (_, ours, theirs, _) in zip(totals, ROWS, strict=True):
            if theirs not in peer_seconds:
                cases = [(peer.game_at(state), peer.shout(orders)) for state, orders in batch]
                peer_seconds[theirs] = seconds(theirs, cases)
            total[0] += seconds(ours, [(RULES.reseed(state, 1), orders) for state, orders in batch])
            total[1] += peer_seconds[theirs]
    return totals


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--games", type=int, default=40)
    options = parser.parse_args()
    records = list(outside("games").values())[: options.games] or sys.exit(f"{DATA}/games.json is absent.")
    steps = (step for record in records for step in replay(record))
    phases = [(state, step["orders"]) for step, state, _ in steps if state.phase.endswith("movement")]
    count = len(phases)
    rounds = [one_round(phases) for _ in range(options.rounds)]
    print(f"{count} movement phases of {len(records)} games, {options.rounds} rounds")
    for (name, _, _, target), totals in zip(ROWS, zip(*rounds, strict=True), strict=True):
        ours, theirs = (statistics.median(column) / count * 1e6 for column in zip(*totals, strict=True))
        ratios = sorted(theirs / ours for ours, theirs in totals)
        print(f"{name}: {ours:.0f} us, diplomacy {theirs:.0f} us")
        print(
            f"  times as fast: {spread((statistics.median(ratios), ratios[0], ratios[-1]))}; target {target}"
        )


if __name__ == "__main__":
    main()
