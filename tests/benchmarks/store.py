"""A stored match's submit, late in the match and in a full database. It uses SQLite, or two URLs given."""

import sys
import tempfile
from pathlib import Path

from timing import contest, spread

import rulewright as rw
from rulewright.store import Store

RULES = rw.assemble("campaign")
ORDERS = ["Ejército 1: Avanzar a Módena", "Ejército 1: Mantener"]


def match_at(step):
    """Every unit holds, so that only the length of the history differs."""
    match = rw.Match(RULES, RULES.scenario().data | {"turn_limit": 1000}, seed=1)
    while match.step < step:
        match.resolve()
    return match


def submits(store, id):
    def work():
        for order in ORDERS * 10:
            with store.open(id) as match:
                assert not match.submit("Florencia", order, step=match.step)
        return 20

    return work


def report(title, first, second):
    one, other, ratios = contest(first, second)
    print(f"{title}: {spread(ratios)} ({one * 1e3:.1f} ms and {other * 1e3:.1f} ms of CPU)", flush=True)


def main(few, many):
    early = match_at(3)
    few.create("late", match_at(300))
    for store, count in ((few, 9), (many, 10_000)):
        for number in range(count):
            store.create(str(number), early)
    report("step 300 over step 3", submits(few, "late"), submits(few, "5"))
    report("10,000 matches over 10", submits(many, "5000"), submits(few, "5"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        urls = sys.argv[1:] or [Path(folder, name) for name in ("few.db", "many.db")]
        main(*(Store(url, RULES) for url in urls))
