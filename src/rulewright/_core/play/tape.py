"""Dice that write their results down, and give them again when a paused step is run again."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from ..base.values import Number
from ..model.rng import Rng

T = TypeVar("T")
Draw = tuple[str, int]
"""The name of a stream, and a result that it gave."""


class Diverged(BaseException):
    """A step does not run again as it ran before. It is no ``Exception``, so that no rule catches it."""


class _Placed(NamedTuple):
    """An item to be shuffled. A tape records its place, and a guess's dice read its text."""

    place: int
    item: object

    def __str__(self) -> str:
        return str(self.item)


class Tape:
    """The draws of one step.

    :param recorded: The results to give first, stream by stream. Past them, a stream's real dice are used.
    """

    def __init__(self, recorded: Iterable[Draw] = ()) -> None:
        self.draws: list[Draw] = []
        """Every draw so far, recorded or new."""
        self._ahead: dict[str, deque[int]] = {}
        for stream, result in recorded:
            self._ahead.setdefault(stream, deque()).append(result)

    def has_more(self, stream: str) -> bool:
        return bool(self._ahead.get(stream))

    def draw(self, stream: str, low: int, high: int, fresh: Callable[[], int]) -> int:
        if ahead := self._ahead.get(stream):
            result = ahead.popleft()
            if not low <= result <= high:
                raise Diverged
        else:
            result = int(fresh())
        self.draws.append((stream, result))
        return result


class TapedRng(Rng):
    """One stream of dice behind a tape. It passes each kind of draw on as it is, since dice may tell them
    apart: the odds branch once on a ``chance``, and a script gives True for it."""

    def __init__(self, tape: Tape, name: str, dice: Rng) -> None:
        self._tape, self._name, self._dice = tape, name, dice

    def stream(self, name: str) -> Rng:
        return TapedRng(self._tape, name, self._dice.stream(name))

    def below(self, count: int) -> int:
        return self._tape.draw(self._name, 0, count - 1, lambda: self._dice.below(count))

    def between(self, low: int, high: int) -> int:
        return self._tape.draw(self._name, low, high, lambda: self._dice.between(low, high))

    def roll(self, sides: int = 6) -> int:
        return self._tape.draw(self._name, 1, sides, lambda: self._dice.roll(sides))

    def roll_at_least(self, lowest: int, sides: int = 6) -> bool:
        return bool(self._tape.draw(self._name, 0, 1, lambda: self._dice.roll_at_least(lowest, sides)))

    def roll_sum(self, count: int, sides: int = 6) -> int:
        return self._tape.draw(self._name, count, count * sides, lambda: self._dice.roll_sum(count, sides))

    def chance(self, ways: Number, out_of: int = 1) -> bool:
        return bool(self._tape.draw(self._name, 0, 1, lambda: self._dice.chance(ways, out_of)))

    def choice(self, options: Sequence[T]) -> T:
        places = range(len(options))
        return options[self._tape.draw(self._name, 0, len(places) - 1, lambda: self._dice.choice(places))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        given = list(items)
        placed = [_Placed(*pair) for pair in enumerate(given)]
        fresh = (it.place for it in (() if self._tape.has_more(self._name) else self._dice.shuffled(placed)))
        places = [self._tape.draw(self._name, 0, len(given) - 1, lambda: next(fresh, -1)) for _ in given]
        if sorted(places) != list(range(len(given))):
            raise Diverged
        return [given[place] for place in places]
