"""The questions of one step: answered from its record, answered at once, or left open."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import evolve

from ..base.errors import RuleError, RulewrightError
from ..base.limits import QUESTIONS, enforce
from ..base.names import quote, tidy
from ..base.sentences import fill
from ..base.values import plain
from ..model.events import SECRET
from ..model.question import Answerer, OpenQuestion, Question
from ..model.refusals import IllegalOrder
from ..model.state import Result, State, pause_of, replace
from ..rules.turn import Turn
from .journal import StepInProgress
from .knowledge.masks import without_words
from .orders.answers import wrong_answer
from .tape import Diverged, Draw, Tape
from .write_checks import unknown_side


class Paused(BaseException):
    """Unwinds the rules at an open question. It is no ``Exception``, so that no rule catches it."""


class QuestionLog:
    """Answers the questions of one run of a step.

    :param answerer: Answers new questions. The step pauses at one for which it raises ``Paused``, and at
        the first if there is no answerer.
    :param resumed: The paused state from which the step goes on, and the answer to its question.
    """

    def __init__(
        self,
        limits: Mapping[str, int],
        answerer: Answerer | None,
        resumed: tuple[State, str] | None = None,
        draws: Iterable[Draw] = (),
    ) -> None:
        if answerer is not None and not callable(answerer):
            raise RulewrightError(
                f"`answer=` takes a function, such as `lambda question: 'yes'`, not {quote(answerer)}."
            )
        self._limits = limits
        self._answerer = answerer
        self._resumed = resumed
        self._pause = resumed and pause_of(resumed[0])
        self.tape = Tape(self._pause.draws if self._pause else draws)
        self.answers: list[str] = []
        self.stop: tuple[Result, tuple[Draw, ...], OpenQuestion] | None = None
        """The position, events and draws at the open question. Rules may still write as they unwind."""

    @property
    def replaying(self) -> bool:
        """Whether the run has yet to reach the question that it is resumed from."""
        return self._pause is not None and len(self.answers) <= len(self._pause.answers)

    def ask(
        self,
        turn: StepInProgress,
        side: str,
        question: Question,
        options: tuple[str, ...],
        fields: Mapping[str, Any],
    ) -> str:
        if self.stop is not None:
            raise Paused
        if self._pause is not None and len(self.answers) < len(self._pause.answers):
            answer = self._pause.answers[len(self.answers)]
            if answer not in options:
                raise Diverged
        elif self.replaying:
            answer = self._resume(turn, _open(turn, side, question, options, fields))
        else:
            answer = self._answer(turn, _open(turn, side, question, options, fields))
        self.answers.append(answer)
        return answer

    def _resume(self, turn: StepInProgress, asked: OpenQuestion) -> str:
        assert self._resumed is not None
        assert self._pause is not None
        paused, answer = self._resumed
        here = replace(turn.snapshot(), steps=paused.steps, pause=self._pause)
        # An upgrade may reword a question or add fields to it, as it may with an event.
        same = evolve(asked, fields=self._pause.question.fields) == self._pause.question
        if not same or here != paused or tuple(self.tape.draws) != self._pause.draws:
            raise Diverged
        return answer

    def _answer(self, turn: StepInProgress, asked: OpenQuestion) -> str:
        enforce(QUESTIONS, self._limits, len(self.answers) + 1, f"{turn.rule.id} asks question {{}}")
        try:
            if self._answerer is None:
                raise Paused
            answer = self._answerer(asked)
        except Paused:
            self.stop = Result(turn.snapshot(), tuple(turn.events or ())), tuple(self.tape.draws), asked
            raise
        if answer not in asked.options:
            raise IllegalOrder([evolve(wrong_answer(asked), order=quote(answer), side=asked.side)])
        return answer


def _open(
    turn: StepInProgress, side: str, question: Question, options: tuple[str, ...], fields: Mapping[str, Any]
) -> OpenQuestion:
    rule, say = turn.rule, question.sentence
    try:
        sentence = fill(say, fields) if isinstance(say, str) else say(fields)
    except KeyError as error:
        raise RuleError(f"{rule.id} asks {question.name} without its field {error}.") from None
    return OpenQuestion(
        side,
        question.name,
        options,
        plain(without_words(fields)),
        sentence,
        SECRET if rule.secret else rule.group,
    )


def checked_options(turn: Turn, side: str, question: Question, options: Iterable[str]) -> tuple[str, ...]:
    if not (isinstance(question, Question) and question.name in turn.declared(Question)):
        raise RuleError(
            f"{turn.rule.id} asks {quote(question)}, which is not a declared rw.Question. Name it in "
            "the rule's `owns=`, or assign it at the top level of a plugin."
        )
    asking = f"{turn.rule.id} asks {question.name}"
    if side not in turn.sides:
        raise unknown_side(f"{asking} of", side, turn.sides)
    if isinstance(options, (str, set, frozenset)):
        raise RuleError(f"{asking} with a {type(options).__name__} as its options. Give a list of strings.")
    given = tuple(options)
    if not given or not all(isinstance(option, str) and tidy(option) for option in given):
        raise RuleError(f"{asking} with the options {quote(given)}. Give one string or more, none empty.")
    if len(set(map(tidy, given))) < len(given):
        raise RuleError(f"{asking} with the options {quote(given)}, of which two are the same.")
    return given
