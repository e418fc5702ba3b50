"""A rough evaluation for a game that has no ``evaluate``, learnt from how random games end.

It weighs what the game's fields give each side, such as points, cards or cells, by how well having more of
that went with winning.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import fsum
from typing import Any

import attrs

import rulewright as rw

from ._budget import Budget, affordable_steps
from ._results import WIN, result

_STEPS, _MOST_GAMES = 6000, 200
_MOST_CELLS = 400  # Of a board whose lines are counted.
_LEAST_CORRELATION = 0.5  # Of a total with the result, for it to count as a score.

_Key = tuple[Hashable, ...]
_Holding = tuple[_Key, str, float]
"""What a side has, which side, and how much. A key that ends with None is a total, and any other a place."""


def _holdings(key: _Key, value: Any, sides: Sequence[str]) -> Iterator[_Holding]:
    if isinstance(value, frozenset):
        yield from (((*key, None), side, 1) for side in sides if side in value)
    elif isinstance(value, tuple) and len(value) == len(sides) and all(type(it) is int for it in value):
        yield from (((*key, None), side, amount) for side, amount in zip(sides, value, strict=True))
    elif isinstance(value, (tuple, Mapping)):
        for place, item in enumerate(value) if isinstance(value, tuple) else value.items():
            if isinstance(item, str):
                if item in sides:
                    yield (*key, place), item, 1
            elif place not in sides:
                yield from _holdings((*key, place), item, sides)
            elif isinstance(item, (int, Fraction, Collection)):
                yield (*key, None), str(place), len(item) if isinstance(item, Collection) else float(item)


def _lines(board: rw.Board) -> tuple[dict[str, int], list[int]]:
    """A bit for each cell, and the bits of each three cells in a straight line."""
    bits = {cell: 1 << index for index, cell in enumerate(board.cells)}
    lines = {
        bits[cell] | bits[middle] | bits[last]
        for cell in board.cells
        for way, middle in board.exits(cell).items()
        if (last := board.exits(middle).get(way))
    }
    return bits, sorted(lines)


def _all_holdings(fields: Sequence[rw.GameField[Any]], state: rw.State) -> Iterator[_Holding]:
    """What the fields give the sides. On cells, two marks in line with an empty cell count as well."""
    for field in fields:
        yield from _holdings((field.name,), state[field], state.sides)
        if isinstance(field, rw.CellField) and len(state.board.cells) <= _MOST_CELLS:
            (bits, lines), marks = state.board.cached(_lines), defaultdict[object, int](int)
            for cell, mark in state[field].items():
                marks[mark] |= bits.get(cell, 0)
            taken = sum(marks.values())
            pairs = [both for line in lines if (both := line & taken).bit_count() == 2]
            for side in state.sides:
                yield (field.name, "pairs", 2), side, sum(pair & marks[side] == pair for pair in pairs)


def _gains(fields: Sequence[rw.GameField[Any]], start: rw.State, end: rw.State) -> dict[_Key, list[float]]:
    """For each thing that has changed hands, how much more of it each side has gained than the others."""
    amounts: dict[_Key, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for state, sign in (start, -1), (end, 1):
        for key, side, amount in _all_holdings(fields, state):
            amounts[key][side] += sign * amount
    gains = {key: _relative([own[side] for side in end.sides]) for key, own in amounts.items()}
    return {key: gain for key, gain in gains.items() if any(gain)}


def _relative(amounts: Sequence[float]) -> list[float]:
    total, others = fsum(amounts), max(1, len(amounts) - 1)
    return [amount - (total - amount) / others for amount in amounts]


@attrs.frozen(eq=False)
class Estimate:
    """What has been learnt of a game."""

    fields: tuple[rw.GameField[Any], ...]
    weights: Mapping[_Key, float]
    game_length: int
    """The mean steps of a random game, or more."""

    @property
    def has_scores(self) -> bool:
        """Whether some total, such as points, tells who is winning."""
        return any(key[-1] is None for key in self.weights)

    def value(self, state: rw.State, side: str) -> int:
        """From 0 to ``WIN``. It is the side's share of the units, moved by its lead in all else."""
        sides, weights = state.sides, self.weights
        rival_share = -1 / max(1, len(sides) - 1)
        lead = fsum(
            weights.get(key, 0) * amount * (1 if owner == side else rival_share)
            for key, owner, amount in _all_holdings(self.fields, state)
        )
        owners = [unit.side for unit in state.units.values()] or sides
        share = min(max(owners.count(side) / len(owners), 0.01), 0.99) if len(sides) > 1 else 0.5
        return int(WIN * (share + (1 - share if lead > 0 else share) * lead / (1 + abs(lead))))


