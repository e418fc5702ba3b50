"""Errors as the host's page shows them, with the line of the author's own file."""

from __future__ import annotations

import os
import re
import traceback
from collections.abc import Iterable

import attrs

import rulewright as rw

_FRAME = re.compile(r'^ *File "(.+)", line (\d+)', re.MULTILINE)
# An author's folder may hold a virtual environment, whose lines are not theirs.
_LIBRARIES = tuple(
    os.path.dirname(os.path.dirname(os.path.realpath(str(module.__file__)))) + os.sep
    for module in (rw, attrs)
)


class Conflict(rw.RulewrightError):
    """A request that cannot be met as the game now stands. Its message is one of the page's words."""


class WorkerError(Exception):
    """What went wrong in a worker process, as text."""

    def __init__(self, message: str, traceback: str = "") -> None:
        super().__init__(message)
        self.traceback = traceback

    @classmethod
    def of(cls, error: BaseException) -> WorkerError:
        is_ours = isinstance(error, (rw.RulewrightError, WorkerError))
        said = str(error) if is_ours else f"{type(error).__name__}: {error}"
        notes = [note for note in getattr(error, "__notes__", ()) if note not in said]
        # A simulation's error, like this one, brings its traceback from the process where it was raised.
        frames = getattr(error, "traceback", "") or "".join(traceback.format_tb(error.__traceback__))
        return cls("\n".join([said, *notes]), frames)


def explain(error: BaseException, files: Iterable[str]) -> str:
    """An error's message and notes, after the last line that it passed through beside the rule files."""
    folders = tuple(os.path.realpath(os.path.dirname(file)) + os.sep for file in files)
    folders += tuple(folder.encode("ascii", "backslashreplace").decode() for folder in folders)  # In a dump.
    failure = WorkerError.of(error)
    places = [
        f"{file}: line {line}: "
        for file, line in _FRAME.findall(failure.traceback)
        if file.startswith(folders) and not file.startswith(_LIBRARIES)
    ]
    said = "".join([*places[-1:], str(failure)])
    for folder in folders:
        said = said.replace(folder, "")
    return said
