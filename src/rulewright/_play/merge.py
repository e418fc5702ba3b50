"""Joining the ways through a step that reach the same state."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast

from .._model.events import Event, EventType
from .._model.state import Branch, State
from .engine import Engine

T = TypeVar("T")


def merge(engine: Engine, likeliest_first: Iterable[Branch[T]]) -> list[Branch[T]]:
    """One branch for each state, with the events of the likeliest way to it."""
    ways: dict[State, list[Branch[T]]] = {}
    for branch in likeliest_first:
        ways.setdefault(branch.state, []).append(branch)
    for first, *others in ways.values():
        first.probability += sum(other.probability for other in others)
        types = [event.type for event in first.events]
        if alike := [other.events for other in others if [event.type for event in other.events] == types]:
            stories = zip(first.events, *alike, strict=True)
            first.events = tuple(_Merged.of(engine, event, rest) for event, *rest in stories)
    return sorted((first for first, *_ in ways.values()), key=lambda branch: -branch.probability)


class _Merged(Event):
    """An event of several ways. Its sentence leaves out the details in which they differ, such as a die."""

    __slots__ = ("_common",)
    _common: Event

    @classmethod
    def of(cls, engine: Engine, event: Event, others: Sequence[Event]) -> Event:
        kind = engine.declared(EventType).get(event.type)
        if kind is None or all(other.fields == event.fields for other in others):
            return event

        def with_common_sentence(told: Event, versions: Mapping[str | None, Event | None] | None) -> Event:
            merged = cls(told.type, told.rule, told.fields, told.audience, told._sentence, versions)
            common = _common_fields(kind, told.fields, [other.fields for other in (event, *others)])
            merged._common = Event(told.type, told.rule, common, None, told._sentence, None, told._catalogues)
            merged._catalogues = told._catalogues
            return merged

        versions = {
            side: it and with_common_sentence(it, None) for side, it in (event._versions or {}).items()
        }
        return with_common_sentence(event, versions or None)

    @property
    def sentence(self) -> str:
        try:
            return self._common.sentence
        except KeyError:  # It cannot be told without that detail.
            return super().sentence

    def say(self, language: str | None) -> str:
        try:
            return self._common.say(language)
        except KeyError:
            return super().say(language)


def _common_fields(
    kind: EventType, fields: Mapping[str, Any], ways: Sequence[Mapping[str, Any]]
) -> dict[str, Any]:
    """The fields, less the optional ones and the entries of tables that are not the same in every way."""

    def agree(values: list[Any]) -> bool:
        return all(value == values[0] for value in values)

    common = {}
    for name, value in fields.items():
        values = [way.get(name) for way in ways]
        if isinstance(value, Mapping) and all(isinstance(table, Mapping) for table in values):
            tables = cast("list[Mapping[str, Any]]", values)
            common[name] = {
                key: it for key, it in value.items() if agree([table.get(key) for table in tables])
            }
        elif name not in kind.optional or agree(values):
            common[name] = value
    return common
