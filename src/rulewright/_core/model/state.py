"""States, and what a step gives back."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from operator import attrgetter
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import attrs

from ..base.errors import RulewrightError
from ..base.fields import GameField
from ..base.keyed_fields import FieldMap
from ..base.names import Names, quote
from .board import NO_BOARD, Board
from .events import Event
from .order import Order
from .outcome import Outcome as Outcome
from .question import OpenQuestion
from .unit import Piece, fast_property, read_only

T = TypeVar("T")


class State:
    """One position of a game. It is immutable, and has no history.

    It holds the seed and every secret, so send a player only a view of it.

    ``state[FIELD]`` reads a :class:`GameField`. States come from a :class:`RuleSet`.
    """

    __slots__ = (
        "_board",
        "_memo",
        "_outcome",
        "_pause",
        "_phase",
        "_positions",
        "_seed",
        "_sides",
        "_steps",
        "_turn",
        "_units",
        "_values",
    )

    board: Board = fast_property("_board")
    """The board."""
    units: MappingProxyType[str, Piece] = fast_property("_units")
    """The units by id, in the order in which they were added."""
    sides: tuple[str, ...] = fast_property("_sides")
    """Every side in the game, with units or without."""
    turn: int = fast_property("_turn")
    """The game's own count, such as the round, from 1."""
    phase: str = fast_property("_phase")
    """The game's own name for the part of the turn."""
    outcome: Outcome | None = fast_property("_outcome")
    """How the game ended, or None while it goes on."""
    steps: int = fast_property("_steps")
    """How many steps have been played."""
    seed: str = fast_property("_seed")
    """The seed, which is secret: whoever knows it knows the dice."""

    def __init__(
        self,
        board: Board,
        units: dict[str, Piece] | MappingProxyType[str, Piece],
        values: dict[str, Any],
        sides: tuple[str, ...],
        turn: int,
        phase: str,
        outcome: Outcome | None,
        steps: int,
        seed: str,
        positions: Mapping[str, int],
        pause: Pause | None = None,
    ) -> None:
        self._board = board
        self._units = units if type(units) is MappingProxyType else MappingProxyType(units)
        self._values = values  # The game fields that are not at their defaults.
        self._sides = sides
        self._turn = turn
        self._phase = phase
        self._outcome = outcome
        self._steps = steps
        self._seed = seed
        self._positions = positions  # How far each stream of dice has been used.
        self._pause = pause
        self._memo: dict[Hashable, Any] = {}  # For `turn.cached`.

    def __getitem__(self, field: GameField[T]) -> T:
        if field.keyed:
            return self._field_map(field)  # type: ignore[no-any-return]
        return self._values.get(field.name, field.default)  # type: ignore[no-any-return]

    def _field_map(self, field: Any) -> Any:
        found = self._memo.get(field)
        if found is None:
            found = self._memo[field] = FieldMap(field, self._values.get(field.name, {}), self._sides)
        return found

    def side_of(self, actor: str) -> str:
        """The side that gives an actor's orders: the unit's, or the actor itself when it is a side."""
        unit = self._units.get(actor)
        return actor if unit is None else unit.side

    if not TYPE_CHECKING:  # Hidden, since a type checker would take it to allow any attribute.
        __setitem__ = read_only
        __iter__ = None

    def _parts(self) -> dict[str, Any]:
        """The constructor's arguments, in order."""
        return {
            "board": self._board,
            "units": self._units.copy(),
            "values": self._values,
            "sides": self._sides,
            "turn": self._turn,
            "phase": self._phase,
            "outcome": self._outcome,
            "steps": self._steps,
            "seed": self._seed,
            "positions": self._positions,
            "pause": self._pause,
        }

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._parts() == other._parts() and list(self.units) == list(other.units)

    def __hash__(self) -> int:
        units = tuple((unit.at, frozenset(unit._values.items())) for unit in self.units.values())
        return hash((self.turn, self.phase, units, frozenset(self._values.items())))

    def __reduce__(self) -> tuple[Any, ...]:
        return State, tuple(self._parts().values())

    def __repr__(self) -> str:
        ending = f", won by {', '.join(self.outcome.winners) or 'nobody'}" if self.outcome else ""
        return f"<State: turn {self.turn}, phase {self.phase!r}, {len(self.units)} units{ending}>"


