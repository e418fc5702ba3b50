"""The decisions that make up a side's orders for one step."""

from __future__ import annotations

import operator
from collections import deque
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

import rulewright as rw

from ._actions import NO_ORDER
from ._encodings import Vector, View
from ._spaces import Observation, Spaces


class Decisions:
    """A side's orders for one step, chosen one action at a time.

    :param acts: False where the episode has been cut short, so that the side only observes.
    """

    def __init__(
        self, rules: rw.RuleSet, state: rw.State, spaces: Spaces, side: str, acts: bool = True
    ) -> None:
        self._rules, self._state, self._spaces, self._side = rules, state, spaces, side
        self._actors = deque(rules.actors(state, side) if acts else ())
        self._seen: tuple[View, Vector] | None = None
        self._options: dict[int, rw.Order | None] | None = None
        self._taken: list[tuple[str, int]] = []
        self.orders: list[rw.Order] = []

    @property
    def actor(self) -> str | None:
        """Whom the next action is for, or None if the side has nothing more to order."""
        return self._actors[0] if self._actors else None

    def _given(self) -> list[rw.Order]:
        return [order for order in self.orders if order.actor == self.actor]

    def _legal(self) -> dict[int, rw.Order | None]:
        if self.actor is None:
            return {NO_ORDER: None}
        if self._options is None:
            rules, state, given = self._rules, self._state, self._given()
            legal = rules.legal_orders(state, self.actor)
            if given:
                legal = [order for order in legal if not rules.check(state, [*given, order], self._side)]
            self._options = {NO_ORDER: None} if given else {}
            self._options.update(self._spaces.actions.number(rules, state, self._side, legal))
        return self._options

    def mask(self) -> NDArray[np.int8]:
        mask = np.zeros(self._spaces.actions.count, np.int8)
        mask[[*self._legal()]] = 1
        return mask

    def observation(self) -> Observation:
        if self._seen is None:
            view = self._rules.view(self._state, self._side)
            self._seen = view, self._spaces.encoding.encode(self._rules, view, self._side)
        view, numbers = self._seen
        marked = np.concatenate([numbers, self._spaces.progress(view, self._side, self.actor, self._taken)])
        return {"observation": marked, "action_mask": self.mask()}

    def index(self, action: SupportsIndex) -> int:
        """The action as a plain number, if it is in the side's space at all."""
        count = self._spaces.actions.count
        try:
            index = operator.index(action)
        except TypeError:
            index = -1
        if not 0 <= index < count:
            raise rw.RulewrightError(
                f"An action of {self._side} is a whole number from 0 to {count - 1}, not {action!r:.60}."
            )
        return index

    def choose(self, action: SupportsIndex) -> bool:
        """Take an action, and tell whether the mask allowed it. If not, the actor takes its default."""
        index, legal = self.index(action), self._legal()
        if self.actor is None:
            return index in legal
        if (order := legal.get(index)) is not None:
            self.orders.append(order)
            self._taken.append((self.actor, index))
        if order is None or len(self._given()) >= self._rules.max_orders(self._state, self.actor):
            self._actors.popleft()
        self._options = None
        return index in legal
