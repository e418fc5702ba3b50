"""A match: a state with its history."""

from __future__ import annotations

import json
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from typing import Any

from .._base.errors import InvalidData, Mismatch, RulewrightError
from .._base.names import quote
from .._base.values import canonical, plain
from .._data.files import FilePath, write_text
from .._model.board import Board
from .._model.events import Event, EventType
from .._model.order import Order
from .._model.question import Answerer, OpenQuestion
from .._model.refusals import IllegalOrder
from .._model.rng import seed_text
from .._model.state import Result, State
from .._model.unit import Unit
from .._play.admit import Orders, submissions
from .._play.dialogue import Paused
from .._play.start import ScenarioLike
from .._play.step import Run, apply, step
from . import match_file
from .match_file import Record, Submitted
from .ruleset import RuleSet
from .state_file import state_digest


class Match:
    """A game with its history, which can be undone, saved and verified. It is for the host alone.

    Its arguments are those of :meth:`RuleSet.start`.
    """

    def __init__(
        self,
        rules: RuleSet,
        scenario: ScenarioLike = None,
        seed: int | str | None = None,
        *,
        board: Board | None = None,
        units: Iterable[Unit] | None = None,
    ) -> None:
        if not isinstance(rules, RuleSet):
            raise RulewrightError(f"A match takes a rule set from rw.assemble, not {quote(rules)}.")
        self._rules = rules
        self._scenario = rules._prepare(scenario, board, units)
        self._seed = seed_text(seed)
        self._board = board
        self._records: list[Record] = []
        # The latest states, for undo. After loading there is only the last.
        self._states = [self.first_state()]

    @property
    def rules(self) -> RuleSet:
        """The rule set."""
        return self._rules

    @property
    def scenario(self) -> dict[str, Any]:
        """The scenario, as JSON data."""
        return self._scenario.data

    @property
    def seed(self) -> str:
        """The secret seed."""
        return self._seed

    @property
    def state(self) -> State:
        """The present state."""
        return self._states[-1]

    @property
    def history(self) -> tuple[Record, ...]:
        """What was ordered and what happened, step by step, as it was recorded."""
        return tuple(self._records)

    def play(self, orders: Orders = (), lenient: bool = False, *, answer: Answerer | None = None) -> Result:
        """Play a step as :meth:`RuleSet.step` does, and record it."""
        given, answers = submissions(self._rules._engine, orders), list[str]()
        result = step(self._rules._engine, self.state, given, lenient, Run(answerer=_noting(answer, answers)))
        submitted = tuple(Submitted(str(order), side) for order, side in given)
        return self._record(result, submitted, lenient, False, answers)

    def apply(self, order: Order | str, *, answer: Answerer | None = None) -> Result:
        """Carry out a host's order as :meth:`RuleSet.apply` does, and record it."""
        answers: list[str] = []
        result = self._rules.apply(self.state, order, answer=_noting(answer, answers))
        return self._record(result, (Submitted(str(order), None),), False, True, answers)

    def _record(
        self, result: Result, orders: tuple[Submitted, ...], lenient: bool, host: bool, answers: list[str]
    ) -> Result:
        record = Record(
            orders, bool(lenient), host, result.events, state_digest(result.state), tuple(answers)
        )
        # Both or neither, even if Ctrl-C lands between them.
        count, kept = len(self._records), len(self._states)
        try:
            self._records.append(record)
            self._states.append(result.state)
        except BaseException:
            del self._records[count:], self._states[kept:]
            raise
        return result

    def undo(self) -> State:
        """Take back the last step, and give the state before it. Playing it again rolls the same dice.

        :raises Mismatch: If that goes back past a load, and the earlier steps no longer replay as recorded.
        """
        if not self._records:
            raise RulewrightError("There is no step to undo.")
        if len(self._states) > 1:
            self._states.pop()
        else:
            first = self.first_state()
            self._states = [
                first,
                *(result.state for result in self._replay(first, self._records[:-1], False)),
            ]
        self._records.pop()
        return self.state

    def first_state(self) -> State:
        """The state before the first step, set up afresh."""
        return self._rules.start(self._scenario, self._seed, board=self._board)

    def replay(self, *, trace: bool = False) -> Iterator[Result]:
        """Play the recorded orders again from the first state, and give each step's result.

        :raises Mismatch: On reaching a step that differs from its record.
        """
        return self._replay(self.first_state(), self.history, trace)

    def _replay(self, state: State, records: Iterable[Record], trace: bool) -> Iterator[Result]:
        passed_over = {name for name, kind in self._rules.declared(EventType).items() if not kind.verified}

        def verified(events: Iterable[Event]) -> list[Event]:
            return [event for event in events if event.type not in passed_over]

        for number, record in enumerate(records, 1):
            run = Run(trace=trace, answerer=_repeating(record.answers))
            try:
                if record.host:
                    result = apply(self._rules._engine, state, record.orders[0].text, run)
                else:
                    result = step(self._rules._engine, state, record.orders, record.lenient, run)
            except IllegalOrder as error:
                raise Mismatch(f"Step {number} differs: an order is now refused. {error}", number) from None
            for old, new in zip_longest(verified(record.events), verified(result.events)):
                if not _agrees(old, new):
                    shown = f"the record has {_show(old)}, and the rules give {_show(new)}"
                    raise Mismatch(f"Step {number} differs: {shown}.", number)
            if state_digest(result.state) != record.digest:
                raise Mismatch(
                    f"Step {number} differs: the rules lead to another state than recorded.", number
                )
            state = result.state
            yield result

    def verify(self, commitment: str | None = None) -> None:
        """Check that the scenario, seed and orders lead to the recorded events and states.

        An upgrade may reword an event or add fields, so neither is a difference. To show a stranger's match,
        take the events from :meth:`replay` rather than from :attr:`history`.

        :param commitment: A hash from ``turn.commitment`` that the first view showed, kept by the player.
        :raises Mismatch: Naming the first step that differs.
        """
        try:
            state = self.first_state()
        except InvalidData as error:
            raise Mismatch(f"The start differs: the scenario is now refused.\n{error}", 0) from None
        if commitment is not None:
            hashes = [value for value in self._rules.view(state).values() if _is_hash(value)]
            if not hashes:
                raise Mismatch(f"The rule set {self._rules.name} makes no commitment to check.", 0)
            if str(commitment).strip().lower() not in hashes:
                raise Mismatch(
                    "The commitment differs: the scenario, seed, rules or settings were changed.", 0
                )
        for result in self._replay(state, self.history, False):
            state = result.state
        if state_digest(state) != state_digest(self.state):
            raise Mismatch("The saved state is not the one that the history leads to.", len(self._records))

    def dump(self) -> dict[str, Any]:
        """The match as the JSON data that ``save`` writes."""
        parts = match_file.Parts(
            self._rules, self._scenario, self._seed, self._board, self._records, self.state
        )
        return match_file.write(parts)

    def save(self, path: FilePath) -> None:
        """Write the match to a file, atomically: a failure leaves any earlier file whole."""
        write_text(path, json.dumps(self.dump(), separators=(",", ":")) + "\n")

    @classmethod
    def load(
        cls,
        path: FilePath | Mapping[str, Any],
        add: Iterable[object] = (),
        game: object = None,
        *,
        board: Board | None = None,
        limits: Mapping[str, int] | None = None,
    ) -> Match:
        """Open a saved match, or the data of :meth:`dump`. It does not verify it.

        Loading imports installed plugins and nothing else.

        :param add: The match's added rules that are not installed.
        :param game: Its game, if that is not installed.
        :param board: The host's own board, if it was played on one.
        """
        parts = match_file.read(path, add, game, board, limits)
        match = cls.__new__(cls)
        match._rules, match._scenario, match._seed, match._board, match._records, state = parts
        match._states = [state]
        return match

    def __repr__(self) -> str:
        return f"<Match of {self._rules.name}: {len(self._records)} steps>"


def _noting(answerer: Answerer | None, answers: list[str]) -> Answerer | None:
    def answer(question: OpenQuestion) -> str:
        assert answerer is not None
        answers.append(answerer(question))
        return answers[-1]

    return answerer and answer


def _repeating(answers: Iterable[str]) -> Answerer:
    ahead = deque(answers)

    def answer(question: OpenQuestion) -> str:
        if not ahead:
            raise Paused
        return ahead.popleft()

    return answer


def _is_hash(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{16,}", value) is not None


def _agrees(old: Event | None, new: Event | None) -> bool:
    """By type and recorded fields, so that a new sentence or an added field is no difference.

    A refusal's message is a sentence too.
    """
    if old is None or new is None or old.type != new.type:
        return False
    names = [name for name in old.fields if (old.type, name) not in _SENTENCES]
    return all(name in new.fields for name in names) and _json(old, names) == _json(new, names)


_SENTENCES = {("order_dropped", "message"), ("game_over", "reason")}


def _json(event: Event, names: Iterable[str]) -> str:
    return canonical([plain(event.fields[name]) for name in names])


def _show(event: Event | None) -> str:
    return "no further event" if event is None else f"{event.type} {canonical(plain(event.fields))[:300]}"
