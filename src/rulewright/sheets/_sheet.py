"""What a sheet holds, and what can be wrong with it."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

import rulewright as rw

from ._messages import Sentence

MOST_MISTAKES = 1000


@attrs.frozen
class Entry:
    """One order on a sheet. What it means is for the game's notation to say."""

    source: str
    """The sheet's file, or the name given to its text."""
    line: int
    """Its line, from 1."""
    text: str
    """The order as it was written, without its bullet or comment."""
    side: str | None
    """The side whose heading it stands under, or whose sheet it is. None if the sheet does not say."""


class _Translatable:
    """What a message is translated from. These are no attrs fields, and so no part of a mistake's data."""

    __slots__ = ("_parts", "_rules")


@attrs.frozen
class Mistake(_Translatable):
    """A line that cannot be played. ``str`` gives its file and line, its text and the message."""

    entry: Entry
    """The line."""
    message: str = attrs.field(converter=rw.printable)
    """A sentence that the player can act on."""
    refusal: rw.Refusal | None = None
    """The rules' refusal, or None for a mistake in the sheet's layout, such as a misspelt heading."""

    def say(self, language: str | None) -> str:
        """The message in one of the rule set's languages, such as ``"es"``."""
        if language is None or not (parts := parts_of(self)):
            return self.message
        return rw.printable(" ".join(part.say(language) for part in parts))

    def describe(self, language: str | None) -> str:
        """What ``str`` gives, in one of the rule set's languages."""
        entry = self.entry
        text = entry.text if len(entry.text) <= 120 else entry.text[:117] + "..."
        place = {"source": entry.source, "line": str(entry.line), "text": text}
        whole = Sentence(_rules_of(self), "line", **place, message=self.say(language))
        return rw.printable(whole.say(language))

    def __str__(self) -> str:
        return self.describe(None)


def new_mistake(rules: rw.RuleSet, entry: Entry, *parts: Sentence | rw.Refusal) -> Mistake:
    """A mistake whose message is these sentences, of which the first may be the rules' refusal."""
    refusal = parts[0] if isinstance(parts[0], rw.Refusal) else None
    mistake = Mistake(entry, " ".join(part.say(None) for part in parts), refusal)
    object.__setattr__(mistake, "_parts", parts)
    object.__setattr__(mistake, "_rules", rules)
    return mistake


def parts_of(mistake: Mistake) -> tuple[Sentence | rw.Refusal, ...]:
    return getattr(mistake, "_parts", ())


def _rules_of(mistake: Mistake) -> rw.RuleSet | None:
    return getattr(mistake, "_rules", None)


@attrs.frozen
class Sheet:
    """An order sheet that has been read, but not yet checked against the rules."""

    source: str
    """Its file, or the name given to its text."""
    turns: tuple[tuple[Entry, ...], ...]
    """Its orders, turn by turn."""
    mistakes: tuple[Mistake, ...] = ()
    """The mistakes in its layout. The orders that they affect are not in ``turns``."""


class SheetError(rw.RulewrightError):
    """Order sheets have mistakes, and nothing was played. ``mistakes`` lists them by sheet and line.

    The search stops once it has found more than 1,000, and the message then says so.
    """

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = tuple(mistakes)
        super().__init__(self.say(None))

    def say(self, language: str | None) -> str:
        """The whole message in one of the rule set's languages, such as ``"es"``."""
        lines = [mistake.describe(language) for mistake in self.mistakes[:MOST_MISTAKES]]
        if len(self.mistakes) > MOST_MISTAKES:
            lines.append(Sentence(_rules_of(self.mistakes[0]), "too-many", count=MOST_MISTAKES).say(language))
        return "\n".join(lines)