def _texts(items: Iterable[object]) -> list[str]:
    return [str(item) for item in items]


@attrs.frozen
class StepStart:
    """How a step began."""

    state: State
    orders: tuple[Order | str, ...] = attrs.field(eq=_texts)
    """The admitted orders. Once loaded they are text, which is read again when the step goes on."""
    host: bool = False
    """Whether it is a host's order, which takes nobody's turn."""
    dropped: tuple[Event, ...] = ()
    """The events of dropped orders, if a trigger reacts to them."""
    legacy: bool = attrs.field(default=False, eq=False)
    """Whether Rulewright 0.2 or earlier began it."""


@attrs.frozen
class Pause:
    """A step that waits for an answer. A Python frame cannot be saved, so this is enough to run it again."""

    opening: StepStart
    """Its state has no seed, since the dice so far are in ``draws``."""
    draws: tuple[tuple[str, int], ...]
    """Each draw so far, with the name of its stream."""
    answers: tuple[str, ...]
    question: OpenQuestion


def replace(state: State, **changes: Any) -> State:
    """A state like this one, with some of its constructor's arguments changed."""
    return State(*(state._parts() | changes).values())


pause_of: Callable[[State], Pause | None] = attrgetter("_pause")
"""The step that a state is in the middle of, if any."""


def with_dice_of(state: State, other: State) -> State:
    return replace(state, seed=other.seed, positions=other._positions)


def blank_state(board: Board = NO_BOARD, seed: str = "") -> State:
    """The state before set-up has run."""
    return State(board, {}, {}, (), turn=1, phase="", outcome=None, steps=0, seed=seed, positions={})


EMPTY = blank_state()


def not_a_state(given: object) -> RulewrightError:
    fix = "Pass its `.state`." if hasattr(given, "state") else "Get one from `start`, `step` or `load`."
    return RulewrightError(f"This call takes a state, not a {type(given).__name__}. {fix}")


@attrs.define
class Result:
    """The state after a step, and the events of that step."""

    state: State
    """The next state."""
    events: tuple[Event, ...]
    """Everything that happened, for the host alone. Empty with ``events=False``."""

    def events_for(self, side: str | None = None, language: str | None = None) -> list[dict[str, Any]]:
        """The events as JSON data that is safe to send to that side, or with None to a spectator.

        :param language: The language of each ``sentence``, such as ``"es"``.
        """
        if side is not None and side not in self.state.sides:
            sides, given = Names(self.state.sides), str(side)
            if (side := sides.find(given)) is None:
                raise RulewrightError(f"There is no side {quote(given)}. {sides.hint(given)}")
        return [told.to_json(language) for event in self.events if (told := event.told(side)) is not None]


@attrs.define
class Branch(Result, Generic[T]):
    """One way that a step can end, with its probability. Its state has the dice that the step began with."""

    probability: Fraction
    """How likely it is."""
    value: T
    """What the function given to ``turn.explore`` returned; None from ``odds``."""
    _readers: tuple[str, ...] | None = attrs.field(default=None, init=False, eq=False, repr=False)
    """The only sides that know all that went into it, or None if everyone does."""

    def events_for(self, side: str | None = None, language: str | None = None) -> list[dict[str, Any]]:
        """As for a :class:`Result`.

        :raises RulewrightError: If the odds were worked out from anything that this side cannot see.
        """
        events = super().events_for(side, language)
        if self._readers is not None and (side is None or Names(self._readers).find(side) is None):
            raise RulewrightError(
                f"These odds rest on secrets that {side or 'a spectator'} may not know. Ask for a side's own "
                "odds, with `odds(state, orders, side=...)`. The host can read `branch.events`."
            )
        return events
