"""Finding the rule that wrote a value which cannot be saved."""

from __future__ import annotations

import contextlib
import functools
import inspect
from collections.abc import Callable
from typing import Any

from ..._core.base.errors import RuleError, RulewrightError, blame
from ..._core.model.state import State
from ..._core.play.draft import Draft
from ..._core.rules.rule import Rule
from ..._services.storage import state_file
from ..._services.storage.state_file import Unsavable
from ..ruleset import RuleSet
from .history import Link
from .replay import play_again


def with_culprit(
    error: Unsavable, rules: RuleSet, link: Link, start: Callable[[RuleSet], State]
) -> RuleError:
    """The error with the step at which the match stopped being savable, and the rule that wrote there.

    Writes are not checked as they happen, which would slow every game. So that step is played again, watched.
    """
    first = error
    while link.previous is not None and link.previous.state is not None:
        try:
            state_file.dump(rules._engine, link.previous.state)
        except Unsavable as earlier:
            first, link = earlier, link.previous
        else:
            break
    writers: list[str] = []

    def watch(rule: Rule, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def watched(*arguments: Any) -> Any:
            result = function(*arguments)
            if not writers and any(isinstance(turn, Draft) and first.is_in(turn) for turn in arguments):
                writers.append(rule.id)
            return result

        return function if inspect.isgeneratorfunction(function) else watched

    with contextlib.suppress(RulewrightError):
        watched = rules.instrumented(watch)
        if link.previous is None or link.record is None:
            start(watched)
        elif link.previous.state is not None:
            play_again(watched._engine, link.previous.state, link.record, False, link.record._keep_dropped)
    when = f"step {link.length}" if link.length else "the start"
    wrote = f", where the rule {writers[0]} wrote it" if writers else ""
    named = RuleError(f"{error}\nThe match has held such a value since {when}{wrote}.")
    if writers:
        blame(named, writers[0])
    return named
