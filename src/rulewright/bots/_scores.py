"""What any position is worth to a side."""

from __future__ import annotations

from numbers import Real

import rulewright as rw
from rulewright import hooks

from ._estimate import NO_ESTIMATE, default_estimate, learn_here
from ._results import WIN, result


def evaluates(rules: rw.RuleSet) -> bool:
    """Whether the game has an ``evaluate`` rule. Ask through ``rules.cached``."""
    return any(rule.hook == hooks.evaluate.name for rule in rules.running_order)


class Scorer:
    """Gives a worth from 0 to ``WIN``: the result, or else ``evaluate``, or else an estimate.

    :param state: The position at which a bot is to choose.
    :param seconds: The most CPU time to spend on learning an estimate.
    """

    def __init__(self, rules: rw.RuleSet, state: rw.State, seconds: float | None = None) -> None:
        self.rules, self.evaluates = rules, rules.cached(evaluates)
        known = NO_ESTIMATE if self.evaluates else default_estimate(rules, state, seconds)
        self.estimate = known or learn_here(rules, state, seconds)

    def __call__(self, state: rw.State, side: str) -> int:
        if state.outcome is not None:
            return result(state, side)
        value = self.rules.query(state, hooks.evaluate, side) if self.evaluates else None
        if value is None:
            return self.estimate.value(state, side)
        if not isinstance(value, Real) or not 0 <= (scaled := float(value) * WIN) <= WIN:
            raise rw.RuleError(f"An evaluate rule returns a number from 0 to 1, or None, not {value!r}.")
        # Short of the ends, so that a real win is taken before a position that is only as good as one.
        return min(max(int(scaled), 1), WIN - 1)
