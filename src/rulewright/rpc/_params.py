"""Checking a call's params against its method's signature."""

from __future__ import annotations

import functools
import inspect
import reprlib
from typing import Any, NamedTuple

import rulewright as rw

from ._errors import INVALID_PARAMS, CallError
from ._methods import METHODS

# These may hold larger numbers than `convert` lets people write. The match checks them itself.
_READ_BY_THE_MATCH = {"save": (dict,), "seed": (int, str)}


class Param(NamedTuple):
    type: Any
    required: bool = False


@functools.cache
def params_of(method: str) -> dict[str, Param]:
    function, _, takes_side = METHODS[method]
    params = {
        name: Param(parameter.annotation, parameter.default is parameter.empty)
        for name, parameter in inspect.signature(function, eval_str=True).parameters.items()
        if parameter.kind is parameter.KEYWORD_ONLY
    }
    return params | dict.fromkeys(("side", "language") if takes_side else ("language",), Param(str))


def read_params(rules: rw.RuleSet, method: str, sent: dict[str, Any] | list[Any] | None) -> dict[str, Any]:
    """The params that were given. A null counts as left out, as typed clients write an unset one so."""
    if sent and isinstance(sent, list):
        raise CallError(INVALID_PARAMS, "Give the params by name, in an object.")
    params, given = params_of(method), {name: it for name, it in dict(sent or {}).items() if it is not None}
    for name, value in given.items():
        if name not in params:
            message = f"{method} has no param {reprlib.repr(name)}. It takes: {', '.join(params)}."
            raise CallError(INVALID_PARAMS, message)
        if name not in _READ_BY_THE_MATCH:
            try:
                rules.convert(value, params[name].type, name)
            except (rw.InvalidData, rw.LimitExceeded) as error:
                raise CallError(INVALID_PARAMS, str(error).partition("\n")[0]) from None
        elif type(value) not in _READ_BY_THE_MATCH[name]:
            raise CallError(INVALID_PARAMS, "A save is an object, and a seed is a whole number or text.")
    for name, param in params.items():
        if param.required and name not in given:
            raise CallError(INVALID_PARAMS, f"{method} needs the param {name!r}.")
    return given
