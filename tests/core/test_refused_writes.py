"""A mistake in a rule is refused in the step that makes it, and the rule is named."""

import dataclasses
import enum
from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

import pytest

import rulewright as rw
from core.table import LIFE, SAID, SCORE, Go, Nudge, game
from rulewright import hooks


class Suit(enum.Enum):
    CUPS = "cups"


@dataclasses.dataclass(frozen=True)
class Bag:
    gold: int = 0
    inner: "Bag | None" = None


def refusal_of(action, *more):
    rules = game(action, *more)
    for events in (True, False):
        with pytest.raises(rw.RuleError) as caught:
            rules.step(rules.start(), events=events)
        assert rw.culprit(caught.value).startswith("local.")
    return str(caught.value)


@pytest.mark.parametrize(
    ("cls", "default", "right", "wrong"),
    [
        (int, 0, Fraction(4, 2), "2"),
        (int, 0, 5, Fraction(1, 2)),
        (int, 0, 5, True),
        (bool, False, True, 1),
        (str, "", "a", None),
        (rw.Number, 0, Fraction(1, 2), "1/2"),
        (Literal["a", "b"], "a", "b", "c"),
        (Suit | None, None, Suit.CUPS, "cups"),
        (tuple[int, ...], (), [1, 2], (1, "2")),
        (tuple[int, ...], (), (1, 2), {1, 2}),
        (tuple[int, str], (0, ""), (1, "a"), (1, "a", 2)),
        (frozenset[str], frozenset(), {"a"}, "a"),
        (Mapping[str, tuple[int, ...]], {}, {"a": [1]}, {"a": ["1"]}),
        (Mapping[str, int], {}, {"a": 1}, {1: 1}),
        (Bag, Bag(), Bag(1, Bag(2)), Bag(1, Bag("2"))),
    ],
)
def test_a_field_takes_only_values_of_its_type(cls, default, right, wrong):
    field = rw.GameField[cls]("held", default)
    rules = game(lambda turn: turn.__setitem__(field, right), field)
    state = rules.step(rules.start()).state
    assert rules.load(rules.dump(state))[field] == state[field] != default

    def spoil(turn):
        turn[field] = right
        turn[field] = wrong

    assert "The field held holds" in refusal_of(spoil, field)


def test_a_new_entry_is_checked_and_frozen_although_the_old_ones_are_not_looked_at_again():
    piles = rw.GameField[Mapping[str, tuple[int, ...]]]("piles", {})

    def adding(entry):
        def add(turn):
            turn[piles] = {"a": (1,)}
            turn[piles] |= {"b": entry}

        return add

    rules = game(adding([2]), piles)
    assert rules.step(rules.start()).state[piles] == {"a": (1,), "b": (2,)}
    assert "cannot take" in refusal_of(adding(("2",)), piles)


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (lambda turn: turn.units["ant"].__setitem__(LIFE, "3"), "life holds int"),
        (lambda turn: turn.add("cat", "Red", "pawn"), "'Red', which is not a side. Did you mean 'red'?"),
        (lambda turn: turn.add("cat", "red", "pawn", "a11"), "'a11', which is not a cell"),
        (lambda turn: turn.add(7, "red", "pawn"), "is text"),
        (lambda turn: turn.emit(SAID, audience=["Red"], word="hi"), "'Red', which is not a side"),
        (lambda turn: setattr(turn, "number", "2"), "whole number"),
        (lambda turn: setattr(turn, "phase", 2), "is text"),
        (lambda turn: setattr(turn, "sides", "red"), "list of different names"),
        (lambda turn: setattr(turn, "board", [["plain"]]), "rw.Board"),
    ],
)
def test_a_slip_is_refused(slip, said):
    assert said in refusal_of(slip)


def test_an_outcome_names_only_sides():
    @rw.rule(hooks.outcome)
    def end(turn):
        return rw.Outcome("Red", "Won.") if turn[SCORE] else None

    assert "Did you mean 'red'?" in refusal_of(lambda turn: turn.__setitem__(SCORE, 1), end)


def test_a_side_may_join_after_its_first_unit_in_the_same_step():
    def join(turn):
        turn.add("cat", "green", "pawn")
        turn.sides = (*turn.sides, "green")

    rules = game(join)
    assert rules.step(rules.start()).state.units["cat"].side == "green"


def test_an_event_keeps_the_values_that_it_was_emitted_with():
    def walk(turn):
        path = {"cells": []}
        for cell in "ab":
            path["cells"].append(cell)
            turn.emit(SAID, word=(path,))

    rules = game(walk)
    assert [it["word"] for it in rules.step(rules.start()).events] == [
        ({"cells": ["a"]},),
        ({"cells": ["a", "b"]},),
    ]


def test_with_no_default_a_missing_order_is_refused_and_a_lenient_step_plays_the_first():
    rules = game(lambda turn: turn.__setitem__(SCORE, turn[SCORE] + 1), without=["table.default"])
    match = rw.Match(rules)
    with pytest.raises(rw.IllegalOrder) as caught:
        match.play({"red": []})
    assert [(it.code, it.side) for it in caught.value.refusals] == [("missing_order", "red")]
    result = match.play({"red": "nonsense"}, lenient=True)
    assert [it["type"] for it in result.events_for("red")] == ["order_dropped", "order_supplied"]
    assert result.events[1]["order"] == str(Go("red"))
    assert (result.events_for("blue"), match.state[SCORE]) == ([], 1)
    rw.Match.load(match.dump(), game=rules).verify()


def test_a_trigger_can_react_to_a_supplied_order():
    @rw.rule(hooks.on_event, on="order_supplied")
    def penalty(turn, event):
        turn[SCORE] -= 5

    match = rw.Match(game(lambda turn: None, penalty, without=["table.default"]))
    assert match.play(lenient=True).state[SCORE] == -5
    match.verify()


@pytest.mark.parametrize("order", [Nudge("host"), "host: nudge"])
def test_a_hosts_order_has_odds(order):
    rules = game(lambda turn: turn.__setitem__(SCORE, turn.rng.roll(2)))
    assert {it.state[SCORE]: it.probability * 2 for it in rules.odds(rules.start(), order)} == {1: 1, 2: 1}


def test_ways_that_tell_different_stories_are_not_merged():
    rules = game(lambda turn: turn.emit(SAID, word="parried" if turn.rng.roll(3) == 1 else "missed"))
    told = [(str(it.events[0]), it.probability * 3) for it in rules.odds(rules.start())]
    assert told == [("missed", 2), ("parried", 1)]
