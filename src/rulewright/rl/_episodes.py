"""Games of one scenario, played one action at a time. All three environments are built on this."""

from __future__ import annotations

from collections.abc import Mapping
from numbers import Integral
from typing import Any, SupportsIndex

import rulewright as rw
from rulewright import bots

from ._decisions import Decisions
from ._spaces import Spaces


class Episodes:
    """Collects the learners' decisions, and plays a step once they are all in."""

    def __init__(self, rules: rw.RuleSet, scenario: rw.Scenario, max_steps: int | None) -> None:
        if max_steps is not None and not (isinstance(max_steps, Integral) and int(max_steps) >= 1):
            raise rw.RulewrightError(f"`max_steps` is a whole number from 1, or None, not {max_steps!r:.60}.")
        self.rules, self.spaces = rules, Spaces(rules, scenario)
        self.sides = self.spaces.sides
        self.opponents: Mapping[str, rw.Bot] = {}
        """The sides that bots play."""
        self._scenario, self._max_steps = scenario, max_steps
        self._seeds: rw.Rng | None = None
        self._state: rw.State | None = None
        self._decisions: dict[str, Decisions] = {}
        self._illegal: set[str] = set()

    @property
    def state(self) -> rw.State:
        if self._state is None:
            raise rw.RulewrightError("No episode has begun. Call `reset` first.")
        return self._state

    @property
    def terminated(self) -> bool:
        return self.state.outcome is not None

    @property
    def truncated(self) -> bool:
        return not self.terminated and self._max_steps is not None and self.state.steps >= self._max_steps

    @property
    def over(self) -> bool:
        return self.terminated or self.truncated

    def begin(self, seed: int | None) -> None:
        """Start the game of that seed. With none, the seed follows from the last one given, if any was."""
        game_seed = self._seeds.below(1 << 128) if seed is None and self._seeds else seed
        state = self.rules.start(self._scenario, game_seed)
        if set(state.sides) != set(self.sides):
            raise rw.RulewrightError(
                "An environment needs a scenario that has the same sides for every seed."
            )
        if seed is not None:
            self._seeds = rw.SeededRng(seed).stream("episodes")
        self._illegal.clear()
        self._enter(state)
        self.advance()

    def _enter(self, state: rw.State) -> None:
        self._state = state
        self._decisions = {
            side: Decisions(self.rules, state, self.spaces, side, not self.over)
            for side in self.sides
            if side not in self.opponents
        }

    def decisions(self, side: str) -> Decisions:
        if side not in self.state.sides:
            raise rw.RulewrightError(f"There is no agent {side!r}. {rw.Names(self.sides).hint(str(side))}")
        return self._decisions[side]

    def deciding(self) -> str | None:
        """The first side that has an actor still to order."""
        return next((side for side, own in self._decisions.items() if own.actor is not None), None)

    def choose(self, side: str, action: SupportsIndex) -> None:
        legal = self.decisions(side).choose(action)
        (self._illegal.discard if legal else self._illegal.add)(side)

    def advance(self) -> None:
        """Play steps until a learner has to decide, or the episode is over."""
        rules = self.rules
        while not self.over and self.deciding() is None:
            state, orders = self.state, {side: own.orders for side, own in self._decisions.items()}
            for side, bot in self.opponents.items():
                if rules.actors(state, side):
                    orders[side] = bots.choose(rules, state, side, bot)
            # Lenient, since under fog an order that looked legal may meet something unseen.
            self._enter(rules.step(state, orders, lenient=True, events=False).state)

    def reward(self, side: str) -> float:
        outcome = self.state.outcome
        if outcome is not None and outcome.stakes:
            return float(outcome.scores[side] / outcome.stakes)
        if outcome is None or not outcome.winners:
            return 0.0
        return 1.0 if side in outcome.winners else -1.0

    def info(self, side: str) -> dict[str, Any]:
        return {"actor": self.decisions(side).actor, "illegal": side in self._illegal}
