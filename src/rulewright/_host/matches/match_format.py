"""The layout of a saved match."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

from ..._core.base.limits import NESTING, allowed
from ..._services.data_limits import Limits, bounded_copy
from ..._services.storage.event_file import StoredEvent
from .now import Upgrade
from .pending import SideOrders

HEADROOM = 8
"""The match's own tables must not count against the nesting that a scenario or an event may have."""


@attrs.frozen
class _Rule:
    id: str
    plugin: str
    version: str | None


@attrs.frozen
class _Order:
    text: str
    side: str | None


@attrs.frozen
class StoredStep:
    step: int
    orders: tuple[_Order, ...]
    lenient: bool
    events: tuple[StoredEvent, ...]
    digest: str
    host: bool = False
    answers: tuple[str, ...] = ()
    omitted: int = attrs.field(default=0, metadata={"minimum": 0})
    keep_dropped: bool = False
    legacy: bool = False

    def __attrs_post_init__(self) -> None:
        if self.host and len(self.orders) != 1:
            raise ValueError("A host's step has exactly one order.")


@attrs.frozen
class StoredPart:
    """A step that is stored by itself."""

    record: StoredStep
    previous: int = attrs.field(metadata={"minimum": 0})
    checkpoint: object = None

    def __attrs_post_init__(self) -> None:
        if self.previous >= self.record.step:
            raise ValueError("A step's number must be past that of the step before it.")


@attrs.frozen
class _LastPart:
    step: int = attrs.field(metadata={"minimum": 0})
    length: int = attrs.field(metadata={"minimum": 0})


@attrs.frozen
class StoredMatch:
    ruleset: str
    add: tuple[str, ...]
    without: tuple[str, ...]
    rules: tuple[_Rule, ...]
    settings: Mapping[str, object]
    scenario: Mapping[str, object]
    seed: str
    versions: Mapping[str, str]
    steps: tuple[StoredStep, ...]
    state: object
    step: int
    current_since: int = attrs.field(metadata={"minimum": 0})
    board: object = None
    metadata: Mapping[str, object] = attrs.field(factory=dict)
    submitted: tuple[SideOrders, ...] = ()
    upgraded: Upgrade | None = None
    legacy: bool = False
    last_part: _LastPart | None = None
    """Where the history ends, if its steps are stored apart."""


def bounded(data: Any, source: str, limits: Limits) -> Any:
    return bounded_copy(
        data, source, {NESTING.name: allowed(NESTING, limits) + HEADROOM}, written_by_hand=False
    )
