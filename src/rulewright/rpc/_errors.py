"""The protocol's errors, and how much of an exception each caller is told."""

from __future__ import annotations

import logging
import traceback
from collections.abc import Sequence
from typing import Any

import rulewright as rw

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
REFUSED = 1
FORBIDDEN = 2
BAD_INPUT = 3

_log = logging.getLogger("rulewright.rpc")


class CallError(Exception):
    """An error that is written for the caller, and holds no secret."""

    def __init__(self, code: int, message: str, data: object = None) -> None:
        self.json: dict[str, Any] = {"code": code, "message": message}
        if data is not None:
            self.json["data"] = data


def refused(refusals: Sequence[rw.Refusal], language: str | None) -> CallError:
    return CallError(REFUSED, refusals[0].say(language), [each.to_json(language) for each in refusals])


def for_caller(error: Exception, host: bool) -> CallError:
    """Any other exception's text may quote the state, so only the host is shown it."""
    if isinstance(error, CallError):
        return error
    if isinstance(error, rw.LimitExceeded):
        message = str(error) if host else f"The request goes past the limit {error.limit!r}."
        return CallError(BAD_INPUT, message, {"limit": error.limit})
    if host and isinstance(error, rw.InvalidData):
        return CallError(BAD_INPUT, str(error), {"problems": [each._asdict() for each in error.problems]})
    rule = rw.culprit(error)
    if host and not rule and isinstance(error, rw.RulewrightError) and not isinstance(error, rw.RuleError):
        return CallError(BAD_INPUT, str(error))
    _log.error("A call failed, and changed nothing.", exc_info=error)
    if not host:
        return CallError(INTERNAL_ERROR, "The game has a fault. Nothing was changed.")
    details = {"rule": rule, "traceback": "".join(traceback.format_exception(error))}
    return CallError(INTERNAL_ERROR, f"{type(error).__name__}: {error}", details)
