"""Keeping JSON data within the limits on nesting and numbers, and naming the place of a mistake in it."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from typing import Any

from .._core.base.errors import InvalidData, Problem
from .._core.base.limits import NESTING, NUMBER, allowed
from .._core.base.names import quote
from .._core.base.values import native, plain

Limits = Mapping[str, int] | None
Place = tuple[str | int, ...]
FRACTION = re.compile(r"(-?[0-9]{1,200})/([0-9]{1,200})")
_LARGEST_STORED = 10**1000
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # As signed bytes, one level down or up.
_NOT_MARKS = bytes(set(range(256)) - set(b'[{]}"'))


def place_text(place: Place) -> str:
    parts = (f"[{part}]" if isinstance(part, int) else f".{part[:60]}" for part in place)
    return "".join(parts).removeprefix(".")


def invalid(source: str, place: str, message: str) -> InvalidData:
    return InvalidData(source, [Problem(place, message)])


def too_deep(source: str, limits: Limits) -> Exception:
    return NESTING.exceeded(allowed(NESTING, limits), f"{source}: tables and lists are nested too deeply")


def check_depth(document: bytes, source: str, limits: Limits, headroom: int) -> None:
    """Refuse JSON that is too deep. For a save, which is large enough to take many seconds to parse.

    :param headroom: The levels that the format's own tables add to what it holds.
    """
    data = document.replace(b"\0", b"").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = data.translate(_STEPS, _NOT_MARKS).replace(b'""', b"")
    depths = accumulate(memoryview(b"".join(marks.split(b'"')[::2])).cast("b"))
    if max(depths, default=0) > allowed(NESTING, limits) + headroom:
        raise too_deep(source, limits)


def bounded_copy(data: Any, source: str, limits: Limits, *, written_by_hand: bool = True) -> Any:
    """A copy of data as dicts and lists, refused if it is too deep or its text is broken.

    What people wrote also has its accents composed and its numbers bounded.
    """
    deepest, largest = allowed(NESTING, limits), allowed(NUMBER, limits)
    # Rules may have worked out larger numbers than people may write, but Python cannot print just any.
    bearable = largest if written_by_hand else _LARGEST_STORED

    def text(value: str, place: Place) -> str:
        if value.isascii():
            return value
        if re.search("[\ud800-\udfff]", value):
            raise invalid(source, place_text(place), "The text has half of a character. Retype it.")
        return unicodedata.normalize("NFC", value) if written_by_hand else value

    def bound(size: float | Fraction, place: Place) -> None:
        if bearable < size < math.inf or -math.inf < size < -bearable:
            raise NUMBER.exceeded(largest, f"{source}: {place_text(place)}: the number is too large")

    def copy(value: Any, place: Place) -> Any:
        if type(value) is not dict and type(value) is not list:
            value = native(value)
            if isinstance(value, str):
                if "/" in value and (fraction := FRACTION.fullmatch(value)):
                    bound(int(fraction[1]) // max(1, int(fraction[2])), place)
                return text(value, place)
            if isinstance(value, (int, float, Fraction)):
                bound(value, place)
                return plain(value) if isinstance(value, Fraction) else value
            if not isinstance(value, (Mapping, list, tuple)):
                return value
        if len(place) >= deepest:
            raise too_deep(source, limits)
        result: Any = list(value) if isinstance(value, (list, tuple)) else with_checked_keys(value, place)
        for key, item in enumerate(result) if type(result) is list else result.items():
            # Most values need nothing done, and a call for each would take most of a load's time.
            cls = type(item)
            if cls is str:
                if item.isascii() and "/" not in item:
                    continue
            elif item is None or cls is bool or (cls is int and -bearable <= item <= bearable):
                continue
            result[key] = copy(item, (*place, key))
        return result

    def with_checked_keys(value: Mapping[Any, Any], place: Place) -> dict[str, Any]:
        try:
            table = (
                dict(value) if "".join(value).isascii() else {text(key, place): value[key] for key in value}
            )
        except TypeError:
            odd = next(key for key in value if not isinstance(key, str))
            raise invalid(source, place_text(place), f"Keys must be text, not {quote(odd)}.") from None
        if len(table) < len(value):
            raise invalid(source, place_text(place), "A key is given twice, with accents typed two ways.")
        return table

    return copy(data, ())
