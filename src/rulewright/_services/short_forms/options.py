"""The values that one field of an order can take."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Set
from typing import Any

from ..._core.base.errors import RuleError
from ..._core.base.names import Names, quote, tidy
from ..._core.base.values import ATOMS, frozen, in_order
from ..._core.model.template import loosely, written

_MISSING = object()


def option_text(value: Any) -> str:
    """How an option is written. It is never empty, so that the order reads back."""
    return "none" if value is None else written(value) or "none"


class Options:
    """Distinct values in a stable order, to be looked up by value or by text."""

    def __init__(self, given: Iterable[Any]) -> None:
        if not isinstance(given, Iterable):
            raise RuleError(f"A field's options are an iterable, not {quote(given)}.")
        values = in_order(given) if isinstance(given, (set, frozenset)) else given
        immutable = [value if type(value) in ATOMS else frozen(value) for value in values]
        self._by_value = dict(zip(immutable, immutable, strict=True))
        self.values = tuple(self._by_value)

    def __contains__(self, value: object) -> bool:
        try:
            return type(self._by_value.get(value, _MISSING)) is type(value)  # 1.0 and True equal 1.
        except TypeError:
            return False

    @functools.cached_property
    def by_text(self) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for value in self.values:
            if (other := table.setdefault(tidy(option_text(value)), value)) is not value:
                raise RuleError(f"The options {other!r} and {value!r} are written alike.")
        return table

    @functools.cached_property
    def names(self) -> Names:
        return Names(self.by_text)

    @functools.cached_property
    def _by_spelling(self) -> dict[object, list[Any]]:
        """Each value by its text without case or punctuation, or a set by its words in any order."""
        table: dict[object, list[Any]] = {}
        for text, value in self.by_text.items():
            loose = loosely(text)
            table.setdefault(tuple(sorted(loose.split())) if isinstance(value, Set) else loose, []).append(
                value
            )
        return table

    def read(self, text: str) -> Any:
        """The one value that the text writes, or ``ValueError``."""
        text = text.strip() or "none"
        if text in self.by_text:
            return self.by_text[text]
        loose = loosely(text)
        found = self._by_spelling.get(loose) or self._by_spelling.get(tuple(sorted(loose.split())), [])
        if len(found) != 1:
            raise ValueError(text)
        return found[0]

    def has_text(self, text: str) -> bool:
        try:
            self.read(text)
        except ValueError:
            return False
        return True
