"""Secrets that get out while a step waits for an answer: through who is asked, the question, or its odds."""

from __future__ import annotations

from itertools import zip_longest

from ..._fault import Fault
from .events import spelt_out
from .hidden_values import differing, place_name, revealed_by_guesses
from .indistinguishable_states import ObservedStep, Pause
from .odds import check_odds


def check_questions(real: ObservedStep, other: ObservedStep) -> None:
    """Compare two versions of a step, question by question, for as long as they look the same to the side."""
    side = real.before.side
    for one, another in zip_longest(real.pauses, other.pauses):
        if not (one and another and one.question.side == another.question.side):
            _check_who_is_asked(real, other, one, another)
            return
        if not one.looks_like(another):
            _check_wording(one, another)
            return
        if one.question.side == side:
            check_odds(one.seen, another.seen, one.question.rule)


def _check_who_is_asked(
    real: ObservedStep, other: ObservedStep, one: Pause | None, another: Pause | None
) -> None:
    """It is a leak if nothing else tells the two apart, and the game's guesses take the side not to know."""
    side, pauses = real.before.side, [pause for pause in (one, another) if pause]
    # Its own question is meant to tell it something.
    if any(pause.question.side == side for pause in pauses):
        return
    paths = differing(real.after.hidden, other.after.hidden)
    if not (paths and real.ends_the_same(other) and real.tells_the_same(other)):
        return
    if not revealed_by_guesses(real.after, other.after):
        question = pauses[0].question
        detail = (
            f"{side} sees that {question.side} is asked {str(question)!r} or is not, depending on "
            f"{' or '.join(map(place_name, paths[:3]))}, which it cannot see. Ask in both cases, even if "
            "there is only one option."
        )
        raise Fault("leak", detail, question.rule, variety="question")


def _check_wording(one: Pause, another: Pause) -> None:
    """A question may show a card to the side that is asked, but it must not say where an unseen unit is."""
    real, twin = one.seen, another.seen
    if {**real.view, "question": None} != {**twin.view, "question": None}:
        return
    for path in spelt_out(real.view["question"], twin.view["question"], real, twin):
        if path[0] == "units" and path[2] == "at" and path[1] in real.out_of_sight:
            detail = (
                f"The question {str(one.question)!r} tells {real.side} of {place_name(path)}, which its view "
                "hides. Name that field in the question's `cells=`."
            )
            raise Fault("leak", detail, one.question.rule, variety="question")
