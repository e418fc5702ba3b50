"""An event as JSON data, and back, with what each side was told of it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

from ..._core.base.values import plain
from ..._core.model.events import Event


@attrs.frozen
class _Version:
    rule: str
    fields: Mapping[str, object]
    sentence: str


@attrs.frozen
class _Told:
    side: str | None
    event: _Version | None


@attrs.frozen
class StoredEvent:
    type: str
    rule: str
    fields: Mapping[str, object]
    audience: tuple[str, ...] | None
    sentence: str
    told: tuple[_Told, ...] = ()


def dump_event(event: Event) -> dict[str, Any]:
    data = event.to_json()
    if event._versions:
        data["told"] = [
            {"side": side, "event": told and plain(_Version(told.rule, told.fields, told.sentence))}
            for side, told in event._versions.items()
        ]
    return data


def load_event(stored: StoredEvent, sides: tuple[str, ...]) -> Event:
    def version(told: _Version | None) -> Event | None:
        return (
            None
            if told is None
            else Event(stored.type, told.rule, told.fields, stored.audience, told.sentence, None, sides)
        )

    versions = {told.side: version(told.event) for told in stored.told}
    return Event(
        stored.type,
        stored.rule,
        stored.fields,
        stored.audience,
        stored.sentence,
        versions or None,
        sides,
    )
