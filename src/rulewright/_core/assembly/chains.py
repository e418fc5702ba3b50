"""A chain: a hook's rules as one function that calls them in turn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Literal, NoReturn

from ..base.errors import RuleError, blame
from ..rules.hook import AnyHook
from ..rules.rule import Rule
from ..rules.turn import Observer, Turn

Link = tuple[Rule, Callable[..., Any]]
"""A rule, and the function to call for it."""
Style = Literal["plain", "credited"]
"""A ``credited`` chain gives its answer as ``(rule, result)``."""


def unexpected_result(result: object) -> NoReturn:
    raise RuleError(f"Rules of this hook return nothing, but this one returned {result!r}.")


def make_chain(hook: AnyHook, links: Sequence[Link], style: Style) -> Callable[..., Any]:
    """The function of a turn, a subject and perhaps an observer that runs these rules."""
    has_subject, until, results = len(hook.parameters) == 2, hook.until, hook.results

    def chain(turn: Turn, subject: Any, observer: Observer | None = None) -> Any:
        outer = turn._rule
        answers: Any = [] if results == "all" else None
        try:
            for turn._rule, function in links:
                if until and getattr(subject, until):
                    break
                result = function(turn, subject) if has_subject else function(turn)
                if observer:
                    observer(turn._rule, result)
                if result is None:
                    continue
                if results == "first":
                    return (turn._rule, result) if style == "credited" else result
                if results == "none":
                    unexpected_result(result)
                answers.append(result)
            return answers
        except Exception as error:
            blame(error, turn._rule.id)
            raise
        finally:
            turn._rule = outer

    return chain
