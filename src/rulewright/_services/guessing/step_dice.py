"""The dice with which a paused step is replayed, in search of a guess that fits."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from ..._core.model.rng import Rng
from .replay import Replay

T = TypeVar("T")
_MANY_FACES, _MANY_ITEMS = 50, 5

DiceFor = Callable[[Hashable], Rng]
"""Gives the dice for one part of a guess: the position, an actor's order, or one draw."""


def _words(value: object) -> str:
    return " ".join(re.findall(r"\w+", str(value)))


class StepDice(Rng):
    """Each draw is a part of the guess, counted from the last observation.

    Chance would hardly ever meet a large number or a long order that the side was shown, so these dice offer
    what it was shown as well.

    :param missed: How many observations reach as far as the last one at which a replay went wrong.
    """

    def __init__(self, replay: Replay, dice_for: DiceFor, missed: int) -> None:
        self._replay, self._dice_for, self._missed = replay, dice_for, missed
        self._draws = Counter[int]()

    def below(self, count: int) -> int:
        seen = len(self._replay.observations)
        self._draws[seen] += 1
        return self._dice_for((seen, self._draws[seen])).below(count)

    def _coming(self, end: int | None = None) -> str:
        return repr((self._replay.expected or ())[len(self._replay.observations) : end])

    def between(self, low: int, high: int) -> int:
        if high - low >= _MANY_FACES and self.below(2):
            numbers = map(int, re.findall(r"-?\d{1,18}", self._coming()))
            if shown := [number for number in numbers if low <= number <= high]:
                return self.choice(shown)
        return super().between(low, high)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        given = list(items)
        if self._missed and len(given) >= _MANY_ITEMS:
            return self._as_shown(
                given, self._dice_for(("shown", len(self._replay.observations), len(given)))
            )
        # With a draw for each item's place, changing one draw moves just that item.
        return sorted(given, key=lambda item: self.below(1 << 64))

    def _as_shown(self, items: list[T], dice: Rng) -> list[T]:
        """An order in which the items that the side is about to see lie together, as they are shown."""
        left: dict[str, list[T]] = {}
        for item in items:
            left.setdefault(_words(item), []).append(item)
        names = "|".join(sorted(left, key=len, reverse=True))
        found = re.findall(rf"\b(?:{names})\b", _words(self._coming(self._missed)))
        first = dice.choice([0, dice.below(3)])  # The first few may be other things, such as a count.
        shown = [left[name].pop() for name in found[first:] if left[name]]
        rest = dice.shuffled(item for copies in left.values() for item in copies)
        # They lie on top, after a few other hands of the same size, or anywhere.
        place = dice.choice([0, len(shown) * dice.below(4), dice.below(len(rest) + 1)])
        order = rest[:place] + shown + rest[place:]
        return order[::-1] if dice.chance(1, 3) else order
