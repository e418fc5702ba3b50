"""What a finished game is worth to a side. Worths are whole numbers, so that every machine ranks alike."""

from __future__ import annotations

from fractions import Fraction

import rulewright as rw

WIN = 1 << 30
NARROWEST_LOSS = WIN // 100
"""The most that a loss is worth, in a game with scores and no stakes."""


def result(end: rw.State, side: str) -> int:
    """From 0 to ``WIN``: the side's score within the stakes, or else its share of the win.

    Of two losses in a game with scores, the narrower is worth a little more. A lone side plays for its score.
    """
    outcome = end.outcome
    assert outcome is not None
    if outcome.stakes:
        return int(WIN * (Fraction(outcome.scores[side], outcome.stakes) + 1) / 2)
    sides = outcome.winners or end.sides
    share = WIN * sides.count(side) // len(sides)
    if not outcome.scores:
        return share
    own: Fraction = Fraction(outcome.scores[side])
    if len(end.sides) == 1:
        return int(WIN // 2 + WIN * own // (2 * abs(own) + 200))
    return share or int(NARROWEST_LOSS // (1 + max(outcome.scores.values()) - own))
