"""A hook's rules as one generated function that calls them in turn.

Unrolled, the interpreter can specialise each call for its one function. A plain loop plays the skirmish 7%
slower.
"""

from __future__ import annotations

import functools
import linecache
from collections.abc import Callable, Sequence
from types import CodeType
from typing import Any, Literal, NoReturn

from .._base.errors import RuleError, blame
from .._base.values import digest
from .._rules.hook import AnyHook, Results
from .._rules.rule import Rule

Link = tuple[Rule, Callable[..., Any]]
"""A rule, and the function to call for it."""
Style = Literal["plain", "credited", "observed"]
"""A ``credited`` chain gives its answer as ``(rule, result)``. An ``observed`` one takes an observer."""

_TEMPLATE = """\
def chain(turn, subject{observer}):
    outer = turn._rule
    {start}
    try:
{calls}
        return {answer}
    except Exception as error:
        blame(error, turn._rule.id)
        raise
    finally:
        turn._rule = outer
"""


def unexpected_result(result: object) -> NoReturn:
    raise RuleError(f"Rules of this hook return nothing, but this one returned {result!r}.")


@functools.cache
def _code(count: int, has_subject: bool, results: Results, until: str | None, style: Style) -> CodeType:
    """The code of every chain of one shape. It holds nothing of any rule set."""
    answer = "results" if results == "all" else "None"
    lines = []
    for index in range(count):
        on_result = {
            "none": "unexpected_result(result)",
            "first": f"return rule_{index}, result" if style == "credited" else "return result",
            "all": "results.append(result)",
        }
        if until:
            lines.append(f"if subject.{until}: return {answer}")
        lines.append(f"turn._rule = rule_{index}")
        lines.append(f"result = function_{index}(turn{', subject' if has_subject else ''})")
        if style == "observed":
            lines.append(f"observer(rule_{index}, result)")
        lines.append(f"if result is not None: {on_result[results]}")
    source = _TEMPLATE.format(
        observer=", observer" if style == "observed" else "",
        start="results = []" if results == "all" else "",
        calls="\n".join(" " * 8 + line for line in lines),
        answer=answer,
    )
    name = f"<chain of {count} rules, {digest(source)[:8]}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)  # For tracebacks.
    return compile(source, name, "exec")


def compile_chain(hook: AnyHook, links: Sequence[Link], style: Style) -> Callable[..., Any]:
    names: dict[str, Any] = {"blame": blame, "unexpected_result": unexpected_result}
    for index, (rule, function) in enumerate(links):
        names[f"rule_{index}"], names[f"function_{index}"] = rule, function
    exec(_code(len(links), len(hook.parameters) == 2, hook.results, hook.until, style), names)
    chain: Callable[..., Any] = names["chain"]
    # A code object of its own, since that is where the interpreter keeps what it has specialised.
    chain.__code__ = chain.__code__.replace()
    return chain
