"""A match's steps, as a chain that forks share and that never changes."""

from __future__ import annotations

import copy
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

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
    _legacy: bool = False  # Whether Rulewright 0.2 or earlier played it.


class Link:
    """A point in a match: the step that led to it, and the point before. The start has neither.

    :param state: None for what was played before the match was loaded.
    """

    checkpoint: Any = None
    """A dump of its state, if a store kept one."""
    text: str | None = None
    """The record as JSON, kept since a host saves after every step."""

    def __init__(self, previous: Link | None, record: Record | None, state: State | None) -> None:
        self.previous = previous
        self.record = record
        self.state = state
        self.length: int = 0 if previous is None else previous.length + 1
        self.step = record.step if record else 0

    def steps(self, since: int = 0) -> list[Link]:
        """The points up to this one, from the first whose number is past ``since``."""
        links, link = [], self
        while link.step > since and link.previous is not None:
            links.append(link)
            link = link.previous
        return links[::-1]

    def records(self, since: int = 0) -> tuple[Record, ...]:
        return tuple(link.record for link in self.steps(since) if link.record)

    def with_state(self, state: State) -> Link:
        link = copy.copy(self)
        link.state = state
        return link


class StoredLink(Link):
    """A point whose step is read from a store when it is first needed.

    :param read: Gives a step's record, the number of the step before it, and any checkpoint.
    """

    def __init__(self, step: int, length: int, read: Callable[[int], tuple[Record, int, Any]]) -> None:
        self.step, self.length, self.state, self._read = step, length, None, read

    @cached_property
    def _stored(self) -> tuple[Record, int, Any]:
        return self._read(self.step)

    @cached_property
    def record(self) -> Record | None:  # type: ignore[override]
        return self._stored[0] if self.step else None

    @cached_property
    def previous(self) -> Link | None:  # type: ignore[override]
        return StoredLink(self._stored[1], self.length - 1, self._read) if self.step else None

    @cached_property
    def checkpoint(self) -> Any:
        return self._stored[2] if self.step else None


def chain(records: tuple[Record, ...], states: list[State]) -> Link:
    """The last point of these steps, of whose states only the latest may be given."""
    padded = [*[None] * (len(records) + 1 - len(states)), *states]
    link = Link(None, None, padded[0])
    for record, state in zip(records, padded[1:], strict=True):
        link = Link(link, record, state)
    return link
