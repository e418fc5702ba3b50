"""The turn: all that a rule can read, and during a step the draft that it writes to."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ._board import Board
from ._declarations import Declaration
from ._errors import RuleError, RulewrightError
from ._events import Event, EventType
from ._fields import Field, GameField, Limit, Setting, UnitField
from ._limits import TRIGGERS, UNITS, enforce
from ._refusals import Reason, Refusal
from ._rng import Rng, StateDice
from ._rule import CORE, Rule
from ._state import Branch, State, make_state, not_a_state
from ._unit import DraftPiece, DraftUnits, Piece, read_only, undeclared
from ._values import FREEZERS, digest, plain

if TYPE_CHECKING:
    from ._engine import Engine
    from ._hook import Hook
    from ._order import Order
    from ._ruleset import RuleSet

T = TypeVar("T")
D = TypeVar("D", bound=Declaration)


def _shows(path: str) -> Any:
    """A read-only property whose getter runs no Python, for what rules read in every step."""
    return property(attrgetter(path), read_only, doc="")


class Turn:
    """The game as a rule sees it. ``turn[X]`` reads a setting, a limit or a :class:`GameField`.

    During set-up and a step it is a draft, which becomes the next state only if nothing raises. Anywhere
    else it is read-only, and writing, emitting or drawing raises :class:`RuleError`.
    """

    __slots__ = (
        *("_answered", "_depth", "_dice", "_engine", "_events", "_rule", "_state", "_units", "_values"),
        *("_board", "_number", "_phase", "_sides", "_streams", "_trace", "_watch"),
    )
    # These are set only once they are needed, since a host's every call makes a turn.
    _answered: Rule
    _watch: tuple[str, object, Callable[[Rule], None]] | None
    # And these belong to a draft.
    _board: Board
    _dice: Rng | None
    _events: list[Event] | None
    _number: int
    _phase: str
    _sides: tuple[str, ...]
    _streams: dict[Rule, Rng]
    _trace: bool
    _units: DraftUnits

    def __init__(self, engine: Engine, state: State) -> None:
        self._engine = engine
        self._state = state
        try:
            self._values = state._values
        except AttributeError:
            raise not_a_state(state) from None
        self._rule = CORE
        self._depth = 0

    board: Board = _shows("_state.board")
    """The board."""
    number: int = _shows("_state.turn")
    """The game's own count of turns or rounds, from 1. It changes only when a rule sets it."""
    phase: str = _shows("_state.phase")
    """The game's own name for this part of the turn."""
    units: Mapping[str, Piece] = _shows("_state.units")
    """The units by id. During a step each is a draft, to be changed in place."""
    peek: Mapping[str, Piece] = _shows("_state.units")
    """The units as they stand now, only to be read. Searching them is cheaper than drafting them all."""
    before: State = _shows("_state")
    """The state as the step began."""
    ruleset: RuleSet = _shows("_engine.ruleset")
    """The rule set that is running."""
    rule: Rule = _shows("_rule")
    """The rule that is running."""

    @property
    def sides(self) -> tuple[str, ...]:
        """Every side. If set-up assigns none, they are those of the units that it added."""
        return self._state.sides

    @sides.setter
    def sides(self, sides: Iterable[str]) -> None:
        read_only()

    @property
    def recording(self) -> bool:
        """Whether events are kept. Use it only to skip the work of describing one."""
        return False

    @property
    def tracing(self) -> bool:
        """Whether the host asked for ``trace=True``: events with their working."""
        return False

    @property
    def rng(self) -> Rng:
        """The running rule's own stream of dice."""
        return read_only()

    def __getitem__(self, field: Setting[T] | GameField[T] | Field[T]) -> T:
        kind = field.__class__
        if kind is GameField:
            values = self._values
        elif kind is Setting or isinstance(field, Setting):
            values = self._engine.settings
        elif isinstance(field, GameField):
            values = self._values
        elif isinstance(field, Limit):
            values = self._engine.limits
        else:
            raise RuleError(f"turn[...] reads settings, limits and game fields, not {field!r}.")
        return values.get(field.name, field.default)  # type: ignore[no-any-return]

    def __setitem__(self, field: GameField[T], value: T) -> None:
        read_only()

    def units_at(self, cell: str) -> Sequence[Piece]:
        """The units on a cell."""
        return self.cached(_by_cell).get(cell, ())

    @property
    def drafted(self) -> Sequence[Piece]:
        """The units that rules have asked for in this step, and so the only ones that can have changed."""
        return ()

    def declared(self, kind: type[D], *, removed: bool = False) -> Mapping[str, D]:
        """The rule set's declarations of a class, by name; with ``removed``, also removed rules' ones."""
        return self._engine.declared(kind, removed)

    def add(
        self, id: str, side: str, kind: str, at: str = "", values: Mapping[Any, Any] | None = None
    ) -> Piece:
        """Add a unit and return its draft. ``values`` maps unit fields, or their names, to values."""
        return read_only()

    def remove(self, unit: Piece | str) -> None:
        """Remove a unit, given itself or its id."""
        read_only()

    def emit(self, event: EventType, /, *, audience: Iterable[str] | None = None, **fields: Any) -> None:
        """Report an event with plain values as its fields.

        ``audience`` is the sides that may see it: by default everyone, and if empty only the host.
        """
        read_only()

    def refuse(self, reason: Reason, /, **fields: Any) -> Refusal:
        """A refusal in the running rule's name, for it to return."""
        return Refusal(reason.name, self._rule.group, reason.message.format_map(fields), fields)

    def call(self, hook: Hook[..., Any, T], subject: object = None) -> T:
        """Run a hook's rules on the subject, and give the hook's answer."""
        depth = self._depth
        if depth >= self._engine.max_depth:
            raise TRIGGERS.exceeded(depth, f"Rules trigger one another {depth + 1} deep at {hook.name}")
        self._depth = depth + 1
        try:
            return self._engine.chains[hook.name](self, subject)  # type: ignore[no-any-return]
        finally:
            self._depth = depth

    def bind(self, hook: Hook[..., Any, T], on: type | None = None) -> Callable[[Turn, Any], T]:
        """The hook as a function of ``(turn, subject)``: a little faster than ``call`` in a long loop.

        With ``on``, it is for subjects of exactly that class. It serves every turn of this rule set.
        """
        engine = self._engine
        return engine.chains[hook.name] if on is None else engine.registry.by_subject[hook.name, on]

    def watch(self, hook: Hook[..., Any, T], subject: object, observer: Callable[[Rule], None]) -> T:
        """Like ``call``, but tell the observer of each rule once it has run."""
        outer, self._watch = getattr(self, "_watch", None), (hook.name, subject, observer)
        self._depth += 1
        try:
            enforce(TRIGGERS, self._engine.limits, self._depth, "Rules trigger one another {} deep")
            return cast(T, self._engine.registry.watched[hook.name, type(subject)](self, subject))
        finally:
            self._watch = outer
            self._depth -= 1

    # Not `*args`, since the interpreter calls such a function at half the speed.
    def cached(self, function: Callable[..., T], first: Hashable = ..., second: Hashable = ..., /) -> T:
        """``function(turn)``, with up to two more arguments, worked out once for a state and shared.

        Treat the result as read-only. The function gets a read-only turn, which during a step shows the state
        as the step began.
        """
        memo = self._state._memo
        key = function if first is ... else (function, first, second)
        kept = memo.get(key)
        if kept is not None and kept[0] is self._engine:
            return kept[1]  # type: ignore[no-any-return]
        turn = self if self.__class__ is Turn else self._reader()
        if first is ...:
            result = function(turn)
        else:
            result = function(turn, first) if second is ... else function(turn, first, second)
        memo[key] = self._engine, result
        return result

    def _reader(self) -> Turn:
        reader = Turn(self._engine, self._state)
        reader._rule, reader._depth = self._rule, self._depth
        return reader

    def check(self, order: Order) -> Refusal | None:
        """Why the ``check_order`` rules refuse an order in this position, or None if they do not."""
        return self._engine.checks[type(order)](self, order)  # type: ignore[no-any-return]

    def screened(self, order_type: type[Order]) -> bool:
        """Whether any check that is not ``in_listing`` applies to this type of order.

        A listing that picks one of several equivalent orders must then pick one that ``check`` accepts.
        """
        return self._engine.screens[order_type] is not None

    def explore(
        self, action: Callable[[Turn], T], *, limit: int | None = None, trace: bool = False
    ) -> list[Branch[T]]:
        """Every way that ``action(draft)`` can go, likeliest first, each on a draft that is thrown away.

        This is how a query previews rules that write and draw. The drafts start from :attr:`before`.
        """
        from ._odds import explore

        return explore(self._engine, self._state, action, limit, trace)

    def commitment(self, *values: object) -> str:
        """A hash that binds the seed, the rules, the settings and these values, and reveals none of them."""
        assembly = self._engine.assembly
        # As departures from the game's own rules and defaults, so that a harmless upgrade keeps the hash.
        rules = [assembly.name, *assembly.departures]
        return digest([self._state.seed, rules, plain(values, defaults=False)])


