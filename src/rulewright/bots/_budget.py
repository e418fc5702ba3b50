"""How much work a bot may do. It counts steps, so that every machine makes the same choice."""

from __future__ import annotations

import time

import rulewright as rw

from ._guesses import has_secrets


class Budget:
    """The steps that a search may still play.

    :param seconds: CPU time after which there are none left, however few were played.
    """

    def __init__(self, steps: int, seconds: float | None = None) -> None:
        self._steps, self.seconds = steps, seconds
        self._deadline = None if seconds is None else time.process_time() + seconds

    @property
    def left(self) -> int:
        if self._deadline is not None and time.process_time() > self._deadline:
            self._steps = min(self._steps, 0)
        return self._steps

    def spend(self, steps: int) -> None:
        self._steps -= steps


def affordable_steps(rules: rw.RuleSet, state: rw.State, plain_steps: int) -> int:
    """About how many steps of this game cost as much as so many of the plainest kind, such as Pig's."""
    orders = sum(len(rules.legal_orders(state, actor)) for actor in rules.actors(state))
    tenths = 10 + min(orders, 1000) + 3 * len(state.units) + 40 * rules.cached(has_secrets)
    return max(1, plain_steps * 10 // tenths)
