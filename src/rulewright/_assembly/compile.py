"""A hook's rules as one generated function that calls them in turn.

Unrolled, the interpreter can specialise each call for its one function. A plain loop plays the skirmish 7%
slower.
"""

from __future__ import annotations

import ast
import functools
import sys
from collections.abc import Callable, Sequence
from types import CodeType
from typing import Any, Literal, NoReturn

from .._base.errors import RuleError, blame
from .._rules.hook import AnyHook, Results
from .._rules.rule import Rule

Link = tuple[Rule, Callable[..., Any]]
"""A rule, and the function to call for it."""
Style = Literal["plain", "credited", "observed"]
"""A ``credited`` chain gives its answer as ``(rule, result)``. An ``observed`` one takes an observer."""

_FIRST_LINE = sys._getframe().f_lineno + 2
_TEMPLATE = """\
def chain(turn, subject{observer}):
    outer = turn._rule
    {start}
    try:
        {stop_if_done}
        turn._rule = rule_{n}
        result = function_{n}({arguments})
        {observe}
        if result is not None: {on_result}
        return {answer}
    except Exception as error:
        blame(error, turn._rule.id)
        raise
    finally:
        turn._rule = outer
"""
_EACH_RULE = slice(4, 9)
"""The lines of the template that are repeated."""


def unexpected_result(result: object) -> NoReturn:
    raise RuleError(f"Rules of this hook return nothing, but this one returned {result!r}.")


@functools.cache
def _code(count: int, has_subject: bool, results: Results, until: str | None, style: Style) -> CodeType:
    """The code of every chain of one shape. It holds nothing of any rule set."""
    answer = "results" if results == "all" else "None"
    parts = {
        "observer": ", observer" if style == "observed" else "",
        "start": "results = []" if results == "all" else "",
        "stop_if_done": f"if subject.{until}: return {answer}" if until else "",
        "arguments": "turn, subject" if has_subject else "turn",
        "observe": "observer(rule_{n}, result)" if style == "observed" else "",
        "on_result": {
            "none": "unexpected_result(result)",
            "first": "return rule_{n}, result" if style == "credited" else "return result",
            "all": "results.append(result)",
        }[results],
        "answer": answer,
    }
    template = [*enumerate(_TEMPLATE.format(n="{n}", **parts).splitlines(), _FIRST_LINE)]
    calls = [(number, line.format(n=n)) for n in range(count) for number, line in template[_EACH_RULE]]
    lines = [*template[: _EACH_RULE.start], *calls, *template[_EACH_RULE.stop :]]
    tree = ast.parse("\n".join(line for _, line in lines))
    # Each line is placed at the template's, since Python before 3.13 shows only source that is in a file.
    for node in ast.walk(tree):
        if isinstance(node, (ast.stmt, ast.expr, ast.arg, ast.excepthandler)):
            node.lineno = node.end_lineno = lines[node.lineno - 1][0]
            node.col_offset = node.end_col_offset = -1
    return compile(tree, __file__, "exec")


def compile_chain(hook: AnyHook, links: Sequence[Link], style: Style) -> Callable[..., Any]:
    names: dict[str, Any] = {"blame": blame, "unexpected_result": unexpected_result}
    for index, (rule, function) in enumerate(links):
        names[f"rule_{index}"], names[f"function_{index}"] = rule, function
    exec(_code(len(links), len(hook.parameters) == 2, hook.results, hook.until, style), names)
    chain: Callable[..., Any] = names["chain"]
    # A code object of its own, since that is where the interpreter keeps what it has specialised.
    chain.__code__ = chain.__code__.replace()
    return chain
