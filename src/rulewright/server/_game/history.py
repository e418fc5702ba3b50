"""The steps of a live game, kept so that a page can show each and the host can go back to it."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

import attrs

import rulewright as rw
from rulewright.rendering._replay.steps import walk


@attrs.frozen(eq=False)
class Played:
    """The start, or a step. Of an opened match that no longer replays, only the events may be known."""

    rules: rw.RuleSet
    state: rw.State | None
    events: Sequence[rw.Event]
    match: rw.Match | None
    """The match as it then stood, to go back to."""
    replayed: bool = True


def all_steps(match: rw.Match) -> list[Played]:
    forks, earlier = {len(match.history): match.fork()}, match.fork()
    with contextlib.suppress(rw.Mismatch, rw.InvalidData):
        for number in reversed(range(len(match.history))):
            earlier.undo()
            forks[number] = earlier.fork()
    steps = [
        Played(match.rules, state, events, forks.get(number), state is not None)
        for number, (state, events) in enumerate(walk(match, trace=True))
    ]
    return [*steps[:-1], attrs.evolve(steps[-1], state=match.state)]


def last_step(match: rw.Match, before: rw.State) -> Played:
    """The step that was just played. A match records no working, so it is played once more for that."""
    record = match.history[-1]
    events: Sequence[rw.Event] = record.events
    with contextlib.suppress(Exception):  # The step stands, even if an unfinished rule does not repeat it.
        again = match.rules.step(before, orders_by_side(record), lenient=True, trace=True)
        if again.state == match.state:
            events = again.events
    return Played(match.rules, match.state, events, match.fork())


def orders_by_side(record: rw.Record) -> dict[str | None, list[str]]:
    orders: dict[str | None, list[str]] = {}
    for order in record.orders:
        orders.setdefault(order.side, []).append(order.text)
    return orders
