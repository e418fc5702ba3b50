"""The record of what a step has written, for the rule sets that need to know."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol

from ..model.events import Event
from ..model.state import State
from ..rules.rule import Rule


class Write(NamedTuple):
    """One write to a draft."""

    holder: Any
    """The table of fields or of units, or the unit or turn whose attribute was assigned."""
    key: str
    old: object
    """What was there before. For a table it is ``ABSENT`` if nothing was."""
    field: str = ""
    """The name of the field that was written, if it was one."""

    def current(self) -> object:
        if isinstance(self.holder, dict):
            return self.holder.get(self.key, ABSENT)
        return getattr(self.holder, self.key)


ABSENT = object()


def changed_anything(writes: Iterable[Write]) -> bool:
    """Whether the position differs from what it was before these writes."""
    first: dict[tuple[int, str], Write] = {}
    for write in writes:
        first.setdefault((id(write.holder), write.key), write)
    return any(write.current() != write.old for write in first.values())


class StepInProgress(Protocol):
    """What the helpers of a draft read from it."""

    rule: Rule
    events: list[Event] | None
    journal: list[Write] | None

    @property
    def sides(self) -> tuple[str, ...]: ...

    def snapshot(self) -> State:
        """The position as it stands."""
