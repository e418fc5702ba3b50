"""Every way that rules can go, found by running them again and again against dice that branch."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import comb
from typing import TypeVar

from ..base.errors import TooManyOutcomes
from ..base.limits import BRANCHES
from ..model.question import Answerer
from ..model.rng import Rng, nothing_to_draw
from ..model.state import Branch, State
from ..rules.turn import Turn
from .actions import act
from .engine import Engine
from .orders.admit import admit_with_defaults, is_for_host
from .orders.quotas import Submission
from .step import Run, apply, play

T = TypeVar("T")


def too_many_ways(limit: int) -> TooManyOutcomes:
    return TooManyOutcomes(
        f"This can go more than {limit:,} ways. Pass a higher `limit`, or simulate instead.", BRANCHES.name
    )


class _Search:
    """The paths still to follow. Breadth first, so that a hopeless search passes its limit early."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.found = 1
        # A path is another's first so many draws and then one result of its own.
        self.pending: deque[tuple[list[int], int, int]] = deque()

    def fork(self, draws: list[int], ways: int) -> None:
        self.found += ways - 1
        if self.found > self.limit:
            raise too_many_ways(self.limit)
        self.pending.extend((draws, len(draws), result) for result in range(1, ways))


class BranchingRng(Rng):
    """Follows a path of results. Beyond its end it takes each draw's first, and queues the others."""

    def __init__(self, search: _Search, path: list[int]) -> None:
        self._search = search
        self._path = path
        self._used = 0
        self.ways = self.out_of = 1

    def _branch(self, ways: int) -> int:
        if self._used == len(self._path):
            self._search.fork(self._path, ways)
            self._path.append(0)
        self._used += 1
        return self._path[self._used - 1]

    def below(self, count: int) -> int:
        if count < 1:
            raise nothing_to_draw(count)
        self.out_of *= count
        return self._branch(count)

    def roll_at_least(self, lowest: int, sides: int = 6) -> bool:
        if sides < 1:
            raise nothing_to_draw(sides)
        return self.chance(sides - lowest + 1, sides)

    def roll_sum(self, count: int, sides: int = 6) -> int:
        if count < 2 or sides < 1:
            return super().roll_sum(count, sides)
        above_least = self._branch(count * (sides - 1) + 1)
        # By inclusion and exclusion over the dice that would show more than they have sides.
        self.ways *= sum(
            (-1) ** over * comb(count, over) * comb(above_least - over * sides + count - 1, count - 1)
            for over in range(above_least // sides + 1)
        )
        self.out_of *= sides**count
        return count + above_least

    def _happens(self, hits: int, total: int) -> bool:
        happens = self._branch(2) == 0
        self.ways *= hits if happens else total - hits
        self.out_of *= total
        return happens


def every_way(engine: Engine, attempt: Callable[[Rng], T], limit: int | None) -> list[tuple[T, Fraction]]:
    """What a function of dice gives for each way that they can fall, with its chance, likeliest first."""
    search = _Search(engine.limits[BRANCHES.name] if limit is None else limit)
    ways: list[tuple[T, Fraction]] = []
    path: list[int] = []
    while True:
        dice = BranchingRng(search, path)
        result = attempt(dice)
        ways.append((result, Fraction(dice.ways, dice.out_of)))
        if not search.pending:
            return sorted(ways, key=lambda way: -way[1])
        draws, shared, own = search.pending.popleft()
        path = [*draws[:shared], own]


def explore(
    engine: Engine,
    state: State,
    action: Callable[[Turn], T],
    limit: int | None,
    trace: bool,
    answerer: Answerer | None = None,
) -> list[Branch[T]]:
    """Every way that an action on a draft can go."""
    ways = every_way(engine, lambda dice: act(engine, state, action, Run(dice, True, trace, answerer)), limit)
    return [Branch(result.state, result.events, chance, value) for (result, value), chance in ways]


def odds(
    engine: Engine, state: State, given: Sequence[Submission], limit: int | None, run: Run
) -> list[Branch[None]]:
    """Every way that a step can go, likeliest first and not yet merged."""
    if len(given) == 1 and given[0][1] is None and is_for_host(engine, state, order := given[0][0]):
        ways = every_way(engine, lambda dice: apply(engine, state, order, run.with_dice(dice)), limit)
    else:
        orders, dropped = admit_with_defaults(engine, state, given, lenient=False)
        ways = every_way(
            engine, lambda dice: play(engine, state, orders, dropped, run.with_dice(dice)), limit
        )
    return [Branch(result.state, result.events, chance, None) for result, chance in ways]
