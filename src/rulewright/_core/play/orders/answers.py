"""Reading and checking the one order that a paused state takes: an answer."""

from __future__ import annotations

import re

from ...base.names import Names, tidy
from ...model import refusals as reasons
from ...model.order import Line, Order
from ...model.question import Answer, OpenQuestion
from ...model.refusals import Refusal
from ...rules.turn import Turn


def wrong_answer(question: OpenQuestion) -> Refusal:
    *others, last = map(repr, question.options)
    fields = {
        "rule": question.rule,
        "question": question.sentence,
        "choices": f"{', '.join(others)} or {last}" if others else last,
        "name": question.name,
        "options": question.options,
        "details": question.fields,
    }
    reason = reasons.WRONG_ANSWER
    return Refusal(reason.name, question.rule, reason.message.format_map(fields), fields)


def parse_answer(turn: Turn, question: OpenQuestion, line: Line) -> Order | Refusal:
    """``animals: answer yes``, or for the side that is asked just ``answer yes`` or ``yes``."""
    options = {tidy(option): option for option in question.options}
    names, side, text = Names(options), question.side, line.text
    if written := re.fullmatch(r"(?:(.*?)[: ] ?)??answer\b:? ?(.*)", text, re.IGNORECASE):
        named = Names(turn.sides).find(written[1]) if written[1] else side
        if named is not None and (names.find(written[2]) or not names.find(text)):
            side, text = named, written[2]
    if question.side != side or line.side not in (None, side):  # Only the side that is asked has the options.
        return turn.refuse(reasons.QUESTION_OPEN, side=question.side)
    found = names.find(text)
    return wrong_answer(question) if found is None else Answer(side, options[found])


def check_answer(turn: Turn, question: OpenQuestion, order: Order, side: str | None) -> Refusal | None:
    if not isinstance(order, Answer) or order.actor != question.side or side not in (None, question.side):
        return turn.refuse(reasons.QUESTION_OPEN, side=question.side)
    return None if order.option in question.options else wrong_answer(question)
