"""Each call on a skirmish of the usual size, and of ten and a hundred times its cells and units."""

import itertools
import json
import tempfile
from pathlib import Path

from timing import contest, peak_memory

import rulewright as rw
from rulewright import rendering

RULES = rw.assemble("skirmish")
MAPS = itertools.count()


def scenario(times):
    """154 cells and 12 units for each time. No two maps are alike, so that no board is shared."""
    letters = ["PF"[int(bit)] for bit in f"{next(MAPS):011b}"[-11:]]
    rows = ["".join(letters), *["PPFPWPMPPFP"] * (14 * times - 1)]
    kinds = ["fox", "robot", "ally", "robot", "bear", "robot", "opossum", "robot", "moose", "robot"]
    units = [
        {"id": f"unit-{number}", "kind": kind, "at": f"{'bdfh'[number % 4]}{number + 1}"}
        for number, kind in zip(
            range(12 * times), itertools.chain(["duck"], itertools.cycle(kinds)), strict=False
        )
    ]
    return {"map": "\n".join(rows), "units": units}


def calls(times, folder):
    data = scenario(times)
    match = rw.Match(RULES, data, seed=1)
    state, path = match.state, Path(folder, f"{times}.json")
    misspelt = [f"unti-{number}: wait" for number in range(12 * times)]

    def read():
        path.write_text(json.dumps(scenario(times)))
        RULES.start(path)

    def step():
        fresh = RULES.reseed(state, 1)
        RULES.step(fresh, [RULES.legal_orders(fresh, *RULES.actors(fresh))[-1]])

    def save():
        match.save(path)
        rw.Match.load(path).verify()

    return {
        "read a scenario and start": read,
        "list and step": step,
        "record a step in a match": lambda: (match.play(), match.undo()),
        "refuse a misspelt order for each unit": lambda: RULES.check(RULES.reseed(state, 1), misspelt),
        "view": lambda: RULES.view(state),
        "dump and load": lambda: RULES.load(RULES.dump(state)),
        "save, load and verify": save,
        "draw": lambda: rendering.svg(state, rules=RULES),
    }


def repeated(call, count):
    def work():
        for _ in range(count):
            call()
        return count

    return work


if __name__ == "__main__":
    print(f"{'Ten times the size costs':40}{'1 to 10':>16}{'10 to 100':>20}")
    with tempfile.TemporaryDirectory() as folder:
        sizes = {times: calls(times, folder) for times in (1, 10, 100)}
        for name in sizes[1]:
            cells = []
            for times in (1, 10):
                small, large = sizes[times][name], sizes[times * 10][name]
                *_, (ratio, _, _) = contest(repeated(large, 10 // times), repeated(small, 100 // times), 5)
                cells.append(f"{ratio:4.1f} time {peak_memory(large) / peak_memory(small):4.1f} memory")
            print(f"{name:40}", *cells, sep="  ", flush=True)
