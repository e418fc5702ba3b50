"""What the commands print, and their exit codes."""

from __future__ import annotations

import contextlib
import importlib.util
import json
import sys
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import rulewright as rw

from ._words import say

if TYPE_CHECKING:
    from rich.console import Console

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130


def echo(message: object, *, stderr: bool = False) -> None:
    """Write any number of lines, with whatever a terminal would obey written out as an escape."""
    lines = "\n".join(map(rw.printable, str(message).split("\n")))
    print(lines, file=sys.stderr if stderr else sys.stdout, flush=True)


def warn(message: object) -> None:
    """Write a message to stderr, after all that has been printed."""
    sys.stdout.flush()
    echo(message, stderr=True)


@contextlib.contextmanager
def plain_warnings(*, last: bool = False) -> Iterator[None]:
    """Print each of the SDK's warnings once, as a plain line. Other warnings go their own way.

    :param last: Hold them until the end, so that they come under a long table, where they are seen.
    """
    given: list[str] = []
    usual = warnings.showwarning

    def show(message: Warning | str, *details: Any, **more: Any) -> None:
        if not isinstance(message, rw.RulewrightWarning):
            usual(message, *details, **more)
        elif str(message) not in given:
            given.append(str(message))
            if not last:
                warn(say("warning", message=str(message)))

    try:
        with warnings.catch_warnings(action="always", category=rw.RulewrightWarning):
            warnings.showwarning = show
            yield
    finally:
        for message in given if last else ():
            warnings.warn(message, rw.RulewrightWarning, stacklevel=1)


def need(extra: str, what: str, *modules: str) -> None:
    """Refuse ``what``, such as a command or an option, unless the modules of its extra are installed."""
    if not all(sys.modules.get(name) or importlib.util.find_spec(name) for name in modules):
        raise rw.RulewrightError(
            f'{what} needs the extra {extra}. In a clone of Rulewright, run: pip install ".[{extra}]"'
        )


def console(*, stderr: bool = False) -> Console:
    """A rich console that reads no markup or emoji codes in text. Names still need ``rw.printable``."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_json(data: object) -> None:
    """Write one JSON document to stdout, in ASCII, so that its bytes never depend on the terminal."""
    print(json.dumps(data, indent=2), flush=True)
