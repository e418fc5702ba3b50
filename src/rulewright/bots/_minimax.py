"""Alpha-beta search, for where nothing is hidden, no die is rolled and one actor acts at a time."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

import rulewright as rw

from ._budget import Budget
from ._estimate import Estimate
from ._results import WIN
from ._scores import Scorer

_BEYOND = 2 * WIN
_DEEPEST = 100


class _OutOfSteps(Exception):
    pass


class _NeedsLuck(BaseException):
    """A step rolls a die, or takes several orders. It is no ``Exception``, so that no rule catches it."""


class _NoDice(rw.Rng):
    def below(self, count: int) -> int:
        if count > 1:
            raise _NeedsLuck
        return 0


@attrs.define(eq=False)
class _Node:
    """A position. Nothing in it depends on the search that found it, so the next search may reuse it."""

    state: rw.State
    score: int
    following: dict[rw.Order, rw.State] = attrs.field(factory=dict)


def _best_first(values: dict[rw.Order, int]) -> dict[rw.Order, int]:
    return dict(sorted(values.items(), key=lambda entry: -entry[1]))


def _kept_trees(rules: rw.RuleSet) -> dict[str, tuple[Estimate, dict[rw.State, _Node]]]:
    """By side, the positions of its last search, with the estimate that scored them."""
    return {}


class Minimax:
    """Searches one step deeper at a time, until its steps are spent.

    It keeps its tree for the side's next search. A kept position counts against the budget like a new one, so
    that saves time and changes no choice.
    """

    def __init__(self, score: Scorer, side: str, budget: Budget, steps: int) -> None:
        self._rules, self._score, self._side = score.rules, score, side
        self._budget, self._floor = budget, budget.left - steps
        self._nodes: dict[rw.State, _Node] = {}
        self._children: dict[tuple[_Node, rw.Order], _Node] = {}
        trees = self._rules.cached(_kept_trees)
        estimate, kept = trees.get(side, (None, {}))
        self._kept, trees[side] = kept if estimate is score.estimate else {}, (score.estimate, self._nodes)
        self._best_reply: dict[_Node, rw.Order] = {}
        self._refutations: dict[rw.Order, int] = {}
        self._dice, self._cut_short = _NoDice(), False
        self.solved = False
        """Whether the best order's value is a result, with no estimate in it."""

    def rank(self, state: rw.State, orders: Sequence[rw.Order]) -> dict[rw.Order, int]:
        """The orders with their values, best first. There are none if luck comes into the next two steps."""
        root, values = self._node(self._rules.reseed(state, 0)), dict[rw.Order, int]()
        for depth in range(1, _DEEPEST):
            self._cut_short, deeper, best = False, {}, -_BEYOND
            try:
                for order in values or orders:
                    deeper[order] = self._value(self._child(root, order), depth - 1, best - 1, _BEYOND)
                    best = max(best, deeper[order])
            except _NeedsLuck:
                return values if depth > 2 else {}
            except _OutOfSteps:
                # The best order so far was searched first, so what was found still improves on it.
                untried = {order: value for order, value in values.items() if order not in deeper}
                return _best_first(deeper | untried) if best < 0 else _best_first(deeper) | untried
            values = _best_first(deeper)
            self.solved = not self._cut_short or best > WIN or best < 0
            if self.solved:
                break
        return values

    def _node(self, state: rw.State) -> _Node:
        """One node for each position, by whichever orders it is reached."""
        node = self._nodes.get(state)
        if node is None:
            node = self._nodes[state] = self._kept.get(state) or _Node(state, self._score(state, self._side))
        return node

    def _child(self, node: _Node, order: rw.Order) -> _Node:
        child = self._children.get((node, order))
        if child is None:
            if self._budget.left <= max(self._floor, 0):
                raise _OutOfSteps
            self._budget.spend(1)
            state = node.following.get(order)
            if state is None:
                state = self._rules.step(node.state, [order], events=False, rng=self._dice).state
            child = self._children[node, order] = self._node(state)
            node.following[order] = child.state
        return child

    def _value(self, node: _Node, depth: int, low: int, high: int) -> int:
        """The position's value, or a bound on it if that is not between ``low`` and ``high``."""
        rules, state = self._rules, node.state
        if state.outcome is not None:  # A win is better soon, and a loss late.
            return node.score + (depth + 1) * ((node.score > WIN // 2) - (node.score < WIN // 2))
        if depth == 0:
            self._cut_short = True
            return node.score
        actor, *others = rules.actors(state)
        if others or rules.max_orders(state, actor) > 1:
            raise _NeedsLuck
        sign, first = 1 if state.side_of(actor) == self._side else -1, self._best_reply.get(node)
        orders = sorted(
            rules.legal_orders(state, actor), key=lambda it: (it != first, -self._refutations.get(it, 0))
        )
        best = -sign * _BEYOND
        for order in orders:
            child = self._child(node, order)
            value = self._value(child, depth - 1, low, high)
            if sign * value > sign * best:
                best, self._best_reply[node] = value, order
                low, high = (max(low, value), high) if sign > 0 else (low, min(high, value))
            wins_at_once = child.state.outcome is not None and child.score == (WIN if sign > 0 else 0)
            if low >= high or wins_at_once:
                self._refutations[order] = self._refutations.get(order, 0) + depth * depth
                break
        return best
