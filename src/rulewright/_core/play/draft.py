"""The turn during a step, when rules may write to it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from ..base.equality import only_equals_default
from ..base.errors import RuleError, RulewrightError
from ..base.fields import Field, GameField, UnitField
from ..base.keyed_fields import FieldMap
from ..base.limits import REACTIONS, UNITS, enforce
from ..base.values import ATOMS, copied
from ..model.events import Event, EventType
from ..model.question import Question
from ..model.rng import Rng, StateDice
from ..model.state import State
from ..model.unit import Piece, fast_property, make_piece, read_only, undeclared
from ..rules import hooks
from ..rules.hook import Hook
from ..rules.rule import CORE, Rule
from ..rules.turn import Turn
from .draft_units import DraftUnits, SomeUnits
from .engine import Engine
from .journal import ABSENT, Write
from .knowledge.events import redactor_for
from .question_log import QuestionLog, checked_options
from .tape import TapedRng
from .triggers import endless
from .write_checks import (
    checked_audience,
    checked_board,
    checked_number,
    checked_phase,
    checked_sides,
    not_text,
)

T = TypeVar("T")


def _writable(slot: str, convert: Callable[[Any], Any]) -> Any:
    return fast_property(slot, lambda draft, value: draft._assign(slot, convert, value))


class Draft(Turn):
    """A turn that can be written to, until ``commit`` makes the next state of it.

    :param dice: Dice to use in place of the state's own.
    :param events: Whether to keep the events that rules emit.
    :param questions: What answers its questions. With none, asking is a mistake.
    :param triggers: Whether events set off their triggers, as they do in a step.
    """

    __slots__ = (
        "_board",
        "_cause",
        "_committed",
        "_dice",
        "_legacy",
        "_number",
        "_phase",
        "_recording",
        "_redactor",
        "_sides",
        "_streams",
        "_trace",
        "_triggers",
        "_units",
        "begun",
        "events",
        "journal",
        "pending",
        "questions",
        "strays",
    )
    _engine: Engine

    def __init__(
        self,
        engine: Engine,
        state: State,
        dice: Rng | None = None,
        events: bool = False,
        trace: bool = False,
        questions: QuestionLog | None = None,
        triggers: bool = True,
    ) -> None:
        if dice is not None and not isinstance(dice, Rng):
            raise RulewrightError(f"Dice are a subclass of rw.Rng with `below`, not {type(dice).__name__}.")
        self._engine = engine
        self._state = state
        self._values = state._values.copy()
        self._maps = {}
        self._rule = CORE
        self._depth = 0
        self._watched = None
        self._board = state._board
        self._number = state._turn
        self._phase = state._phase
        self._sides = state._sides
        self._units = DraftUnits(state._units.copy(), self)
        self._dice = dice
        self._streams: dict[Rule, Rng] = {}
        self._trace = trace
        self._legacy = False
        self._committed = False
        self._cause: Event | None = None  # The event whose triggers are running.
        self._triggers = triggers and engine.has_triggers
        self._recording = events or self._triggers
        self._redactor = redactor_for(engine, state) if events or questions else None
        self.begun = state._turn
        """The latest turn whose ``new_turn`` rules have run."""
        self.questions = questions
        self.events: list[Event] | None = [] if events else None
        self.pending: list[Event] = []
        """The events whose triggers have yet to run."""
        self.strays: list[tuple[Piece, Rule]] = []
        """The units that a rule has given a side or a cell that the game lacked, each with that rule."""
        self.journal: list[Write] | None = [] if self._redactor else None
        """The writes since anything began to need to know what has changed."""

    board = _writable("_board", checked_board)
    number = _writable("_number", checked_number)
    phase = _writable("_phase", checked_phase)
    units = fast_property("_units")
    legacy = fast_property("_legacy")
    tracing = fast_property("_trace")
    recording = fast_property("_recording")

    def _set_sides(self, sides: Iterable[str]) -> None:
        self._assign("_sides", checked_sides, sides)
        for entries in self._maps.values():
            entries.seat(self._sides)

    sides = fast_property("_sides", _set_sides)

    def _assign(self, slot: str, convert: Callable[[Any], Any], value: object) -> None:
        if self._committed:
            read_only()
        if self.journal is not None:
            self.journal.append(Write(self, slot, getattr(self, slot)))
        setattr(self, slot, convert(value))

    @property
    def rng(self) -> Rng:
        rule = self._rule
        if rule not in self._streams:
            if self._committed:
                read_only()
            if self._dice is None:
                self._dice = StateDice(self._state.seed, self._state._positions)
            stream = self._dice.stream(rule.stream)
            if self.questions is not None:
                stream = TapedRng(self.questions.tape, rule.stream, stream)
            self._streams[rule] = stream
        return self._streams[rule]

    # Fields and units

    def __setitem__(self, field: GameField[T], value: T) -> None:
        if self._committed:
            read_only()
        if not isinstance(field, GameField):
            raise RuleError(f"{field!r} is not state.")
        if field.keyed:
            old = self._field_map(field)
            if value is not old:  # A rule that has kept the old mapping finds it as it was.
                new = self._maps[old.field] = FieldMap(old.field, old, self._sides, self)
                new.changed, old.turn = old.changed, None
                new.assign(value)
        else:
            self._store(self._values, field, value)

    def _field_map(self, field: Any) -> Any:
        for found in self._maps.values():
            if found.field.name == field.name:  # A copy of the declaration shares its entries.
                return found
        writer = None if self._committed else self
        found = self._maps[field] = FieldMap(field, self._values.get(field.name, {}), self._sides, writer)
        return found

    def checked_entry(self, entries: FieldMap[Any], key: str, value: Any) -> Any:
        """The value as an entry of a keyed field is to hold it. It is called before each is written."""
        field = entries.field
        if (check := self._engine.game_checks.get(field.name)) is None:
            raise undeclared(field)
        if self.journal is not None:
            self.journal.append(Write(entries, key, entries.get(key, ABSENT), field.name))
        return value if type(value) in check.plain_types else check.checked(value, entries.get(key))

    def _store_maps(self) -> None:
        for entries in self._maps.values():
            if entries.changed:
                name = entries.field.name
                entries.changed, self._values[name] = False, entries.stored()
                if not self._values[name]:
                    del self._values[name]

    def _store(self, values: dict[str, Any], field: Field[Any], value: Any) -> None:
        """Check a value, and write it to the game's fields or to a unit's."""
        name, default = field.name, field.default
        try:
            check = (self._engine.game_checks if values is self._values else self._engine.unit_checks)[name]
        except KeyError:
            raise undeclared(field) from None
        if type(value) not in check.plain_types:
            value = check.checked(value, values.get(name))
        if self.journal is not None:
            self.journal.append(Write(values, name, values.get(name, ABSENT), name))
        if value != default or (value is not default and only_equals_default(field, value)):
            values[name] = value
        else:
            values.pop(name, None)

    def _set_unit_attribute(self, unit: Piece, name: str, value: object) -> None:
        if name not in ("at", "side", "kind"):
            raise AttributeError(f"'Piece' object has no attribute {name!r} that can be assigned")
        if not isinstance(value, str):
            raise not_text(f"A unit's `{name}`", value)
        if self.journal is not None:
            self.journal.append(Write(unit, name, getattr(unit, name)))
        unit.__dict__[name] = value
        self._units.by_cell = None
        if (name == "at" and value not in self._board) or (name == "side" and value not in self._sides):
            self.strays.append((unit, self._rule))

    def units_at(self, cell: str) -> Sequence[Piece]:
        return self._units.at(cell)

    def units_where(self, field: UnitField[T], test: Callable[[T], object] = bool) -> list[Piece]:
        return self._units.where(field, test)

    def add(
        self, id: str, side: str, kind: str, at: str = "", values: Mapping[Any, Any] | None = None
    ) -> Piece:
        if self._committed:
            read_only()
        units, engine = self._units, self._engine
        if id in units.table:
            raise RuleError(f"There is a unit {id!r} already.")
        if len(units.table) >= engine.limits["units"]:
            enforce(UNITS, engine.limits, len(units.table) + 1, "The game has {} units or more")
        if not (
            isinstance(id, str) and isinstance(side, str) and isinstance(kind, str) and isinstance(at, str)
        ):
            raise not_text("Each of a unit's id, side, kind and cell", (id, side, kind, at))
        unit, units.by_cell = make_piece(id, side, kind, at, {}, self), None
        if side not in self._sides or (at and at not in self._board):
            self.strays.append((unit, self._rule))
        for key, value in values.items() if values else ():
            field = engine.unit_fields.get(key) or UnitField(key, None) if isinstance(key, str) else key
            self._store(unit._values, field, value)
        if self.journal is not None:
            self.journal.append(Write(units.table, id, ABSENT))
        units.table[id] = unit
        units.drafts.append(unit)
        return unit

    def remove(self, unit: Piece | str) -> None:
        if self._committed:
            read_only()
        id, table = unit if isinstance(unit, str) else unit.id, self._units.table
        if id not in table:
            raise RuleError(f"There is no unit {id!r} to remove.")
        if self.journal is not None:
            self.journal.append(Write(table, id, table[id]))
        del table[id]
        self._units.by_cell = None

    # Events, triggers and questions

    def emit(self, event: EventType, /, *, audience: Iterable[str] | None = None, **fields: Any) -> None:
        if self._committed:
            read_only()
        if not isinstance(event, EventType):
            raise RuleError(f'emit takes an `rw.EventType("name", "A sentence.")`, not {event!r}.')
        if audience is not None:
            audience = checked_audience(audience, self._sides)
        if not self._recording:
            return
        questions = self.questions
        # The events before the question that a step is resumed from were delivered then.
        kept = None if questions is not None and questions.replaying else self.events
        has_triggers = self._triggers and self._engine.triggers[event.name]
        if kept is None and not has_triggers:
            return
        if (given := tuple(fields)) not in event._accepted:
            event._check(given)
        cause = self._cause if audience is None else None
        for name, value in fields.items():
            if type(value) not in ATOMS:
                fields[name] = copied(value)
        made = Event(
            event.name,
            self._rule.group,
            fields,
            cause.audience if cause else audience,
            event._say,
            None,
            self._sides,
        )
        if self._redactor is not None and self.events is not None:
            made._versions = self._redactor.versions(self, event, made, cause)
        if kept is not None:
            kept.append(made)
        if has_triggers:
            untraced = {name: value for name, value in fields.items() if name not in event.working}
            self.pending.append(
                Event(made.type, made.rule, untraced, made.audience, event._say, made._versions, made._sides)
            )

    def run_triggers(self) -> None:
        if self._committed:
            read_only()
        if self._cause is not None or not self.pending:  # Within a trigger, events must keep their order.
            return
        most = len(self.pending) + self._engine.limits[REACTIONS.name]
        try:
            for count, cause in enumerate(self.pending):  # Triggers add to the list as it is read.
                if count >= most:
                    recent = (event.type for event in self.pending[max(0, count - 100) : count])
                    raise endless(self._engine, "Triggers keep setting one another off", recent)
                self._cause = cause
                self.call(hooks.on_event, cause)
        finally:
            self._cause = None
            self.pending.clear()

    def pass_turn(self, units: Iterable[Piece]) -> None:
        self.run_triggers()
        self.begun = self.number = self.number + 1
        everyone, depth = self._units, self._depth + 1
        self._units = SomeUnits(everyone, {unit.id for unit in units}, lambda: self._depth == depth)
        try:
            self.call(hooks.new_turn)
        finally:
            self._units = everyone

    def ask(
        self,
        side: str,
        question: Question,
        options: Iterable[str],
        /,
        always: bool | None = None,
        **fields: Any,
    ) -> str:
        if self._committed:
            read_only()
        if self.questions is None and self._engine.asks:
            raise RuleError(f"{self._rule.id} asks a question outside a step, where nobody can answer.")
        given = checked_options(self, side, question, options)
        assert self.questions is not None
        if always is None:
            always = self._engine.has_private_holdings and not self._legacy
        if len(given) == 1 and not always:
            return given[0]
        shown = self._redactor.question_fields(self, side, question, fields) if self._redactor else fields
        return self.questions.ask(self, side, question, given, shown)

    def watch(self, hook: Hook[..., Any, T], subject: object, observer: Callable[[Rule], None]) -> T:
        if self._redactor is None or self._watched is not None:
            return super().watch(hook, subject, observer)
        self._watched = self._redactor.watched_hooks = set()
        try:
            return super().watch(hook, subject, observer)
        finally:
            self._watched = None

    # The next state

    def snapshot(self) -> State:
        """The position as it stands, as a state. The draft goes on."""
        self._store_maps()
        return self._to_state(self._units.snapshot(), self._values.copy(), 0)

    def commit(self, steps: int) -> State:
        """The next state, so many steps on. A rule that has kept this draft can write to it no more."""
        self._committed = True
        self._streams.clear()
        if self._maps:
            self._store_maps()
            for entries in self._maps.values():
                entries.turn = None
        state = self._to_state(self._units.freeze(), self._values, steps)
        if type(self._dice) is StateDice:
            self._dice.close()
        self.journal = None
        return state

    def _to_state(self, units: dict[str, Piece], values: dict[str, Any], steps: int) -> State:
        old, dice = self._state, self._dice
        return State(
            self._board,
            units,
            values,
            self._sides,
            self._number,
            self._phase,
            old._outcome,
            old._steps + steps,
            old._seed,
            dice.positions if type(dice) is StateDice else old._positions,
        )
