"""95% intervals, from sums that are exact and so do not depend on how the games were shared out."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Collection
from fractions import Fraction
from typing import Any

import attrs

import rulewright as rw

Z = 1.959963984540054
_Z_99 = 2.5758293035489
# Five games that all lean one way do so by luck one time in 16, which is more than one in 20.
_FEWEST_CHANGED_PAIRS = 6
_FALSE_STOPS = 0.01  # Well under 5%, so that it adds little to the false alarms at the end of a run.
_DENOMINATOR = 1 << 80


@attrs.frozen
class Estimate:
    """A mean or a rate over some games, with its 95% interval."""

    mean: float
    """The mean. A rate runs from 0 to 1."""
    low: float | None
    """The interval's lower end. The mean of a single game has none."""
    high: float | None
    """Its upper end, likewise."""
    games: int
    """How many games it was estimated from."""

    def to_json(self) -> dict[str, Any]:
        """Its attributes as JSON data."""
        return attrs.asdict(self)


@attrs.frozen
class Difference(Estimate):
    """The mean, over pairs of games with one seed, of the second's value less the first's."""

    changed: int
    """In how many of the pairs the two values differ."""

    @property
    def within_noise(self) -> bool:
        """Whether luck could explain it: the interval holds 0, or fewer than six pairs differ."""
        if self.low is None or self.high is None or self.changed < _FEWEST_CHANGED_PAIRS:
            return True
        return self.low <= 0 <= self.high

    def to_json(self) -> dict[str, Any]:
        """Its attributes and ``within_noise`` as JSON data."""
        return {**attrs.asdict(self), "within_noise": self.within_noise}


@attrs.define
class Sums:
    """All that is kept of a sample."""

    count: int = 0
    nonzero: int = 0
    total: rw.Number = 0
    squares: rw.Number = 0

    def add(self, value: rw.Number) -> None:
        self.count += 1
        if value:
            if type(value) is not int:
                # A sum of fractions with ever new denominators would grow with the number of games.
                value = Fraction(round(value * _DENOMINATOR), _DENOMINATOR)
            self.nonzero += 1
            self.total += value
            self.squares += value * value

    def merge(self, other: Sums) -> None:
        self.count += other.count
        self.nonzero += other.nonzero
        self.total += other.total
        self.squares += other.squares


def _estimate(sums: Sums, ends: tuple[float, float] | None) -> Estimate:
    low, high = map(_rounded, ends) if ends else (None, None)
    return Estimate(_rounded(float(sums.total / sums.count)), low, high, sums.count)


def _rounded(value: float) -> float:
    """Without the last digits, in which one machine's mathematics library differs from another's."""
    return float(f"{value:.12g}") + 0.0


def mean(sums: Sums) -> Estimate:
    """Student's interval."""
    count = sums.count
    if count < 2:
        return _estimate(sums, None)
    variance = (count * sums.squares - sums.total**2) / (count * (count - 1))
    centre, half = float(sums.total / count), student(count - 1) * math.sqrt(variance / count)
    return _estimate(sums, (centre - half, centre + half))


def rate(sums: Sums) -> Estimate:
    """Wilson's score interval for a sample of 0s and 1s, which has a width even when all are alike."""
    count, hits = sums.count, sums.nonzero
    centre, half = hits + Z * Z / 2, Z * math.sqrt(hits * (count - hits) / count + Z * Z / 4)
    low, high = (centre - half) / (count + Z * Z), (centre + half) / (count + Z * Z)
    return _estimate(sums, (low if hits else 0.0, high if hits < count else 1.0))


def mean_difference(sums: Sums) -> Difference:
    return Difference(**attrs.asdict(mean(sums)), changed=sums.nonzero)


def _gained_and_lost(sums: Sums) -> tuple[int, int]:
    """How many 1s and how many -1s are in a sample that has only those and 0s."""
    gained = int(sums.nonzero + sums.total) // 2
    return gained, sums.nonzero - gained


def clearly_differ(paired_rates: Collection[Sums]) -> bool:
    """A sequential test of whether any of these paired rates differs, which may be asked after every pair.

    If a rate is the same in both variants, a pair that differs is a gain or a loss by the toss of a coin. The
    likelihood ratio of a coin of unknown, uniform bias to a fair one is then a martingale with mean 1, and
    so is the mean of several. By Ville's inequality, the chance that it ever reaches 1/p is at most p.
    """
    total = 0.0
    for gained, lost in map(_gained_and_lost, paired_rates):
        log_beta = math.lgamma(gained + 1) + math.lgamma(lost + 1) - math.lgamma(gained + lost + 2)
        total += math.exp(min((gained + lost) * math.log(2) + log_beta, 100))  # Capped against overflow.
    return total * _FALSE_STOPS >= max(1, len(paired_rates))


def rate_difference(sums: Sums, stopped_early: bool = False) -> Difference:
    """Tango's score interval for paired rates, from a sample of -1s, 0s and 1s.

    :param stopped_early: Whether the run ended because :func:`clearly_differ` held. That favours lucky
        samples, so it takes a wider interval to hold the truth 95% of the time.
    """
    z = _Z_99 if stopped_early else Z
    gained, lost = _gained_and_lost(sums)
    ends = -_tango_upper(lost, gained, sums.count, z), _tango_upper(gained, lost, sums.count, z)
    return Difference(**attrs.asdict(_estimate(sums, ends)), changed=sums.nonzero)


def _tango_upper(gained: int, lost: int, count: int, z: float) -> float:
    def plausible(delta: float) -> bool:
        # The likeliest chance of a loss, were the difference delta, is a root of a quadratic.
        linear = (2 * count - gained + lost) * delta - gained - lost
        root = math.sqrt(max(0.0, linear * linear + 8 * count * lost * delta * (1 - delta)))
        variance = count * ((root - linear) / (2 * count) + delta * (1 - delta))
        return (count * delta - gained + lost) ** 2 <= z * z * variance

    return _last(plausible, (gained - lost) / count, 1.0)


@functools.lru_cache(maxsize=64)
def student(freedom: int) -> float:
    """The t that holds 95% of Student's distribution between -t and t."""
    if freedom > 200:  # The expansion about the normal distribution is good to eight digits from here.
        terms = (Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96
        third = (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384
        return Z + sum(term / freedom**power for power, term in enumerate((*terms, third), 1))
    return _last(lambda t: _held_within(t, freedom) <= 0.95, Z, 13.0)


def _held_within(t: float, freedom: int) -> float:
    """For whole degrees of freedom, the distribution is a finite series in the cosine of an angle."""
    angle, odd = math.atan(t / math.sqrt(freedom)), freedom % 2
    cosine = math.cos(angle)
    series, term = 0.0, cosine**odd
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    series *= math.sin(angle)
    return (angle + series) * 2 / math.pi if odd else series


def _last(holds: Callable[[float], bool], low: float, high: float) -> float:
    """Where a condition that holds at ``low`` stops holding, by bisection."""
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low
