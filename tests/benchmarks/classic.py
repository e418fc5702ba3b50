"""Classic beside ``diplomacy``, on the movement phases of 40 real games.

Each side replays whole games from their order text, and only the movement phases are timed. So every
position is fresh from the step before, as in play, though the text has been read in an earlier round.
The two take turns every ten games, so that a busy machine slows both alike.
"""

import argparse
import gc
import statistics
import sys
from functools import partial
from pathlib import Path
from time import process_time

sys.path.pop(0)  # This folder, in which the name `classic` would mean this file.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.timing import spread
from classic import peer
from classic.table import DATA, RULES, outside, replay, start, units


def step_quietly(state, orders):
    return RULES.step(state, orders, lenient=True, events=False).state


def step_and_read(state, orders):
    result = RULES.step(state, orders, lenient=True)
    for event in result.events:
        event.type, event.fields, event.sentence  # noqa: B018
    return result.state


def list_all(state, orders):
    for actor in RULES.actors(state):
        list(RULES.legal_orders(state, actor))


def our_seconds(work, record, steps):
    state, spent = start(record), 0
    for phase, orders, _ in steps:
        if peer.phase_name(state) != phase:  # A winter with no orders may be missing.
            state = RULES.step(state).state
        after = None
        if phase.endswith("M"):
            began = process_time()
            after = work(state, orders)
            spent += process_time() - began
        state = after or step_quietly(state, orders)
    return spent, units(state)


def peer_seconds(steps, listing):
    game, spent = peer.Game(), 0
    for phase, _, orders in steps:
        if phase.endswith("M"):
            if game.get_current_phase() != phase:
                game.process()
            began = process_time()
            game.get_all_possible_orders() if listing else peer.play(game, orders)
            spent += process_time() - began
        # It skips a retreat phase in which nobody can retreat.
        if game.get_current_phase() == phase:
            peer.play(game, orders)
    return spent, peer.units_of(game)


ROWS = (
    ("step, events=False", step_quietly, 10),
    ("step, each event's sentence read", step_and_read, 5),
    ("every legal order, built", list_all, 5),
)


def total(measure, games):
    """The seconds that the games take, and the units with which each ends."""
    gc.collect()
    seconds, ends = zip(*(measure(*game) for game in games), strict=True)
    return sum(seconds), ends


def one_batch(games):
    """For each row, our seconds and the peer's."""
    playing, ends = total(lambda _, steps: peer_seconds(steps, listing=False), games)
    ours = [total(partial(our_seconds, work), games) for _, work, _ in ROWS]
    listing, _ = total(lambda _, steps: peer_seconds(steps, listing=True), games)
    assert all(own_ends == ends for _, own_ends in ours), "The two did not play the same games."
    return zip((seconds for seconds, _ in ours), (playing, playing, listing), strict=True)


def one_round(games):
    rows = zip(*(one_batch(games[at : at + 10]) for at in range(0, len(games), 10)), strict=True)
    return [tuple(map(sum, zip(*row, strict=True))) for row in rows]


def first_reading(records):
    """Every phase once, before any text has been read, beside the same again."""
    costs = []
    for _ in range(2):
        began, count = process_time(), 0
        for record in records:
            count += sum(1 for _ in replay(record))
        costs.append((process_time() - began) / count * 1e6)
    print("Any phase, with events: {:.0f} us when its text is new, and then {:.0f} us".format(*costs))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--games", type=int, default=40)
    options = parser.parse_args()
    records = list(outside("games").values())[: options.games] or sys.exit(f"{DATA}/games.json is absent.")
    first_reading(records)
    games = [
        (
            record,
            [
                (peer.phase_name(state), s["orders"], peer.shout(s["orders"]))
                for s, state, _ in replay(record)
            ],
        )
        for record in records
    ]
    count = sum(phase.endswith("M") for _, steps in games for phase, _, _ in steps)
    gc.freeze()  # Or each collection would search the records too.
    rounds = [one_round(games) for _ in range(options.rounds)]
    print(f"{count} movement phases of {len(records)} games, {options.rounds} rounds")
    for (name, _, target), totals in zip(ROWS, zip(*rounds, strict=True), strict=True):
        ours, theirs = (statistics.median(column) / count * 1e6 for column in zip(*totals, strict=True))
        ratios = sorted(theirs / ours for ours, theirs in totals)
        print(f"{name}: {ours:.0f} us, diplomacy {theirs:.0f} us")
        print(
            f"  times as fast: {spread((statistics.median(ratios), ratios[0], ratios[-1]))}; target {target}"
        )


if __name__ == "__main__":
    main()
