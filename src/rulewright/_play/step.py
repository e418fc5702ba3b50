"""From admitted orders to the next state."""

from __future__ import annotations

from collections.abc import Sequence

from .._base.errors import RuleError, blame
from .._model.events import GAME_OVER, ORDER_DROPPED, Event
from .._model.order import Order
from .._model.refusals import Refusal
from .._model.rng import Rng
from .._model.state import Outcome, Result, State, replace
from .._rules.draft import Draft
from .._rules.turn import Turn
from .admit import Submission, admit_from_host, admit_with_defaults
from .engine import Engine


def play(engine: Engine, turn: Draft, orders: tuple[Order, ...]) -> None:
    """Run a step's rules on orders that have been admitted."""
    if engine.has_rules("carry_out"):
        for order in orders:
            if carry_out := engine.order_rules[type(order)].carry_out:
                carry_out(turn, order)
    engine.chains["resolve"](turn, orders)


def step(
    engine: Engine,
    state: State,
    given: Sequence[Submission],
    lenient: bool,
    dice: Rng | None,
    events: bool,
    trace: bool,
) -> Result:
    """Admit players' orders, and play them."""
    orders, dropped = admit_with_defaults(engine, state, given, lenient)
    turn = Draft(engine, state, dice, events, trace)
    if dropped and turn.events is not None:
        turn.events += map(_dropped_event, dropped)
    play(engine, turn, orders)
    return finish(engine, turn, 1)


def apply(
    engine: Engine, state: State, given: Order | str, dice: Rng | None, events: bool, trace: bool
) -> Result:
    """Admit a host's order, and carry it out."""
    order = admit_from_host(engine, state, given)
    turn = Draft(engine, state, dice, events, trace)
    engine.chains["carry_out"](turn, order)
    return finish(engine, turn, 0)


def _dropped_event(refusal: Refusal) -> Event:
    side = refusal.side
    fields = {"order": refusal.order, "code": refusal.code, "message": refusal.message, "side": side}
    return Event(
        ORDER_DROPPED.name, refusal.rule, fields, () if side is None else (side,), ORDER_DROPPED._say
    )


def finish(engine: Engine, turn: Draft, steps: int) -> Result:
    """Commit the draft, and see whether the game has ended."""
    state, events = turn.commit(steps), turn.events
    ended = engine.outcome(Turn(engine, state), None)
    if ended is not None and state.outcome is None:
        rule, outcome = ended
        if not isinstance(outcome, Outcome):
            error = RuleError(
                f"An outcome rule returns rw.Outcome(winners, reason) or None, not {outcome!r}."
            )
            blame(error, rule.id)
            raise error
        state = replace(state, outcome=outcome)
        if events is not None:
            fields = {"winners": outcome.winners, "reason": outcome.reason}
            events.append(Event(GAME_OVER.name, rule.group, fields, None, GAME_OVER._say))
    return Result(state, tuple(events) if events else ())
