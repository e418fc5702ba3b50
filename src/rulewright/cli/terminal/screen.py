"""Lines of text on a terminal or in a pipe. Everything printed here is text, whatever it holds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.text import Text

import rulewright as rw

from .._messages import console

# In a pipe nothing is wrapped, and the layout must not depend on the terminal that started the command.
_PIPE_WIDTH = 160


def text(value: object, style: str = "") -> Text:
    """A value as one safe line. Styles go on a span, so that they do not spread to what is added to it."""
    return Text.assemble((rw.printable(value), style))


def joined(parts: Iterable[Text | str], between: str = " ") -> Text:
    """The parts that are not empty, as one line."""
    return Text(between).join(part if isinstance(part, Text) else text(part) for part in parts if part)


class Screen:
    def __init__(self, *, stderr: bool = False) -> None:
        self._console = console(stderr=stderr)
        self.on_stdout = not stderr
        self.terminal = self._console.is_terminal
        self.width = self._console.width if self.terminal else _PIPE_WIDTH
        self.colour = self._console.color_system is not None and not self._console.no_color
        self.unicode = self._console.encoding.startswith("utf")

    def raw(self, line: Text, end: str = "\n") -> None:
        """Print a line as it is."""
        if not self.unicode:
            line.plain = line.plain.replace("·", "-")
        if self.terminal:
            self._console.print(line, soft_wrap=True, end=end)
        else:
            self._console.file.write((line.plain.rstrip() if end else line.plain) + end)
        if not end:
            self.flush()

    def say(self, line: Text | str = "", style: str = "", *, indent: int = 0, hang: int = 2) -> None:
        """Print a line. On a terminal it is wrapped between words, with its further lines set in."""
        line = line if isinstance(line, Text) else text(line, style)
        room = self.width - indent - hang
        parts: Sequence[Text] = [line]
        if self.terminal and line.cell_len > room + hang and room >= 20:
            first = line.wrap(self._console, room + hang)[0]
            parts = [first, *line[len(first) :].wrap(self._console, room)]
        for number, part in enumerate(parts):
            part.rstrip()
            self.raw(Text(" " * (indent + (hang if number else 0))) + part)

    def title(self, words: str) -> None:
        """Begin a section."""
        self.say()
        self.say(words, "bold underline")

    def table(self, rows: Sequence[Sequence[Text | str]], *, indent: int = 2) -> None:
        """Print rows with their columns lined up. Empty columns are left out, and the last one wraps."""
        cells = [[cell if isinstance(cell, Text) else text(cell) for cell in row] for row in rows]
        widths = [
            min(44, max(cell_len(cell.plain) for cell in column)) for column in zip(*cells, strict=True)
        ]
        hang = sum(width + 2 for width in widths[:-1] if width)
        for *first, last in cells:
            line = Text()
            for cell, width in zip(first, widths, strict=False):
                if width:
                    line.append_text(cell).append(" " * max(2, width + 2 - cell.cell_len))
            self.say(line + last, indent=indent, hang=hang if self.width - hang >= 30 else 4)

    def flush(self) -> None:
        self._console.file.flush()