def _by_cell(turn: Turn) -> dict[str, tuple[Piece, ...]]:
    found: dict[str, tuple[Piece, ...]] = {}
    for unit in turn.units.values():
        found[unit.at] = (*found.get(unit.at, ()), unit)
    return found


class Draft(Turn):
    """A turn that can be written to, until ``commit`` makes it a read-only turn of the next state."""

    __slots__ = ()

    def __init__(self, engine: Engine, state: State, dice: Rng | None, events: bool, trace: bool) -> None:
        self._engine = engine
        self._state = state
        self._values = state._values.copy()
        self._rule = CORE
        self._depth = 0
        self._board = state.board
        self._number = state.turn
        self._phase = state.phase
        self._sides = state.sides
        self._units = DraftUnits(state.units.copy(), engine.unit_field_names)
        if dice is not None and not isinstance(dice, Rng):
            raise RulewrightError(f"Dice are a subclass of rw.Rng with `below`, not {type(dice).__name__}.")
        self._dice = dice
        self._streams = {}
        self._trace = trace
        self._events = [] if events else None

    # The slots themselves, which rules read and write as fast as any attribute.
    board, number, phase = (vars(Turn)[slot] for slot in ("_board", "_number", "_phase"))
    units = _shows("_units")
    peek = _shows("_units.shown")

    @property
    def sides(self) -> tuple[str, ...]:
        return self._sides

    @sides.setter
    def sides(self, sides: Iterable[str]) -> None:
        self._sides = tuple(sides)

    @property
    def recording(self) -> bool:
        return self._events is not None

    @property
    def tracing(self) -> bool:
        return self._trace

    @property
    def rng(self) -> Rng:
        rule = self._rule
        if rule not in self._streams:
            if self._dice is None:
                self._dice = StateDice(self._state.seed, self._state._positions)
            self._streams[rule] = self._dice.stream(rule.stream)
        return self._streams[rule]

    def __setitem__(self, field: GameField[T], value: T) -> None:
        if field.name not in self._engine.game_field_names or not isinstance(field, GameField):
            raise undeclared(field) if isinstance(field, GameField) else RuleError(f"{field!r} is not state.")
        if type(value) in FREEZERS:
            value = FREEZERS[type(value)](value)
        if value != field.default:
            self._values[field.name] = value
        else:
            self._values.pop(field.name, None)

    @property
    def drafted(self) -> Sequence[Piece]:
        return [*self._units.drafts.values()]

    def units_at(self, cell: str) -> Sequence[Piece]:
        units = self._units
        return [units[id] for id in [id for id, unit in units.table.items() if unit.at == cell]]

    def add(
        self, id: str, side: str, kind: str, at: str = "", values: Mapping[Any, Any] | None = None
    ) -> Piece:
        units, engine = self._units, self._engine
        if id in units.table:
            raise RuleError(f"There is a unit {id!r} already.")
        if len(units.table) >= engine.limits["units"]:
            enforce(UNITS, engine.limits, len(units.table) + 1, "The game has {} units or more")
        unit = DraftPiece(id, side, kind, at, {}, units.known)
        for key, value in values.items() if values else ():
            field = engine.unit_fields.get(key) or UnitField(key, None) if isinstance(key, str) else key
            unit[field] = value
        units.table[id] = units.drafts[id] = unit
        return unit

    def remove(self, unit: Piece | str) -> None:
        id = unit if isinstance(unit, str) else unit.id
        if self._units.table.pop(id, None) is None:
            raise RuleError(f"There is no unit {id!r} to remove.")
        self._units.drafts.pop(id, None)

    def emit(self, event: EventType, /, *, audience: Iterable[str] | None = None, **fields: Any) -> None:
        if self._events is None:
            return
        if (given := tuple(fields)) != event._last_given:
            event._check(given)
        if audience is not None:
            audience = (audience,) if isinstance(audience, str) else tuple(audience)
        self._events.append(Event(event.name, self._rule.group, fields, audience, event._say))

    def commit(self, steps: int) -> State:
        old, dice = self._state, self._dice
        positions = dice.positions if dice.__class__ is StateDice else old._positions
        state = self._state = make_state(
            self._board,
            self._units.freeze(),
            self._values,
            self._sides,
            self._number,
            self._phase,
            old.outcome,
            old.steps + steps,
            old.seed,
            positions,
        )
        self.__class__ = Turn  # type: ignore[assignment]
        return state
