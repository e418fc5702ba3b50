"""A match step by step: as today's rules play it, and from where they differ, as it was recorded."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import rulewright as rw


class Step(NamedTuple):
    view: dict[str, Any] | None
    """None where the rules no longer lead to the recorded position."""
    events: list[dict[str, Any]]
    replayed: bool
    """If not, the events may be another version's or damaged, and are to be told but not drawn."""


def steps(match: rw.Match, side: str | None) -> Iterator[Step]:
    """The start, then each step. A match stores only its last state, so the orders are played again."""
    history, results = match.history, _replayed(match)
    for number, recorded in enumerate([(), *(record.events for record in history)]):
        result = next(results, None)
        state = result.state if result else match.state if number == len(history) else None
        view = None if state is None else match.rules.view(state, side)
        # Verifying ignores sentences, so the record's own are told only where nothing better is known.
        events = [event.to_json() for event in (result.events if result else recorded) if event.seen_by(side)]
        yield Step(view, events, result is not None)


def _replayed(match: rw.Match) -> Iterator[rw.Result]:
    """As far as the rules agree with the record."""
    with contextlib.suppress(rw.Mismatch, rw.InvalidData):
        yield rw.Result(match.first_state(), ())
        yield from match.replay(trace=True)
