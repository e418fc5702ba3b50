"""Playing on with random legal orders, without checking them again."""

from __future__ import annotations

from ..base.limits import PLAYOUT_STEPS
from ..model.rng import SeededRng
from ..model.state import State
from ..rules.turn import Turn
from .engine import Engine
from .knowledge.sight import has_unseen_units
from .orders.actors import find_actors
from .orders.listing import orders_of
from .step import Run, play, step


def playout(engine: Engine, state: State, seed: str, steps: int | None) -> State:
    """The state after so many steps, or at the end of the game."""
    below, run = SeededRng(seed).below, Run(events=False)
    most = engine.limits[PLAYOUT_STEPS.name] if steps is None else steps
    for _ in range(most):
        turn = Turn(engine, state)
        if state._outcome is not None:
            return state
        orders = []
        for actor in find_actors(turn):
            listed = orders_of(engine, turn, actor)
            orders.append(listed[below(len(listed))])
        if has_unseen_units(turn):  # What a side lists may be stopped by something that it cannot see.
            state = step(engine, state, [(order, None) for order in orders], False, run).state
        else:
            state = play(engine, state, tuple(orders), (), run).state
    if steps is None and state.outcome is None:
        raise PLAYOUT_STEPS.exceeded(most, "The playout has not ended")
    return state
