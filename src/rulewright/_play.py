"""From a draft to the next state."""

from __future__ import annotations

from collections.abc import Sequence

from ._errors import RuleError, blame
from ._events import GAME_OVER, ORDER_DROPPED, Event
from ._order import Order
from ._refusals import Refusal
from ._state import Outcome, Result
from ._turn import Draft, Turn


def play(turn: Turn, orders: tuple[Order, ...]) -> None:
    """Run a step's rules on orders that have been admitted."""
    engine = turn._engine
    if engine.carries_out:
        for order in orders:
            engine.carriers[type(order)](turn, order)
    engine.chains["resolve"](turn, orders)


def report_dropped(turn: Draft, refusals: Sequence[Refusal]) -> None:
    if turn._events is not None:
        for refusal in refusals:
            side = refusal.side
            fields = {"order": refusal.order, "code": refusal.code, "message": refusal.message, "side": side}
            audience = () if side is None else (side,)
            turn._events.append(Event(ORDER_DROPPED.name, refusal.rule, fields, audience, ORDER_DROPPED._say))


def finish(turn: Draft, steps: int) -> Result:
    """Freeze the draft, and see whether the game has ended."""
    state, events = turn.commit(steps), turn._events
    outcome = turn._engine.chains["outcome"](turn, None)
    if outcome is not None and state.outcome is None:
        if not isinstance(outcome, Outcome):
            error = RuleError(
                f"An outcome rule returns rw.Outcome(winners, reason) or None, not {outcome!r}."
            )
            blame(error, turn._answered.id)
            raise error
        object.__setattr__(state, "outcome", outcome)  # Nobody else holds this state yet.
        state._memo.clear()
        if events is not None:
            fields = {"winners": outcome.winners, "reason": outcome.reason}
            events.append(Event(GAME_OVER.name, turn._answered.group, fields, None, GAME_OVER._say))
    return Result(state, tuple(events) if events else ())
