"""A match step by step: as today's rules play it, and from where they differ, as it was recorded."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import rulewright as rw


class Step(NamedTuple):
    view: dict[str, Any] | None
    """None where the rules no longer lead to the recorded position."""
    events: list[dict[str, Any]]
    replayed: bool = True
    """If not, the events may be another version's or damaged, and are to be told but not drawn."""


class Viewer(NamedTuple):
    """Whom a picture is for. Nothing reaches one but through these two methods."""

    side: str | None = None
    everything: bool = False
    language: str | None = None

    def view(self, rules: rw.RuleSet, state: rw.State) -> dict[str, Any]:
        return rules.view(state, self.side, everything=self.everything, language=self.language)

    def events(self, result: rw.Result) -> list[dict[str, Any]]:
        if self.everything:
            return [event.to_json(self.language) for event in result.events]
        return result.events_for(self.side, language=self.language)


def walk(match: rw.Match, trace: bool = False) -> Iterator[tuple[rw.State | None, Sequence[rw.Event]]]:
    """The state and events of the start and of each step. From the first that differs, the state is None.

    Verifying ignores sentences, so the record's own events are given only where nothing better is known.
    """
    told = 0
    with contextlib.suppress(rw.Mismatch, rw.InvalidData):
        yield match.first_state(), ()
        told += 1
        for result in match.replay(trace=trace):
            yield result.state, result.events
            told += 1
    for events in [(), *(record.events for record in match.history)][told:]:
        yield None, events


def steps(match: rw.Match, viewer: Viewer) -> Iterator[Step]:
    """What the viewer saw of the start, then of each step. The last position is always known."""
    last = len(match.history)
    for number, (replayed, events) in enumerate(walk(match, trace=True)):
        state = match.state if replayed is None and number == last else replayed
        view = None if state is None else viewer.view(match.rules, state)
        yield Step(view, viewer.events(rw.Result(state or match.state, tuple(events))), replayed is not None)
