"""How much work a bot may do. It counts steps, so that every machine makes the same choice."""

from __future__ import annotations

import time

import rulewright as rw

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


def _candidates(turn: rw.Turn, actor: str) -> int:
    """About how many orders are checked to list an actor's. Without options, a rule may try every cell."""
    forms, cells = turn.declared(rw.OrderForm).values(), len(turn.board.cells)
    choices = sum(form.count(turn, actor) for form in forms) if forms else cells
    return min(choices, max(_MOST_CANDIDATES, cells))


def affordable_steps(rules: rw.RuleSet, state: rw.State, plain_steps: int) -> int:
    """About how many steps of this game cost as much as so many of the plainest kind, such as Pig's.

    A step pays for every order that is checked, even where few turn out to be legal, as in Othello.
    """
    actors = rules.actors(state)
    orders = sum(len(rules.legal_orders(state, actor)) for actor in actors)
    if actors and rules.question(state) is None:
        orders = max(orders, rules.query(state, _candidates, actors[0], side=state.side_of(actors[0])))
    tenths = 10 + min(orders, _MOST_ORDERS) + 3 * len(state.units) + 40 * rules.cached(has_secrets)
    return max(1, plain_steps * 10 // tenths)
