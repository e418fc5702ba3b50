"""How the search chooses in a game that has ``evaluate``.

A look one order ahead has exact odds, and a descent of the tree has only luck. So the order that looks best
stands, unless one of the next few beats it in the same guesses by more than luck explains.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

import attrs

import rulewright as rw

# For each round: the guesses that it adds, in units of the first round's, and the lead that a challenger
# needs by its end, in standard errors. Most challengers drop out early, so most decisions are cheap.
_ROUNDS = ((1, 0), (2, 1), (6, 2))


@attrs.define
class _Lead:
    """How much better than the favourite a challenger has done, guess by guess."""

    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, lead: int) -> None:
        self.count += 1
        self.total += lead
        self.squares += lead * lead

    def exceeds(self, errors: int) -> bool:
        """Whether the mean is more than so many standard errors above zero."""
        spread = self.count * self.squares - self.total**2
        return self.total > 0 and self.total**2 * (self.count - 1) > errors**2 * spread


def race(
    forecasts: Mapping[rw.Order, int],
    guesses: int,
    trials: Callable[[list[rw.Order], int], Iterator[list[int]]],
) -> rw.Order:
    """The order to give. A forecast and a trial count equally.

    :param forecasts: The candidates' values one order ahead, the best first.
    :param guesses: The guesses of the first round.
    :param trials: Gives these orders' rewards in each of so many guesses, or in fewer as the budget ends.
    """
    favourite, *challengers = forecasts
    leads = {order: _Lead() for order in challengers}
    for length, errors in _ROUNDS:
        for par, *rewards in trials([favourite, *leads], length * guesses):
            for (order, lead), reward in zip(leads.items(), rewards, strict=True):
                lead.add(reward - par + forecasts[order] - forecasts[favourite])
        leads = {order: lead for order, lead in leads.items() if lead.exceeds(errors)}
        if not leads:
            return favourite
    return max(leads, key=lambda order: leads[order].total)
