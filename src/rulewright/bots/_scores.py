"""What a position is worth to a side. Scores are whole numbers, so that every machine ranks alike."""

from __future__ import annotations

from numbers import Real

import rulewright as rw
from rulewright import hooks

WIN = 1 << 30


def evaluates(rules: rw.RuleSet) -> bool:
    """Whether the game has an ``evaluate`` rule. Ask through ``rules.cached``."""
    return any(rule.hook == hooks.evaluate.name for rule in rules.running_order)


def score(rules: rw.RuleSet, state: rw.State, side: str) -> int:
    """From 0 to ``WIN``: the side's share of the win, or else ``evaluate``, or else its share of units."""
    if state.outcome is not None:
        sides = state.outcome.winners or state.sides
    elif (value := rules.query(state, hooks.evaluate, side)) is not None:
        if not isinstance(value, Real) or not 0 <= (scaled := float(value) * WIN) <= WIN:
            raise rw.RuleError(f"An evaluate rule returns a number from 0 to 1, or None, not {value!r}.")
        # Short of the ends, so that a real win is taken before a position that is only as good as one.
        return min(max(int(scaled), 1), WIN - 1)
    else:
        sides = tuple(unit.side for unit in state.units.values()) or state.sides
    return WIN * sides.count(side) // len(sides)
