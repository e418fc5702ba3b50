"""Classic beside ``diplomacy``, on the movement phases of 40 real games.

A process plays each game once from its order text, in shuffled order. The two take turns game by game.
"""

import gc
import random
import sys
from pathlib import Path
from time import process_time

sys.path.pop(0)  # This folder, in which the name `classic` would mean this file.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.timing import in_new_processes
from classic import peer
from classic.table import DATA, RULES, outside, start, units


def step_quietly(state, orders):
    return RULES.step(state, orders, lenient=True, events=False).state


def step_with_events(state, orders):
    return RULES.step(state, orders, lenient=True).state


def step_and_read(state, orders):
    result = RULES.step(state, orders, lenient=True)
    for event in result.events:
        str(event)
    return result.state


def list_all(state, orders):
    for actor in RULES.actors(state):
        list(RULES.legal_orders(state, actor))


def our_game(work, record):
    """The seconds spent on movement phases, the phases with their orders, and the units at the end."""
    state, spent, phases = start(record), 0, []
    for step in record["steps"]:
        if state.phase == "winter-adjustment" != step["phase"]:  # A winter with no orders may be missing.
            state = RULES.step(state).state
        phases.append((peer.phase_name(state), peer.shout(step["orders"])))
        after = None
        if state.phase.endswith("movement"):
            began = process_time()
            after = work(state, step["orders"])
            spent += process_time() - began
        state = after or step_quietly(state, step["orders"])
    return spent, phases, units(state)


def peer_game(phases, listing):
    game, spent = peer.Game(), 0
    for phase, orders in phases:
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


def measure_of(work):
    def measure(seed):
        records = list(outside("games").values()) or sys.exit(f"{DATA}/games.json is absent.")
        random.Random(seed).shuffle(records)
        peer.Game()  # It reads its map once, as we assemble once.
        gc.collect()
        gc.freeze()  # Or each collection would search the records too.
        ours = theirs = 0
        for record in records:
            own, phases, end = our_game(work, record)
            other, their_end = peer_game(phases, listing=work is list_all)
            assert end == their_end, "The two did not play the same game."
            ours, theirs = ours + own, theirs + other
        return {f"{work.__name__}, times as fast as diplomacy": theirs / ours}

    measure.__name__ = work.__name__
    return measure


if __name__ == "__main__":
    in_new_processes(*map(measure_of, (step_quietly, step_with_events, step_and_read, list_all)))
