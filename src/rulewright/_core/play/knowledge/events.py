"""What each side is told of a step's events, where sight or a secret rule keeps anything from it."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ...base.sentences import fill
from ...model.events import SECRET, Event, EventType
from ...model.state import State, with_dice_of
from ...rules.turn import Turn
from ..engine import Engine
from ..journal import StepInProgress
from .sight import sight_of

Versions = dict[str | None, Event | None]


def redactor_for(engine: Engine, start: State) -> EventRedactor | None:
    """A redactor for one step, unless the rule set keeps nothing in an event from anyone."""
    return EventRedactor(engine, start) if engine.has_fog or engine.secret_hooks else None


class EventRedactor:
    """Follows what the sides see during one step."""

    def __init__(self, engine: Engine, start: State) -> None:
        self._engine = engine
        self._start = self._now = Turn(engine, start)
        # For units that have left the game: the last position that had them.
        self._last_with: dict[str, Turn] = {}
        self.watched_hooks: set[str] = set()
        """The hooks that ran in the latest ``turn.watch``, whose working an event may then report."""

    def versions(
        self, turn: StepInProgress, kind: EventType, event: Event, cause: Event | None
    ) -> Versions | None:
        """What those who may not have all of the event are told instead.

        :param cause: The event that the running trigger reacts to, if this one is to have its audience.
        """
        fields, rule = event.fields, SECRET if turn.rule.secret else event.rule
        if self.watched_hooks & self._engine.secret_hooks and not fields.keys().isdisjoint(kind.working):
            fields = {name: value for name, value in fields.items() if name not in kind.working}
        if self._engine.has_fog and (kind.units or kind.cells):
            self._look(turn.snapshot())
        versions: Versions = {}
        for side in (*turn.sides, None) if event.audience is None else event.audience:
            shown = self._mask(kind, fields, side) if self._engine.has_fog else fields
            if shown is None or (cause is not None and not (kind.units or kind.cells or cause.told(side))):
                versions[side] = None
            elif shown is not event.fields or rule != event.rule:
                say = kind._say if shown is fields else functools.partial(_vague_sentence, kind)
                versions[side] = Event(event.type, rule, shown, event.audience, say)
        return versions or None

    def _look(self, position: State) -> None:
        last = self._now.before
        if with_dice_of(position, last) != last:
            self._last_with |= dict.fromkeys(last.units.keys() - position.units.keys(), self._now)
            self._now = Turn(self._engine, position)

    def _sees_unit(self, side: str | None, id: str) -> bool:
        latest = self._now if id in self._now.units else self._last_with[id]
        return id in sight_of(self._start, side).units or id in sight_of(latest, side).units

    def _sees_cell(self, side: str | None, cell: str) -> bool:
        return sight_of(self._start, side).has_cell(cell) or sight_of(self._now, side).has_cell(cell)

    def _mask(self, kind: EventType, fields: Mapping[str, Any], side: str | None) -> Mapping[str, Any] | None:
        """The fields with None for what the side does not see, or None if it sees nothing of the event."""
        units = {
            id: self._sees_unit(side, id)
            for id in _named(fields, kind.units)
            if id in self._now.units or id in self._last_with
        }
        cells = {at: self._sees_cell(side, at) for at in _named(fields, kind.cells) if at in self._now.board}
        if all(units.values()) and all(cells.values()):
            return fields
        if not any((units or cells).values()):
            return None
        shown = {name: None if name in kind.revealing else value for name, value in fields.items()}
        for names, seen in ((kind.units, units), (kind.cells, cells)):
            shown |= {name: _hide(fields[name], seen) for name in names if name in fields}
        return {name: value for name, value in shown.items() if name not in kind.working}


def _named(fields: Mapping[str, Any], names: Iterable[str]) -> Iterator[str]:
    for name in names:
        yield from _texts_in(fields.get(name))


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (tuple, list, set, frozenset)):
        for item in value:
            yield from _texts_in(item)


def _hide(value: Any, seen: Mapping[str, bool]) -> Any:
    if isinstance(value, (set, frozenset)):  # Sorted once hidden, since a place in the order says something.
        return tuple(sorted((_hide(item, seen) for item in value), key=repr))
    if isinstance(value, (tuple, list)):
        return tuple(_hide(item, seen) for item in value)
    return None if isinstance(value, str) and not seen.get(value, True) else value


def _vague_sentence(kind: EventType, fields: Mapping[str, Any]) -> str:
    """A function gets None for what is unseen. A template cannot test for that, so it gets a word."""
    if not isinstance(kind.sentence, str):
        return kind.sentence(fields)
    words = (
        dict.fromkeys(kind.revealing, _Vague("something"))
        | dict.fromkeys(kind.units, _Vague("someone"))
        | dict.fromkeys(kind.cells, _Vague("somewhere"))
    )
    return fill(
        kind.sentence, {name: words.get(name) if value is None else value for name, value in fields.items()}
    )


class _Vague:
    """A word that stands for a hidden value, however a template formats or indexes it."""

    def __init__(self, word: str) -> None:
        self._word = word

    def __repr__(self) -> str:
        return self._word

    def __format__(self, specification: str) -> str:
        return self._word

    def __getitem__(self, key: object) -> _Vague:
        return self
