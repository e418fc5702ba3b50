"""The subject of the ``sketch_scenario`` hook: a scenario that a property test is making up."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from .._core.base.fields import Field

T = TypeVar("T")


class Sketch(ABC):
    """A scenario being made up, and the choices to make it from. Choices shrink toward the first or lowest.

    Rules fill in :attr:`data` and need not import Hypothesis. They must take every choice from here, so that
    a scenario can be made again, and made simpler.
    """

    data: dict[str, Any]
    """The scenario so far, as JSON data."""

    @abstractmethod
    def integer(self, low: int, high: int) -> int:
        """A whole number from ``low`` to ``high``, both included."""

    @abstractmethod
    def unit_values(self, *skipped: Field[Any]) -> dict[str, Any]:
        """JSON values by name for some of the unit fields that scenarios may give, whoever declared them.

        Skip the fields that the game fills in itself, and merge the rest into a unit's entry.
        """

    def flag(self) -> bool:
        """True or False."""
        return bool(self.integer(0, 1))

    def choice(self, options: Sequence[T]) -> T:
        """One of the options."""
        return options[self.integer(0, len(options) - 1)]

    def sample(self, options: Iterable[T], count: int) -> list[T]:
        """So many different options, or all of them if there are fewer."""
        left = list(options)
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(min(count, len(left)))]
