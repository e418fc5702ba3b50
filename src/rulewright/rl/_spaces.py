"""What actions and observations mean throughout a scenario. Every side has the same spaces."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import rulewright as rw
from rulewright import hooks

from ._actions import Actions
from ._encodings import BOUND, GeneralEncoding, OwnEncoding, Vector, View

Observation = dict[str, NDArray[Any]]

_SAMPLE_STATES, _SAMPLE_ORDERS = 300, 10_000


def _sample_states(rules: rw.RuleSet, scenario: rw.Scenario) -> list[rw.State]:
    """Positions of random games. Their seeds are fixed, and never an episode's own, which is a secret."""
    games, orders = count(), 0
    states = [rules.start(scenario, next(games))]
    while len(states) < _SAMPLE_STATES and orders < _SAMPLE_ORDERS:
        last = states[-1]
        orders += sum(len(rules.legal_orders(last, actor)) for actor in rules.actors(last))
        states.append(
            rules.start(scenario, next(games)) if last.outcome else rules.playout(last, len(states), 1)
        )
    return states


class Spaces:
    """An observation is the encoded view, then which unit acts, and then what the side has ordered so far."""

    def __init__(self, rules: rw.RuleSet, scenario: rw.Scenario) -> None:
        self._rules, self._samples = rules, _sample_states(rules, scenario)
        first, implemented = self._samples[0], {rule.hook for rule in rules.running_order}
        self.sides, self.actions = first.sides, Actions(rules, first)
        self.encoding: OwnEncoding | GeneralEncoding = (
            OwnEncoding(rules, first)
            if hooks.observe.name in implemented
            else GeneralEncoding(rules, first, self._sample_views())
        )
        # A key may serve all of a side's units, so a unit is marked by its cell and by its place among them.
        self._units = {side: [id for id, it in first.units.items() if it.side == side] for side in self.sides}
        most_units = max(map(len, self._units.values()))
        cells = first.board.cells if any(state.units for state in self._samples) else ()
        self._cells = {cell: most_units + place for place, cell in enumerate(cells)}
        self._cell_of, self._marks = first.board.cell_of, most_units + len(cells)
        several = (
            hooks.max_orders.name in implemented
            or (rules.simultaneous and self._marks)
            or any(len(rules.actors(state, side)) > 1 for state in self._samples for side in state.sides)
        )
        self._bits = self.actions.count.bit_length() if several else 0

    def _sample_views(self, everything: bool = False) -> Iterator[tuple[View, str]]:
        for number, state in enumerate(self._samples):
            side = self.sides[0 if everything else number % len(self.sides)]
            viewers = {side} if everything else {side, *map(state.side_of, self._rules.actors(state)[:1])}
            for viewer in self.sides:
                if viewer in viewers and viewer in state.sides:
                    yield self._rules.view(state, viewer, everything=everything), viewer

    @cached_property
    def _state_encoding(self) -> GeneralEncoding:
        return GeneralEncoding(self._rules, self._samples[0], self._sample_views(everything=True))

    def state(self, state: rw.State) -> Vector:
        """The host's view, secrets included, as numbers."""
        view = self._rules.view(state, self.sides[0], everything=True)
        return self._state_encoding.encode(self._rules, view, self.sides[0])

    def state_space(self) -> spaces.Space[Any]:
        return spaces.Box(-BOUND, BOUND, (self._state_encoding.size,), np.float32)

    def observation_space(self) -> spaces.Space[Any]:
        size = self.encoding.size + len(self.progress({}, "", None, ()))
        numbers, mask = (
            spaces.Box(-BOUND, BOUND, (size,), np.float32),
            spaces.Box(0, 1, (self.actions.count,), np.int8),
        )
        return spaces.Dict({"observation": numbers, "action_mask": mask})

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self.actions.count)

    def _marks_of(self, view: View, side: str, actor: str) -> list[int]:
        own, at = self._units[side], view["units"].get(actor, {}).get("at")
        cell = self._cells.get(self._cell_of(at)) if at else None
        return [place for place in (own.index(actor) if actor in own else None, cell) if place is not None]

    def progress(self, view: View, side: str, actor: str | None, taken: Sequence[tuple[str, int]]) -> Vector:
        """Marks for the actor. Where a side gives several orders, its actions so far and whose each was.

        :param taken: Each actor that has been given an order in this step, with the action.
        """
        marks, whose = np.zeros(self._marks), np.zeros((self._marks, self._bits))
        actions = np.zeros(self.actions.count if self._bits else 0)
        if actor is not None:
            marks[self._marks_of(view, side, actor)] = 1
        for ordered, action in taken if self._bits else ():
            actions[action] += 1
            whose[self._marks_of(view, side, ordered)] = [action >> bit & 1 for bit in range(self._bits)]
        return np.concatenate([marks, actions, whose.ravel()], dtype=np.float32)
