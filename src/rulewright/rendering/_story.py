"""A match step by step: what was recorded, with the positions that today's rules can still work out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import rulewright as rw

from .._dump import state_digest


class Step(NamedTuple):
    view: dict[str, Any] | None
    """None where the rules no longer lead to the recorded position."""
    events: list[dict[str, Any]]


def steps(match: rw.Match, side: str | None) -> Iterator[Step]:
    """The start, then each step. A match stores only its last state, so the orders are played again."""
    rules, history = match.rules, match.history
    try:
        state = match.first_state() if history else match.state
    except rw.RulewrightError:
        state = None
    yield Step(None if state is None else rules.view(state, side), [])
    for number, record in enumerate(history, 1):
        result = None if state is None else _again(rules, state, record)
        state = None if result is None else result.state
        known = match.state if number == len(history) else state
        # Without the same position, the working might be that of another rule than the one that was played.
        same = state is not None and state_digest(state) == record.digest
        if not same and number < len(history):
            known = None
        events = _with_working(record.events, result.events if result and same else (), side)
        yield Step(None if known is None else rules.view(known, side), events)


def _again(rules: rw.RuleSet, state: rw.State, record: rw.Record) -> rw.Result | None:
    try:
        if record.host:
            return rules.apply(state, record.orders[0].text, trace=True)
        return rules._step(state, record.orders, record.lenient, True, True, None)
    except rw.RulewrightError:
        return None


def _with_working(
    recorded: tuple[rw.Event, ...], traced: tuple[rw.Event, ...], side: str | None
) -> list[dict[str, Any]]:
    """The recorded events that the side may see, each with the fields that a trace adds to the same event."""
    events = []
    for index, event in enumerate(recorded):
        if event.seen_by(side):
            events.append(data := event.to_json())
            if index < len(traced) and traced[index].type == event.type:
                fields = rw.plain(traced[index].fields)
                if data["fields"].items() <= fields.items():
                    data["fields"] = fields
    return events
