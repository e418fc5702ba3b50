"""What to tell a player who has written a name that does not exist."""

from __future__ import annotations

import re
from itertools import islice
from typing import Any

import rulewright as rw

HINT_FIELDS = ("hint_type", "suggestions", "more")
"""What says the English ``hint`` in another language: its key in ``_HINTS``, the names that it offers, and
whether there are more than those."""

_HINTS = {
    "nearest": "Did you mean {either}?",
    "choices": "Choose from {all}{end}",
    "nothing": "There are none.",
    "city": "That city lies in {either}.",
    "form": "An order has at most one name after its verb, and any retreat list after '; retirada'.",
    "bare": "Only a retreat list may follow it, after '; retirada'.",
    "several": "Write each order on a line of its own.",
    "none": "",
}
_MOST_CHOICES = 12
_LONGEST_GUESSED = 100
_GAP = re.compile("[,;]? ")
_NUMBER = re.compile(r"\d+")


def hint(type: str, suggestions: tuple[str, ...] = (), more: bool = False) -> dict[str, Any]:
    """A refusal's ``hint``, with the plain fields that it is made of."""
    either, end = " or ".join(map(repr, suggestions)), "..." if more else "."
    text = _HINTS[type].format(either=either, all=", ".join(suggestions), end=end)
    return {"hint": text, "hint_type": type, "suggestions": suggestions, "more": more}


NO_HINT = hint("none")


def suggest(names: rw.Names, text: str, likeness: float = 0) -> dict[str, Any]:
    """Offer only names of which the text is a misspelling, so that taking one never changes its meaning.

    :param likeness: How alike the two must be, from 0 to 1, where the usual measure is too loose.
    """
    if len(text) > _LONGEST_GUESSED:
        return hint("form")
    nearest = names.nearest(text)
    whole = [name for name in nearest if not _leaves_words_out(name, text)]
    if found := tuple(name for name in whole if _misspells(text, name, likeness)):
        return hint("nearest", found)
    if (nearest and not whole) or any(names.find(text[: gap.start()]) for gap in _GAP.finditer(text)):
        return hint("form")
    choices = tuple(islice(names, _MOST_CHOICES + 1))
    return hint("choices" if choices else "nothing", choices[:_MOST_CHOICES], len(choices) > _MOST_CHOICES)


def _leaves_words_out(name: str, text: str) -> bool:
    return text.count(" ") > name.count(" ") and len(text) > len(name) + 2


def _misspells(text: str, name: str, likeness: float) -> bool:
    from difflib import SequenceMatcher

    # Another number is another unit.
    if _NUMBER.findall(text) not in ([], theirs := _NUMBER.findall(name)) and theirs:
        return False
    return not likeness or SequenceMatcher(None, rw.fold(text), rw.fold(name)).ratio() >= likeness
