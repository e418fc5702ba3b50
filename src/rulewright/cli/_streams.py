"""Standard output and error that cannot end a game, whatever becomes of their reader or their disk."""

from __future__ import annotations

import contextlib
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, TextIO

import rulewright as rw


class _Guarded:
    """A stream that notes its first failure, and from then on discards what it is given."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.failure: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    def write(self, text: str) -> int:
        try:
            return self.stream.write(text)
        except OSError as error:
            self._give_up(error)
            return len(text)

    def flush(self) -> None:
        try:
            self.stream.flush()
        except OSError as error:
            self._give_up(error)

    def check(self) -> None:
        """Raise if output has been lost. A reader that has left early, as ``head`` does, is no error."""
        self.flush()
        if self.failure and not isinstance(self.failure, BrokenPipeError):
            raise rw.FileError(f"Standard output cannot be written: {self.failure.strerror or self.failure}.")

    def _give_up(self, error: OSError) -> None:
        self.failure = self.failure or error
        # Or Python would fail again as it exits, in flushing what is left.
        with contextlib.suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self.stream.fileno())


@contextlib.contextmanager
def guarded_streams() -> Iterator[Callable[[], None]]:
    """Let a command finish, and so save. It gives the function that then reports any lost output."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal's encoding lacks must not end a game.
        sys.stdout.reconfigure(errors="backslashreplace")
    out, err = (_Guarded(stream or io.StringIO()) for stream in (sys.stdout, sys.stderr))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            yield out.check
        finally:
            out.flush()


def stdout_as_file() -> TextIO:
    """Standard output in a file's place: UTF-8, and unguarded, so that long work stops once nobody reads."""
    current: object = sys.stdout
    stream = current.stream if isinstance(current, _Guarded) else sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    return stream
