"""What a side can work out from what it knows: guessed states, odds and advice."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from fractions import Fraction
from numbers import Integral

import attrs
from attrs import evolve

from ..._core.base.errors import RulewrightError, TooManyOutcomes
from ..._core.base.limits import BRANCHES
from ..._core.base.names import quote
from ..._core.model.order import Batch
from ..._core.model.refusals import Refusal
from ..._core.model.rng import Rng, SeededRng
from ..._core.model.state import Branch, State, pause_of, replace, with_dice_of
from ..._core.play.engine import Engine
from ..._core.play.knowledge.sight import as_seen_by
from ..._core.play.odds import every_way, odds, too_many_ways
from ..._core.play.orders.actors import acting
from ..._core.play.orders.admit import admit, with_defaults
from ..._core.play.orders.listing import orders_of
from ..._core.play.orders.quotas import Submission
from ..._core.play.step import Run
from ..._core.rules import hooks
from ..._core.rules.turn import Turn
from .paused_step import PauseGuesser
from .position import guess_position


def reseed(engine: Engine, state: State, seed: str, side: str | None, limit: int | None = None) -> State:
    """The state with other dice to come and, for a side, with what it cannot see guessed afresh."""
    if side is None:
        return replace(state, seed=seed, positions={})
    if (pause := pause_of(state)) is not None:
        return PauseGuesser(engine, replace(state, seed=seed, positions={}), pause, side).guess(limit)
    return guess_position(engine, state, side, seed)


def _every_guess(engine: Engine, state: State, side: str, limit: int | None) -> list[tuple[State, Fraction]]:
    if (pause := pause_of(state)) is None:
        return every_way(engine, lambda dice: guess_position(engine, state, side, dice, exact=True), limit)
    guesser = PauseGuesser(engine, state, pause, side)
    ways = every_way(engine, guesser.exact_attempt, limit)
    fitting = [(guess, chance) for guess, chance in ways if guess is not None]
    if not fitting:
        raise guesser.failure(f"No guess at the paused step fits what {side} has seen.")
    total = sum(chance for _, chance in fitting)
    return [(guess, chance / total) for guess, chance in fitting]


def _rivals_without_orders(engine: Engine, state: State, given: Sequence[Submission], side: str) -> list[str]:
    """The other sides' actors that have no order, where the side acts with them and there is no default."""
    turn = Turn(engine, state)
    actors = acting(turn)
    if not (engine.requires_orders and {side} < {*actors.values()}):
        return []
    accepted, refused = admit(engine, turn, given)
    ordered = {order.actor for order in accepted.values()}
    # A refused order may be a rival's, or the host's, and the step then says what is wrong with it.
    return [] if refused else [id for id, owner in actors.items() if owner != side and id not in ordered]


def _random_orders(engine: Engine, state: State, actors: Sequence[str], dice: Rng) -> tuple[Submission, ...]:
    turn = Turn(engine, state)
    return tuple((dice.choice(orders_of(engine, turn, actor)), None) for actor in actors)


def odds_for(
    engine: Engine,
    state: State,
    given: Sequence[Submission],
    side: str,
    samples: int | None,
    limit: int | None,
    run: Run,
) -> list[Branch[None]]:
    """Every way that a step can go from each state that the side may be in, likeliest first."""
    most = engine.limits[BRANCHES.name] if limit is None else limit
    if samples is None:
        try:
            found = _every_guess(engine, state, side, limit)
        except TooManyOutcomes:
            raise TooManyOutcomes(
                f"What {side} cannot see can lie more than {most:,} ways. Pass `samples=`.", BRANCHES.name
            ) from None
    elif isinstance(samples, Integral) and samples >= 1:
        # Seeds of their own, since the state's is a secret.
        sampled = (reseed(engine, state, f"sample {index}", side) for index in range(samples))
        found = [(with_dice_of(guess, state), Fraction(1, int(samples))) for guess in sampled]
    else:
        raise RulewrightError(f"`samples` is a whole number from 1, not {quote(samples)}.")
    guesses: dict[tuple[State, tuple[Submission, ...]], Fraction] = {}
    for index, (guess, chance) in enumerate(found):
        rivals = _rivals_without_orders(engine, guess, given, side)
        choose = functools.partial(_random_orders, engine, guess, rivals)
        if rivals and samples is None:
            choices = every_way(engine, choose, limit)
        else:
            choices = [(choose(SeededRng(f"orders {index}")), Fraction(1))]
        for theirs, share in choices:
            guesses[guess, theirs] = guesses.get((guess, theirs), 0) + chance * share
        if samples is None and len(guesses) > most:
            raise too_many_ways(most)
    branches: list[Branch[None]] = []
    for (guess, theirs), chance in guesses.items():
        for branch in odds(engine, guess, [*given, *theirs], limit, run):
            branches.append(attrs.evolve(branch, probability=branch.probability * chance))
        if samples is None and len(branches) > most:
            raise too_many_ways(most)
    return sorted(branches, key=lambda branch: -branch.probability)


def advice(engine: Engine, state: State, given: Sequence[Submission], side: str) -> list[Refusal]:
    """The ``advise`` rules' notes on a side's legal orders, and on the defaults of its other actors."""
    turn = Turn(engine, state)
    if pause_of(state) is not None:
        return []
    accepted, _ = admit(engine, turn, given, lenient=True)
    seen = as_seen_by(turn, side)
    indexes = {order: index for index, order in accepted.items()}
    orders = with_defaults(
        engine, seen, accepted, [id for id, owner in acting(turn).items() if owner == side]
    )
    found = seen.call(hooks.advise, Batch(side, orders, len(orders))) if orders else []
    return [
        evolve(note, index=indexes.get(order, -1), order=str(order), side=side)
        for pairs in found
        for order, note in pairs
    ]
