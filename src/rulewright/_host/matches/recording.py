"""Playing a step for the record, which no player's junk can swell or spoil."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from ..._core.base.errors import RuleError
from ..._core.base.limits import ORDER_LENGTH
from ..._core.model.events import ORDER_DROPPED
from ..._core.model.order import Order
from ..._core.model.question import Answerer, OpenQuestion
from ..._core.model.refusals import MISSING_ORDER, Refusal
from ..._core.model.state import Result, State
from ..._core.model.template import template_of
from ..._core.play.engine import Engine
from ..._core.play.orders.admit import admit_with_defaults
from ..._core.play.orders.parse import TextFromData, parse
from ..._core.play.orders.quotas import Submission
from ..._core.play.step import Run, apply, details_of, play
from ..._core.rules.turn import Turn
from .history import Record, Submitted

T = TypeVar("T")
DROPPED_BYTES = 20_000
"""About how much one side's dropped orders may add to a saved step: some fifty short lines."""
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def replace_lone_surrogates(given: T) -> T | str:
    """An order or a side's name with any half of a character replaced, as a browser would show it."""
    text = str(given) if isinstance(given, (str, Order)) else ""
    return (
        given if text.isascii() or not _HALF_CHARACTER.search(text) else _HALF_CHARACTER.sub("\ufffd", text)
    )


def play_step(
    engine: Engine, state: State, given: Sequence[Submission], lenient: bool, answer: Answerer | None
) -> tuple[Result, Record]:
    """The step's whole result, and its record, which has no digest yet."""
    given = [(replace_lone_surrogates(order), replace_lone_surrogates(side)) for order, side in given]
    answers: list[str] = []
    orders, refusals = admit_with_defaults(engine, state, given, lenient)
    for order, _ in given if engine.templates else ():
        if isinstance(order, Order) and order in orders:
            _require_readable(engine, state, order)
    supplied = [refusal for refusal in refusals if refusal.code == MISSING_ORDER.name]
    refusals = refusals[: len(refusals) - len(supplied)]
    written = {at: Submitted(str(order), side) for at, (order, side) in enumerate(given)}
    kept = _within_budget(refusals, written, engine.limits[ORDER_LENGTH.name])
    # Triggers must meet the same dropped orders now as in a replay.
    noticed = bool(refusals) and bool(engine.triggers[ORDER_DROPPED.name])
    told = [refusals[at] for at in kept] if noticed else refusals
    result = play(engine, state, orders, [*told, *supplied], Run(answerer=_noting(answer, answers)))
    events = result.events
    if not noticed and len(kept) < len(refusals):
        events = (*(events[at] for at in kept), *events[len(refusals) :])
    abridged = len(kept) < len(refusals) or any(kept[at] != written[refusals[at].index] for at in kept)
    for at, refusal in enumerate(refusals) if abridged else ():
        if at in kept:
            written[refusal.index] = kept[at]._replace(text=refusal.order)
        else:
            del written[refusal.index]
    omitted = len(refusals) - len(kept)
    # The text of refused data does not show what was wrong with it.
    refused_data = any(isinstance(given[refusal.index][0], TextFromData) for refusal in refusals)
    keep_dropped = abridged or refused_data
    return result, Record(
        tuple(written.values()), bool(lenient), False, events, "", tuple(answers), omitted, keep_dropped
    )


def _require_readable(engine: Engine, state: State, order: Order) -> None:
    """A record keeps only an order's text, and a template's fields can run together in it."""
    if template_of(type(order)) is None:
        return
    side = None if order.host_only else state.side_of(order.actor)
    read = parse(engine, Turn(engine, state), str(order), side, host=order.host_only)
    if read != order:
        fault = read.message if isinstance(read, Refusal) else f"Its text is read as {read!r}."
        raise RuleError(
            f"A match cannot record {order!r}, since it would not replay. {fault} Give "
            f"{type(order).__name__} a template that sets its fields apart, as a word between them does."
        )


def _within_budget(
    refusals: Sequence[Refusal], written: dict[int, Submitted], longest: int
) -> dict[int, Submitted]:
    """The dropped orders that go on record, by their places among the refusals."""
    spent, kept = Counter[str | None](), {}
    for at, refusal in enumerate(refusals):
        if spent[refusal.side] <= DROPPED_BYTES:
            order = written[refusal.index]
            order = order if len(order.text) <= longest else order._replace(text=refusal.order)
            # The event has the order and the message twice: as fields, and in its sentence.
            spent[refusal.side] += 250 + len(json.dumps(order)) + 2 * len(json.dumps(str(refusal)))
            spent[refusal.side] += len(json.dumps(details_of(refusal)))
            if spent[refusal.side] <= DROPPED_BYTES:
                kept[at] = order
    return kept


def apply_order(
    engine: Engine, state: State, order: Order | str, answer: Answerer | None
) -> tuple[Result, Record]:
    """As ``play_step``, for a host's order."""
    order, answers = replace_lone_surrogates(order), list[str]()
    result = apply(engine, state, order, Run(answerer=_noting(answer, answers)))
    if isinstance(order, Order):
        _require_readable(engine, state, order)
    return result, Record((Submitted(str(order), None),), False, True, result.events, "", tuple(answers))


def _noting(answerer: Answerer | None, answers: list[str]) -> Answerer | None:
    def answer(question: OpenQuestion) -> str:
        assert answerer is not None
        answers.append(answerer(question))
        return answers[-1]

    return answer if callable(answerer) else answerer
