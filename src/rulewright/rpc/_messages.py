"""Reading JSON-RPC 2.0 from text that a stranger may have written."""

from __future__ import annotations

import json
import math
import re
from itertools import accumulate
from typing import Any

from ._errors import INVALID_REQUEST, PARSE_ERROR, CallError
from ._limits import MESSAGE_BYTES

_EXACT_FLOATS = 2**53
_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^][{}"]++)++')


def check_size(text: str | bytes, most_bytes: int) -> None:
    if len(text) > most_bytes or (isinstance(text, str) and len(text.encode(errors="replace")) > most_bytes):
        raise CallError(INVALID_REQUEST, str(MESSAGE_BYTES.exceeded(most_bytes, "The message is too long")))


def read_message(text: str | bytes, deepest: int) -> Any:
    try:
        document = text if isinstance(text, str) else text.decode("utf-8-sig")
        # Before parsing, since in Pyodide too deep a text would overflow the stack and end the interpreter.
        depths = accumulate(1 if bracket in "[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub("", document))
        if any(depth > deepest for depth in depths):
            raise CallError(INVALID_REQUEST, f"The message is nested more than {deepest} levels deep.")
        return json.loads(document, parse_float=_number, parse_constant=_number)
    except (ValueError, RecursionError) as error:
        raise CallError(PARSE_ERROR, f"The message is not JSON: {error}") from None


def _number(text: str) -> float:
    """Some clients, such as Godot, write 3 as ``3.0``."""
    number = float(text)
    if not math.isfinite(number):
        raise ValueError("a number is not finite")
    return int(number) if number.is_integer() and abs(number) <= _EXACT_FLOATS else number


def id_of(request: Any) -> str | float | None:
    """The id to answer with, which is None if the request has no valid one."""
    given = request.get("id") if isinstance(request, dict) else None
    return given if type(given) in (str, int, float) else None


def is_request(request: Any) -> bool:
    return (
        isinstance(request, dict)
        and request.get("jsonrpc") == "2.0"
        and isinstance(request.get("method"), str)
        and isinstance(request.get("params"), (dict, list, type(None)))
        and request.get("id") is id_of(request)
    )


def response(id: str | float | None, **outcome: Any) -> str:
    """One line of ASCII, so that no client's choice of encoding can damage it."""
    return json.dumps({"jsonrpc": "2.0", "id": id, **outcome}, separators=(",", ":"), allow_nan=False)