NO_ESTIMATE = Estimate((), {}, 0)


def default_estimate(rules: rw.RuleSet, state: rw.State, seconds: float | None) -> Estimate | None:
    """The estimate that is learnt once from the default scenario, if the state is on that board."""
    usual = rules.cached(_default_start)
    fits = usual is not None and usual.outcome is None and usual.board == state.board
    return rules.cached(_learn_once, seconds) if fits else None


def learn_here(rules: rw.RuleSet, state: rw.State, seconds: float | None) -> Estimate:
    """A quicker estimate, for one choice."""
    return _learn(rules, state, _STEPS // 3, seconds)


def _default_start(rules: rw.RuleSet) -> rw.State | None:
    try:
        return rules.start(seed=0)
    except rw.RulewrightError:
        return None


def _learn_once(rules: rw.RuleSet, seconds: float | None) -> Estimate:
    return _learn(rules, rules.start(seed=0), _STEPS, seconds)


def _learn(rules: rw.RuleSet, start: rw.State, plain_steps: int, seconds: float | None) -> Estimate:
    fields = [*rules.declared(rw.GameField).values()]
    budget, games = Budget(affordable_steps(rules, start, plain_steps), seconds), list[rw.State]()
    while budget.left > 0 and len(games) < _MOST_GAMES:
        end = rules.reseed(start, len(games))
        while end.outcome is None and (left := budget.left) > 0:
            before, end = end.steps, rules.playout(end, f"{len(games)} {end.steps}", min(left, 25))
            budget.spend(end.steps - before)
        if end.outcome is not None or not games:
            games.append(end)
    weights = _smoothed(_weights(fields, start, games), start.board)
    length = sum(end.steps - start.steps for end in games) // max(1, len(games))
    names = {key[0] for key in weights}
    return Estimate(tuple(field for field in fields if field.name in names), weights, length)


def _weights(
    fields: Sequence[rw.GameField[Any]], start: rw.State, ends: Sequence[rw.State]
) -> dict[_Key, float]:
    """The slope of the result on each lead by itself, left out or lessened where luck may explain it."""
    shown = {field.name: field for field in fields if field.shown and field.seen_by != "host"}
    if not ends or ends[0].outcome is None:  # With no ending to learn from, more is taken to be better.
        leads = _gains([*shown.values()], start, ends[0]) if ends else {}
        return {key: 1 / (1 + max(map(abs, lead))) for key, lead in leads.items() if key[-1] is None}
    products: dict[_Key, float] = defaultdict(float)
    squares: dict[_Key, float] = defaultdict(float)
    variation = 0.0
    for end in ends:
        results = _relative([result(end, side) / WIN for side in end.sides])
        variation += fsum(it * it for it in results)
        for key, lead in _gains(fields, start, end).items():
            products[key] += fsum(x * y for x, y in zip(lead, results, strict=True))
            squares[key] += fsum(x * x for x in lead)
    weights = {}
    for key, product in products.items():
        if product:
            explained = product * product / (squares[key] * variation)
            if key[-1] is not None and key[0] in shown:
                weights[key] = product / (squares[key] + 2 * len(ends))
            elif key[-1] is None and explained >= _LEAST_CORRELATION**2:
                weights[key] = product / squares[key] * explained
    return weights


def _smoothed(weights: dict[_Key, float], board: rw.Board) -> dict[_Key, float]:
    """Each cell's weight averaged with its neighbours', since a few games say little of one cell."""
    smoothed = dict(weights)
    for (*field, cell), weight in weights.items():
        if isinstance(cell, str) and cell in board:
            around = [weights.get((*field, other), 0) for other in board.exits(cell).values()]
            smoothed[*field, cell] = (weight + fsum(around) / max(1, len(around))) / 2
    return smoothed
