"""What to tell a player who has written a name that does not exist."""

from __future__ import annotations

import re
from difflib import SequenceMatcher
from typing import Any

import rulewright as rw

HINT_FIELDS = ("hint_type", "suggestions", "more")
"""What says the English ``hint`` in another language: its type, the names that it offers, and whether there
are more than those."""

# The types of hint beyond those of `rw.Names.hint_fields`.
_HINTS = {
    "city": "That city lies in {0!r}.",
    "form": "An order has at most one name after its verb, and any retreat list after '; retirada'.",
    "bare": "Only a retreat list may follow it, after '; retirada'.",
    "several": "Write each order on a line of its own.",
    "none": "",
}
_LONGEST_GUESSED = 100
_GAP = re.compile("[,;]? ")
_NUMBER = re.compile(r"\d+")


def hint(type: str, *suggestions: str) -> dict[str, Any]:
    """A refusal's ``hint``, with the plain fields that it is made of."""
    text = _HINTS[type].format(*suggestions)
    return {"hint": text, "hint_type": type, "suggestions": suggestions, "more": False}


NO_HINT = hint("none")


def suggest(names: rw.Names, text: str, likeness: float = 0) -> dict[str, Any]:
    """Offer only names of which the text is a misspelling, so that taking one never changes its meaning.

    :param likeness: How alike the two must be, from 0 to 1, where the usual measure is too loose.
    """
    if len(text) > _LONGEST_GUESSED:
        return hint("form")
    nearest = names.nearest(text)
    whole = [name for name in nearest if not _leaves_words_out(name, text)]
    found = names.hint_fields(text, lambda name: name in whole and _misspells(text, name, likeness))
    if found["hint_type"] == "nearest":
        return found
    if (nearest and not whole) or any(names.find(text[: gap.start()]) for gap in _GAP.finditer(text)):
        return hint("form")
    return found


def _leaves_words_out(name: str, text: str) -> bool:
    return text.count(" ") > name.count(" ") and len(text) > len(name) + 2


def _misspells(text: str, name: str, likeness: float) -> bool:
    # Another number is another unit.
    if _NUMBER.findall(text) not in ([], theirs := _NUMBER.findall(name)) and theirs:
        return False
    return not likeness or SequenceMatcher(None, rw.fold(text), rw.fold(name)).ratio() >= likeness
