"""How a run ends early."""

from __future__ import annotations

import traceback
from typing import Any

import rulewright as rw


class GameFailed(rw.RulewrightError):
    """A game crashed or did not end. The run stops there, since to leave games out would bias the rest.

    It is always the lowest-numbered such game, however many workers there are.
    """

    number: int
    """The game's number, from 1."""
    seed: str
    """Its own seed, for ``start`` or for ``rulewright play --seed``."""
    variant: str
    """Which variant of a comparison or a sweep it was played in. In a simulation, this is empty."""
    rule: str | None
    """The id of the rule that raised, or None if the fault lay elsewhere, such as in a bot."""
    traceback: str
    """The original exception with its traceback, as text. It is empty for a game that did not end."""
    partial: Any = None
    """The result of the games before it, if any. From :func:`play_game`, the match up to the crash."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run."""

    __module__ = "rulewright.simulation"  # As tracebacks should show it.

    partial: Any = None
    """The result of the games that had finished, as a run of that many would give it, or None."""


class Endless(Exception):
    """A game has passed the most steps allowed."""


class RemoteTraceback(Exception):
    """Stands in as the cause for an exception that may have been raised in another process."""


def failure(error: BaseException, number: int, seed: str, variant: str) -> GameFailed:
    """A record of the error that holds only text, so that it can cross from any worker."""
    game = f"Game {number} (seed {seed!r}{f', variant {variant}' if variant else ''})"
    rule = rw.culprit(error)
    if isinstance(error, Endless):
        failed = GameFailed(f"{game} {error}")
        failed.traceback = ""
    else:
        notes = [note for note in getattr(error, "__notes__", ()) if isinstance(note, str)]
        where = "".join(f" {note}" for note in notes)
        failed = GameFailed(f"{game} crashed{where}: {type(error).__name__}: {error}")
        failed.traceback = "".join(traceback.format_exception(error)).rstrip()
        failed.__notes__ = notes
    failed.number, failed.seed, failed.variant, failed.rule = number, seed, variant, rule
    return failed
