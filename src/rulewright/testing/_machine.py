"""A Hypothesis state machine that plays one game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

import rulewright as rw

from ._check import check_options, texts
from ._failure import failure
from ._fault import MAX_STEPS, Fault
from ._referee import Referee
from ._strategies import Scenarios, openings, orders, source


class GameMachine(RuleBasedStateMachine):
    """A Hypothesis state machine that plays legal orders, and checks every law after each step.

    Subclass it, set :attr:`ruleset`, and add Hypothesis's own ``@rule`` and ``@invariant`` methods. When a
    game ends, another begins.
    """

    ruleset: ClassVar[rw.RuleSet]
    """The rule set to play."""
    scenario: ClassVar[Scenarios] = None
    """As for :func:`check_rules`."""

    state: rw.State
    """The present state."""
    before: rw.State
    """The state before the last step, or at the start the first state."""
    events: tuple[rw.Event, ...]
    """The last step's events."""

    def __init__(self) -> None:
        super().__init__()
        if not hasattr(self, "ruleset"):
            raise rw.RulewrightError(f"{type(self).__name__} needs `ruleset = rw.assemble(...)`.")
        self._options = check_options(self.ruleset, (), MAX_STEPS)

    @initialize(data=st.data())
    def _begin(self, data: st.DataObject) -> None:
        scenario, state = data.draw(openings(self.ruleset, source(self.ruleset, self.scenario)))
        try:
            self._referee = Referee(self._options, scenario, state.seed)
        except Fault as fault:
            raise failure(fault, MAX_STEPS) from fault.__cause__
        self.state = self.before = self._referee.state
        self.events = ()

    @rule(data=st.data())
    def _advance(self, data: st.DataObject) -> None:
        if self.state.outcome is None:
            self.play(data.draw(orders(self.ruleset, self.state).map(texts)))
        else:
            self._begin(data)

    def play(self, orders: rw.Order | str | Iterable[rw.Order | str] = ()) -> None:
        """Play a step, or a host's order, under every law. Refused orders are dropped.

        It does nothing once the game has ended.
        """
        if self.state.outcome is None:
            try:
                result = self._referee.play(texts(orders))
            except Fault as fault:
                raise failure(fault, MAX_STEPS) from fault.__cause__
            self.before, self.state, self.events = self.state, result.state, result.events
