"""Running a paused step again, while comparing what one side sees with what it saw."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from typing import Any

import attrs

from ..._core.base.values import plain
from ..._core.model.events import Event, EventType
from ..._core.model.question import OpenQuestion
from ..._core.model.rng import Rng
from ..._core.model.state import State, StepStart, pause_of
from ..._core.play.draft import Draft
from ..._core.play.engine import Engine
from ..._core.play.knowledge.views import build_view
from ..._core.play.question_log import Paused, QuestionLog
from ..._core.play.step import run_opening
from ..._core.play.tape import Diverged, Draw

_MOST_WORDS = 100


class _WatchedDraft(Draft):
    __slots__ = ("on_event",)
    on_event: Callable[[Event], None]

    def emit(self, event: EventType, /, *, audience: Iterable[str] | None = None, **fields: Any) -> None:
        super().emit(event, audience=audience, **fields)
        assert self.events
        self.on_event(self.events[-1])


def _words_in_common(one: object, other: object) -> tuple[int, int]:
    """How many words are in the same place, and how many are in the same sequence."""
    first, second = (re.findall(r"\w+", repr(it))[:_MOST_WORDS] for it in (one, other))
    blocks = SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks()
    return sum(map(str.__eq__, first, second)), sum(block.size for block in blocks)


@attrs.define
class Replay:
    """One run of a step as far as a question. It stops at the first observation that is not as expected."""

    engine: Engine
    side: str
    answers: Sequence[str]
    """The answers that were really given. The run pauses at the next question."""
    expected: Sequence[object] | None = None
    observations: list[object] = attrs.field(factory=list)
    """What the side has seen as expected: events, who was asked or its own questions, and lastly its view."""
    events: list[Event] = attrs.field(factory=list)
    """The events as the side was told them."""
    events_and_options: list[Event] = attrs.field(factory=list)
    """The same, with an event ``asked`` for the options of each of the side's questions."""
    nearness: tuple[int, int] = (0, 0)
    """How like the expected observation the first wrong one was, by two measures."""

    def run(
        self,
        start: StepStart,
        dice: Rng | None,
        draws: Iterable[Draw] = (),
        rival_answer: Callable[[OpenQuestion], str] | None = None,
    ) -> State | None:
        """The paused state, or None if the side could tell it from the real one.

        :param draws: Results to use before the dice.
        :param rival_answer: Answers in place of the rivals' real ones.
        """

        def answer(question: OpenQuestion) -> str:
            self._observe(question if question.side == self.side else question.side)
            if question.side == self.side:
                self.events_and_options.append(Event("asked", "", {"options": question.options}, None, ""))
            if len(log.answers) == len(self.answers):
                raise Paused
            if question.side != self.side and rival_answer is not None:
                return rival_answer(question)
            if (real := self.answers[len(log.answers)]) not in question.options:
                raise Diverged
            return real

        log = QuestionLog(self.engine.limits, answer, draws=draws)
        turn = _WatchedDraft(self.engine, start.state, dice, events=True, questions=log)
        turn.on_event = self._tell
        try:
            state = run_opening(self.engine, turn, start, log).state
            if pause_of(state) is None:
                return None
            self._observe(build_view(self.engine, state, self.side))
        except Diverged:
            return None
        return state

    def _tell(self, event: Event) -> None:
        if told := event.told(self.side):
            self._observe((told.type, plain(told.fields)))
            self.events.append(told)
            self.events_and_options.append(told)

    def _observe(self, seen: object) -> None:
        count = len(self.observations)
        if self.expected is not None and [seen] != (expected := self.expected[count : count + 1]):
            self.nearness = _words_in_common([seen], expected)
            raise Diverged
        self.observations.append(seen)
