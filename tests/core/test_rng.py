import hashlib
from collections import Counter
from fractions import Fraction

import pytest

import rulewright as rw


def words(seed, stream, blocks):
    """The manual's specification, written out."""
    prefix = b"".join(len(text.encode()).to_bytes(4) + text.encode() for text in (seed, stream))
    data = b"".join(hashlib.sha256(prefix + block.to_bytes(8)).digest() for block in range(blocks))
    return [int.from_bytes(data[at : at + 4]) for at in range(0, len(data), 4)]


def test_a_stream_is_sha256_in_counter_mode():
    dice = rw.SeededRng("año").stream("x.y")
    assert [dice.below(2**32) for _ in range(24)] == words("año", "x.y", 3)


def test_words_that_would_favour_low_results_are_thrown_away():
    count, dice = 3 * 2**30, rw.SeededRng(7)
    fair = [word for word in words("7", "", 8) if word < count]
    assert len(fair) < 64
    assert [dice.below(count) for _ in fair] == fair


def test_streams_are_independent_and_go_on_from_their_positions():
    dice = rw.SeededRng(7)
    first = [dice.stream("a").roll() for _ in range(5)]
    dice.stream("b").roll()
    later, alone = rw.SeededRng("7", dice.positions), rw.SeededRng(7).stream("a")
    assert first + [later.stream("a").roll() for _ in range(9)] == [alone.roll() for _ in range(14)]


def test_every_shuffle_is_as_likely():
    dice = rw.SeededRng(1)
    counts = Counter("".join(dice.shuffled("abc")) for _ in range(6000))
    assert len(counts) == 6
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5  # Chi-squared, at 0.1%.


def test_what_is_certain_draws_nothing():
    dice = rw.SeededRng(1)
    assert (dice.chance(0), dice.chance(5, 4), dice.below(1), dice.choice("x")) == (False, True, 0, "x")
    assert dice.positions == {}


def test_equal_chances_draw_alike_however_they_are_written():
    def draws(*chance):
        dice = rw.SeededRng(1)
        return [dice.chance(*chance) for _ in range(30)]

    assert draws(30, 100) == draws(3, 10) == draws(Fraction(3, 10))


@pytest.mark.parametrize(
    "draw", [lambda d: d.chance(0.3), lambda d: d.choice([]), lambda d: d.between(3, 2), lambda d: d.roll(0)]
)
def test_a_draw_that_makes_no_sense_is_refused(draw):
    for dice in (rw.SeededRng(1), rw.ScriptedRng([1])):
        with pytest.raises(rw.RuleError):
            draw(dice)


@pytest.mark.parametrize("seed", [1.5, True, b"7", "\n", 2**5000], ids=type)
def test_a_seed_is_a_whole_number_or_printable_text(seed):
    with pytest.raises(rw.RulewrightError, match="A seed is"):
        rw.SeededRng(seed)


def test_scripted_dice_give_what_is_written_and_refuse_what_cannot_come_up():
    dice = rw.ScriptedRng([6, True, 1, 7])
    assert (dice.roll(6), dice.chance(1, 100), dice.choice("ab")) == (6, True, "b")
    with pytest.raises(rw.RuleError, match="give 7, but a rule draws a number from 1 to 6"):
        dice.roll(6)
    with pytest.raises(rw.RuleError, match="run out"):
        dice.roll(6)


def test_a_sum_of_dice_is_its_dice_rolled_one_by_one():
    one_by_one = rw.SeededRng(4)
    assert rw.SeededRng(4).roll_sum(5, 8) == sum(one_by_one.roll(8) for _ in range(5))
    assert rw.ScriptedRng([2, 6, 1]).roll_sum(3) == 9


@pytest.mark.parametrize(("count", "sides"), [(0, 6), (1, 6), (2, 6), (3, 1), (4, 3), (10, 20)])
def test_the_odds_of_a_sum_branch_once_for_each_total(count, sides):
    ways = Counter({0: 1})
    for _ in range(count):
        ways = sum(
            (Counter({total + face: n for total, n in ways.items()}) for face in range(1, sides + 1)),
            Counter(),
        )
    branches = rw.assemble("skirmish").query(
        None, lambda turn, _: turn.explore(lambda it: it.rng.roll_sum(count, sides))
    )
    assert {branch.value: branch.probability * sides**count for branch in branches} == ways
    assert len(branches) == len(ways)


def test_numpy_s_whole_numbers_are_seeds_and_dice():
    numpy = pytest.importorskip("numpy")
    assert rw.SeededRng(numpy.int64(7)).roll(numpy.int32(6)) == rw.SeededRng(7).roll(6)
    assert type(rw.SeededRng(7).between(numpy.int8(1), numpy.int8(6))) is int


@pytest.mark.parametrize(
    ("lowest", "odds"),
    [(5, {True: Fraction(1, 3), False: Fraction(2, 3)}), (1, {True: 1}), (7, {False: 1})],
)
def test_the_odds_of_a_roll_against_a_threshold_branch_at_most_two_ways(lowest, odds):
    branches = rw.assemble("skirmish").query(
        None, lambda turn, _: turn.explore(lambda it: it.rng.roll_at_least(lowest))
    )
    assert len(branches) == len(odds)
    assert {branch.value: branch.probability for branch in branches} == odds


def test_a_roll_against_a_threshold_is_an_ordinary_roll():
    dice, faces = rw.SeededRng(4), rw.SeededRng(4)
    assert [dice.roll_at_least(6, 8) for _ in range(40)] == [faces.roll(8) >= 6 for _ in range(40)]
    scripted = rw.ScriptedRng([3, 4])
    assert [scripted.roll_at_least(4), scripted.roll_at_least(4)] == [False, True]
