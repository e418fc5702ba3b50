"""Playing recorded steps again, and comparing them with their records."""

from __future__ import annotations

import contextlib
import json
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import takewhile, zip_longest

from ..._core.base.errors import LimitExceeded, Mismatch, RuleError
from ..._core.base.names import fold, printable, tidy
from ..._core.base.values import canonical, plain
from ..._core.model.events import ORDER_DROPPED, Event, EventType
from ..._core.model.question import Answerer, OpenQuestion
from ..._core.model.refusals import IllegalOrder, Refusal
from ..._core.model.state import Result, State
from ..._core.play.engine import Engine
from ..._core.play.orders.admit import admit_with_defaults
from ..._core.play.question_log import Paused
from ..._core.play.step import Run, apply, play
from ..._services.languages.edge import translated
from ..._services.storage.state_writer import has_digest
from .history import Record, Submitted

# Sentences, and what they are translated from.
_SENTENCES = {("order_dropped", "message"), ("order_dropped", "details")}
_SENTENCES |= {("game_over", "reason"), ("game_over", "code"), ("game_over", "details")}


def replay(
    engine: Engine, state: State, records: Iterable[Record], trace: bool = False, played: int = 0
) -> Iterator[Result]:
    """:param played: How many records came before these."""
    for number, record in enumerate(records, played + 1):
        try:
            result = _checked(engine, state, record, number, trace, keep_dropped=False)
        except (Mismatch, LimitExceeded):
            if not record._keep_dropped:
                raise
            result = _checked(engine, state, record, number, trace, keep_dropped=True)
        state = result.state
        yield translated(result, engine)


def _play_again(engine: Engine, state: State, record: Record, trace: bool, keep_dropped: bool) -> Result:
    """:param keep_dropped: Drop what the record says was dropped, without reading it."""
    run = Run(trace=trace, answerer=_repeating(record.answers), legacy=record._legacy)
    if record.host:
        return apply(engine, state, record.orders[0].text, run)
    given, dropped = played_and_dropped(record) if keep_dropped else (list(record.orders), [])
    orders, refusals = admit_with_defaults(engine, state, given, record.lenient, record._legacy)
    return play(engine, state, orders, [*dropped, *refusals], run)


def played_and_dropped(record: Record) -> tuple[list[Submitted], list[Refusal]]:
    """The orders that were played, and the refusals of the others. Both were recorded in one sequence."""
    events = deque(takewhile(lambda event: event.type == ORDER_DROPPED.name, record.events))
    played, dropped = [], []
    for order in record.orders:
        fields = events[0].fields if events else {}
        side = None if fields.get("side") is None else str(fields["side"])
        same_side = side is None or order.side is None or fold(side) == fold(order.side)
        if same_side and fields.get("order") in (order.text, tidy(order.text)):
            code, message = str(fields.get("code")), str(fields.get("message"))
            details = fields.get("details", {})
            dropped.append(
                Refusal(code, events.popleft().rule, message, details, order=fields["order"], side=side)
            )
        else:
            played.append(order)
    return played, dropped


def _checked(
    engine: Engine, state: State, record: Record, number: int, trace: bool, keep_dropped: bool
) -> Result:
    def differs(what: str, secret: str = "") -> Mismatch:
        public = f"Step {number} differs: {what}."
        return Mismatch(f"{public} {secret}".strip(), number, public)

    try:
        result = _play_again(engine, state, record, trace, keep_dropped)
    except IllegalOrder as error:
        raise differs("an order is now refused", str(error)) from None
    passed_over = engine.cached(_unverified)
    compared = (
        [event for event in each.events if event.type not in passed_over] for each in (record, result)
    )
    for old, new in zip_longest(*compared):
        if not _agrees(old, new, keep_dropped):
            shown = f"the record has {_show(old)}, and the rules give {_show(new)}"
            public = f"Step {number} differs: the rules give other events than recorded."
            raise Mismatch(f"Step {number} differs: {shown}.", number, public)
    with contextlib.suppress(RuleError):
        if has_digest(engine, result.state, record.digest):
            return result
    raise differs("the rules lead to another state than recorded")


def _unverified(engine: Engine) -> set[str]:
    return {name for name, kind in engine.declared(EventType).items() if not kind.verified}


def _repeating(answers: Iterable[str]) -> Answerer:
    ahead = deque(answers)

    def answer(question: OpenQuestion) -> str:
        if not ahead:
            raise Paused
        return ahead.popleft()

    return answer


def _agrees(old: Event | None, new: Event | None, keep_dropped: bool) -> bool:
    """By type and recorded fields, so that a new sentence or an added field is no difference.

    A refusal's message is a sentence too.
    """
    if old is None or new is None or old.type != new.type:
        return False
    names = [name for name in old.fields if (old.type, name) not in _SENTENCES]
    if keep_dropped and old.type == ORDER_DROPPED.name:
        names = [name for name in names if name in ("order", "code", "side")]
    if not all(name in new.fields for name in names):
        return False
    recorded, given = (canonical([plain(event.fields[name]) for name in names]) for event in (old, new))
    # Keys that are numbers come back from a file as text, and then sort in another order.
    return recorded == given or canonical(json.loads(recorded)) == canonical(json.loads(given))


def _show(event: Event | None) -> str:
    return (
        "no further event"
        if event is None
        else f"{printable(event.type[:60])} {canonical(plain(event.fields))[:300]}"
    )
