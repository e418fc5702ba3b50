"""The exceptions, and the note that ties any exception to the rule it came from."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, NamedTuple


class RulewrightError(Exception):
    """The base of every error that bad input or a bad assembly causes."""

    __module__ = "rulewright"

    def __init_subclass__(cls) -> None:
        # Tracebacks show a class's module, and users know an error by the package that exports it.
        if cls.__module__.startswith("rulewright."):
            cls.__module__ = cls.__module__.partition("._")[0]

    def __reduce__(self) -> tuple[Any, ...]:
        # Subclasses take other arguments than they store, and errors must cross to and from workers.
        return type(self).__new__, (type(self), *self.args), self.__dict__


class RulewrightWarning(UserWarning):
    """Something is allowed, but is unlikely to do what was meant."""

    __module__ = "rulewright"


class AssemblyError(RulewrightError):
    """The rules, plugins or settings named do not make a rule set."""


class MissingPlugin(AssemblyError):
    """A plugin or rule that is needed is neither installed nor supplied."""


class RuleError(RulewrightError):
    """A rule broke the SDK's contract, such as by writing during a query."""


class FileError(RulewrightError):
    """A file could not be read or written."""


class LimitExceeded(RulewrightError):
    """Input or play went past a :class:`Limit`, whose name is in ``limit``."""

    def __init__(self, message: str, limit: str) -> None:
        super().__init__(message)
        self.limit = limit


class TooManyOutcomes(LimitExceeded):
    """A step can go more ways than ``odds`` was allowed to follow."""


class Problem(NamedTuple):
    """One mistake in some data: its place, such as ``units[2].hp``, and what to do about it."""

    place: str
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class InvalidData(RulewrightError):
    """A scenario, catalogue, dump or save has mistakes: ``problems`` lists those of ``source``."""

    def __init__(self, source: str, problems: Iterable[Problem]) -> None:
        self.source = source
        self.problems = tuple(problems)
        super().__init__("\n".join(f"{source}: {problem}" for problem in self.problems))


class NewerFormat(InvalidData):
    """A dump or save was written by a later version of Rulewright."""


class Mismatch(RulewrightError):
    """A match, or a paused step, does not replay as recorded.

    ``step`` counts from 1, and is 0 when the start differs.
    """

    def __init__(self, message: str, step: int, public: str | None = None) -> None:
        super().__init__(message)
        self.step = step
        self.public = public or message
        """The message without any event's or order's content, so that any side may be shown it."""


_NOTE = "in the rule "
_NO_SUCH_ATTRIBUTE = r"'Piece' object has no attribute '(\w+)'"
_ID_FOR_UNIT = (
    r"string indices must be integers, not 'UnitField'|'str' object has no attribute '(?:id|at|side|kind)'"
)


def blame(error: BaseException, rule: str) -> None:
    """Note the rule on the error, unless a rule further in has been named already."""
    if culprit(error) is None:
        error.add_note(_NOTE + rule)
        # Here rather than in a __getattr__, which would slow every read of a unit.
        if isinstance(error, AttributeError) and (found := re.match(_NO_SUCH_ATTRIBUTE, str(error))):
            error.add_note(f"A unit's fields go in brackets, by their UnitField: unit[{found[1].upper()}].")
        elif isinstance(error, (AttributeError, TypeError)) and re.match(_ID_FOR_UNIT, str(error)):
            error.add_note("This rule or its caller may have an id in place of a unit: use turn.units[id].")


def culprit(error: BaseException) -> str | None:
    """The id of the rule in which an exception was raised, or None if it came from elsewhere."""
    notes: list[str] = getattr(error, "__notes__", [])
    return next((note.removeprefix(_NOTE) for note in notes if note.startswith(_NOTE)), None)
