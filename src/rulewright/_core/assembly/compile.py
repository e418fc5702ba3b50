"""A hook's rules as one generated function that calls them in turn.

Unrolled, the interpreter can specialise each call for its one function. A plain loop plays the skirmish 7%
slower.
"""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Sequence
from types import CodeType, FunctionType
from typing import Any, Literal, NoReturn

from ..base.errors import RuleError, blame
from ..rules.hook import AnyHook, Results
from ..rules.rule import Rule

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
    names: dict[str, Any] = {}
    exec(compile("\n".join(line for _, line in lines), __file__, "exec"), names)
    return _renumbered(names["chain"].__code__, [number for number, _ in lines])


def _renumbered(code: CodeType, numbers: Sequence[int]) -> CodeType:
    """Point each line at the template's, since Python before 3.13 shows only source that is in a file.

    Renumbering a syntax tree would be plainer, but on Python 3.11 ``ast.parse`` can fail in threads.
    """
    table, previous = bytearray(), numbers[0]
    for line, *_ in code.co_positions():
        step = numbers[line - 1] - previous if line else 0
        # One instruction with no columns, and its line as a signed step, as CPython's `locations.md` has it.
        table += bytes([0b1_1101_000, abs(step) << 1 | (step < 0)])
        previous += step
    return code.replace(co_firstlineno=numbers[0], co_linetable=bytes(table))


def compile_chain(hook: AnyHook, links: Sequence[Link], style: Style) -> Callable[..., Any]:
    names: dict[str, Any] = {"blame": blame, "unexpected_result": unexpected_result}
    for index, (rule, function) in enumerate(links):
        names[f"rule_{index}"], names[f"function_{index}"] = rule, function
    code = _code(len(links), len(hook.parameters) == 2, hook.results, hook.until, style)
    # A code object of its own, since that is where the interpreter keeps what it has specialised.
    return FunctionType(code.replace(), names)
