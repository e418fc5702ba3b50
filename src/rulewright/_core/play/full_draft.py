"""The draft of a step in a rule set with triggers, questions or secrets. Others pay for none of this."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ..base.errors import LimitExceeded
from ..base.limits import REACTIONS
from ..model.events import Event, EventType
from ..model.question import Question
from ..model.rng import Rng
from ..model.state import State
from ..model.unit import read_only
from ..rules import hooks
from ..rules.draft import Draft
from ..rules.hook import AnyHook, Hook
from ..rules.rule import Rule
from .engine import Engine
from .knowledge.events import EventRedactor
from .question_log import QuestionLog, checked_options
from .tape import TapedRng

T = TypeVar("T")


class FullDraft(Draft):
    """A draft that queues events for triggers, asks questions, and works out who is told what.

    :param dialogue: What answers its questions. With none, each gets its default.
    """

    __slots__ = (
        "_cause",
        "_redactor",
        "_secret_working",
        "_watching",
        "dialogue",
        "draws_by_event",
        "pending",
    )
    _engine: Engine

    def __init__(
        self,
        engine: Engine,
        state: State,
        dice: Rng | None,
        events: bool,
        trace: bool,
        dialogue: QuestionLog | None,
    ) -> None:
        super().__init__(engine, state, dice, events, trace)
        self.recording = events or engine.has_triggers
        self._cause: Event | None = None
        self._watching = self._secret_working = False
        keeps_secrets = events and (engine.has_fog or engine.has_secret_rules)
        self._redactor = EventRedactor(engine, state) if keeps_secrets else None
        self.dialogue = dialogue
        self.pending: deque[Event] = deque()
        """The events whose triggers have yet to run."""
        self.draws_by_event: list[int] = []
        """How many draws had been made at each event that was kept."""

    @property
    def rng(self) -> Rng:
        dice = super().rng
        return dice if self.dialogue is None else TapedRng(self.dialogue.tape, self._rule.stream, dice)

    def ask(
        self, side: str, question: Question, options: Iterable[str], /, always: bool = False, **fields: Any
    ) -> str:
        self._require_declared(question)
        given = checked_options(self, side, question, options)
        if self.dialogue is None or (len(given) == 1 and not always):
            return given[0]
        return self.dialogue.ask(self, side, question, given, fields)

    def emit(self, event: EventType, /, *, audience: Iterable[str] | None = None, **fields: Any) -> None:
        if self._committed:
            read_only()
        # The events before the question that a step is resumed from were delivered then.
        keep = self.events is not None and not (self.dialogue is not None and self.dialogue.replaying)
        triggers = self._engine.has_triggers and self._engine.cached(reacts_to, event.name)
        if not (keep or triggers):
            return
        if (given := tuple(fields)) not in event._accepted:
            event._check(given)
        cause = self._cause if audience is None else None
        if audience is not None:
            audience = (audience,) if isinstance(audience, str) else tuple(audience)
        made = Event(
            event.name,
            self._rule.group,
            fields,
            cause.audience if cause else audience,
            event._say,
            None,
            self._engine.catalogues,
        )
        if self._redactor is not None:
            made._versions = self._redactor.versions(self, event, made, cause, self._secret_working)
        if keep and self.events is not None:
            self.events.append(made)
            self.draws_by_event.append(len(self.dialogue.tape.draws) if self.dialogue else 0)
        if triggers:
            untraced = {name: value for name, value in fields.items() if name not in event.working}
            self.pending.append(
                Event(
                    made.type,
                    made.rule,
                    untraced,
                    made.audience,
                    event._say,
                    made._versions,
                    made._catalogues,
                )
            )

    def run_triggers(self) -> None:
        super().run_triggers()
        if self._cause is not None:  # A trigger has called it, and the events must keep their order.
            return
        most = len(self.pending) + self._engine.limits[REACTIONS.name]
        recent: deque[str] = deque(maxlen=100)
        try:
            while self.pending:
                if (most := most - 1) < 0:
                    raise endless(self._engine, "Triggers keep setting one another off", recent)
                self._cause = self.pending.popleft()
                recent.append(self._cause.type)
                self.call(hooks.on_event, self._cause)
        finally:
            self._cause = None

    def watch(self, hook: Hook[..., Any, T], subject: object, observer: Callable[[Rule], None]) -> T:
        outer, self._watching = self._watching, True
        # It outlasts the hook, since the event that reports the working may come afterwards.
        self._secret_working = (outer and self._secret_working) or self._engine.cached(_has_secret_rule, hook)
        try:
            return super().watch(hook, subject, observer)
        finally:
            self._watching = outer

    def call(self, hook: Hook[..., Any, T], subject: object = None) -> T:
        if self._watching and self._engine.cached(_has_secret_rule, hook):
            self._secret_working = True
        return super().call(hook, subject)


def _has_secret_rule(engine: Engine, hook: AnyHook) -> bool:
    return any(rule.secret for rule in engine.rules_of(hook))


def _triggers_on(engine: Engine, event: str) -> list[Rule]:
    return [rule for rule in engine.rules_of(hooks.on_event) if rule._marking.takes(event)]


def reacts_to(engine: Engine, event: str) -> bool:
    return bool(_triggers_on(engine, event))


def endless(engine: Engine, what: str, events: Iterable[str], others: Iterable[Rule] = ()) -> LimitExceeded:
    """The error for a loop of the triggers on these events, and of any other rules."""
    rules = [*(rule for event in set(events) for rule in _triggers_on(engine, event)), *others]
    named = ", ".join(sorted({rule.id for rule in rules}))
    return REACTIONS.exceeded(engine.limits[REACTIONS.name], f"{what} ({named})")


def new_draft(
    engine: Engine,
    state: State,
    dice: Rng | None,
    events: bool,
    trace: bool,
    dialogue: QuestionLog | None = None,
) -> Draft:
    """The cheapest draft that serves a step of this rule set."""
    if engine.asks or engine.has_triggers or (events and (engine.has_fog or engine.has_secret_rules)):
        return FullDraft(engine, state, dice, events, trace, dialogue)
    return Draft(engine, state, dice, events, trace)
