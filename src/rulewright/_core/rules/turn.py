"""The turn: all that a rule can read and do."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

from ..base.declarations import Declaration
from ..base.errors import RuleError
from ..base.fields import Field, GameField, Setting, UnitField
from ..base.limits import TRIGGERS, enforce
from ..base.sentences import fill
from ..base.values import digest, plain
from ..model.board import Board
from ..model.events import Event, EventType
from ..model.order import Order
from ..model.question import Question
from ..model.refusals import Reason, Refusal
from ..model.rng import Rng
from ..model.state import Branch, State, not_a_state
from ..model.unit import Piece, fast_property, read_only
from .hook import Hook
from .rule import CORE, Rule

T = TypeVar("T")
D = TypeVar("D", bound=Declaration)
Chain = Callable[["Turn", Any], Any]
"""A hook's rules as one function of the turn and the subject."""
Observer = Callable[[Rule, Any], None]
"""Told of each rule once it has run, and of what it returned."""


class EngineProtocol(Protocol):
    """All that a turn needs of the engine that runs it."""

    ruleset: Any
    settings: Mapping[str, Any]
    limits: Mapping[str, int]
    max_depth: int
    has_fog: bool
    unit_fields: Mapping[str, UnitField[Any]]
    game_fields: Mapping[str, GameField[Any]]
    chains: Mapping[str, Chain]
    """Each hook's chain, by its name."""
    screening: bool
    """Whether any listed order has checks still to pass."""
    implemented: frozenset[str]
    """The names of the hooks that have rules."""

    def observe(self, hook: str, turn: Turn, subject: object, observer: Observer) -> Any:
        """Run a hook, and tell the observer of each rule."""

    def check(self, turn: Turn, order: Order) -> Refusal | None:
        """Run the checks of a player's order."""

    def screens(self, order_type: type[Order]) -> bool:
        """Whether listed orders of this type have checks still to pass."""

    def declared(self, kind: type[D], removed: bool = False) -> Mapping[str, D]:
        """The declarations of a class, by name."""

    def explore(
        self, state: State, action: Callable[[Turn], T], limit: int | None, trace: bool
    ) -> list[Branch[T]]:
        """Every way that an action on a draft of the state can go."""

    def identity(self) -> list[Any]:
        """JSON data that tells this rule set from others, and that a harmless upgrade leaves as it is."""


