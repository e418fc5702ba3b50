"""The law about a step that stops at questions."""

from __future__ import annotations

import rulewright as rw

from .._fault import Fault, difference
from .steps import Step, without_dropped


class PausedStep:
    """A step that is being answered one question at a time."""

    def __init__(self, step: Step, paused: rw.Result) -> None:
        self.step = step
        self._events = [*paused.events]
        self.answers: list[str] = []

    def add(self, answering: Step, result: rw.Result) -> None:
        rules, state = answering.rules, answering.state
        given = [rules.parse(state, text) for text in answering.accepted()]
        [answer, *_] = given or rules.legal_orders(state, *rules.actors(state))
        assert isinstance(answer, rw.Answer)
        self.answers.append(answer.option)
        self._events += result.events

    def check(self, ended: rw.State) -> None:
        """The finished step must be the one that the same answers give in one pass."""
        step, answers = self.step, iter(self.answers)
        askers: list[str] = []

        def answer(question: rw.OpenQuestion) -> str:
            askers.append(question.rule)
            return option if (option := next(answers, "")) in question.options else question.options[0]

        stopped = without_dropped(rw.Result(ended, tuple(self._events)))
        if (whole := without_dropped(step.play(answer=answer))) != stopped:
            found = difference(step.show(stopped), step.show(whole))
            detail = f"Answered one question at a time and then with `answer=`, the step differs: {found}."
            raise Fault("questions", detail, askers[0] if len(set(askers)) == 1 else None)
