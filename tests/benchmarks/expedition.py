"""Outings beside the tests' two inlined implementations, and a long outing beside a short one."""

import itertools
import runpy
from pathlib import Path

from timing import contest, peak_memory, spread

import rulewright as rw
from rulewright_expedition import catalogue_entries

TESTS = Path(__file__).parents[1] / "expedition"
outing = runpy.run_path(str(TESTS / "inlined.py"))["outing"]
prepare = runpy.run_path(str(TESTS / "tuned.py"))["prepare"]

RULES = rw.assemble("expedition")
SEEDS = range(20)
# Every bundled kit on every bundled outing.
SCENARIOS = [
    RULES.scenario(RULES.scenario(kit).data | {"outing": entry["name"]})
    for kit in ("warrior", "ranger", "mage")
    for entry in catalogue_entries(RULES)["outings"]
]
DATA = [scenario.data for scenario in SCENARIOS]
PREPARED = [prepare(data) for data in DATA]


def outings(scenarios, events):
    def work():
        for scenario, seed in itertools.product(scenarios, SEEDS):
            RULES.step(RULES.start(scenario, seed), "hero: finish", events=events)
        return len(scenarios) * len(SEEDS)

    return work


def inlined():
    return len([outing(data, seed) for data in DATA for seed in SEEDS])


def tuned():
    return len([play(seed) for play in PREPARED for seed in SEEDS])


def outing_of(encounters):
    data = RULES.scenario("warrior").data
    data["hero"]["hp"], data["outing"]["design_minutes"] = 10_000, 5 * encounters

    def work():
        end = RULES.step(RULES.start(data, 1), "hero: finish")
        assert RULES.view(end.state)["result"]["kills"] == encounters
        return 1

    return work


if __name__ == "__main__":
    print("The target for an outing is at most 2.5, or 4 with events.")
    for title, scenarios, baseline in (
        ("From a scenario read once, beside inlined.py", SCENARIOS, inlined),
        ("Reading and checking the scenario for each outing, beside inlined.py", DATA, inlined),
        ("From a scenario read once, beside tuned.py", SCENARIOS, tuned),
    ):
        print(title)
        for events in (False, True):
            ours, theirs, ratios = contest(outings(scenarios, events), baseline, rounds=9)
            print(f"  {events=}: {ours * 1e6:.0f} us over {theirs * 1e6:.0f} us: {spread(ratios)}")
    long, short, ratios = contest(outing_of(2000), outing_of(200), rounds=5)
    print(f"An outing of 2,000 encounters: {long * 1e3:.0f} ms, of 200: {short * 1e3:.0f} ms")
    print(f"  long over short: {spread(ratios)}; target at most 12")
    print(f"  memory, long over short: {peak_memory(outing_of(2000)) / peak_memory(outing_of(200)):.2f}")
