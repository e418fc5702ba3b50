"""A bot that plays for the goal, one order ahead."""

from __future__ import annotations

from fractions import Fraction

import attrs

import rulewright as rw
from rulewright import geometry
from rulewright_damage import HP

from .._kinds import ANIMALS, ROBOTS
from .._orders.attack import Attack
from .._orders.base import Action, Move, Plan, Wait
from .._orders.move import cells_entered
from .._orders.shield import SHIELDED
from .._rounds import QUARRY

_MOST_WAYS = 200
_SAMPLES = 40  # Of an order that can go more ways than that.
_FAR = 1000
_SAFE = 6  # Beyond this the duck gains more from room to run than from distance.


def _worth(state: rw.State, side: str) -> int:
    """The lives and shields of this side, less the other's. The duck's count for much more."""
    if state.outcome is not None:
        return 10_000 if side in state.outcome.winners else -10_000
    total, quarry = 0, state[QUARRY]
    for unit in state.units.values():
        worth = (2 * unit[HP] + unit[SHIELDED] + 2) * (20 if unit.id == quarry else 1)
        total += worth if unit.side == side else -worth
    return total


def _default(question: rw.OpenQuestion) -> str:
    return question.options[0]


def _gain(rules: rw.RuleSet, state: rw.State, side: str, order: rw.Order) -> Fraction:
    """What the order is worth on average, by the real rules, house rules included."""
    try:
        branches = rules.odds(state, order, limit=_MOST_WAYS, events=False, answer=_default)
    except rw.TooManyOutcomes:
        dice = (rw.SeededRng(f"{state.seed} {sample}") for sample in range(_SAMPLES))
        ends = (rules.step(state, order, events=False, rng=rng, answer=_default).state for rng in dice)
        return Fraction(sum(_worth(end, side) for end in ends), _SAMPLES)
    return sum((way.probability * _worth(way.state, side) for way in branches), Fraction(0))


def _standing(state: rw.State, unit: rw.Piece, cell: str) -> int:
    """How good a cell is: near the duck for a robot, far from robots for the duck, between for the rest."""
    board, quarry = state.board, state.units.get(state[QUARRY], unit)

    def distance(start: str, end: str) -> int:
        return geometry.distances(board, start).get(end, _FAR)

    if unit.side != ANIMALS:
        return -distance(quarry.at, cell)
    robots = [other.at for other in state.units.values() if other.side == ROBOTS] or [cell]
    if unit is quarry:
        nearest = min(distance(cell, robot) for robot in robots)
        return 4 * min(nearest, _SAFE) + len(board.neighbours(cell)) + (nearest > _SAFE)
    return -distance(min(robots, key=lambda robot: distance(quarry.at, robot)), cell)


@rw.bot("greedy")
def greedy(rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng) -> list[rw.Order]:
    """Takes the action with the best odds. Robots chase the duck, which flees, and the rest intercept."""
    return [_choose(rules, state, state.units[actor], rng) for actor in rules.actors(state, side)]


def _choose(rules: rw.RuleSet, state: rw.State, unit: rw.Piece, rng: rw.Rng) -> rw.Order:
    orders = list(rules.legal_orders(state, unit.id))
    is_quiet = {cls: issubclass(cls, (Wait, Move)) for cls in {*map(type, orders)}}
    plans = {cls for cls in is_quiet if issubclass(cls, Plan)}
    quiet = next((order for order in orders if is_quiet[type(order)]), None)
    acts, flees = not all(is_quiet.values()), unit.id == state[QUARRY]
    baseline = _gain(rules, state, unit.side, quiet) if quiet and acts else Fraction(0)
    gains: dict[rw.Order, Fraction] = {}
    standings: dict[str, int] = {}

    def score(order: rw.Order) -> tuple[rw.Number, rw.Number]:
        path = getattr(order, "path", ()) if type(order) in plans else ()
        cell = [unit.at, *cells_entered(state.board, unit.at, path)][-1]
        if cell not in standings:
            standings[cell] = _standing(state, unit, cell)
        gain: rw.Number = 0
        if not is_quiet[type(order)]:
            # Only an attack's worth depends on the way there, so other actions are weighed once.
            key = (
                attrs.evolve(order, path=())
                if isinstance(order, Action) and type(order) is not Attack
                else order
            )
            if key not in gains:
                gains[key] = _gain(rules, state, unit.side, order) - baseline
            gain = gains[key]
        # The duck runs first, unless a blow may end the game. Others take whatever gains.
        return (standings[cell], gain) if flees and gain < _FAR else (gain, standings[cell])

    scores = [score(order) for order in orders]
    best = max(scores)
    return rng.choice([order for order, value in zip(orders, scores, strict=True) if value == best])
