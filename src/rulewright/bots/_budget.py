"""How much work a bot may do. It counts steps, so that every machine makes the same choice."""

from __future__ import annotations

import time
from itertools import chain, islice

import rulewright as rw
from rulewright import hooks

from ._guesses import has_secrets

_MOST_ORDERS = 1000
_MOST_CANDIDATES = 64  # Or one for each cell. A game with more than that narrows its options by itself.


class Budget:
    """The steps that a search may still play.

    :param seconds: CPU time after which there are none left, however few were played. It makes the
        choice depend on the machine, so it is only for when a person is waiting.
    :param loan: How many more an alpha-beta search may take, to see what wins or loses at once.
    """

    def __init__(self, steps: int, seconds: float | None = None, loan: int = 0) -> None:
        self._steps, self.seconds, self.loan = steps, seconds, loan
        self._deadline = None if seconds is None else time.process_time() + seconds

    @property
    def left(self) -> int:
        if self._deadline is not None and time.process_time() > self._deadline:
            self._steps = min(self._steps, 0)
        return self._steps

    def spend(self, steps: int) -> None:
        self._steps -= steps


def default_start(rules: rw.RuleSet) -> rw.State | None:
    """The first state of the default scenario, if there is one. Ask through ``rules.cached``."""
    try:
        return rules.start(seed=0)
    except rw.RulewrightError:
        return None


def _action_count(rules: rw.RuleSet) -> int:
    """How many orders a side may ever have, as far as they count, or 0 if the game does not say."""
    start = rules.cached(default_start)
    try:
        keys = rules.query(start, hooks.actions, start.sides[0]) if start and start.sides else []
        return len([*islice(chain.from_iterable(keys), _MOST_ORDERS)])
    except rw.RulewrightError:
        return 0


def affordable_steps(rules: rw.RuleSet, state: rw.State, plain_steps: int) -> int:
    """About how many steps of this game cost as much as so many of the plainest kind, such as Pig's.

    A step pays for every order that is checked, even where few turn out to be legal, as in Othello.
    """
    legal = sum(len(rules.legal_orders(state, actor)) for actor in rules.actors(state))
    cells = len(state.board.cells)
    candidates = min(rules.cached(_action_count) or cells, max(_MOST_CANDIDATES, cells))
    orders = min(max(legal, candidates), _MOST_ORDERS)
    tenths = 10 + orders + 3 * len(state.units) + 40 * rules.cached(has_secrets)
    return max(1, plain_steps * 10 // tenths)
