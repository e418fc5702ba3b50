"""A match's steps, as a chain that forks share and that never changes."""

from __future__ import annotations

from typing import NamedTuple

import attrs

from ..._core.model.events import Event
from ..._core.model.state import State


class Submitted(NamedTuple):
    """An order as it was given."""

    text: str
    """Its text."""
    side: str | None
    """The side that gave it, if it came in a mapping by side."""


@attrs.frozen
class Record:
    """One step of a match."""

    orders: tuple[Submitted, ...]
    """The orders as they were given, dropped ones included."""
    lenient: bool
    """Whether illegal orders were dropped."""
    host: bool
    """Whether it was a host's order, given through ``apply``."""
    events: tuple[Event, ...]
    """What happened."""
    digest: str
    """A hash of the state that it led to."""
    answers: tuple[str, ...] = ()
    """The answers that were given through ``answer=``, without stopping."""
    omitted: int = 0
    """How many more orders were dropped than ``orders`` and ``events`` show."""
    _keep_dropped: bool = False  # Whether a replay may take the record's word for what was dropped.
    step: int = 0
    """The number that :attr:`Match.step` had after it."""


class Link:
    """A point in a match: the step that led to it, and the point before. The start has neither.

    :param state: None for what was played before the match was loaded.
    """

    __slots__ = ("length", "previous", "record", "sound", "state", "step", "text")

    def __init__(self, previous: Link | None, record: Record | None, state: State | None) -> None:
        self.previous = previous
        self.record = record
        self.state = state
        self.length: int = 0 if previous is None else previous.length + 1
        self.step = record.step if record else 0
        self.sound = state is None
        """Whether the record is known to load."""
        self.text: str | None = None
        """The record as JSON, kept since a host saves after every step."""

    def steps(self, since: int = 0) -> list[Link]:
        """The points up to this one, from the first whose number is past ``since``."""
        links, link = [], self
        while link.step > since and link.previous is not None:
            links.append(link)
            link = link.previous
        return links[::-1]

    def records(self, since: int = 0) -> tuple[Record, ...]:
        return tuple(link.record for link in self.steps(since) if link.record)


def chain(records: tuple[Record, ...], states: list[State]) -> Link:
    """The last point of these steps, of whose states only the latest may be given."""
    padded = [*[None] * (len(records) + 1 - len(states)), *states]
    link = Link(None, None, padded[0])
    for record, state in zip(records, padded[1:], strict=True):
        link = Link(link, record, state)
    return link
