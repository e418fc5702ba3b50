"""The kit: running verbs on a host's objects."""

from __future__ import annotations

import copy
import threading
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import Any, NoReturn, Self, TypeVar, overload

import rulewright as rw

from ._assembly import assemble_kit, first_state
from ._objects import Mapper, Reading, identity
from ._places import PlaceLike, Write, write_all
from ._resolution import Resolution
from ._verbs import call_verb

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
Answer = Callable[[rw.OpenQuestion], str] | str | None
_Outcome = tuple[T, dict[str, rw.Piece]]
"""A verb's value, with the drafts of the host's objects."""


class Unanswered(rw.RulewrightError):
    """A rule has asked a question, and the call had no ``answer``. Nothing has changed."""

    def __init__(self, question: rw.OpenQuestion) -> None:
        super().__init__(
            f"{question} Call again with `answer=`, which is one of: {', '.join(question.options)}."
        )
        self.question = question
        """The question. If you repeat the call with an answer, it rolls the same dice."""


class _Asked(BaseException):
    """Unwinds the rules at a question. It is no ``Exception``, so that no rule catches it."""


class _Thread(threading.local):
    busy = False  # Whether it is inside a call of any kit.


_thread = _Thread()


class _Chances(dict[K, Fraction]):
    def __missing__(self, key: object) -> Fraction:
        return Fraction(0)


