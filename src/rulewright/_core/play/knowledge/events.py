"""What each side is told of a step's events and questions, where fog or a secret rule hides anything."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...model.events import SECRET, Event, EventType
from ...model.question import Question
from ...model.state import State
from ..engine import Engine
from ..journal import StepInProgress
from .masks import SOMEONE, SOMETHING, SOMEWHERE, masked, names_in, texts_in, without_words
from .step_sight import StepSight

Versions = dict[str | None, Event | None]


def redactor_for(engine: Engine, start: State) -> EventRedactor | None:
    """A redactor for one step, unless the rule set keeps nothing in an event from anyone."""
    return EventRedactor(engine, start) if engine.has_fog or engine.secret_hooks else None


class EventRedactor:
    """Makes, for each side, the version of an event or a question that it may know."""

    def __init__(self, engine: Engine, start: State) -> None:
        self._secret_hooks = engine.secret_hooks
        self._sight = StepSight(engine, start) if engine.has_fog else None
        self.watched_hooks: set[str] = set()
        """The hooks that ran in the latest ``turn.watch``, whose working an event may then report."""

    def versions(
        self, turn: StepInProgress, kind: EventType, event: Event, cause: Event | None
    ) -> Versions | None:
        """What those who may not have all of the event are told instead.

        :param cause: The event that the running trigger reacts to, if this one is to have its audience.
        """
        fields, rule = event.fields, SECRET if turn.rule.secret else event.rule
        if kind.working and self.watched_hooks & self._secret_hooks and fields.keys() & kind.working:
            fields = {name: value for name, value in fields.items() if name not in kind.working}
        if self._sight is None and cause is None and fields is event.fields and rule == event.rule:
            return None
        named = self._sight and _Mentions(self._sight, turn, kind, fields)
        versions: Versions = {}
        for side in (*turn.sides, None) if event.audience is None else event.audience:
            unseen = named.unseen_by(side) if named else {}
            if (cause is not None and not (kind.units or kind.cells or cause.told(side))) or (
                named and unseen and named.is_all_in(unseen)
            ):
                versions[side] = None
            elif named and unseen:
                shown = {
                    name: value for name, value in named.mask(unseen).items() if name not in kind.working
                }
                shown |= dict.fromkeys(shown.keys() & kind.revealing, SOMETHING)
                sentence = _VagueSentence(kind, shown)
                versions[side] = Event(
                    event.type, rule, without_words(shown), event.audience, sentence, None, turn.sides
                )
            elif fields is not event.fields or rule != event.rule:
                versions[side] = Event(event.type, rule, fields, event.audience, kind._say, None, turn.sides)
        return versions or None

    def question_fields(
        self, turn: StepInProgress, side: str, question: Question, fields: Mapping[str, Any]
    ) -> Mapping[str, Any]:
        """The fields with a vague word for each unit and cell that the side cannot see."""
        if self._sight is None:
            return fields
        named = _Mentions(self._sight, turn, question, fields)
        unseen = named.unseen_by(side)
        return named.mask(unseen) if unseen else fields


class _Mentions:
    """The units and cells that some fields name: in the declared fields, or else wherever they are found."""

    def __init__(
        self, sight: StepSight, turn: StepInProgress, kind: EventType | Question, fields: Mapping[str, Any]
    ) -> None:
        self._sight, self._fields = sight, fields
        self._units: set[tuple[str, str]] = set()  # Each is a field's name and a text in that field.
        self._cells: set[tuple[str, str]] = set()
        self._in_prose: dict[tuple[str, str], list[str]] = {}
        self._finds_units, self._finds_cells = kind._finds_units, kind._finds_cells
        if not (kind.units or kind.cells or kind._finds_units or kind._finds_cells):
            return
        sight.look(turn)

        def is_name(text: str) -> bool:
            return text in turn.sides or sight.is_unit(text) or sight.is_cell(text)

        for name, value in fields.items():
            declared = name in kind.units or name in kind.cells
            for text in texts_in(value) if declared or self._finds_units or self._finds_cells else ():
                found = not declared and text not in turn.sides
                if (name in kind.units or (found and self._finds_units)) and sight.is_unit(text):
                    self._units.add((name, text))
                elif (name in kind.cells or (found and self._finds_cells)) and sight.is_cell(text):
                    self._cells.add((name, text))
                elif found:
                    self._in_prose[name, text] = [
                        it for it in names_in(text, is_name) if it not in turn.sides
                    ]

    def unseen_by(self, side: str | None) -> dict[tuple[str, str], str]:
        """The word that stands in for each mention of something that the side cannot see."""
        sight = self._sight
        unseen: dict[tuple[str, str], str] = {
            mention: SOMETHING
            for mention, words in self._in_prose.items()
            for word in words
            if (self._finds_units and sight.is_unit(word) and not sight.sees_unit(side, word))
            or (self._finds_cells and sight.is_cell(word) and not sight.sees_cell(side, word))
        }
        unseen |= {mention: SOMEONE for mention in self._units if not sight.sees_unit(side, mention[1])}
        return unseen | {
            mention: SOMEWHERE for mention in self._cells if not sight.sees_cell(side, mention[1])
        }

    def is_all_in(self, unseen: Mapping[tuple[str, str], str]) -> bool:
        """Whether a side that misses these sees no unit or, where no unit is named, no cell."""
        return (self._units or self._cells or unseen.keys()) <= unseen.keys()

    def mask(self, unseen: Mapping[tuple[str, str], str]) -> dict[str, Any]:
        def mask_field(name: str) -> Any:
            return masked(self._fields[name], lambda text: unseen.get((name, text), text))

        return {**self._fields, **{name: mask_field(name) for name, _ in unseen}}


class _VagueSentence:
    """A sentence with words such as "someone". A function that declares its fields gets None to test for."""

    def __init__(self, kind: EventType, worded: Mapping[str, Any]) -> None:
        self._kind, self._worded = kind, worded

    def __call__(self, fields: Mapping[str, Any]) -> str:
        kind = self._kind
        declared = () if isinstance(kind.sentence, str) else (*kind.units, *kind.cells, *kind.revealing)
        return kind._say(
            {name: value if name in declared else self._worded[name] for name, value in fields.items()}
        )
