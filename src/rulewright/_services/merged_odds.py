"""Joining the ways through a step that reach the same state and tell the same story."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from .._core.base.equality import same
from .._core.base.field_types import unions_within
from .._core.base.fields import Field
from .._core.model.events import Event, EventType, template_fields
from .._core.model.state import Branch, State
from .._core.play.engine import Engine

T = TypeVar("T")


def merge(engine: Engine, likeliest_first: Iterable[Branch[T]]) -> list[Branch[T]]:
    """One branch for each state and story. Its events lack the numbers in which the ways differ."""
    groups: dict[State | _Exactly, dict[str, list[Branch[T]]]] = {}
    of_game, of_units = engine.cached(_fields_with_unions)
    kinds = engine.declared(EventType)
    for branch in likeliest_first:
        key = _Exactly(branch.state, of_game, of_units) if of_game or of_units else branch.state
        story = repr([_story(kinds.get(event.type), event) for event in branch.events])
        groups.setdefault(key, {}).setdefault(story, []).append(branch)
    merged = [branch for stories in groups.values() for ways in stories.values() for branch in _joined(ways)]
    return sorted(merged, key=lambda branch: -branch.probability)


def _is_number(value: object) -> bool:
    return type(value) in (int, Fraction)


def _story(kind: EventType | None, event: Event) -> list[object]:
    """All of an event but its details, which are the numbers in its optional fields and in its tables."""
    spoken = template_fields(kind.sentence) if kind and isinstance(kind.sentence, str) else ()
    story: list[object] = [event.type, event.rule, event.audience]
    for name, value in event.fields.items():
        if kind is None or name in spoken:
            story += name, value
        elif isinstance(value, Mapping):
            story += name, {key: ... if _is_number(item) else item for key, item in value.items()}
        else:
            story += name, ... if name in kind.optional and _is_number(value) else value
    return [*story, {side: told and _story(kind, told) for side, told in (event._versions or {}).items()}]


def _joined(ways: list[Branch[T]]) -> list[Branch[T]]:
    """The ways as one branch, unless a sentence cannot be told without a detail in which they differ."""
    first = ways[0]
    if len(ways) == 1:
        return ways
    try:
        first.events = tuple(map(_in_common, zip(*(way.events for way in ways), strict=True)))
    except KeyError:
        alike: dict[str, list[Branch[T]]] = {}
        for way in ways:
            alike.setdefault(repr([event.fields for event in way.events]), []).append(way)
        return [branch for group in alike.values() for branch in _joined(group)]
    first.probability = sum((way.probability for way in ways), Fraction())
    return [first]


def _in_common(events: Sequence[Event]) -> Event:
    """The first of these tellings of one event, less the details in which they differ."""
    first = events[0]
    if all(event.fields == first.fields for event in events):
        return first
    versions = {
        side: told and _in_common([event.told(side) or told for event in events])
        for side, told in (first._versions or {}).items()
    }
    fields = _shared([event.fields for event in events])
    sentence = first._sentence if isinstance(first._sentence, str) else first._sentence(fields)
    return Event(first.type, first.rule, fields, first.audience, sentence, versions or None, first._sides)


def _shared(tables: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    shared = {}
    for name, value in tables[0].items():
        if all(table[name] == value for table in tables):
            shared[name] = value
        elif isinstance(value, Mapping):
            shared[name] = _shared([table[name] for table in tables])
    return shared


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