class Kit:
    """Rules for a host's own objects. It holds the dice, the turn's number and the game fields.

    A **verb** is a function of the turn, some units and keyword values, such as ``strike``. A **place** is a
    dotted path through attributes or dicts, a getter, or a ``(getter, setter)`` pair.

    :param rules: Whatever ``assemble`` takes as ``add``, or another kit's :attr:`rules`.
    :param fields: The places of unit fields, and of ``id``, ``kind``, ``side`` and ``at``, by name.
        An ``id`` must be unique. Without one it is the kind, numbered if that repeats. The side defaults to
        the id, and ``at`` is ``(x, y)``, a cell or None.
    :param memory: The place of a dict on each object, in which all other fields are kept as JSON data. The
        kit replaces the dict, and never changes it.
    :param seed: Without one, the dice are unpredictable.
    :raises AssemblyError: For a whole game, a rule that could never run here, or an unknown field.
    """

    def __init__(
        self,
        *rules: object,
        fields: Mapping[str, Any],  # A dict of both paths and getters has no narrower type.
        memory: PlaceLike | None = None,
        board: rw.Board | None = None,
        seed: int | str | None = None,
        without: Iterable[str] = (),
        settings: Mapping[str, Any] | None = None,
        limits: Mapping[str, int] | None = None,
    ) -> None:
        self._rules = assemble_kit(rules, without, settings, limits)
        self._mapper = Mapper(self._rules, fields, memory)
        self._fields, self._memory = dict(fields), memory
        self._lock = threading.RLock()
        self._state = first_state(self._rules, seed)
        self.board = board

    @property
    def rules(self) -> rw.RuleSet:
        """The rule set, for its running order, its settings and its languages."""
        return self._rules

    @property
    def fields(self) -> Mapping[str, PlaceLike]:
        """The places that it was given, by field."""
        return MappingProxyType(self._fields)

    @property
    def memory(self) -> PlaceLike | None:
        """The place of each object's memory, if it was given one."""
        return self._memory

    @property
    def board(self) -> rw.Board | None:
        """The board that ``at`` refers to. Assign another when the level changes."""
        return self._board

    @board.setter
    def board(self, board: rw.Board | None) -> None:
        if board is not None and not isinstance(board, rw.Board):
            raise rw.RulewrightError(f"A board is an rw.Board, not a {type(board).__name__}. Use grid_board.")
        with self._lock:
            self._board = board

    def run(
        self,
        verb: Callable[..., T],
        /,
        *objects: object,
        others: Iterable[object] = (),
        answer: Answer = None,
        rng: rw.Rng | None = None,
        trace: bool = False,
        **values: Any,
    ) -> Resolution[T]:
        """Call ``verb(turn, *units, **values)``, run its triggers, and write what changed to the objects.

        Any error leaves the objects and the kit as they were. Threads take turns.

        :param others: Bystanders, which rules see in ``turn.units``, as an aura needs.
        :param answer: A function from a question to one of its options, or the option for every question.
        :param rng: Dice to use instead of the kit's own.
        :param trace: Have events show how they were worked out, such as a hit's amount after each stage.
        :raises InvalidData: If an object's value is missing, of the wrong type or out of bounds.
        :raises RuleError: If a change has nowhere to go, or the call is made from within another.
        :raises Unanswered: If a rule asks a question, and there is no ``answer``.
        """
        if _thread.busy:
            raise rw.RuleError(
                "kit.run was called from within a kit's call, which would overwrite its changes. In a verb "
                "or a rule, call the other verb itself, with the same `turn`."
            )
        with self._lock:
            _thread.busy = True
            try:
                state, readings, action = self._prepare(verb, objects, others, values)
                branch = self._rules.act(state, action, rng=rng, answer=_answerer(answer), trace=trace)
                resolution = self._resolution(branch, readings)
                self._commit(state, branch, readings)
            except _Asked as asked:
                raise Unanswered(*asked.args) from None
            finally:
                _thread.busy = False
        return resolution

    @overload
    def odds(
        self,
        verb: Callable[..., T],
        /,
        *objects: object,
        of: None = None,
        others: Iterable[object] = (),
        answer: Answer = None,
        **values: Any,
    ) -> dict[T, Fraction]: ...
    @overload
    def odds(
        self,
        verb: Callable[..., T],
        /,
        *objects: object,
        of: Callable[[Resolution[T]], K],
        others: Iterable[object] = (),
        answer: Answer = None,
        **values: Any,
    ) -> dict[K, Fraction]: ...
    def odds(
        self,
        verb: Callable[..., Any],
        /,
        *objects: object,
        of: Callable[[Resolution[Any]], Any] | None = None,
        others: Iterable[object] = (),
        answer: Answer = None,
        **values: Any,
    ) -> dict[Any, Fraction]:
        """The exact chance of each value that :meth:`run` could give. Any other has the chance 0.

        It changes nothing, and says nothing of the real dice.

        :param of: A function of the :class:`Resolution`, whose results are counted instead of the values.
        :raises TooManyOutcomes: Past the limit ``branches``.
        """
        was_busy, _thread.busy = _thread.busy, True
        try:
            with self._lock:
                state, readings, action = self._prepare(verb, objects, others, values)
            chances: _Chances[Any] = _Chances()
            for branch in self._rules.explore(state, action, answer=_answerer(answer)):
                key = branch.value[0] if of is None else of(self._resolution(branch, readings))
                chances[_countable(key)] += branch.probability
        except _Asked as asked:
            raise Unanswered(*asked.args) from None
        finally:
            _thread.busy = was_busy
        return chances

    def dump(self) -> dict[str, Any]:
        """The dice, the turn's number and the game fields as JSON data, for the host's own save file."""
        return self._rules.dump(self._rules.arrange(self._state, ()))

    def load(self, data: Mapping[str, Any], *, allow_changes: bool = False) -> None:
        """Go back to what :meth:`dump` gave.

        :param allow_changes: Load it although these rules or settings are not those that it was dumped under.
        :raises InvalidData: If the data is damaged, or is from other rules.
        """
        state = self._rules.load(data, allow_changes=allow_changes)
        with self._lock:
            self._state = state

    def fork(self, seed: int | str | None = None) -> Self:
        """A kit with the same rules, places and board, at turn 1 and with dice of its own."""
        twin = copy.copy(self)
        twin._state = first_state(self._rules, seed)
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_lock"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())

    def __repr__(self) -> str:
        return f"<Kit of {', '.join(self._fields) or 'no fields'}: turn {self._state.turn}>"

    def _prepare(
        self,
        verb: Callable[..., T],
        objects: tuple[object, ...],
        others: Iterable[object],
        values: dict[str, Any],
    ) -> tuple[rw.State, dict[Hashable, Reading], Callable[[rw.Turn], _Outcome[T]]]:
        """The state that the objects make, how each was read, and the verb as a function of a draft."""
        if not callable(verb):
            raise rw.RulewrightError(
                f"A verb is a function such as strike, and comes first. This is {verb!r}."
            )
        if isinstance(others, (str, dict)) or not hasattr(others, "__iter__"):
            raise rw.RulewrightError("`others` is a list of objects, as in others=[ally].")
        state, readings = self._mapper.read((*objects, *others), self._state, self._board)
        ids = [readings[identity(thing)].id for thing in objects]

        def action(turn: rw.Turn) -> _Outcome[T]:
            drafts = {id: turn.units[id] for id in state.units}  # They outlast their removal.
            return call_verb(verb, turn, [drafts[id] for id in ids], values), drafts

        return state, readings, action

    def _resolution(self, branch: rw.Branch[_Outcome[T]], readings: dict[Hashable, Reading]) -> Resolution[T]:
        value, drafts = branch.value
        return Resolution(value, branch.events, branch.state, drafts, readings, self._mapper)

    def _commit(
        self, old: rw.State, branch: rw.Branch[_Outcome[T]], readings: dict[Hashable, Reading]
    ) -> None:
        new, drafts = branch.state, branch.value[1]
        board = self._board if new.board is old.board else new.board
        writes: list[Write] = []
        for reading in readings.values():
            before, after = old.units[reading.id], new.units.get(reading.id, drafts[reading.id])
            if after != before:
                writes += self._mapper.writes(reading, before, after, board, old.seed)
        self._mapper.check_game_fields(new)
        write_all(writes)
        self._state, self._board = new, board


def _refuse(question: rw.OpenQuestion) -> NoReturn:
    raise _Asked(question)


def _answerer(answer: Answer) -> Callable[[rw.OpenQuestion], str]:
    if isinstance(answer, str):
        return lambda question: answer
    return _refuse if answer is None else answer


def _countable(value: T) -> T:
    try:
        hash(value)
    except TypeError:
        raise rw.RulewrightError(
            f"Odds cannot count a {type(value).__name__}. Give `of=` a function that makes a number, a bool "
            "or a tuple of the result, such as `lambda result: result.after(target, 'hp')`."
        ) from None
    return value
