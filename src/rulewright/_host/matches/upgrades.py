"""Making a match fit to go on under rules that have changed since it was saved."""

from __future__ import annotations

from collections.abc import Sequence

from ..._core.base.errors import Mismatch, RulewrightError
from ..._core.model.question import Answer, Question
from ..._core.model.state import Pause, State, pause_of, with_dice_of
from ..._core.play.engine import Engine
from ..._core.play.orders.actors import acting
from ..._core.play.orders.admit import admit
from ..._core.play.step import Run, play
from ..._core.rules.turn import Turn
from ..._services.storage import state_writer
from .history import Submitted
from .now import Now, Upgrade
from .pending import Entry, Pending, SideOrders
from .replay import played_and_dropped


def adapt(engine: Engine, now: Now, changed: bool) -> tuple[Now, list[str]]:
    """The match with no question or submitted order that the rules would not take, and what to warn of.

    :param changed: Whether the rules are known to differ, so that earlier steps may not replay.
    """
    pause, warnings = pause_of(now.state), list[str]()
    if pause is not None and not _still_asked(engine, now.state, pause):
        now, changed = _take_back(engine, now, pause, warnings), True
    submitted = tuple(_checked_again(engine, now.state, own, warnings) for own in now.submitted)
    upgrade = (
        Upgrade(now.step, now.link.length, state_writer.dump(engine, now.state)) if changed else now.upgrade
    )
    return now._replace(submitted=submitted, upgrade=upgrade), warnings


def _still_asked(engine: Engine, state: State, pause: Pause) -> bool:
    asked = pause.question
    if asked.name not in engine.declared(Question):
        return False
    try:
        play(engine, state, (Answer(asked.side, asked.options[0]),), (), Run(events=False))
    except RulewrightError as error:  # Any other error comes after the question, and only for this answer.
        return not isinstance(error, Mismatch)
    return True


def _take_back(engine: Engine, now: Now, pause: Pause, warnings: list[str]) -> Now:
    """The match at the paused step's start. The dice go on from where they are, since some have been seen."""
    link, answers = now.link, len(pause.answers)
    while link.record and link.previous and answers > len(link.record.answers):
        answers -= len(link.record.answers) + 1  # The record is an answer, and may hold further ones.
        link = link.previous
    if link.record is None or link.previous is None:
        raise RulewrightError("The match waits at a question, but its history lacks the step that asked it.")
    state, step = with_dice_of(pause.opening.state, now.state), now.step + 1
    orders, _ = played_and_dropped(link.record)
    notice = f"The rules no longer lead to the question {pause.question.name}, so its step is taken back."
    if link.record.host:
        warnings.append(f"{notice} Give the host's order {orders[0].text!r} again.")
        submitted = tuple(own for own in now.submitted if not own.answer)
    else:
        warnings.append(f"{notice} Its orders are submitted again.")
        submitted = _by_side(engine, state, orders, step, warnings)
    return Now(link.previous.with_state(state), state, submitted, step, step)


def _by_side(
    engine: Engine, state: State, orders: Sequence[Submitted], step: int, warnings: list[str]
) -> Pending:
    """A step's orders as submissions, whether or not each was given with its side."""
    turn, entries = Turn(engine, state), dict[str, list[Entry]]()
    accepted, refusals = admit(engine, turn, orders, lenient=True)
    sides = {at: acting(turn)[order.actor] for at, order in accepted.items()}
    for refusal in refusals:
        if refusal.side is None:
            warnings.append(f"An order is now refused, and is removed. {refusal}")
        else:
            sides[refusal.index] = refusal.side
    for at in sorted(sides):
        entries.setdefault(sides[at], []).append(Entry("", orders[at].text))
    return tuple(SideOrders(side, tuple(own), step) for side, own in entries.items() if side in state.sides)


def _checked_again(engine: Engine, state: State, own: SideOrders, warnings: list[str]) -> SideOrders:
    """A side's submission without the orders that are now refused. If it loses any, the side is awaited."""
    pause, side = pause_of(state), own.side
    position = with_dice_of(pause.opening.state, state) if pause and not own.answer else state
    texts = [entry.text for entry in own.orders]
    accepted, refusals = admit(engine, Turn(engine, position), [(text, side) for text in texts], lenient=True)
    warnings += [f"An order of {side} is now refused, so {side} is awaited again. {it}" for it in refusals]
    entries = tuple(Entry(order.actor, texts[at]) for at, order in accepted.items())
    return SideOrders(side, entries, own.step, own.answer, own.awaited or bool(refusals))
