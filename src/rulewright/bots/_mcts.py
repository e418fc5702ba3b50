"""Monte Carlo tree search for any rule set.

The tree is one of orders rather than of states, and every descent starts from a fresh ``reseed``. So chance
and hidden information are sampled, and never known. Where several actors act at once, each keeps its own
statistics. Scores are whole numbers, so that the search gives the same orders on every machine.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import isqrt

import attrs

import rulewright as rw

from ._random import fitting

BUDGET = 600
DEPTH = 12
_WIN = 1 << 20
_EXPLORATION = 50  # Percent of the spread of the rewards seen.
_WIDTH = 4


def tree_search(budget: int = BUDGET, depth: int = DEPTH) -> rw.Bot:
    """A Monte Carlo tree search bot. ``mcts`` is this with the defaults.

    :param budget: The steps that it plays in its head for each decision.
    :param depth: The most steps that it looks ahead. A game that goes on past them is scored by each
        side's share of the units.
    """
    for name, value in (("budget", budget), ("depth", depth)):
        if type(value) is not int or value < 1:
            raise rw.RulewrightError(f"The search's {name} is a whole number from 1, not {value!r}.")

    def search(rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng) -> list[rw.Order]:
        return _Search(rules, state, side, rng).decide(budget, depth)

    search.__doc__ = f"Monte Carlo tree search: tries {budget:,} steps for a decision, up to {depth} ahead."
    options = [budget, depth] if depth != DEPTH else [budget] if budget != BUDGET else []
    return rw.Bot(":".join(["mcts", *map(str, options)]), search)


@attrs.define
class _Arm:
    """What came of giving one order."""

    visits: int = 0
    reward: int = 0


@attrs.define
class _Choice:
    """What one actor has tried at one point of the tree."""

    arms: dict[rw.Order, _Arm] = attrs.field(factory=dict)
    visits: int = 0
    worst: int = _WIN
    best: int = 0

    def select(self, legal: Sequence[rw.Order], rng: rw.Rng) -> rw.Order:
        """A new order while few have been tried for the visits so far, and else the most promising."""
        tried: list[rw.Order] = []
        untried: list[rw.Order] = []
        for order in legal:
            (tried if order in self.arms else untried).append(order)
        if untried and len(tried) ** 2 <= _WIDTH * self.visits:
            return _by_type(untried, rng)
        return max(tried, key=self._upper_bound)

    def _upper_bound(self, order: rw.Order) -> int:
        arm, scale = self.arms[order], max(self.best - self.worst, 100) * _EXPLORATION // 100
        return arm.reward // arm.visits + isqrt(scale * scale * self.visits.bit_length() // arm.visits)

    def learn(self, order: rw.Order, reward: int) -> None:
        arm = self.arms.setdefault(order, _Arm())
        arm.visits += 1
        arm.reward += reward
        self.visits += 1
        self.worst, self.best = min(self.worst, reward), max(self.best, reward)

    def merit(self, order: rw.Order) -> tuple[int, int]:
        """The mean reward, drawn towards the worst so that one lucky visit does not decide."""
        arm = self.arms.get(order)
        return (-1, 0) if arm is None else ((arm.reward + self.worst) // (arm.visits + 1), arm.visits)


@attrs.define
class _Node:
    choices: dict[str, _Choice] = attrs.field(factory=dict)
    children: dict[tuple[rw.Order, ...], _Node] = attrs.field(factory=dict)


def _by_type(orders: Sequence[rw.Order], rng: rw.Rng) -> rw.Order:
    """A type of order at random, and then one of that type: a lone attack is not lost among fifty moves."""
    by_type: dict[type, list[rw.Order]] = {}
    for order in orders:
        by_type.setdefault(type(order), []).append(order)
    return rng.choice(rng.choice(list(by_type.values())))


def _rewards(state: rw.State, steps: int) -> Counter[str]:
    """What a position is worth to each side. Of two equal endings, a win is better soon and a loss late."""
    if state.outcome is None:
        shares = Counter(unit.side for unit in state.units.values()) or Counter(state.sides)
    else:
        shares = Counter(state.outcome.winners or state.sides)
    total, even = shares.total(), _WIN // len(state.sides)
    worth = {side: _WIN * shares[side] // total for side in state.sides}
    return Counter({side: even + (value - even) * 50 // (50 + steps) for side, value in worth.items()})


@attrs.frozen
class _Search:
    rules: rw.RuleSet
    state: rw.State
    side: str
    rng: rw.Rng

    def decide(self, budget: int, depth: int) -> list[rw.Order]:
        rules, state, root = self.rules, self.state, _Node()
        legal = {actor: rules.legal_orders(state, actor) for actor in rules.actors(state, self.side)}
        if any(len(orders) > 1 for orders in legal.values()):
            while budget > 0:
                budget -= self._descend(root, min(depth, budget))
        chosen = []
        for actor, orders in legal.items():
            merit = root.choices.get(actor, _Choice()).merit
            ranked = sorted(self.rng.shuffled(orders), key=merit, reverse=True)
            chosen += fitting(rules, state, ranked, rules.max_orders(state, actor))
        return chosen

    def _descend(self, root: _Node, depth: int) -> int:
        """Follow the tree, add a node to it, play on at random and learn from the end. Gives the steps."""
        rules = self.rules
        state = rules.reseed(self.state, self.rng.below(1 << 64), self.side)
        node: _Node | None = root
        path: list[tuple[_Choice, rw.Order, str]] = []
        steps = 0
        while state.outcome is None and steps < depth:
            orders: list[rw.Order] = []
            for actor in rules.actors(state):
                legal, count = rules.legal_orders(state, actor), rules.max_orders(state, actor)
                if node is None:
                    order = _by_type(legal, self.rng)
                else:
                    choice = node.choices.setdefault(actor, _Choice())
                    order = choice.select(legal, self.rng)
                    path.append((choice, order, state.side_of(actor)))
                if count > 1:
                    others = self.rng.shuffled(other for other in legal if other != order)
                    orders += fitting(rules, state, [order, *others], count)
                else:
                    orders.append(order)
            state = rules.step(state, orders, events=False).state
            steps += 1
            if node is not None:
                parent, node = node, node.children.get(tuple(orders))
                if node is None:
                    parent.children[tuple(orders)] = _Node()
        rewards = _rewards(state, steps)
        for choice, order, side in path:
            choice.learn(order, rewards[side])
        return max(steps, 1)


mcts = tree_search()
