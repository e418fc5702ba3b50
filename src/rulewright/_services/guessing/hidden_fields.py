"""Running the ``guess_hidden`` rules, and refusing a guess in which they have left a hidden field real."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core.base.errors import RuleError
from ..._core.base.fields import GameField, UnitField
from ..._core.base.keyed_fields import FieldMap, KeyedField
from ..._core.model.events import Event
from ..._core.model.rng import Rng
from ..._core.model.state import State
from ..._core.play.draft import Draft
from ..._core.play.engine import Engine

_HiddenField = GameField[Any] | UnitField[Any]


class _GuessDraft(Draft):
    """A draft that notes which fields the rules attend to."""

    __slots__ = ("_events_since", "read")

    def __init__(self, engine: Engine, state: State, dice: Rng | None, events_since: Sequence[Event]) -> None:
        super().__init__(engine, state, dice, triggers=False)
        self._events_since = events_since
        self.read: set[object] = set()
        self.journal = []

    @property
    def events_since(self) -> Sequence[Event]:
        return self._events_since

    def __getitem__(self, field: Any) -> Any:
        self.read.add(field)
        return super().__getitem__(field)

    def written(self) -> set[tuple[str, str]]:
        """The name of each field that was written, with the unit or side whose value it is, or ``""``."""
        units = {id(unit._values): unit.id for unit in self._units.drafts}
        return {
            (holder.field.name, key) if isinstance(holder, FieldMap) else (key, units.get(id(holder), ""))
            for holder, key, _, is_field in self.journal or ()
            if is_field
        }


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
    written = turn.written()
    for field in hidden:
        if any((field.name, whose) not in written for whose in _to_guess(turn, field, side, has_rules)):
            raise _not_guessed(field, side)
    return turn.commit(0)


def _to_guess(turn: _GuessDraft, field: _HiddenField, side: str, has_rules: bool) -> list[str]:
    """The units or sides whose values of the field must be written, or ``""`` for a game field's one value.

    A rule may pass over a value that is still at its default, as before a deal.
    """
    real, own = turn.before, side if field.seen_by == "owner" else None
    if isinstance(field, UnitField):
        units = (unit for unit in real.units.values() if unit.side != own and unit.id in turn.units)
        return [unit.id for unit in units if not has_rules or unit[field] != field.default]
    if isinstance(field, KeyedField):
        return [other for other in real.sides if other != own]
    passed_over = field in turn.read and real[field] == field.default
    return [] if passed_over or real.sides == (own,) else [""]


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
        f"The field {field.name} is hidden from {side}, and no rule guesses it, so that side's bots and "
        "odds would know it. Draw a guess from `turn.rng` in a rule such as this:\n\n"
        f"@rw.rule(hooks.guess_hidden)\ndef guess(turn, side):{body}"
    )