class Turn:
    """The game as a rule sees it. ``turn[X]`` reads a setting, a limit or a :class:`GameField`.

    During set-up and during a step, a rule may change it. The changes become the next state only if no rule
    raises an error. Anywhere else it is read-only, and writing, emitting or drawing raises
    :class:`RuleError`.
    """

    if not TYPE_CHECKING:  # Hidden, since a type checker would refuse a rule's `turn.phase = ...`.
        __slots__ = ("_depth", "_engine", "_maps", "_rule", "_state", "_values", "_watched")

    def __init__(self, engine: EngineProtocol, state: State) -> None:
        self._engine = engine
        self._state = state
        try:
            self._values = state._values
            self._maps = state._memo  # The mappings of the keyed fields that have been read, by field.
        except AttributeError:
            raise not_a_state(state) from None
        self._rule = CORE  # Each chain sets it, as it runs its rules.
        self._depth = 0
        self._watched: set[str] | None = None  # Collects the names of the hooks that run within `watch`.

    board: Board = fast_property("_state._board")
    """The board."""
    number: int = fast_property("_state._turn")
    """The game's own count of turns or rounds, from 1. It changes only when a rule sets it."""
    phase: str = fast_property("_state._phase")
    """The game's own name for this part of the turn."""
    units: Mapping[str, Piece] = fast_property("_state._units")
    """The units by id. During a step a rule may change them in place."""
    before: State = fast_property("_state")
    """The state as the step began."""
    ruleset: Any = fast_property("_engine.ruleset")
    """The :class:`RuleSet` that is running."""
    rule: Rule = fast_property("_rule")
    """The rule that is running."""

    @property
    def sides(self) -> tuple[str, ...]:
        """Every side. If set-up assigns none, they are those of the units that it added."""
        return self._state._sides

    @sides.setter
    def sides(self, sides: Iterable[str]) -> None:
        read_only()

    @property
    def recording(self) -> bool:
        """Whether events are kept, or have triggers. Use it only to skip the work of describing one."""
        return False

    @property
    def events_since(self) -> Sequence[Event]:
        """For ``guess_hidden`` at a question: the events that the side has been told since this position.

        The paused step is played again from the guess, which must lead to the same events. If the first
        guesses fail, later ones also get an event ``asked``, with the ``options`` of each of its questions.
        """
        return ()

    @property
    def legacy(self) -> bool:
        """Whether this set-up or step was first played by Rulewright 0.2 or earlier, and is being replayed.

        A bundled plugin that has since changed what it stores then does as it did, so that old saves verify.
        """
        return False

    @property
    def tracing(self) -> bool:
        """Whether the host passed ``trace=True``, which asks events to show how they were worked out."""
        return False

    @property
    def rng(self) -> Rng:
        """The dice. Each rule has a stream of its own, so its rolls do not change other rules' rolls."""
        return read_only()

    def __getitem__(self, field: Setting[T] | GameField[T] | Field[T]) -> T:
        try:
            kept_in = field._kept_in
        except AttributeError:
            kept_in = ""
        if kept_in == "state":
            return self._values.get(field.name, field.default)  # type: ignore[no-any-return]
        if kept_in == "map":
            return self._maps[field] if field in self._maps else self._field_map(field)  # type: ignore[no-any-return]
        if kept_in == "settings":
            return self._engine.settings.get(field.name, field.default)  # type: ignore[no-any-return]
        if kept_in == "limits":
            return self._engine.limits.get(field.name, field.default)  # type: ignore[return-value]
        raise RuleError(f"turn[...] reads settings, limits and game fields, not {field!r}.")

    def _field_map(self, field: Any) -> Any:
        return self._state._field_map(field)

    def __setitem__(self, field: GameField[T], value: T) -> None:
        read_only()

    def units_at(self, cell: str) -> Sequence[Piece]:
        """The units on a cell."""
        return self.cached(_by_cell).get(cell, ())

    def units_where(self, field: UnitField[T], test: Callable[[T], object] = bool) -> list[Piece]:
        """The units whose value of a field passes a test: ``turn.units_where(HP, lambda hp: hp <= 0)``.

        With no test it gives those whose value is true, such as a count that is not 0.
        """
        return [unit for unit in self.units.values() if test(unit[field])]

    def declared(self, kind: type[D], *, removed: bool = False) -> Mapping[str, D]:
        """The rule set's declarations of a class, by name; with ``removed``, also removed rules' ones."""
        return self._engine.declared(kind, removed)

    def add(
        self, id: str, side: str, kind: str, at: str = "", values: Mapping[Any, Any] | None = None
    ) -> Piece:
        """Add a unit and return it. ``values`` maps unit fields, or their names, to values."""
        return read_only()

    def remove(self, unit: Piece | str) -> None:
        """Remove a unit, given itself or its id."""
        read_only()

    def emit(self, event: EventType, /, *, audience: Iterable[str] | None = None, **fields: Any) -> None:
        """Report an event with plain values as its fields.

        ``audience`` is the sides that may see it, and if empty only the host. By default it is everyone, or
        in a trigger those who were told of its event.
        """
        read_only()

    def refuse(self, reason: Reason, /, **fields: Any) -> Refusal:
        """Make a refusal for this reason. The rule must return it, as in ``return turn.refuse(REASON)``."""
        rule = self._rule
        message = fill(reason.message, fields)
        return Refusal(reason.name, rule.group, message, fields, secret=rule.secret)

    def ask(
        self,
        side: str,
        question: Question,
        options: Iterable[str],
        /,
        always: bool | None = None,
        **fields: Any,
    ) -> str:
        """Have a side choose one of the options, which are distinct strings. The first is the default.

        The step stops here, and gives a state whose only orders are the answers. Answering runs the step
        again from its start, so a rule must change nothing outside the turn.

        :param always: Whether to ask when there is only one option. By default it is asked only in a game
            with fog or with hidden cards or fields, since not being asked would show what a side hides.
        :param fields: Plain values for the question's sentence, which only that side is shown. Under fog it
            gets None for the units and cells that it cannot see.
        """
        return read_only()

    def run_triggers(self) -> None:
        """Run the ``on_event`` rules of the events so far, rather than once the order has finished.

        A long rule, such as a whole fight, calls it at the points where it is safe for triggers to change the
        game.
        """
        read_only()

    def pass_turn(self, units: Iterable[Piece]) -> None:
        """Add one to :attr:`number`, and run the ``new_turn`` rules now, for these units alone.

        A loop over ``turn.units`` in one of those rules gives only these. The hooks that they call, such as
        for an aura, see every unit.
        """
        read_only()

    def implements(self, hook: Hook[..., Any, Any]) -> bool:
        """Whether the hook has any rule. Use it only to skip the work of making its subject."""
        return hook.name in self._engine.implemented

    def call(self, hook: Hook[..., Any, T], subject: object = None) -> T:
        """Run a hook's rules on the subject, and give the hook's answer."""
        depth, engine = self._depth, self._engine
        if depth >= engine.max_depth:
            raise TRIGGERS.exceeded(depth, f"Rules trigger one another {depth + 1} deep at {hook.name}")
        if self._watched is not None:
            self._watched.add(hook.name)
        self._depth = depth + 1
        try:
            return engine.chains[hook.name](self, subject)  # type: ignore[no-any-return]
        finally:
            self._depth = depth

    def watch(self, hook: Hook[..., Any, T], subject: object, observer: Callable[[Rule], None]) -> T:
        """Like ``call``, but tell the observer of each rule once it has run."""
        if self._watched is not None:
            self._watched.add(hook.name)
        self._depth += 1
        try:
            enforce(TRIGGERS, self._engine.limits, self._depth, "Rules trigger one another {} deep")
            return cast(T, self._engine.observe(hook.name, self, subject, lambda rule, _: observer(rule)))
        finally:
            self._depth -= 1

    def cached(self, function: Callable[..., T], /, *args: Hashable) -> T:
        """``function(turn, *args)``, worked out once for a state and shared.

        Treat the result as read-only. The function gets a read-only turn, which during a step shows the state
        as the step began.
        """
        key = (function, args) if args else function
        kept = self._state._memo.get(key)
        if kept is not None and kept[0] is self._engine:
            return kept[1]  # type: ignore[no-any-return]
        turn = self if type(self) is Turn else read_only_turn(self, self._state)
        result = function(turn, *args)
        self._state._memo[key] = self._engine, result
        return result

    def snapshot(self) -> State:
        """The position as it stands now, as a state for ``turn.ruleset.query``."""
        return self._state

    def check(self, order: Order) -> Refusal | None:
        """Why the ``check_order`` rules refuse an order in this position, or None if they do not."""
        return self._engine.check(self, order)

    def screened(self, order_type: type[Order]) -> bool:
        """Whether any check that is not ``in_listing`` applies to this type of order.

        A listing that picks one of several equivalent orders must then pick one that ``check`` accepts.
        """
        return self._engine.screening and self._engine.screens(order_type)

    def explore(
        self, action: Callable[[Turn], T], *, limit: int | None = None, trace: bool = False
    ) -> list[Branch[T]]:
        """Every way that ``action(draft)`` can go, likeliest first, each on a draft that is thrown away.

        This is how a query previews rules that write and draw. The drafts start from :attr:`before`.
        """
        return self._engine.explore(self._state, action, limit, trace)

    def commitment(self, *values: object) -> str:
        """A hash that binds the seed, the rules, the settings and these values, and reveals none of them."""
        return digest([self._state.seed, self._engine.identity(), plain(values, defaults=False)])


def read_only_turn(turn: Turn, state: State) -> Turn:
    """A read-only turn of any state, in the name of the rule that is running."""
    reader = Turn(turn._engine, state)
    reader._rule, reader._depth = turn._rule, turn._depth
    return reader


def _by_cell(turn: Turn) -> dict[str, tuple[Piece, ...]]:
    found: dict[str, tuple[Piece, ...]] = {}
    for unit in turn.units.values():
        found[unit.at] = (*found.get(unit.at, ()), unit)
    return found
