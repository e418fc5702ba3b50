"""Reading a scenario's data, and telling it from the files that people mistake for one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from .._core.base.errors import LimitExceeded
from .._core.base.names import Names, quote
from .data_limits import Limits, bounded_copy, invalid
from .files import TILED, FilePath, read_table
from .storage.versions import WHAT


def scenario_data(
    given: FilePath | Mapping[str, Any],
    name: str,
    limits: Limits,
    keys: Iterable[str],
    encoding: str | None = None,
) -> dict[str, Any]:
    """A scenario's file or mapping as data within the limits.

    :param keys: The top-level keys that the rule set knows.
    """
    if not isinstance(given, Mapping) and str(given).lower().endswith((".tmx", ".tmj")):
        raise invalid(name, "", TILED)
    data = given if isinstance(given, Mapping) else read_table(given, limits, encoding)
    try:
        table: dict[str, Any] = bounded_copy(data, name if data is given else str(given), limits)
    except LimitExceeded:
        refuse_foreign(data, name, keys)
        raise
    return table


def refuse_foreign(data: Mapping[str, Any], name: str, keys: Iterable[str]) -> None:
    """Tell faulty data that it is no scenario at all, if most of its keys are strange."""
    if isinstance(format := data.get("format"), str) and format in WHAT:
        raise invalid(name, "", f"This is not a scenario. It is {WHAT[format]}.") from None
    if {"layers", "orientation", "tilewidth"} <= data.keys():
        raise invalid(name, "", TILED) from None
    known, first = Names(keys), [str(key) for key, _ in zip(data, range(50), strict=False)]
    strange = [key for key in first if not known.find(key) and not known.nearest(key, 1)]
    if len(strange) > max(1, len(first) // 2) and "ruleset" not in data:
        problem = (
            f"This is not a scenario of this game, which has no keys {', '.join(map(quote, strange[:5]))}."
        )
        raise invalid(name, "", f"{problem} {known.hint('')}") from None
