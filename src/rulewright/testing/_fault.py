"""What a check has found, and the game that shows it."""

from __future__ import annotations

import json
import os
import traceback
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import attrs

import rulewright as rw

MAX_STEPS = 1_000


@attrs.frozen
class Game:
    """All that it takes to play a game again."""

    scenario: Any
    seed: int | str
    steps: Sequence[Sequence[str]]


NO_GAME = Game(None, 0, ())
"""For a fault that comes before there is a scenario."""


class Fault(Exception):
    """A broken law or a failed invariant. Any exception behind it is its ``__cause__``."""

    game = NO_GAME
    reproduction: str | None = None
    """The call that shows it, where no game does."""
    check: str | None = None
    """The referee's check that was running, or had run last."""

    def __init__(
        self, law: str, detail: str, rule: str | None = None, invariant: str | None = None, variety: str = ""
    ) -> None:
        """:param variety: Which of a law's checks has failed, so that shrinking keeps to that one."""
        super().__init__(detail)
        self.variety = variety
        self.law = law
        self.detail = detail
        self.rule = rule
        self.invariant = invariant
        self.notes: list[str] = []
        self.suspects: set[str] | None = None  # The groups that were running, where the rule is unknown.

    def like(self, other: Fault) -> bool:
        """Whether this is the same fault, as far as can be told, in what may be another game."""
        mine, theirs = (
            (f.law, f.variety, f.invariant, type(f.__cause__), f.law == "crash" and f.rule)
            for f in (self, other)
        )
        return mine == theirs


def describe_error(error: BaseException) -> str:
    """An exception in a line or two, with the place that raised it."""
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    ours = os.path.dirname(rw.__file__) + os.sep
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith(ours):
            return f"{text}\n{frame.filename}, line {frame.lineno}: {frame.line}".removesuffix(": ")
    return text


def difference(one: Any, other: Any, place: str = "") -> str:
    """Where two pieces of JSON data first differ, and how."""
    if isinstance(one, dict) and isinstance(other, dict):
        for key in {**one, **other}:
            if (mine := one.get(key, ...)) != (theirs := other.get(key, ...)):
                return difference(mine, theirs, f"{place}.{key}".lstrip("."))
    if isinstance(one, list) and isinstance(other, list):
        for index, (mine, theirs) in enumerate(zip_longest(one, other, fillvalue=...)):
            if mine != theirs:
                label = mine.get("id", index) if isinstance(mine, dict) else index
                return difference(mine, theirs, f"{place}[{label}]")
    return f"{place or 'it'} is {_shown(one)} and then {_shown(other)}"


def _shown(value: Any) -> str:
    text = "absent" if value is ... else json.dumps(value, default=repr, ensure_ascii=False)
    return text if len(text) <= 200 else f"{text[:200]}..."
