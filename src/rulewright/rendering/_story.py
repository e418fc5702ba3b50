"""A match step by step: what was recorded, with the positions that today's rules can still work out."""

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
        yield Step(view, _with_working(recorded, result.events if result else (), side), result is not None)


def _replayed(match: rw.Match) -> Iterator[rw.Result]:
    """As far as the rules agree with the record."""
    with contextlib.suppress(rw.Mismatch, rw.InvalidData):
        yield rw.Result(match.first_state(), ())
        yield from match.replay(trace=True)


def _with_working(
    recorded: tuple[rw.Event, ...], traced: tuple[rw.Event, ...], side: str | None
) -> list[dict[str, Any]]:
    """The recorded events that the side may see, each with the fields that a trace adds to it."""
    return [
        event.to_json() | ({"fields": rw.plain(traced[index].fields)} if traced else {})
        for index, event in enumerate(recorded)
        if event.seen_by(side)
    ]
