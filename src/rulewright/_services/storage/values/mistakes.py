"""Mistakes in data, each with its place."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from ...._core.base.errors import InvalidData, Problem
from ...._core.base.names import quote
from ...data_limits import Place, place_text

MOST_PROBLEMS = 100


class Mistakes(Exception):
    def __init__(self, found: str | list[tuple[Place, str]]) -> None:
        self.found: list[tuple[Place, str]] = [((), found)] if isinstance(found, str) else found

    def problems(self, *under: str | int) -> list[Problem]:
        return [Problem(place_text((*under, *place)), message) for place, message in self.found]


def wrong(wanted: str, value: Any, fix: object = None) -> Mistakes:
    words: dict[type, str] = {dict: "a table", list: "a list", type(None): "null"}
    shown = str(value).lower() if isinstance(value, bool) else words.get(type(value)) or quote(value)
    return Mistakes(f"Must be {wanted}, not {shown}." + (f" Did you mean {fix}?" if fix else ""))


def read_each(entries: Iterable[tuple[str | int, Any]], read: Callable[[Any, Any], Any]) -> list[Any]:
    """``read(value, key)`` of each entry, or their mistakes together.

    cattrs' own loops keep every mistake, which for a damaged save could take a minute and gigabytes.
    """
    values: list[Any] = []
    found: list[tuple[Place, str]] = []
    for key, value in entries:
        try:
            values.append(read(value, key))
        except Mistakes as mistakes:
            found += [((key, *place), message) for place, message in mistakes.found]
            if len(found) > MOST_PROBLEMS:
                break
    if found:
        raise Mistakes(found)
    return values


def placed_under(key: str, error: InvalidData) -> InvalidData:
    """The same error, for data that lies under a key of a larger table."""
    return type(error)(
        error.source, [Problem(f"{key}.{at}".rstrip("."), text) for at, text in error.problems]
    )
