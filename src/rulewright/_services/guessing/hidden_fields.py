"""Running the ``guess_hidden`` rules, and refusing a guess in which they have left a hidden field real."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ..._core.base.errors import RuleError
from ..._core.base.fields import GameField, UnitField
from ..._core.base.keyed_fields import FieldMap, KeyedField
from ..._core.model.events import Event
from ..._core.model.rng import Rng
from ..._core.model.state import State
from ..._core.model.unit import Piece
from ..._core.play.draft import Draft
from ..._core.play.engine import Engine

_HiddenField = GameField[Any] | UnitField[Any]


class _GuessDraft(Draft):
    """A draft that notes which fields the rules attend to."""

    __slots__ = ("_events_since", "read", "written")

    def __init__(self, engine: Engine, state: State, dice: Rng | None, events_since: Sequence[Event]) -> None:
        super().__init__(engine, state, dice, triggers=False)
        self._events_since = events_since
        self.read: set[object] = set()
        self.written: set[tuple[object, str]] = set()
        """Each field, with the unit or side whose value was written, or else ``""``."""

    @property
    def events_since(self) -> Sequence[Event]:
        return self._events_since

    def __getitem__(self, field: Any) -> Any:
        self.read.add(field)
        return super().__getitem__(field)

    def __setitem__(self, field: GameField[Any], value: Any) -> None:
        super().__setitem__(field, value)
        self.written.add((field, ""))

    def note_entry(self, entries: FieldMap[Any], key: str) -> None:
        super().note_entry(entries, key)
        self.written.add((entries.field, key))

    def set_unit_field(self, unit: Piece, field: UnitField[Any], value: object) -> None:
        super().set_unit_field(unit, field, value)
        self.written.add((field, unit.id))


def hidden_fields(engine: Engine) -> list[_HiddenField]:
    """The fields that some side cannot see. Ask through ``engine.cached``."""
    fields: list[_HiddenField] = [*engine.game_fields.values(), *engine.unit_fields.values()]
    return [field for field in fields if field.seen_by != "everyone"]


def guess_fields(engine: Engine, state: State, side: str, dice: Rng | None, events: Sequence[Event]) -> State:
    """The state once the rules have guessed. They may read real values, as to deal the same cards again."""
    hidden = engine.cached(hidden_fields)
    has_rules = "guess_hidden" in engine.implemented
    if not (hidden or has_rules):
        return state
    turn = _GuessDraft(engine, state, dice, events)
    engine.chains["guess_hidden"](turn, side)
    for field in hidden:
        if (field, "") not in turn.written and any(_left_real(turn, field, side, has_rules)):
            raise _not_guessed(field, side)
    return turn.commit(0)


def _left_real(turn: _GuessDraft, field: _HiddenField, side: str, has_rules: bool) -> Iterator[bool]:
    """For each of the field's values that the side cannot see, whether the rules have overlooked it.

    A rule may pass over a value that is still at its default, as before a deal.
    """
    real, sees_own = turn.before, field.seen_by == "owner"
    if isinstance(field, UnitField):
        for id, unit in real.units.items():
            if id in turn.units and not (sees_own and unit.side == side) and (field, id) not in turn.written:
                yield not has_rules or unit[field] != field.default
    elif isinstance(field, KeyedField):
        yield from ((field, it) not in turn.written for it in real.sides if not (sees_own and it == side))
    elif not sees_own:
        yield field not in turn.read or real[field] != field.default
    elif len(real.sides) > 1:
        yield field not in turn.read or any(owner != side for owner in real[field])


def _not_guessed(field: _HiddenField, side: str) -> RuleError:
    name, rivals = field.name.upper(), field.seen_by == "owner"
    if isinstance(field, UnitField):
        lines = [
            "for unit in turn.units.values():",
            *["if unit.side != side:"] * rivals,
            f"unit[{name}] = ...",
        ]
    elif isinstance(field, KeyedField):
        lines = ["for other in turn.sides:", *["if other != side:"] * rivals, f"turn[{name}][other] = ..."]
    elif rivals:
        lines = [f"turn[{name}] = {{it: turn[{name}][it] if it == side else ... for it in turn.sides}}"]
    else:
        lines = [f"turn[{name}] = ..."]
    body = "".join(f"\n{'    ' * depth}{line}" for depth, line in enumerate(lines, 1))
    if not rivals and type(field) is GameField:
        body += "\n\nIf it is no secret, but has no place in views, declare it with `shown=False` instead."
    return RuleError(
        f"The field {field.name} is hidden from {side}, and no rule guesses it, so {side}'s bots and odds "
        "would know it. Draw a guess from `turn.rng` in a rule such as this:\n\n"
        f"@rw.rule(hooks.guess_hidden)\ndef guess(turn, side):{body}"
    )
