"""A save with an open question, submitted orders and dropped ones, damaged at each place in turn."""

import contextlib

import pytest

import rulewright as rw
from core import race
from robustness.samples import places, spoilt
from rulewright import hooks

SURE = rw.Question("sure", "Are you sure?")


@rw.rule(hooks.resolve, owns=[SURE])
def doubt(turn, orders):
    turn.ask("red", SURE, ["no", "yes"])


@pytest.mark.filterwarnings("ignore::rulewright.RulewrightWarning")
@pytest.mark.parametrize(
    "value", [None, *(pytest.param(odd, marks=pytest.mark.slow) for odd in (-1, "x", [[]], {"$type": "x"}))]
)
def test_it_goes_on_or_is_refused(value):
    rules = rw.assemble(race, add=[doubt])
    match = rw.Match(rules, seed=1)
    match.play({"red": ["hare run", "x" * 2000]}, lenient=True)
    match.submit("red", "yes")
    data, finished = match.dump(), 0
    whole = rw.Match.load(data, game=rules)
    whole.resolve(), whole.verify()
    assert len(whole.history) == 2
    for place in places(data):
        # The race does not check its scenario, and the list of rules is only for the record.
        if place and place[0] not in ("rules", "scenario") and "rows" not in place:
            try:
                loaded = rw.Match.load(spoilt(data, place, "set", value), game=rules)
            except rw.RulewrightError:
                continue
            assert set(loaded.waiting) <= set(loaded.state.sides)
            # A paused step is replayed, so damage to its record may show only now.
            with contextlib.suppress(rw.Mismatch):
                loaded.resolve(), loaded.dump(), loaded.verify()
                finished += 1
    assert finished < len(list(places(data))) / 2
