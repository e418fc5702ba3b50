"""One side as a learner: its spaces, and the decisions that make up its orders for a step."""

from __future__ import annotations

import operator
from collections import deque
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import rulewright as rw
from rulewright import hooks

from ._actions import NO_ORDER, Actions
from ._encodings import BOUND, GeneralEncoding, OwnEncoding, Vector, View

Observation = dict[str, NDArray[Any]]


class Seat:
    """What a side's actions and observations mean throughout a scenario."""

    def __init__(self, rules: rw.RuleSet, first: rw.State, side: str) -> None:
        self.side, self.actions = side, Actions(rules, first, side)
        view = rules.view(first, side)
        observes = any(rule.hook == hooks.observe.name for rule in rules.running_order)
        self._encoding = OwnEncoding(rules, view, side) if observes else GeneralEncoding(view, first.board)
        # A key may serve all of a side's units, so an observation ends by marking the one that acts.
        own = [("unit", id) for id, unit in view["units"].items() if unit.get("side") == side]
        marks = [*own, *(("cell", cell) for cell in view["board"]["cells"])]
        self._marks = {mark: place for place, mark in enumerate(marks)}
        self._cell_of = first.board.cell_of

    def observation_space(self) -> spaces.Space[Any]:
        numbers = spaces.Box(-BOUND, BOUND, (self._encoding.size + len(self._marks),), np.float32)
        mask = spaces.Box(0, 1, (len(self.actions.keys),), np.int8)
        return spaces.Dict({"observation": numbers, "action_mask": mask})

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(len(self.actions.keys))

    def encode(self, rules: rw.RuleSet, view: View) -> Vector:
        return self._encoding.encode(rules, view)

    def mark(self, view: View, actor: str | None) -> Vector:
        marks, at = np.zeros(len(self._marks), np.float32), view["units"].get(actor, {}).get("at")
        for mark in ("unit", actor or ""), ("cell", self._cell_of(at) if at else ""):
            if mark in self._marks:
                marks[self._marks[mark]] = 1
        return marks


class Decisions:
    """A side's orders for one step, chosen one action at a time.

    :param acts: False where the episode has been cut short, so that the side only observes.
    """

    def __init__(self, rules: rw.RuleSet, state: rw.State, seat: Seat, acts: bool = True) -> None:
        self._rules, self._state, self._seat = rules, state, seat
        self._actors = deque(rules.actors(state, seat.side) if acts else ())
        self._seen: tuple[View, Vector] | None = None
        self._options: dict[int, rw.Order | None] | None = None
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
                legal = [order for order in legal if not rules.check(state, [*given, order], self._seat.side)]
            self._options = {NO_ORDER: None} if given else {}
            self._options.update(self._seat.actions.number(rules, state, legal))
        return self._options

    def mask(self) -> NDArray[np.int8]:
        mask = np.zeros(len(self._seat.actions.keys), np.int8)
        mask[[*self._legal()]] = 1
        return mask

    def observation(self) -> Observation:
        if self._seen is None:
            view = self._rules.view(self._state, self._seat.side)
            self._seen = view, self._seat.encode(self._rules, view)
        view, numbers = self._seen
        marked = np.concatenate([numbers, self._seat.mark(view, self.actor)])
        return {"observation": marked, "action_mask": self.mask()}

    def index(self, action: SupportsIndex) -> int:
        """The action as a plain number, if it is in the side's space at all."""
        count = len(self._seat.actions.keys)
        try:
            index = operator.index(action)
        except TypeError:
            index = -1
        if not 0 <= index < count:
            raise rw.RulewrightError(
                f"An action of {self._seat.side} is a whole number from 0 to {count - 1}, not {action!r:.60}."
            )
        return index

    def choose(self, action: SupportsIndex) -> bool:
        """Take an action, and tell whether the mask allowed it. If not, the actor takes its default."""
        index, legal = self.index(action), self._legal()
        if self.actor is None:
            return index in legal
        if (order := legal.get(index)) is not None:
            self.orders.append(order)
        if order is None or len(self._given()) >= self._rules.max_orders(self._state, self.actor):
            self._actors.popleft()
        self._options = None
        return index in legal
