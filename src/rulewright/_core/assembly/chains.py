"""A chain: a hook's rules as one function that calls them in turn."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any, Literal, NoReturn

from ..base.errors import RuleError, blame
from ..model.outcome import Outcome
from ..rules.hook import AnyHook
from ..rules.rule import Rule
from ..rules.turn import Chain, Observer, Turn

Link = tuple[Rule, Callable[..., Any]]
"""A rule, and the function to call for it."""
Style = Literal["plain", "credited", "observed"]
"""A ``credited`` chain answers with ``(rule, result)``. An ``observed`` one also takes an observer."""


def unexpected_result(result: object) -> NoReturn:
    ending = " To end the game, give it to `turns.end_game`, or return it from an `outcome` rule."
    advice = ending if isinstance(result, Outcome) else ""
    raise RuleError(f"Rules of this hook return nothing, but this one returned {result!r}.{advice}")


def make_chain(hook: AnyHook, links: Sequence[Link], style: Style) -> Callable[..., Any]:
    """The function of a turn and a subject that runs these rules."""
    if style == "observed":
        return functools.partial(_run_observed, hook, links)
    if hook.results == "first":
        return _until_an_answer(hook, links, credited=style == "credited")
    return _every_rule(hook, links)


def _every_rule(hook: AnyHook, links: Sequence[Link]) -> Chain:
    has_subject, until, collects = len(hook.parameters) == 2, hook.until, hook.results == "all"

    def chain(turn: Turn, subject: Any) -> Any:
        outer = turn._rule
        answers: list[Any] | None = [] if collects else None
        try:
            for turn._rule, function in links:
                if until and getattr(subject, until):
                    break
                if (result := function(turn, subject) if has_subject else function(turn)) is not None:
                    if answers is None:
                        unexpected_result(result)
                    answers.append(result)
            return answers
        except Exception as error:
            blame(error, turn._rule.id)
            raise
        finally:
            turn._rule = outer

    return chain


def _until_an_answer(hook: AnyHook, links: Sequence[Link], credited: bool) -> Chain:
    has_subject, until = len(hook.parameters) == 2, hook.until

    def chain(turn: Turn, subject: Any) -> Any:
        outer = turn._rule
        try:
            for turn._rule, function in links:
                if until and getattr(subject, until):
                    break
                if (result := function(turn, subject) if has_subject else function(turn)) is not None:
                    return (turn._rule, result) if credited else result
        except Exception as error:
            blame(error, turn._rule.id)
            raise
        finally:
            turn._rule = outer

    return chain


def _run_observed(hook: AnyHook, links: Sequence[Link], turn: Turn, subject: Any, observer: Observer) -> Any:
    def run(rule: Rule, function: Callable[..., Any], *arguments: Any) -> Any:
        result = function(*arguments)
        observer(rule, result)
        return result

    observed = [(rule, functools.partial(run, rule, function)) for rule, function in links]
    return make_chain(hook, observed, "plain")(turn, subject)
