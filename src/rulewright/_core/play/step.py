"""From admitted orders to the next state, or to a question on the way."""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Sequence
from typing import Any, cast

import attrs

from ..base.errors import Mismatch, RuleError
from ..base.values import plain
from ..model.events import GAME_OVER, ORDER_DROPPED, ORDER_SUPPLIED, SECRET, Event
from ..model.order import Order
from ..model.outcome import Outcome
from ..model.question import Answer, Answerer
from ..model.refusals import MISSING_ORDER, Refusal
from ..model.rng import Rng
from ..model.state import Pause, Result, State, StepStart, pause_of, replace, with_dice_of
from ..rules import hooks
from ..rules.rule import CORE, Rule
from ..rules.turn import Turn
from .draft import Draft
from .engine import Engine
from .journal import changed_anything
from .orders.admit import admit_from_host, admit_with_defaults
from .orders.offers import as_offered
from .orders.parse import parse
from .orders.quotas import Submission
from .orders.recheck import late_refusal
from .question_log import Paused, QuestionLog
from .tape import Diverged
from .triggers import endless
from .write_checks import check_strays, checked_outcome


@attrs.define
class Run:
    """How a host wants a step to be played."""

    dice: Rng | None = None
    events: bool = True
    trace: bool = False
    answerer: Answerer | None = None
    legacy: bool = False

    def with_dice(self, dice: Rng) -> Run:
        return Run(dice, self.events, self.trace, self.answerer, self.legacy)


def step(engine: Engine, state: State, given: Sequence[Submission], lenient: bool, run: Run) -> Result:
    """Admit players' orders, and play them."""
    if offered := as_offered(engine, state, given):
        return play(engine, state, offered, (), run)
    orders, dropped = admit_with_defaults(engine, state, given, lenient)
    return play(engine, state, orders, dropped, run)


def play(
    engine: Engine, state: State, orders: tuple[Order, ...], refusals: Sequence[Refusal], run: Run
) -> Result:
    """Play admitted orders, and report those that were dropped."""
    if not (engine.asks or refusals or run.legacy):
        turn = Draft(engine, state, run.dice, run.events, run.trace)
        _run_rules(engine, turn, orders, host=False)
        return finish(engine, turn, steps=1)
    told = refusals if run.events or engine.has_triggers else ()
    dropped = tuple(_dropped_event(refusal, state.sides) for refusal in told)
    if (pause := pause_of(state)) is not None:
        result = _resume(engine, state, pause, cast(Answer, orders[0]).option, run)
    else:
        noticed = tuple(event for event in dropped if engine.triggers[event.type])
        result = _begin(engine, StepStart(state, orders, dropped=noticed, legacy=run.legacy), run)
    return Result(result.state, (*dropped, *result.events)) if run.events else result


def apply(engine: Engine, state: State, given: Order | str, run: Run) -> Result:
    """Admit a host's order, and carry it out."""
    order = admit_from_host(engine, state, given)
    return _begin(engine, StepStart(state, (order,), host=True, legacy=run.legacy), run)


def _begin(engine: Engine, opening: StepStart, run: Run) -> Result:
    questions = QuestionLog(engine.limits, run.answerer) if engine.asks else None
    turn = Draft(engine, opening.state, run.dice, run.events, run.trace, questions)
    return run_opening(engine, turn, opening, questions)


def _resume(engine: Engine, paused: State, pause: Pause, answer: str, run: Run) -> Result:
    """Run the step again as far as its question, with the dice that it had, and on from there."""
    opening = attrs.evolve(pause.opening, state=with_dice_of(pause.opening.state, paused))
    questions = QuestionLog(engine.limits, run.answerer, (paused, answer))
    turn = Draft(engine, opening.state, run.dice, run.events, run.trace, questions)
    try:
        return run_opening(engine, turn, opening, questions)
    except Diverged:
        raise cannot_resume(paused, pause) from None
    except Exception as error:
        if questions.replaying:  # It ran this far before, so the saved start or the rules have changed.
            raise cannot_resume(paused, pause) from error
        raise


def cannot_resume(paused: State, pause: Pause) -> Mismatch:
    return Mismatch(
        f"The question {pause.question.name} of {pause.question.rule} cannot be answered: its step no longer "
        "leads to the saved position. A rule or a setting has changed, or a rule depends on something "
        "outside the game. Undo the step, or go back to the rules that began it.",
        paused.steps,
    )


def run_opening(engine: Engine, turn: Draft, opening: StepStart, questions: QuestionLog | None) -> Result:
    """Run a step from its start, to its end or to an open question. Each answer counts as a step."""
    turn.pending += opening.dropped
    turn._legacy = opening.legacy
    with contextlib.suppress(Paused):
        _run_rules(engine, turn, reread(engine, opening), opening.host)
    steps = (0 if opening.host else 1) + (len(questions.answers) if questions else 0)
    if questions is not None and questions.replaying:
        raise Diverged
    if questions is None or questions.stop is None:
        return finish(engine, turn, steps)
    turn.commit(steps)
    position, draws, question = questions.stop
    unseeded = attrs.evolve(opening, state=replace(opening.state, seed="", positions={}))
    pause = Pause(unseeded, draws, tuple(questions.answers), question)
    return Result(replace(position.state, steps=opening.state.steps + steps, pause=pause), position.events)


