"""Joining the ways through a step that reach the same state."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast

from ..base.equality import same
from ..base.field_types import unions_within
from ..base.fields import Field
from ..model.events import Event, EventType
from ..model.state import Branch, State
from .engine import Engine

T = TypeVar("T")


def merge(engine: Engine, likeliest_first: Iterable[Branch[T]]) -> list[Branch[T]]:
    """One branch for each state, with the events of the likeliest way to it."""
    ways: dict[State | _Exactly, list[Branch[T]]] = {}
    of_game, of_units = engine.cached(_fields_with_unions)
    for branch in likeliest_first:
        key = _Exactly(branch.state, of_game, of_units) if of_game or of_units else branch.state
        ways.setdefault(key, []).append(branch)
    for first, *others in ways.values():
        first.probability += sum(other.probability for other in others)
        types = [event.type for event in first.events]
        if alike := [other.events for other in others if [event.type for event in other.events] == types]:
            stories = zip(first.events, *alike, strict=True)
            first.events = tuple(_Merged.of(engine, event, rest) for event, *rest in stories)
    return sorted((first for first, *_ in ways.values()), key=lambda branch: -branch.probability)


def _fields_with_unions(engine: Engine) -> tuple[list[Any], list[Any]]:
    def among(fields: Mapping[str, Field[Any]]) -> list[Any]:
        return [field for field in fields.values() if any(unions_within(field.type))]

    return among(engine.game_fields), among(engine.unit_fields)


class _Exactly:
    """A state as a key that also tells apart equal members of a union, such as two ``NamedTuple``s."""

    def __init__(self, state: State, of_game: list[Any], of_units: list[Any]) -> None:
        self.state = state
        self.values = [state[field] for field in of_game]
        self.values += [unit[field] for unit in state.units.values() for field in of_units]

    def __hash__(self) -> int:
        return hash(self.state)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, _Exactly)
            and self.state == other.state
            and same(self.values, other.values, exactly=True)
        )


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
            merged._common = Event(told.type, told.rule, common, None, told._sentence)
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
            return self._say(language, "event", self.type, self._common.fields, self._common.sentence)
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
