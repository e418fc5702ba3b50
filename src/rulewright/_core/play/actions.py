"""Running a function on a draft in place of a step, for previews and for hosts with a loop of their own."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

from ..base.equality import only_equals_default
from ..base.errors import RulewrightError
from ..base.fields import UnitField
from ..base.limits import UNITS, enforce
from ..base.names import quote
from ..model.board import Board
from ..model.question import OpenQuestion
from ..model.state import Result, State
from ..model.unit import Piece, make_piece, undeclared
from ..model.unit_entry import UnitEntry
from ..rules.turn import Turn
from .draft import Draft
from .engine import Engine
from .question_log import QuestionLog
from .step import Run, finish, tidy_up

T = TypeVar("T")


def arrange(engine: Engine, state: State, entries: Iterable[UnitEntry], board: Board) -> State:
    """The state with another board, and with these units and their sides in place of its own."""
    units: dict[str, Piece] = {}
    for entry in entries:
        if entry.id in units:
            raise RulewrightError(f"Two units have the id {quote(entry.id)}.")
        values = {}
        for name, value in entry.values.items():
            field = engine.unit_fields.get(name)
            if field is None:
                raise undeclared(UnitField(name, None))
            if type(value) not in (check := engine.unit_checks[name]).plain_types:
                value = check.checked(value, None)
            if value != field.default or (value is not field.default and only_equals_default(field, value)):
                values[name] = value
        units[entry.id] = make_piece(entry.id, entry.side, entry.kind, entry.at, values)
    enforce(UNITS, engine.limits, len(units), "There are {} units")
    sides = tuple({unit.side: None for unit in units.values() if unit.side})
    return State(
        board,
        units,
        state._values,
        sides,
        state.turn,
        state.phase,
        None,
        state.steps,
        state.seed,
        state._positions,
    )


def act(engine: Engine, state: State, action: Callable[[Turn], T], run: Run) -> tuple[Result, T]:
    """Run the action and all that it sets off. Without an answerer, its questions get their defaults."""
    questions = QuestionLog(engine.limits, run.answerer or _default) if engine.asks else None
    turn = Draft(engine, state, run.dice, run.events, run.trace, questions)
    value = action(turn)
    if engine.tidies_up:
        tidy_up(engine, turn)
    return finish(engine, turn, steps=0), value


def _default(question: OpenQuestion) -> str:
    return question.options[0]
