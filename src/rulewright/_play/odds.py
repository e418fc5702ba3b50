"""Every way that rules can go, found by running them again and again against dice that branch."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import TypeVar

from .._base.errors import TooManyOutcomes
from .._base.limits import BRANCHES
from .._model.rng import Rng, nothing_to_draw
from .._model.state import Branch, State
from .._rules.draft import Draft
from .engine import Engine
from .step import finish

T = TypeVar("T")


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
            raise TooManyOutcomes(
                f"This can go more than {self.limit:,} ways. Pass a higher `limit`, or simulate instead.",
                BRANCHES.name,
            )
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

    def _happens(self, hits: int, total: int) -> bool:
        happens = self._branch(2) == 0
        self.ways *= hits if happens else total - hits
        self.out_of *= total
        return happens


def explore(
    engine: Engine, state: State, action: Callable[[Draft], T], limit: int | None, trace: bool, steps: int = 0
) -> list[Branch[T]]:
    search = _Search(engine.limits[BRANCHES.name] if limit is None else limit)
    branches: list[Branch[T]] = []
    path: list[int] = []
    while True:
        dice = BranchingRng(search, path)
        turn = Draft(engine, state, dice, True, trace)
        value = action(turn)
        result = finish(engine, turn, steps)
        branches.append(Branch(result.state, result.events, Fraction(dice.ways, dice.out_of), value))
        if not search.pending:
            return sorted(branches, key=lambda branch: -branch.probability)
        draws, shared, own = search.pending.popleft()
        path = [*draws[:shared], own]


def merge(likeliest_first: Iterable[Branch[T]]) -> list[Branch[T]]:
    """One branch for each state, with the events of the likeliest way to it."""
    merged: dict[State, Branch[T]] = {}
    for branch in likeliest_first:
        kept = merged.setdefault(branch.state, branch)
        if kept is not branch:
            kept.probability += branch.probability
    return sorted(merged.values(), key=lambda branch: -branch.probability)
