"""Dice: the interface, the seeded dice of real games, and scripted dice for tests."""

from __future__ import annotations

import os
import struct
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from math import gcd
from numbers import Integral
from typing import TypeVar

from ..base.errors import RuleError, RulewrightError
from ..base.names import quote
from ..base.values import Number

T = TypeVar("T")
_WORD = 1 << 32
_eight_words = struct.Struct(">8I").unpack


class Rng(ABC):
    """A source of exact, unbiased draws. A host's own dice need only implement :meth:`below`."""

    __slots__ = ()

    @abstractmethod
    def below(self, count: int) -> int:
        """A whole number from 0 to ``count - 1``, each as likely."""

    def stream(self, name: str) -> Rng:
        """The stream of that name, whose draws affect no other. Dice with no streams return themselves."""
        return self

    def between(self, low: int, high: int) -> int:
        """A whole number from ``low`` to ``high``, both included."""
        drawn = low + self.below(high - low + 1)
        if not low <= drawn <= high:
            raise RuleError(f"{type(self).__name__}.below(n) must give 0 to n - 1, and gave {drawn - low!r}.")
        return drawn if type(drawn) is int else int(drawn)

    def roll(self, sides: int = 6) -> int:
        """The face of a die, from 1."""
        return self.between(1, sides)

    def roll_at_least(self, lowest: int, sides: int = 6) -> bool:
        """Whether a die shows this face or a higher one. The odds follow two ways, rather than every face."""
        return self.roll(sides) >= lowest

    def roll_sum(self, count: int, sides: int = 6) -> int:
        """The total of so many dice. The odds follow each total once, rather than each way to roll it."""
        if count < 0:
            raise RuleError(f"A number of dice is 0 or more, not {count}.")
        return sum(self.roll(sides) for _ in range(count))

    def chance(self, ways: Number, out_of: int = 1) -> bool:
        """True with the probability ``ways / out_of``. A chance of 0 or 1 uses no dice."""
        try:
            hits, total = ways.numerator, ways.denominator * out_of
        except AttributeError:
            raise RuleError(f"A chance must be exact, not {ways!r}. Write chance(3, 10) for 30%.") from None
        if hits <= 0 or hits >= total:
            return hits > 0
        common = gcd(hits, total)
        return self._happens(hits // common, total // common)

    def _happens(self, hits: int, total: int) -> bool:
        return self.below(total) < hits

    def choice(self, options: Sequence[T]) -> T:
        """One of the options, each as likely."""
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in a random order."""
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result


def nothing_to_draw(count: int) -> RuleError:
    return RuleError(f"There is nothing to draw from: {count} options.")


def seed_text(seed: int | str | None) -> str:
    """A seed as it is stored. It is text, since JSON readers round large numbers."""
    if seed is None:
        return os.urandom(16).hex()
    if isinstance(seed, str) and seed.isprintable():
        return seed
    if isinstance(seed, (int, Integral)) and not isinstance(seed, bool) and int(seed).bit_length() <= 4096:
        return str(int(seed))
    shown = "a number so large" if type(seed) is int else quote(seed)
    raise RulewrightError(f"A seed is a whole number or printable text, not {shown}.")


class SeededRng(Rng):
    """SHA-256 in counter mode. The seeds ``7`` and ``"7"`` are the same.

    :param positions: How many 32-bit words each stream has used, to go on from there.
    """

    __slots__ = ("_position", "_prefix", "_seed", "_start", "_streams", "_words")

    def __init__(self, seed: int | str, positions: Mapping[str, int] | None = None) -> None:
        self._open(seed_text(seed).encode(), "", positions or {}, {})

    def _open(self, seed: bytes, name: str, start: Mapping[str, int], streams: dict[str, SeededRng]) -> None:
        label = name.encode()
        self._prefix = b"%b%b%b%b" % (len(seed).to_bytes(4), seed, len(label).to_bytes(4), label)
        self._seed, self._start, self._streams = seed, start, streams
        self._position = start.get(name, 0)
        self._words: list[int] = []  # What is left of the current block, with the next word last.

    def _family(self) -> dict[str, SeededRng]:
        """Its streams by name. It is entered among them only now, since that makes a reference cycle."""
        if not self._streams:
            self._streams[""] = self
        return self._streams

    def stream(self, name: str) -> SeededRng:
        streams = self._family()
        found = streams.get(name)
        if found is None:
            found = streams[name] = object.__new__(SeededRng)
            found._open(self._seed, name, self._start, streams)
        return found

    @property
    def positions(self) -> dict[str, int]:
        """The words used so far by each stream that has used any."""
        used = {name: stream._position for name, stream in self._family().items() if stream._position}
        return {**self._start, **used}

    def below(self, count: int) -> int:
        if type(count) is not int or count < 2 or count > _WORD:
            return self._below_any(count)
        while True:
            word = (self._words or self._read_block()).pop()
            self._position += 1
            if word < _WORD - _WORD % count:  # Higher words would favour the low results.
                return word % count

    def _read_block(self) -> list[int]:
        block = sha256(self._prefix + (self._position >> 3).to_bytes(8)).digest()
        self._words = [*_eight_words(block)[self._position & 7 :][::-1]]
        return self._words

    def _below_any(self, count: int) -> int:
        if count < 1:
            raise nothing_to_draw(count)
        if type(count) is not int:  # Such as NumPy's, whose arithmetic would overflow.
            if count != int(count):
                raise RuleError(f"A draw is from a whole number of options, not from {count}.")
            return self.below(int(count))
        words = ((count - 1).bit_length() + 31) // 32
        span = 1 << 32 * words
        while True:
            value = 0
            for _ in range(words):
                value = value << 32 | self.below(_WORD)
            if value < span - span % count:
                return value % count


class StateDice(SeededRng):
    """A state's own dice, whose positions are kept, as against any that a host lends for a step.

    Rules draw only from its named streams, so it opens none of its own.
    """

    __slots__ = ()

    def __init__(self, seed: str, positions: Mapping[str, int]) -> None:
        self._seed, self._start, self._streams = seed.encode(), positions, {}

    def _family(self) -> dict[str, SeededRng]:
        return self._streams

    def close(self) -> None:
        """Let go of the streams, which refer to one another and would wait for the garbage collector."""
        self._streams.clear()


class ScriptedRng(Rng):
    """Dice that give the results written down for them, in order, whichever rule draws.

    Write the number for ``roll``, ``roll_at_least``, ``between`` and ``below``, one for each die of
    ``roll_sum``, the index for ``choice``, and True or False for ``chance``.

    A draw that has only one possible result takes nothing from the script.
    """

    def __init__(self, results: Iterable[int | bool] = ()) -> None:
        self._results = deque(results)

    @property
    def remaining(self) -> tuple[int | bool, ...]:
        """The results that nothing has drawn yet."""
        return tuple(self._results)

    def _next(self, wanted: str, kind: type, low: int, high: int) -> int:
        if not self._results:
            raise RuleError(f"The scripted dice have run out, and a rule draws {wanted}.")
        result = self._results.popleft()
        if type(result) is not kind or not low <= result <= high:
            raise RuleError(f"The scripted dice give {result!r}, but a rule draws {wanted}.")
        return result

    def below(self, count: int) -> int:
        return self.between(0, count - 1)

    def between(self, low: int, high: int) -> int:
        if high < low:
            raise nothing_to_draw(high - low + 1)
        return low if low == high else self._next(f"a number from {low} to {high}", int, low, high)

    def _happens(self, hits: int, total: int) -> bool:
        return bool(self._next(f"True or False, for a chance of {hits}/{total}", bool, 0, 1))
