"""Giving sentences their rule set's translations, as they pass from the core to a host."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from ..._core.base.names import Names
from ..._core.model.events import Event, EventType
from ..._core.model.question import Answerer, Question
from ..._core.model.refusals import IllegalOrder, Reason, UnreadableOrder
from ..._core.model.state import Result, State
from ..._core.model.translatable import Translatable
from ..._core.play.engine import Engine
from .language import Catalogues, Translations

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


def catalogues_of(engine: Engine) -> Catalogues:
    return engine.cached(_catalogues)


def _catalogues(engine: Engine) -> Catalogues:
    declarations = engine.assembly.declarations
    # A plugin's catalogue also translates those of its rules that are left out.
    offered: list[object] = [*declarations.active]
    for plugin in engine.assembly.plugins:
        offered += [*plugin.declarations, *(item for rule in plugin.rules for item in rule._marking.owns)]
    sentences = {
        prefix: Names(item.name for item in offered if isinstance(item, kind))
        for prefix, kind in (("event", EventType), ("refusal", Reason), ("question", Question))
    }
    return Catalogues(declarations.by_precedence(Translations), sentences)


def translated(value: T, engine: Engine) -> T:
    """The same value, in which every event, refusal, question and outcome can now ``say`` itself."""
    if isinstance(value, Result):
        if value.events:
            translated(value.events, engine)
        if value.state._outcome or value.state._pause:
            translated(value.state, engine)
    elif isinstance(value, State):
        if value._outcome:
            translated((value._outcome,), engine)
        if value._pause:
            translated((value._pause.question,), engine)
    elif isinstance(value, (list, tuple)):
        catalogues = catalogues_of(engine)
        for item in value:
            if isinstance(item, Translatable):
                object.__setattr__(item, "_translator", catalogues)
                if isinstance(item, Event) and item._versions:
                    translated([*item._versions.values()], engine)
            else:
                translated(item, engine)
    elif isinstance(value, Translatable):
        translated((value,), engine)
    elif isinstance(value, (IllegalOrder, UnreadableOrder)):
        translated(value.refusals if isinstance(value, IllegalOrder) else value.refusal, engine)
    return value


def translated_answerer(answer: Answerer | None, engine: Engine) -> Answerer | None:
    """The host's function for answering, whose questions can now ``say`` themselves."""
    return (lambda question: answer(translated(question, engine))) if callable(answer) else answer


def translating(method: F) -> F:
    """Mark a method of a class with an ``_engine``, whose result, refusals or questions reach a host."""

    @functools.wraps(method)
    def call(self: Any, *args: Any, **kwargs: Any) -> Any:
        engine = self._engine
        if "answer" in kwargs:
            kwargs["answer"] = translated_answerer(kwargs["answer"], engine)
        try:
            return translated(method(self, *args, **kwargs), engine)
        except (IllegalOrder, UnreadableOrder) as error:
            translated(error, engine)
            raise

    return cast(F, call)
