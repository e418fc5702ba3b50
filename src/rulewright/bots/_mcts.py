"""Monte Carlo tree search for any rule set.

Only the order that is given in the end matters, so the root is not searched by upper bounds as the tree
below is, but by sequential halving: the candidates are tried in rounds, and each round drops the worse half.
All of them are tried in the same guesses, with the same dice, so that luck cancels out.

A position without luck is searched by alpha-beta first. Otherwise, where the game has ``evaluate``, a
look one order ahead picks a favourite and its challengers, which race.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import cycle, islice, zip_longest

import rulewright as rw

from ._budget import Budget, affordable_steps
from ._guesses import Guesses
from ._lookahead import Forecast
from ._minimax import Minimax
from ._race import race
from ._random import fitting
from ._results import NARROWEST_LOSS, WIN
from ._scores import Scorer
from ._tree import Arm, Descender, Node

BUDGET = 1500
DEPTH = 12
# A choice does not matter if no difference shows in this part of the budget and in so many guesses.
_PROBE_PART = 6
_PROBE_GUESSES = 6
_FEWEST_GUESSES = 2  # For each candidate, in the first round.
_SHORTLIST = 4  # The candidates that a look ahead leaves.
# The ways of a look ahead, and the guesses of a race's first round: the least, and the budget for each one.
_FORECAST_WAYS, _STEPS_A_WAY = 12, 30
_RACE_GUESSES, _STEPS_A_GUESS = 6, 250
_LEAST_FOR_A_RACE = 4 * _FORECAST_WAYS  # A smaller budget might not pay for two forecasts.
_SURE = 8  # An order that wins or loses at once in so many guesses is taken to do so in all.
_SHORT_GAME = 40  # Steps, within which a game's real end is a better guide than its scores.
_STEPS_TO_SEE_A_THREAT = 5  # For each order.
_BEST_LOAN = 2000  # Steps, which are cheap there: alpha-beta lists orders once for many of them.
_BEST_STEPS = 8000  # Of the plainest kind, which take well under a second.


def tree_search(budget: int = BUDGET, depth: int = DEPTH) -> rw.Bot:
    """A Monte Carlo tree search bot. ``mcts`` is this with the defaults.

    :param budget: The most steps that it plays for one decision.
    :param depth: The most steps that it looks ahead. A game that goes on past them is scored by its
        ``evaluate``, or else by the sides' scores and units. With none of those, it is played to its end.
        The alpha-beta search, for games without luck, goes as deep as the budget allows.
    """
    for name, value in (("budget", budget), ("depth", depth)):
        if type(value) is not int or value < 1:
            raise rw.RulewrightError(f"The search's {name} is a whole number from 1, not {value!r}.")

    def search(rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng) -> list[rw.Order]:
        return _decide(rules, state, side, rng, Budget(budget), depth)

    search.__doc__ = f"Monte Carlo tree search: tries up to {budget:,} steps a decision, {depth} ahead."
    options = [budget, depth] if depth != DEPTH else [budget] if budget != BUDGET else []
    return rw.Bot(":".join(["mcts", *map(str, options)]), search, answers=True)


def sized_search(seconds: float | None = None) -> rw.Bot:
    """The general ``best``.

    :param seconds: CPU time after which it stops, in a game whose steps are far slower than they look.
    """

    def search(rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng) -> list[rw.Order]:
        """Tree search with as many steps as a game of this size can play within a second."""
        budget = Budget(affordable_steps(rules, state, _BEST_STEPS), seconds, _BEST_LOAN)
        return _decide(rules, state, side, rng, budget, 2 if rules.simultaneous and state.units else DEPTH)

    return rw.Bot("best", search, answers=True)


def _varied(orders: Sequence[rw.Order], rng: rw.Rng) -> list[rw.Order]:
    """Shuffled, and with the types taking turns, so that the first few hold one of each."""
    by_type: dict[type, list[rw.Order]] = {}
    for order in rng.shuffled(orders):
        by_type.setdefault(type(order), []).append(order)
    return [order for row in zip_longest(*by_type.values()) for order in row if order is not None]


def _rounds(candidates: int) -> int:
    return (candidates - 1).bit_length()


def _decide(
    rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng, budget: Budget, depth: int
) -> list[rw.Order]:
    ranked = {actor: _varied(rules.legal_orders(state, actor), rng) for actor in rules.actors(state, side)}
    if any(len(orders) > 1 for orders in ranked.values()):
        _Search(rules, state, side, rng, budget, depth).rank(ranked)
    return [
        order
        for actor, orders in ranked.items()
        for order in fitting(rules, state, orders, rules.max_orders(state, actor))
    ]


class _Search:
    def __init__(
        self, rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng, budget: Budget, depth: int
    ) -> None:
        self.rules, self.state, self.side, self.rng, self.budget = rules, state, side, rng, budget
        self.score = score = Scorer(rules, state, budget.seconds and budget.seconds / 2)
        scored = score.estimate.has_scores and score.estimate.game_length > _SHORT_GAME
        self.depth = depth if score.evaluates or state.units or scored else budget.left
        self.guesses = Guesses(rules, state, side, rng)
        self.descender = Descender(score, playouts=not score.evaluates)
        self.root = Node()
        self.arms: defaultdict[rw.Order, Arm] = defaultdict(Arm)

    def rank(self, ranked: dict[str, list[rw.Order]]) -> None:
        """Put each actor's best order first."""
        rules, state, (actor, *_) = self.rules, self.state, ranked
        alone = len(rules.actors(state)) == 1 and rules.max_orders(state, actor) == 1
        by_units = self.score.evaluates and rules.declared(rw.UnitField)
        can_solve = alone and len(state.sides) <= 2 and not by_units and not self.guesses.differ()
        if can_solve and self._rank_by_minimax(ranked[actor]):
            return
        if self.score.evaluates and self.budget.left >= _LEAST_FOR_A_RACE:
            self._rank_by_races(ranked)
            return
        if alone:
            ranked[actor] = self._without_blunders(ranked[actor])
        if (width := max(map(len, ranked.values()))) > 1:
            self._rank_by_halving(ranked, self._affordable(ranked, width))

    def _rank_by_minimax(self, orders: list[rw.Order]) -> bool:
        """Keep the orders that alpha-beta finds best, and tell whether that settles the choice."""
        guided = bool(self.score.evaluates or self.score.estimate.weights)
        budget = self.budget
        needed = min(_STEPS_TO_SEE_A_THREAT * len(orders), budget.left + budget.loan)
        steps, loan = max(needed, budget.left // (1 if guided else 2)), max(0, needed - budget.left)
        budget.spend(-loan)
        search = Minimax(self.score, self.side, budget, steps)
        values = search.rank(self.state, orders)
        budget.spend(loan)
        if len(values) < len(orders):
            return False
        best = next(iter(values.values()))
        orders[:] = [order for order, value in values.items() if value == best]
        return guided or search.solved

    def _without_blunders(self, orders: list[rw.Order]) -> list[rw.Order]:
        """Just an order that wins at once, or else those that do not lose at once."""
        floor, guess, kept = self.budget.left // 2, cache(lambda number: self.guesses.draw()), []
        for order in orders:
            results: list[int] = []
            while len(results) < _SURE and self.budget.left > floor:
                self.budget.spend(1)
                end = self.rules.step(guess(len(results)), [order], lenient=True, events=False).state
                if end.outcome is None:
                    break
                results.append(self.score(end, self.side))
            if results == [WIN] * _SURE:
                return [order]
            if len(results) < _SURE or max(results) > NARROWEST_LOSS:
                kept.append(order)
        return kept or orders

    def _rank_by_races(self, ranked: dict[str, list[rw.Order]]) -> None:
        """Rank each actor's orders by a look ahead, as far as the budget goes, and then race the best few."""
        ways = max(_FORECAST_WAYS, self.budget.left // _STEPS_A_WAY)
        guesses = max(_RACE_GUESSES, self.budget.left // _STEPS_A_GUESS)
        forecast = Forecast(self.score, self.state, self.side, self.rng, ways, ways)
        shortlists = {}
        for done, (actor, orders) in enumerate(ranked.items(), 1):
            others = [own[0] for other, own in ranked.items() if other != actor]
            values = forecast.rank(others, orders, until=self.budget.left * done // len(ranked))
            orders[:] = dict.fromkeys([*values, *orders])
            if len(values) > 1:
                shortlists[actor] = dict(islice(values.items(), _SHORTLIST))
        self.budget.spend(forecast.steps)
        for done, (actor, shortlist) in enumerate(shortlists.items()):
            plan = {other: own[0] for other, own in ranked.items()}
            floor = self.budget.left - self.budget.left // (len(shortlists) - done)
            winner = race(shortlist, guesses, partial(self._trials, plan, floor))
            ranked[actor].remove(winner)
            ranked[actor].insert(0, winner)

    def _trials(
        self, plan: dict[str, rw.Order], floor: int, orders: list[rw.Order], guesses: int
    ) -> Iterator[list[int]]:
        """For each guess, the rewards of these changes to the plan, until the budget is down to the floor."""
        for _ in range(guesses):
            guess, rewards = self._guess(), []
            for order in orders:
                if self.budget.left <= floor:
                    return
                rewards.append(self._descend(guess, self.root, {**plan, order.actor: order})[0])
            yield rewards

    def _rank_by_halving(self, ranked: dict[str, list[rw.Order]], width: int) -> None:
        while width > 1:
            candidates = {actor: orders[:width] for actor, orders in ranked.items()}
            self._round(candidates, self.budget.left // _rounds(width))
            for actor, orders in candidates.items():
                ranked[actor][:width] = sorted(orders, key=lambda order: -self.arms[order].mean)
            width = (width + 1) // 2

    def _affordable(self, ranked: dict[str, list[rw.Order]], width: int) -> int:
        """How many orders the budget can compare by playouts: one, if the choice seems not to matter."""
        steps = self._probe(ranked, width)
        if steps is None:
            return 1
        while width > 2 and width * _rounds(width) * _FEWEST_GUESSES * steps > self.budget.left:
            width -= 1
        return width

    def _probe(self, ranked: dict[str, list[rw.Order]], width: int) -> int | None:
        """Set the first orders against the others in turn, until one does differently in the same guess.

        Gives the steps of a descent then, or None if, as far as it can see, the choice does not matter.
        """
        floor, rivals = self.budget.left - self.budget.left // _PROBE_PART, cycle(range(1, width))
        guesses = 0
        while self.budget.left >= (floor if guesses >= _PROBE_GUESSES else 1):
            guess, guesses = self._guess(), guesses + 1
            (reward, steps), *others = [
                self._descend(
                    guess, None, {actor: orders[place % len(orders)] for actor, orders in ranked.items()}
                )
                for place in (0, *islice(rivals, min(2, width - 1)))
            ]
            if any(other != reward for other, _ in others):
                return max(steps, *(more for _, more in others))
        return None

    def _round(self, candidates: dict[str, list[rw.Order]], steps: int) -> None:
        """Try every candidate in as many guesses as the steps allow."""
        floor, cost = self.budget.left - steps, 0
        width = max(map(len, candidates.values()))
        while self.budget.left > 0 and self.budget.left - cost >= floor:
            guess, before = self._guess(), self.budget.left
            # Several actors' candidates meet in new combinations in each guess.
            turns = {actor: self.rng.shuffled(orders) for actor, orders in candidates.items()}
            for place in range(width):
                if self.budget.left <= 0:
                    break
                first = {actor: orders[place % len(orders)] for actor, orders in turns.items()}
                reward, _ = self._descend(guess, self.root, first)
                for order in first.values():
                    self.arms[order].learn(reward)
            cost = before - self.budget.left

    def _guess(self) -> tuple[rw.State, int]:
        """A guess at the dice and at what is hidden, and a seed for the orders that will be tried."""
        self.descender.policy.update()
        return self.guesses.draw(), self.rng.below(1 << 64)

    def _descend(
        self, guess: tuple[rw.State, int], root: Node | None, first: dict[str, rw.Order]
    ) -> tuple[int, int]:
        state, seed = guess
        end, steps = self.descender.descend(
            state, root, first, min(self.depth, self.budget.left), rw.SeededRng(seed)
        )
        self.budget.spend(max(steps, 1))
        return self.descender.reward(end, steps, self.side), steps


mcts = tree_search()
