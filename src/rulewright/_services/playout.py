"""Playing on with random legal orders, without checking them again."""

from __future__ import annotations

from .._core.base.limits import PLAYOUT_STEPS
from .._core.model.question import OpenQuestion
from .._core.model.rng import SeededRng
from .._core.model.state import State
from .._core.play.engine import Engine
from .._core.play.knowledge.sight import has_unseen_units
from .._core.play.orders.actors import find_actors
from .._core.play.orders.listing import orders_of
from .._core.play.question_log import Paused
from .._core.play.step import Run, play, step
from .._core.rules.turn import Turn


def playout(engine: Engine, state: State, seed: str, steps: int | None) -> State:
    """The state after so many steps, or at the end of the game."""
    below = SeededRng(seed).below
    most = left = engine.limits[PLAYOUT_STEPS.name] if steps is None else steps

    def answer(question: OpenQuestion) -> str:
        """Answering at once saves playing the step again from its start. Each answer counts as a step."""
        nonlocal left
        if left <= 0:
            raise Paused
        left -= 1
        return question.options[below(len(question.options))]

    run = Run(events=False, answerer=answer)
    while left > 0 and (turn := Turn(engine, state))._state._outcome is None:
        left -= 1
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
