"""The messages about a sheet's layout, by the ids of their translations."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import rulewright as rw

TRANSLATIONS = rw.Translations("sheets", Path(__file__).parent / "languages")
ENGLISH = {
    "line": '{source}: line {line}: "{text}": {message}',
    "too-many": "There are more mistakes than these {count:,}. Is this the right file?",
    "unknown-side": "There is no side {name!r}. {hint}",
    "other-side": "This is the sheet of {sender}, which cannot give orders for {side}.",
    "one-left-out": "The order under it is left out.",
    "left-out": "The {count:,} orders under it are left out.",
    "underline": (
        "This may underline the heading or end the turn. "
        "Remove it if it underlines, or put a heading after it if the turn ends."
    ),
    "no-end": (
        "Only a line of exactly --- ends a turn. Write that if the turn ends here, or else remove the line."
    ),
    "long-line": (
        "The line is longer than the limit 'order_length' of {limit:,} characters. "
        "Write each order on a short line of its own."
    ),
    "later-turn": (
        "This comes after a ---, and only one turn is taken, so the rest of the sheet is left out. "
        "Send it in its own turn, or remove the --- if it is due."
    ),
    "other-ended": (
        "The orders in {other} end before this, so the rest of this sheet is not played. "
        "Send it again when its turn comes."
    ),
    "no-room": "The limit 'orders' leaves room for {count:,} orders. From here on they are left out.",
    "remove-one": "Remove this order.",
    "remove-rest": "Remove this order and the {count:,} after it.",
}


class Sentence:
    """One of those sentences with its values, to be said in any of a rule set's languages."""

    def __init__(self, rules: rw.RuleSet | None, id: str, /, **fields: Any) -> None:
        self._rules, self._id, self._fields = rules, id, fields

    def say(self, language: str | None) -> str:
        english = ENGLISH[self._id]
        if language is None or self._rules is None:
            return english.format_map(self._fields).rstrip()
        words = self._rules.language(language, TRANSLATIONS)
        return words.say(f"sheet-{self._id}", english, **self._fields).rstrip()
