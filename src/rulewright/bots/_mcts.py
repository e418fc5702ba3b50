"""Monte Carlo tree search for any rule set.

Only the order that is given in the end matters, so the root is not searched by upper bounds as the tree
below is, but by sequential halving: the candidates are tried in rounds, and each round drops the worse half.
All of them are tried in the same imagined worlds, with the same dice, so that luck cancels out.

Where the game has ``evaluate``, a look one order ahead picks a favourite and its challengers, which race.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, islice, zip_longest

import rulewright as rw

from ._lookahead import Forecast
from ._race import race
from ._random import fitting
from ._scores import evaluates
from ._tree import Arm, Node, Walker
from ._worlds import Worlds

BUDGET = 1500
DEPTH = 12
# A choice does not matter if no difference shows in this part of the budget and in so many worlds.
_PROBE_PART = 6
_PROBE_WORLDS = 6
_FEWEST_WORLDS = 2  # For each candidate, in the first round.
_SHORTLIST = 4  # The candidates that a look ahead leaves.
# The ways of a look ahead, and the worlds of a race's first round: the least, and the budget for each one.
_FORECAST_WAYS, _STEPS_A_WAY = 12, 30
_RACE_WORLDS, _STEPS_A_WORLD = 6, 250
_LEAST_FOR_A_RACE = 4 * _FORECAST_WAYS  # A smaller budget might not pay for two forecasts.


def tree_search(budget: int = BUDGET, depth: int = DEPTH) -> rw.Bot:
    """A Monte Carlo tree search bot. ``mcts`` is this with the defaults.

    :param budget: The most steps that it plays in its head for one decision.
    :param depth: The most steps that it looks ahead. A game that goes on past them is scored by its
        ``evaluate``, or else by each side's share of the units. With neither, it is played to its end.
    """
    for name, value in (("budget", budget), ("depth", depth)):
        if type(value) is not int or value < 1:
            raise rw.RulewrightError(f"The search's {name} is a whole number from 1, not {value!r}.")

    def search(rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng) -> list[rw.Order]:
        return _Search(rules, state, side, rng, budget, depth).decide()

    search.__doc__ = f"Monte Carlo tree search: tries up to {budget:,} steps a decision, {depth} ahead."
    options = [budget, depth] if depth != DEPTH else [budget] if budget != BUDGET else []
    return rw.Bot(":".join(["mcts", *map(str, options)]), search, answers=True)


def _varied(orders: Sequence[rw.Order], rng: rw.Rng) -> list[rw.Order]:
    """Shuffled, and with the types taking turns, so that the first few hold one of each."""
    by_type: dict[type, list[rw.Order]] = {}
    for order in rng.shuffled(orders):
        by_type.setdefault(type(order), []).append(order)
    return [order for row in zip_longest(*by_type.values()) for order in row if order is not None]


def _rounds(candidates: int) -> int:
    return (candidates - 1).bit_length()


class _Search:
    def __init__(
        self, rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng, budget: int, depth: int
    ) -> None:
        self.rules, self.state, self.side, self.rng, self.budget = rules, state, side, rng, budget
        self.informed = rules.cached(evaluates)
        self.depth = depth if self.informed or state.units else budget
        self.worlds = Worlds(rules, state, side, rng)
        self.walker = Walker(rules, playouts=not self.informed)
        self.root = Node()
        self.arms: defaultdict[rw.Order, Arm] = defaultdict(Arm)

    def decide(self) -> list[rw.Order]:
        rules, state = self.rules, self.state
        ranked = {
            actor: _varied(rules.legal_orders(state, actor), self.rng)
            for actor in rules.actors(state, self.side)
        }
        width = max(map(len, ranked.values()), default=1)
        if width > 1 and self.informed and self.budget >= _LEAST_FOR_A_RACE:
            self._rank_by_races(ranked)
        elif width > 1:
            self._rank_by_halving(ranked, self._affordable(ranked, width))
        return [
            order
            for actor, orders in ranked.items()
            for order in fitting(rules, state, orders, rules.max_orders(state, actor))
        ]

    def _rank_by_races(self, ranked: dict[str, list[rw.Order]]) -> None:
        """Rank each actor's orders by a look ahead, as far as the budget goes, and then race the best few."""
        ways = max(_FORECAST_WAYS, self.budget // _STEPS_A_WAY)
        worlds = max(_RACE_WORLDS, self.budget // _STEPS_A_WORLD)
        forecast = Forecast(self.rules, self.state, self.side, self.rng, ways, ways)
        shortlists = {}
        for done, (actor, orders) in enumerate(ranked.items(), 1):
            others = [own[0] for other, own in ranked.items() if other != actor]
            values = forecast.rank(others, orders, until=self.budget * done // len(ranked))
            orders[:] = dict.fromkeys([*values, *orders])
            if len(values) > 1:
                shortlists[actor] = dict(islice(values.items(), _SHORTLIST))
        self.budget -= forecast.steps
        for done, (actor, shortlist) in enumerate(shortlists.items()):
            plan = {other: own[0] for other, own in ranked.items()}
            floor = self.budget - self.budget // (len(shortlists) - done)
            winner = race(shortlist, worlds, partial(self._trials, plan, floor))
            ranked[actor].remove(winner)
            ranked[actor].insert(0, winner)

    def _trials(
        self, plan: dict[str, rw.Order], floor: int, orders: list[rw.Order], worlds: int
    ) -> Iterator[list[int]]:
        """For each world, the rewards of these changes to the plan, until the budget is down to the floor."""
        for _ in range(worlds):
            world, rewards = self._world(), []
            for order in orders:
                if self.budget <= floor:
                    return
                rewards.append(self._descend(world, self.root, {**plan, order.actor: order})[0])
            yield rewards

    def _rank_by_halving(self, ranked: dict[str, list[rw.Order]], width: int) -> None:
        while width > 1:
            candidates = {actor: orders[:width] for actor, orders in ranked.items()}
            self._round(candidates, self.budget // _rounds(width))
            for actor, orders in candidates.items():
                ranked[actor][:width] = sorted(orders, key=lambda order: -self.arms[order].mean)
            width = (width + 1) // 2

    def _affordable(self, ranked: dict[str, list[rw.Order]], width: int) -> int:
        """How many orders the budget can compare by playouts: one, if the choice seems not to matter."""
        steps = self._probe(ranked, width)
        if steps is None:
            return 1
        while width > 2 and width * _rounds(width) * _FEWEST_WORLDS * steps > self.budget:
            width -= 1
        return width

    def _probe(self, ranked: dict[str, list[rw.Order]], width: int) -> int | None:
        """Set the first orders against the others in turn, until one does differently in the same world.

        Gives the steps of a descent then, or None if, as far as it can see, the choice does not matter.
        """
        floor, rivals = self.budget - self.budget // _PROBE_PART, cycle(range(1, width))
        worlds = 0
        while self.budget >= (floor if worlds >= _PROBE_WORLDS else 1):
            world, worlds = self._world(), worlds + 1
            (reward, steps), *others = [
                self._descend(
                    world, None, {actor: orders[place % len(orders)] for actor, orders in ranked.items()}
                )
                for place in (0, *islice(rivals, min(2, width - 1)))
            ]
            if any(other != reward for other, _ in others):
                return max(steps, *(more for _, more in others))
        return None

    def _round(self, candidates: dict[str, list[rw.Order]], steps: int) -> None:
        """Try every candidate in as many worlds as the steps allow."""
        floor, cost = self.budget - steps, 0
        width = max(map(len, candidates.values()))
        while self.budget > 0 and self.budget - cost >= floor:
            world, before = self._world(), self.budget
            # Several actors' candidates meet in new combinations in each world.
            turns = {actor: self.rng.shuffled(orders) for actor, orders in candidates.items()}
            for place in range(width):
                if self.budget <= 0:
                    break
                first = {actor: orders[place % len(orders)] for actor, orders in turns.items()}
                reward, _ = self._descend(world, self.root, first)
                for order in first.values():
                    self.arms[order].learn(reward)
            cost = before - self.budget

    def _world(self) -> tuple[rw.State, int]:
        """A guess at the dice and at what is hidden, and a seed for the orders that will be tried."""
        self.walker.habits.update()
        return self.worlds.draw(), self.rng.below(1 << 64)

    def _descend(
        self, world: tuple[rw.State, int], root: Node | None, first: dict[str, rw.Order]
    ) -> tuple[int, int]:
        state, seed = world
        end, steps = self.walker.descend(state, root, first, min(self.depth, self.budget), rw.SeededRng(seed))
        self.budget -= max(steps, 1)
        return self.walker.reward(end, steps, self.side), steps


mcts = tree_search()