def reread(engine: Engine, opening: StepStart) -> tuple[Order, ...]:
    """The step's orders, which are text in a state that has been loaded."""
    turn, orders = Turn(engine, opening.state), []
    for given in opening.orders:
        order = parse(engine, turn, given, None, host=True) if isinstance(given, str) else given
        if isinstance(order, Refusal):
            raise Diverged
        orders.append(order)
    return tuple(orders)


def _run_rules(engine: Engine, turn: Draft, orders: tuple[Order, ...], host: bool) -> None:
    if "carry_out" in engine.implemented:
        orders = _carry_out(engine, turn, orders)
    if not host:
        engine.chains["resolve"](turn, orders)
    if engine.tidies_up:
        tidy_up(engine, turn)


def _carry_out(engine: Engine, turn: Draft, orders: tuple[Order, ...]) -> tuple[Order, ...]:
    """Give each order its effect, and return those that no earlier one has made illegal."""
    order_rules = engine.order_rules
    played: list[Order] = []
    for order in orders:
        if played and order._is_checked_again and (refusal := late_refusal(engine, turn, order, orders)):
            _report_late(turn, order, refusal)
            continue
        played.append(order)
        if carry_out := order_rules[type(order)].carry_out:
            carry_out(turn, order)
            if engine.has_triggers:
                turn.run_triggers()
    return tuple(played)


def _report_late(turn: Draft, order: Order, refusal: Refusal) -> None:
    side = turn.before.side_of(order.actor)
    event = _dropped_event(attrs.evolve(refusal, order=str(order), side=side), turn.sides)
    turn._rule = CORE
    turn.emit(ORDER_DROPPED, audience=[side], **event.fields)
    turn.run_triggers()


def tidy_up(engine: Engine, turn: Draft) -> None:
    """Run triggers, ``new_turn`` and ``clean_up``, until nothing more happens."""
    for _ in range(engine.limits["reactions"]):
        if engine.has_triggers:
            turn.run_triggers()
        if turn._number > turn.begun:
            turn.begun = turn.number
            engine.chains["new_turn"](turn, None)
            continue
        if turn.journal is None:
            turn.journal = []
        start = len(turn.journal)
        engine.chains["clean_up"](turn, None)
        if not turn.pending and (len(turn.journal) == start or not changed_anything(turn.journal[start:])):
            return
    rules = (
        rule for hook in (hooks.on_event, hooks.new_turn, hooks.clean_up) for rule in engine.rules_of(hook)
    )
    raise endless(engine, "The end of the step keeps changing the game", (), rules)


def _dropped_event(refusal: Refusal, sides: tuple[str, ...]) -> Event:
    side, say = refusal.side, ORDER_DROPPED._say
    audience = () if side is None else (side,)
    if refusal.code == MISSING_ORDER.name:
        played = {"actor": refusal.fields["actor"], "order": refusal.order, "side": side}
        return Event(ORDER_SUPPLIED.name, refusal.rule, played, audience, ORDER_SUPPLIED._say, None, sides)
    fields: dict[str, Any] = {
        "order": refusal.order,
        "code": refusal.code,
        "message": refusal.message,
        "side": side,
    }
    if details := details_of(refusal):
        fields["details"] = details
    secret = Event(ORDER_DROPPED.name, SECRET, fields, audience, say, None, sides)
    disguised = {side: secret} if refusal.secret else None
    return Event(ORDER_DROPPED.name, refusal.rule, fields, audience, say, disguised, sides)


def details_of(refusal: Refusal) -> Any:
    """The fields from which a dropped order's message is translated, if they are plain values."""
    try:
        return plain(refusal.fields)
    except RuleError:
        return None


def finish(engine: Engine, turn: Draft, steps: int) -> Result:
    """Commit the draft, and see whether the game has ended."""
    state, events = turn.commit(steps), turn.events
    if turn.strays:
        check_strays(state, turn.strays)
    ended = engine.outcome(Turn(engine, state), None)
    if ended is not None and state._outcome is None:
        rule, outcome = ended[0], checked_outcome(*ended, state._sides)
        last = turn.before if engine.assembly.counts_rounds and state._turn > turn.before.turn else state
        state = replace(state, outcome=copy.copy(outcome), turn=last._turn, phase=last._phase)
        if events is not None:
            events.append(_game_over_event(rule, outcome, state._sides))
    return Result(state, tuple(events) if events else ())


def _game_over_event(rule: Rule, outcome: Outcome, sides: tuple[str, ...]) -> Event:
    fields: dict[str, Any] = {"winners": outcome.winners, "reason": outcome.reason}
    if outcome.code:
        fields |= {"code": outcome.code, "details": outcome.fields}
    if outcome.scores:
        fields["scores"] = outcome.scores
    return Event(GAME_OVER.name, rule.group, fields, None, GAME_OVER._say, None, sides)
