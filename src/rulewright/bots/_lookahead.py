"""The bot that looks one order ahead."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import inf
from operator import itemgetter

import rulewright as rw

from ._guesses import Guesses, default_answer
from ._random import random
from ._scores import Scorer

_GUESSES = 6  # At what is hidden, and at the orders that rivals give in the same step.
_MOST_WAYS = 240
_SAMPLES = 48
_FIRST_GUESSES, _FINALISTS = 2, 10  # Every order meets a few guesses, and only the best meet them all.


class _WatchedRng(rw.Rng):
    """Dice that note whether anything has drawn from them."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self.used: rw.SeededRng | None = None

    def below(self, count: int) -> int:
        self.used = self.used or rw.SeededRng(self._seed)
        return self.used.below(count)


class Forecast:
    """What a side's orders are worth on average once the step is played. All meet the same luck.

    :param ways: The most ways that exact odds may follow for one set of orders, over all the guesses.
    :param samples: The games of the step that stand in for odds with more ways than that.
    """

    def __init__(
        self, score: Scorer, state: rw.State, side: str, rng: rw.Rng, ways: int, samples: int
    ) -> None:
        rules, self._score = score.rules, score
        source = Guesses(rules, state, side, rng)
        rivals = [other for other in state.sides if other != side and rules.actors(state, other)]
        guesses = [source.draw() for _ in range(_GUESSES if rivals or source.differ() else 1)]
        self._rules, self._side = rules, side
        self._cases = [
            (guess, [order for rival in rivals for order in random(rules, guess, rival, rng)])
            for guess in guesses
        ]
        self._ways, self._samples = max(1, ways // len(guesses)), max(1, samples // len(guesses))
        self.steps = 0
        """The steps played so far, or a little more."""

    def rank(
        self, given: Sequence[rw.Order], orders: Sequence[rw.Order], until: float = inf
    ) -> dict[rw.Order, int]:
        """The best of these orders to add to those given, with their values, and the best first.

        :param until: Leave the remaining orders out rather than let ``steps`` pass this.
        """
        stages = [self._cases]
        if len(orders) > _FINALISTS and len(self._cases) > _FIRST_GUESSES:
            stages = [self._cases[:_FIRST_GUESSES], self._cases[_FIRST_GUESSES:]]
        totals, guesses = dict.fromkeys(orders, 0), 0
        for cases in stages:
            valued = {}
            for order, total in totals.items():
                if self.steps + len(cases) * (self._ways + self._samples) > until:
                    break
                valued[order] = total + sum(self._values([*given, order], cases))
            if guesses and not valued:
                break
            totals = dict(nlargest(_FINALISTS, valued.items(), key=itemgetter(1)))
            guesses += len(cases)
        return {order: total // guesses for order, total in totals.items()}

    def _values(self, orders: list[rw.Order], cases: list[tuple[rw.State, list[rw.Order]]]) -> Iterator[int]:
        for guess, others in cases:
            try:
                yield self._expect(guess, [*orders, *others])
            except rw.IllegalOrder:  # Something hidden stands in the way in this guess.
                yield self._sample(guess, [*orders, *others], _WatchedRng(guess.seed), lenient=True)

    def _expect(self, state: rw.State, orders: list[rw.Order]) -> int:
        # Most orders roll no dice, and one step costs much less than their odds.
        dice = _WatchedRng(state.seed)
        first = self._sample(state, orders, dice)
        if dice.used is None:
            return first
        self.steps += self._ways
        try:
            branches = self._rules.odds(state, orders, self._ways, events=False, answer=default_answer)
        except rw.TooManyOutcomes:
            more = (_WatchedRng(f"{state.seed} {number}") for number in range(1, self._samples))
            return (first + sum(self._sample(state, orders, dice) for dice in more)) // self._samples
        return int(sum(way.probability * self._score(way.state, self._side) for way in branches))

    def _sample(self, state: rw.State, orders: list[rw.Order], dice: rw.Rng, lenient: bool = False) -> int:
        result = self._rules.step(state, orders, lenient, events=False, rng=dice, answer=default_answer)
        self.steps += 1
        return self._score(result.state, self._side)


@rw.bot("lookahead", answers=True)
def lookahead(rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng) -> list[rw.Order]:
    """Takes the order after which the position is best on average, by the game's `evaluate`."""
    legal = {actor: rng.shuffled(rules.legal_orders(state, actor)) for actor in rules.actors(state, side)}
    plan = {actor: orders[:1] for actor, orders in legal.items()}
    if all(len(orders) == 1 for orders in legal.values()):
        return [orders[0] for orders in legal.values()]
    forecast = Forecast(Scorer(rules, state), state, side, rng, _MOST_WAYS, _SAMPLES)
    # Each actor in turn does its best, given what the others have chosen or, so far, drawn at random.
    for actor, orders in legal.items():
        others = [order for other, own in plan.items() if other != actor for order in own]
        chosen: list[rw.Order] = []
        best = -1
        for _ in range(rules.max_orders(state, actor)):
            fitting = [
                order
                for order in orders
                if not chosen or (order not in chosen and not rules.check(state, [*chosen, order]))
            ]
            values = forecast.rank([*others, *chosen], fitting)
            if max(values.values(), default=-2) < best:
                break
            chosen.append(max(values, key=values.__getitem__))
            best = values[chosen[-1]]
        plan[actor] = chosen
    return [order for own in plan.values() for order in own]
