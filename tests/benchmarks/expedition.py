"""Outings beside a hand-tuned loop with no hooks, a long outing beside a short one, and loading a match."""

import itertools
import runpy
from pathlib import Path

from timing import in_new_processes, in_turn, peak_memory

import rulewright as rw
from rulewright_expedition import catalogue_entries

prepare = runpy.run_path(str(Path(__file__).parents[1] / "expedition" / "tuned.py"))["prepare"]
RULES = rw.assemble("expedition")


def outings(seed):
    """Every bundled kit on every bundled outing. Neither side uses a seed twice."""
    data = [
        RULES.scenario(RULES.scenario(kit).data | {"outing": entry["name"]}).data
        for kit in ("warrior", "ranger", "mage")
        for entry in catalogue_entries(RULES)["outings"]
    ]

    def each(items, play):
        seeds = itertools.count(seed * 10**6)
        return lambda: len([play(item, next(seeds)) for item in items])

    def outing(scenario, seed, events=False):
        return RULES.step(RULES.start(scenario, seed), "hero: finish", events=events)

    read = [RULES.scenario(scenario) for scenario in data]
    works = {
        "ours": each(read, outing),
        "events": each(read, lambda scenario, seed: outing(scenario, seed, events=True)),
        "tuned": each([prepare(scenario) for scenario in data], lambda play, seed: play(seed)),
        "ours, unread": each(data, outing),
        "tuned, unread": each(data, lambda scenario, seed: prepare(scenario)(seed)),
    }
    in_turn(works, 1)
    costs = in_turn(works, 20)
    return {
        "time for an outing, over tuned.py": costs["ours"] / costs["tuned"],
        "with events": costs["events"] / costs["tuned"],
        "when both read a new hero each time": costs["ours, unread"] / costs["tuned, unread"],
    }


def long_outing(seed):
    def outing_of(encounters):
        data = RULES.scenario("warrior").data
        data["hero"]["hp"], data["outing"]["design_minutes"] = 10_000, 5 * encounters
        seeds = itertools.count(seed * 10**6)
        return lambda: bool(RULES.step(RULES.start(data, next(seeds)), "hero: finish"))

    works = {"long": outing_of(2000), "short": outing_of(200)}
    costs = in_turn(works, 3)
    return {
        "time for 2,000 encounters, over 200": costs["long"] / costs["short"],
        "memory": peak_memory(works["long"]) / peak_memory(works["short"]),
    }


def loading(seed):
    """A server's request: a saved outing, which neither side has loaded before."""
    saves = (rw.Match(RULES, "mage", seed * 10**6 + number).dump() for number in itertools.count())
    saves = iter(list(itertools.islice(saves, 102)))
    works = {
        "assembled": lambda: bool(rw.Match.load(next(saves), game=RULES)),
        "assembling": lambda: bool(rw.Match.load(next(saves))),
    }
    in_turn(works, 1)
    costs = in_turn(works, 50)
    return {
        "Match.load with game=rules, over a load that assembles": costs["assembled"] / costs["assembling"]
    }


if __name__ == "__main__":
    in_new_processes(outings, long_outing, loading)
