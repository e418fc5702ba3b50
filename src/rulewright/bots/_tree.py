"""The search's tree, and one descent of it.

The tree is one of orders rather than of states, and every descent starts from a ``reseed``. So chance and
hidden information are sampled, and never known. Where several actors act at once, each keeps its own
statistics. Scores are whole numbers, so that the search gives the same orders on every machine.
"""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from math import isqrt

import attrs

import rulewright as rw

from ._guesses import default_answer
from ._random import fitting
from ._results import WIN
from ._scores import Scorer

_RARE = 1 << 20
_EXPLORATION = 50  # Percent of the spread of the rewards seen.
_WIDTH = 2  # An actor has tried about the square root of this many times its visits.


@attrs.define
class Arm:
    """What came of giving one order."""

    visits: int = 0
    reward: int = 0

    def learn(self, reward: int) -> None:
        self.visits += 1
        self.reward += reward

    @property
    def mean(self) -> int:
        return self.reward // self.visits if self.visits else -1


@attrs.define
class _Choice:
    """What one actor has tried at one point of the tree."""

    arms: dict[rw.Order, Arm] = attrs.field(factory=dict)
    visits: int = 0
    worst: int = WIN
    best: int = 0
    complete: bool = False

    def promising(self, rules: rw.RuleSet, state: rw.State) -> rw.Order | None:
        """The legal order with the highest upper bound, or None when it is time to try a new one."""
        if not self.complete and len(self.arms) ** 2 <= _WIDTH * self.visits:
            return None
        ranked = sorted(self.arms, key=self._upper_bound, reverse=True)
        return next((order for order in ranked if not rules.check(state, order)), None)

    def _upper_bound(self, order: rw.Order) -> int:
        arm, scale = self.arms[order], max(self.best - self.worst, WIN // 10_000) * _EXPLORATION // 100
        return arm.mean + isqrt(scale * scale * self.visits.bit_length() // arm.visits)

    def learn(self, order: rw.Order, reward: int, choices: int) -> None:
        self.arms.setdefault(order, Arm()).learn(reward)
        self.visits += 1
        self.complete = len(self.arms) >= choices
        self.worst, self.best = min(self.worst, reward), max(self.best, reward)


@attrs.define
class Node:
    choices: dict[str, _Choice] = attrs.field(factory=dict)
    children: dict[tuple[rw.Order, ...], Node] = attrs.field(factory=dict)


@attrs.define
class RandomPolicy:
    """How orders are picked at random: first a type, favouring those seldom on offer, and then one of them.

    So an attack is not lost among fifty moves, and whoever can attack mostly does.
    """

    _offered: Counter[type] = attrs.field(factory=Counter)
    _weights: dict[type, int] = attrs.field(factory=dict)

    def update(self) -> None:
        """Take in what has been on offer. Until the next time, the same luck picks the same order."""
        self._weights = {kind: _RARE // (count + 1) + 1 for kind, count in self._offered.items()}

    def pick(self, orders: Sequence[rw.Order], luck: int) -> rw.Order:
        runs = _runs(orders)
        weights = [self._weights.get(kind, _RARE) for kind, _ in runs]
        # The high bits choose the type and the low ones the order.
        mark = (luck >> 16) * sum(weights) >> 16
        for (kind, places), weight in zip(runs, weights, strict=True):
            self._offered[kind] += 1
            if mark >= 0:
                chosen, mark = places, mark - weight
        return orders[chosen[luck % len(chosen)]]


def _runs(orders: Sequence[rw.Order]) -> list[tuple[type, range]]:
    """Where each type stands. Listings go type by type and build orders lazily, so bisection is cheapest."""
    places, last, start, runs = range(len(orders)), type(orders[-1]), 0, []
    while start < len(places):
        kind, end = type(orders[start]), len(places)
        if kind is not last:
            end = bisect(places, False, start + 1, key=lambda place: type(orders[place]) is not kind)
        runs.append((kind, places[start:end]))
        start = end
    return runs


@attrs.define
class Descender:
    """Plays games on from a guess, through the tree and beyond it."""

    score: Scorer
    playouts: bool
    """Whether to play on at random past the tree, rather than score the position where the tree ends."""
    policy: RandomPolicy = attrs.field(factory=RandomPolicy)

    def descend(
        self, state: rw.State, node: Node | None, first: Mapping[str, rw.Order], depth: int, dice: rw.Rng
    ) -> tuple[rw.State, int]:
        """Give these orders first, follow the tree, add a node to it, and learn from where play ends.

        Gives the last state and the steps played.
        """
        rules = self.score.rules
        path: list[tuple[_Choice, rw.Order, str, int]] = []
        steps = 0
        while state.outcome is None and steps < depth:
            if steps and node is None and not self.playouts and rules.question(state) is None:
                break
            orders: list[rw.Order] = []
            for actor in rules.actors(state):
                # One draw from the actor's own stream, so that its luck does not depend on what others did.
                luck, order = dice.stream(actor).below(1 << 32), None if steps else first.get(actor)
                legal, count = rules.legal_orders(state, actor), rules.max_orders(state, actor)
                if order is None and node is not None and steps:
                    choice = node.choices.setdefault(actor, _Choice())
                    order = choice.promising(rules, state) or self.policy.pick(legal, luck)
                    path.append((choice, order, state.side_of(actor), len(legal)))
                order = order or self.policy.pick(legal, luck)
                if count > 1:
                    others = rw.SeededRng(luck).shuffled(other for other in legal if other != order)
                    orders += fitting(rules, state, [order, *others], count)
                else:
                    orders.append(order)
            steps += 1
            # A first order may be illegal in this guess, and the last step must not stop half way.
            answer = default_answer if steps == depth else None
            state = rules.step(state, orders, lenient=steps == 1, events=False, answer=answer).state
            if node is not None:
                parent, node = node, node.children.get(tuple(orders))
                if node is None:
                    parent.children[tuple(orders)] = Node()
        rewards = {side: self.reward(state, steps, side) for side in {side for _, _, side, _ in path}}
        for choice, order, side, choices in path:
            choice.learn(order, rewards[side], choices)
        return state, steps

    def reward(self, state: rw.State, steps: int, side: str) -> int:
        """The position's score. Of two equal endings, a win is better soon and a loss late."""
        value, even = self.score(state, side), WIN // len(state.sides)
        if state.outcome is not None and state.outcome.stakes:
            return value
        if self.playouts:
            return even + (value - even) * 50 // (50 + steps)
        # An evaluation is left as it is, so that lines of different lengths compare.
        return value if state.outcome is None else value + (steps if value < even else -steps)
