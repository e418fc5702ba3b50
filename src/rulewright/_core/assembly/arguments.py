"""Matching a rule's parameters to its hook's arguments."""

from __future__ import annotations

import functools
from collections.abc import Callable
from inspect import Parameter, isfunction
from typing import Any

from ..base.errors import AssemblyError
from ..rules.hook import AnyHook, signature_of
from ..rules.rule import Rule

_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def taken_arguments(rule: Rule, hook: AnyHook) -> tuple[tuple[str, ...], bool]:
    """The hook's arguments that a rule takes, and whether they can be passed by position in that order.

    As in pluggy, a parameter that the hook lacks keeps its default.
    """
    if _is_plain(rule.function, hook.parameters):
        return hook.parameters, True
    parameters = [p for p in signature_of(rule.function).parameters.values() if p.kind not in _VARIADIC]
    taken = [p for p in parameters if p.name in hook.parameters]
    names = tuple(p.name for p in taken)
    unfilled = [p for p in parameters if p not in taken and p.default is p.empty]
    by_position = taken == parameters[: len(taken)] and all(p.kind != p.KEYWORD_ONLY for p in taken)
    if unfilled or (rule._marking.full_signature and names != hook.parameters):
        advice = " Add an instance of its class." if unfilled and unfilled[0].name == "self" else ""
        raise AssemblyError(
            f"{rule.id} takes ({', '.join(p.name for p in parameters)}), but rules of {hook.name} "
            f"take ({', '.join(hook.parameters)}).{advice}"
        )
    if not by_position and any(p.kind == p.POSITIONAL_ONLY for p in taken):
        raise AssemblyError(f"{rule.id} takes some arguments only by position and others only by keyword.")
    return names, by_position


def _is_plain(function: Callable[..., Any], names: tuple[str, ...]) -> bool:
    """Whether it takes just these, as nearly all rules do. ``inspect.signature`` is slow to find that out."""
    if not isfunction(function) or hasattr(function, "__wrapped__"):
        return False
    code = function.__code__
    return code.co_varnames[: code.co_argcount] == names and not code.co_kwonlyargcount


def by_keyword(function: Callable[..., Any], names: tuple[str, ...]) -> Callable[..., Any]:
    """The function, to be called by position as every other rule is."""
    return functools.wraps(function)(lambda *values: function(**dict(zip(names, values, strict=True))))
