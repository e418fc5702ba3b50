"""Asking, before any run, whether bots can play a game that has secrets."""

from __future__ import annotations

import rulewright as rw

from ._fields import ScenarioLike

_STEPS = 12


def secret_warning(rules: rw.RuleSet, scenario: ScenarioLike = None) -> str | None:
    """Why bots that look ahead would be refused in the first steps of a game, or None if they would not.

    That happens where a secret has no ``guess_hidden`` rule. The message shows the rule to write.
    """
    state = rules.start(scenario, seed=0)
    for step in range(_STEPS):
        if state.outcome is not None:
            break
        try:
            for side in () if rules.question(state) else state.sides:
                rules.reseed(state, step, side)
        except rw.RuleError as error:
            return str(error)
        state = rules.playout(state, step, steps=1)
    return None
