"""Against published values, and by how often the intervals hold the truth."""

import functools
import random
from fractions import Fraction
from math import comb

import pytest

from rulewright.simulation.results.statistics import (
    Sums,
    mean,
    mean_difference,
    rate,
    rate_difference,
    student,
)


def sums(values):
    found = Sums()
    for value in values:
        found.add(value)
    return found


@functools.cache
def paired(gained, lost, count):
    return rate_difference(Sums(count, gained + lost, gained - lost, gained + lost))


@pytest.mark.parametrize(
    ("freedom", "t"),
    [
        (1, 12.706),
        (2, 4.303),
        (3, 3.182),
        (10, 2.228),
        (29, 2.045),
        (120, 1.980),
        (500, 1.965),
        (10**6, 1.960),
    ],
)
def test_students_t_is_that_of_the_tables(freedom, t):
    assert student(freedom) == pytest.approx(t, abs=5e-4)


def test_the_series_and_the_expansion_meet():
    assert student(199) - student(200) == pytest.approx(student(200) - student(201), rel=0.02)


def test_the_mean_of_students_own_sleep_data():
    extra = [Fraction(tenths, 10) for tenths in (12, 24, 13, 13, 0, 10, 18, 8, 46, 14)]
    found = mean_difference(sums(extra))
    assert (found.mean, found.low, found.high) == pytest.approx((1.58, 0.7001, 2.4599), abs=1e-4)
    assert (found.changed, found.within_noise) == (9, False)


@pytest.mark.parametrize(
    ("hits", "count", "ends"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))],
)
def test_wilsons_interval(hits, count, ends):
    found = rate(sums([1] * hits + [0] * (count - hits)))
    assert (found.low, found.high) == pytest.approx(ends, abs=1e-4)


def test_tangos_interval():
    found = paired(1, 7, 21)
    assert (found.low, found.high) == pytest.approx((-0.517, -0.026), abs=1e-3)


def test_pairs_that_all_agree_or_all_differ_still_leave_doubt():
    """Both ends then have a closed form: z² / (n + z²), and (n - z²) / (n + z²)."""
    assert (paired(0, 0, 50).low, paired(0, 0, 50).high) == pytest.approx((-0.07135, 0.07135), abs=1e-5)
    assert (paired(50, 0, 50).low, paired(50, 0, 50).high) == pytest.approx((0.85730, 1), abs=1e-5)


@pytest.mark.parametrize("truth", [0.03, 0.1, 0.5, 0.85])
def test_a_rate_is_covered(truth):
    count, covered = 200, 0
    for hits in range(count + 1):
        found = rate(Sums(count, hits, hits, hits))
        covered += (
            (found.low <= truth <= found.high)
            * comb(count, hits)
            * truth**hits
            * (1 - truth) ** (count - hits)
        )
    assert 0.935 < covered < 0.97


@pytest.mark.parametrize(("gain", "loss"), [(0.1, 0.1), (0.3, 0.05), (0.25, 0.45), (0.02, 0.02)])
def test_a_paired_difference_of_rates_is_covered(gain, loss):
    count, covered, alarms = 40, 0, 0
    for gained in range(count + 1):
        for lost in range(count + 1 - gained):
            ways = comb(count, gained) * comb(count - gained, lost)
            chance = ways * gain**gained * loss**lost * (1 - gain - loss) ** (count - gained - lost)
            found = paired(gained, lost, count)
            covered += chance * (found.low <= gain - loss <= found.high)
            alarms += chance * (not found.within_noise)
    assert covered > 0.94
    assert covered < 0.97 or gain + loss < 0.1  # With a pair or two that differ, it can only be too careful.
    assert alarms < 0.055 if gain == loss else alarms > 0.25


@pytest.mark.parametrize("count", [4, 40])
def test_a_mean_is_covered(count):
    dice = random.Random(0)
    found = [mean(sums(round(dice.gauss(500, 100)) for _ in range(count))) for _ in range(2000)]
    assert 0.935 < sum(each.low <= 500 <= each.high for each in found) / 2000 < 0.965


def test_one_game_has_no_interval_and_a_few_prove_nothing():
    assert (mean(sums([7])).low, mean(sums([7])).high) == (None, None)
    assert mean_difference(sums([7])).within_noise
    assert mean_difference(sums([1] * 5)).within_noise
    assert not mean_difference(sums([1] * 6)).within_noise


def test_large_values_lose_no_spread():
    found = mean(sums([10**9 + 1, 10**9 + 2, 10**9 + 3]))
    assert found.high - found.mean == pytest.approx(4.303 / 3**0.5, abs=0.01)


def test_sums_of_fractions_stay_small():
    found = sums(Fraction(1, n) for n in range(1, 2001))
    assert found.squares.denominator.bit_length() < 200
    assert float(found.total) == pytest.approx(8.178368104)
