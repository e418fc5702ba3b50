"""A step's odds as the host knows them, or as one side does."""

from __future__ import annotations

from collections.abc import Sequence

from .._core.base.errors import RulewrightError
from .._core.model.state import Branch, State
from .._core.play.engine import Engine
from .._core.play.odds import odds
from .._core.play.orders.quotas import Submission
from .._core.play.step import Run
from .._services.guessing.side_odds import odds_for
from .._services.merged_odds import merge


def implied_side(engine: Engine, given: Sequence[Submission]) -> str | None:
    """In a game with secrets, the one side that gave all the orders, if there is one."""
    givers = {giver for _, giver in given}
    return givers.pop() if engine.has_secrets and len(givers) == 1 else None


def step_odds(
    engine: Engine,
    state: State,
    given: Sequence[Submission],
    side: str | None,
    samples: int | None,
    limit: int | None,
    run: Run,
) -> list[Branch[None]]:
    if side is not None:
        branches = odds_for(engine, state, given, side, samples, limit, run)
    elif samples is None:
        branches = odds(engine, state, given, limit, run)
    else:
        raise RulewrightError("`samples` counts a side's guesses, so give `side` too.")
    if run.events:
        branches = merge(engine, branches)
    if engine.has_secrets:
        for branch in branches:
            branch._readers = () if side is None else (side,)
    return branches
