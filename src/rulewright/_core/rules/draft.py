"""The turn during a step, when rules may write to it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeVar

from ..base.equality import only_equals_default
from ..base.errors import RuleError, RulewrightError
from ..base.fields import GameField, UnitField
from ..base.limits import UNITS, enforce
from ..base.names import quote
from ..base.values import ATOMS, frozen
from ..model.events import Event, EventType
from ..model.question import Question
from ..model.rng import Rng, StateDice
from ..model.state import State
from ..model.unit import DraftPiece, DraftUnits, Piece, fast_property, read_only, undeclared
from .rule import CORE, Rule
from .turn import Chain, EngineProtocol, Turn

T = TypeVar("T")


def _writable(slot: str, convert: Callable[[Any], Any] | None = None) -> Any:
    def write(draft: Draft, value: Any) -> None:
        if draft._committed:
            read_only()
        setattr(draft, slot, value if convert is None else convert(value))

    return fast_property(slot, write)


class Draft(Turn):
    """A turn that can be written to, until ``commit`` makes the next state of it.

    :param dice: Dice to use in place of the state's own.
    :param events: Whether to keep the events that rules emit.
    """

    __slots__ = (
        "_board",
        "_committed",
        "_dice",
        "_number",
        "_phase",
        "_sides",
        "_streams",
        "_trace",
        "_units",
        "events",
        "recording",
    )

    def __init__(
        self,
        engine: EngineProtocol,
        state: State,
        dice: Rng | None = None,
        events: bool = False,
        trace: bool = False,
    ) -> None:
        if dice is not None and not isinstance(dice, Rng):
            raise RulewrightError(f"Dice are a subclass of rw.Rng with `below`, not {type(dice).__name__}.")
        self._engine = engine
        self._state = state
        self._values = state._values.copy()
        self._rule = CORE
        self._depth = 0
        self._board = state._board
        self._number = state._turn
        self._phase = state._phase
        self._sides = state._sides
        self._units = DraftUnits(state._units.copy(), engine.unit_fields)
        self._dice = dice
        self._streams: dict[Rule, Rng] = {}
        self._trace = trace
        self._committed = False
        self.events: list[Event] | None = [] if events else None
        self.recording = events

    board = _writable("_board")
    number = _writable("_number")
    phase = _writable("_phase")
    sides = _writable("_sides", tuple)
    units = fast_property("_units")
    tracing = fast_property("_trace")
    recording: bool

    @property
    def rng(self) -> Rng:
        stream = self._streams.get(self._rule)
        if stream is None:
            if self._committed:
                read_only()
            if self._dice is None:
                self._dice = StateDice(self._state.seed, self._state._positions)
            stream = self._streams[self._rule] = self._dice.stream(self._rule.stream)
        return stream

    def __setitem__(self, field: GameField[T], value: T) -> None:
        if self._committed:
            read_only()
        if field.name not in self._engine.game_fields or not isinstance(field, GameField):
            raise undeclared(field) if isinstance(field, GameField) else RuleError(f"{field!r} is not state.")
        if type(value) not in ATOMS:
            value = frozen(value)
        if value != field.default or (value is not field.default and only_equals_default(field, value)):
            self._values[field.name] = value
        else:
            self._values.pop(field.name, None)

    def units_at(self, cell: str) -> Sequence[Piece]:
        units = self._units
        return [units[id] for id in [id for id, unit in units.table.items() if unit.at == cell]]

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
        unit = DraftPiece(id, side, kind, at, {}, units.known)
        for key, value in values.items() if values else ():
            field = engine.unit_fields.get(key) or UnitField(key, None) if isinstance(key, str) else key
            unit[field] = value
        units.table[id] = units.drafts[id] = unit
        return unit

    def remove(self, unit: Piece | str) -> None:
        if self._committed:
            read_only()
        id = unit if isinstance(unit, str) else unit.id
        if self._units.table.pop(id, None) is None:
            raise RuleError(f"There is no unit {id!r} to remove.")
        self._units.drafts.pop(id, None)

    def emit(self, event: EventType, /, *, audience: Iterable[str] | None = None, **fields: Any) -> None:
        if self._committed:
            read_only()
        if self.events is None:
            return
        if (given := tuple(fields)) not in event._accepted:
            event._check(given)
        if audience is not None:
            audience = (audience,) if isinstance(audience, str) else tuple(audience)
        self.events.append(
            Event(event.name, self._rule.group, fields, audience, event._say, None, self._engine.catalogues)
        )

    def ask(
        self, side: str, question: Question, options: Iterable[str], /, always: bool = False, **fields: Any
    ) -> str:
        self._require_declared(question)
        raise RuleError(f"{self._rule.id} asks a question outside a step, where nobody can answer.")

    def _require_declared(self, question: Question) -> None:
        if self._committed:
            read_only()
        if not (isinstance(question, Question) and question.name in self._engine.declared(Question)):
            raise RuleError(
                f"{self._rule.id} asks {quote(question)}, which is not a declared rw.Question. Name it in "
                "the rule's `owns=`, or assign it at the top level of a plugin."
            )

    def run_triggers(self) -> None:
        if self._committed:
            read_only()

    def changes(self, chain: Chain) -> bool:
        """Run a hook without a subject, and tell whether its rules have changed the position."""
        table, drafts = self._units.table, self._units.drafts
        game = self._values.copy(), len(table), self._number, self._phase, self._board
        units = {id: (it.side, it.kind, it.at, it._values.copy()) for id, it in drafts.items()}
        chain(self, None)
        if game != (self._values, len(table), self._number, self._phase, self._board):
            return True
        for id, unit in drafts.items():
            if id not in units:
                if unit != self._state._units.get(id):
                    return True
            elif units[id] != (unit.side, unit.kind, unit.at, unit._values):
                return True
        return False

    def snapshot(self) -> State:
        """The position as it stands, as a state. The draft goes on."""
        return self._to_state(self._units.snapshot(), self._values.copy(), 0)

    def commit(self, steps: int) -> State:
        """The next state, so many steps on. A rule that has kept this draft can write to it no more."""
        self._committed = True
        self._streams.clear()
        state = self._to_state(self._units.freeze(), self._values, steps)
        if type(self._dice) is StateDice:
            self._dice.close()
        return state

    def _to_state(
        self, units: dict[str, Piece] | MappingProxyType[str, Piece], values: dict[str, Any], steps: int
    ) -> State:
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
