"""What a sheet holds, and what can be wrong with it."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

import rulewright as rw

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


@attrs.frozen
class Mistake:
    """A line that cannot be played. ``str`` gives its file and line, its text and the message."""

    entry: Entry
    """The line."""
    message: str = attrs.field(converter=rw.printable)
    """A sentence that the player can act on."""
    refusal: rw.Refusal | None = None
    """The rules' refusal, or None for a mistake in the sheet's layout, such as a misspelt heading."""

    def __str__(self) -> str:
        entry = self.entry
        text = entry.text if len(entry.text) <= 120 else entry.text[:117] + "..."
        return rw.printable(f'{entry.source}: line {entry.line}: "{text}": {self.message}')


@attrs.frozen
class Sheet:
    """An order sheet that has been read, but not yet checked against the rules."""

    source: str
    """Its file, or the name given to its text."""
    turns: tuple[tuple[Entry, ...], ...]
    """Its orders, turn by turn."""
    mistakes: tuple[Mistake, ...] = ()
    """The mistakes in its layout. The orders that they spoil are not in ``turns``."""


class SheetError(rw.RulewrightError):
    """Order sheets have mistakes, and nothing was played. ``mistakes`` lists them by sheet and line.

    The search stops once it has found more than 1,000, and the message then says so.
    """

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = tuple(mistakes)
        lines = [str(mistake) for mistake in self.mistakes[:MOST_MISTAKES]]
        if len(self.mistakes) > MOST_MISTAKES:
            lines.append(f"There are more mistakes than these {MOST_MISTAKES:,}. Is this the right file?")
        super().__init__("\n".join(lines))
