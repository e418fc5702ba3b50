"""Names and lines as people type them."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
)
# Controls, line breaks, marks that reverse the text around them, halves of characters and non-characters.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_COMPARED = 12  # The most names that one miss is compared with.
_SPELT_OUT = 12  # A list of valid names longer than this hides more than it helps.


def tidy(text: str) -> str:
    """Text with single plain spaces, straight quotes, plain hyphens and composed accents."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_TYPOGRAPHY))
    return " ".join(text.split())


def fold(text: str) -> str:
    """A name in the form used for comparing: lower case, without accents, and with plain spaces."""
    text = tidy(text).casefold()
    if text.isascii():
        return text
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def printable(value: object) -> str:
    """A value as one line of text, with control characters escaped so that it is safe in a terminal."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(value))


def quote(value: object) -> str:
    """A value for a message, cut short so that huge input gives a small error."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to write out a number of thousands of digits.
        return "a very long number"
    return text if len(text) <= 60 else text[:57] + "..."


def _trigrams(name: str) -> dict[str, None]:
    padded = f"  {name[:200]}  "
    return {padded[start : start + 3]: None for start in range(len(padded) - 2)}


def _edit_distance(text: str, name: str) -> int:
    """The optimal string alignment distance, except that a changed letter counts twice in a short name."""
    change = 2 if len(name) < 5 else 1
    rows = [list(range(len(name) + 1))]
    for i, letter in enumerate(text):
        row = [i + 1]
        for j, other in enumerate(name):
            cost = min(rows[i][j + 1] + 1, row[j] + 1, rows[i][j] + change * (letter != other))
            swapped = i and j and (text[i - 1], letter) == (other, name[j - 1])
            row.append(min(cost, rows[i - 1][j - 1] + 1) if swapped else cost)
        rows.append(row)
    return rows[-1][-1]


class Names:
    """A set of names to look up whatever the case and accents, with suggestions for a miss.

    :param aliases: Pairs of another spelling and the name that it stands for. A spelling may stand for
        several names. It counts only where no name itself fits, and is never suggested.
    """

    def __init__(self, names: Iterable[str], aliases: Iterable[tuple[str, str]] = ()) -> None:
        self._names = dict.fromkeys(names)
        self._folded: dict[str, list[str]] | None = None
        self._by_trigram: dict[str, list[str]] | None = None
        self._aliases: dict[str, dict[str, None]] = {}
        for alias, name in aliases:
            self._aliases.setdefault(fold(alias), {})[name] = None

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def _by_fold(self) -> dict[str, list[str]]:
        if self._folded is None:
            folded: dict[str, list[str]] = {}
            for name in self._names:
                folded.setdefault(fold(name), []).append(name)
            self._folded = folded
        return self._folded

    def matches(self, text: str) -> list[str]:
        """Every name that the text could mean."""
        if text in self._names:
            return [text]
        wanted = fold(text)
        return [*self._by_fold().get(wanted, ())] or [*self._aliases.get(wanted, ())]

    def find(self, text: str) -> str | None:
        """The name as it is properly written, or None if there is none or more than one."""
        found = self.matches(text)
        return found[0] if len(found) == 1 else None

    def nearest(self, text: str, count: int = 3) -> list[str]:
        """The names most like the text, best first."""
        folded, wanted = self._by_fold(), fold(text[:200])
        candidates = self._candidates(wanted)
        keys = difflib.get_close_matches(wanted, candidates, count)
        keys = keys or [key for key in candidates if len(wanted) > 2 and wanted in key]
        return [name for key in keys for name in folded[key]][:count]

    def misspelt(self, text: str) -> str | None:
        """The name that the text misspells, or None. It is stricter than :meth:`nearest`.

        A misspelling is a letter added, dropped, changed or swapped with the next, or two of those in a long
        name. In a name of under five letters, a changed letter makes another word, as ``mp`` and ``hp`` are.
        """
        wanted = fold(text[:200])
        if wanted in self._by_fold():
            return None
        for name in self.nearest(text, 5):
            if _edit_distance(wanted, fold(name)[:200]) <= (1 if len(name) < 9 else 2):
                return name
        return None

    def _candidates(self, wanted: str) -> list[str]:
        """The few names worth comparing: those that share most of the text's rarer runs of three letters.

        Comparing every name would make a file with many names and many mistakes take quadratic time.
        """
        if len(self._names) <= _COMPARED:
            return list(self._by_fold())
        if self._by_trigram is None:
            by_trigram: dict[str, list[str]] = {}
            for key in self._by_fold():
                for trigram in _trigrams(key):
                    by_trigram.setdefault(trigram, []).append(key)
            self._by_trigram = by_trigram
        shared: Counter[str] = Counter()
        budget = 500
        for keys in sorted((self._by_trigram.get(trigram, []) for trigram in _trigrams(wanted)), key=len):
            shared.update(keys[:budget])
            budget = max(0, budget - len(keys))
        return [key for key, _ in shared.most_common(_COMPARED)]

    def hint(self, text: str) -> str:
        """A sentence that offers the nearest names or, with none near, what there is to choose from."""
        return str(self.hint_fields(text)["hint"])

    def hint_fields(self, text: str, only: Callable[[str], object] | None = None) -> dict[str, Any]:
        """A refusal's ``hint``, with its parts to translate: ``hint_type``, ``suggestions`` and ``more``.

        :param only: Says whether a near name may be offered, where one that is merely alike would mislead.
        """
        names, more = tuple(filter(only, self.nearest(text))), False
        if names:
            type, hint = "nearest", f"Did you mean {' or '.join(map(repr, names))}?"
        elif self._names:
            names, more = tuple(islice(self._names, _SPELT_OUT)), len(self._names) > _SPELT_OUT
            type, hint = "choices", f"Choose from {', '.join(names)}{'...' if more else '.'}"
        else:
            type, hint = "nothing", "There are none."
        return {"hint": hint, "hint_type": type, "suggestions": names, "more": more}
