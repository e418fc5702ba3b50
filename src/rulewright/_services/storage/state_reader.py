"""A state from its JSON data."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

from ..._core.base.equality import only_equals_default, same
from ..._core.base.errors import InvalidData, Problem, RulewrightError
from ..._core.base.fields import Field
from ..._core.base.keyed_fields import KeyedField
from ..._core.base.names import quote
from ..._core.base.values import FrozenMap, plain
from ..._core.model.board import Board
from ..._core.model.outcome import Outcome
from ..._core.model.question import OpenQuestion, Question
from ..._core.model.rng import seed_text
from ..._core.model.state import Pause, State, StepStart, pause_of
from ..._core.model.unit import Piece, make_piece
from ..._core.play.engine import Engine
from ..data_limits import invalid
from .board_file import read_board
from .event_file import load_event
from .field_upgrades import upgrade_fields
from .saved_rules import Changes, changed_settings, refuse_changes
from .state_format import StoredState, bounded, check_size, flaws
from .values.converters import converter_of
from .values.mistakes import Mistakes, placed_under
from .values.structure import convert
from .versions import STATE, migrated


def load(engine: Engine, data: Any, own_board: Board | None, allow_changes: bool) -> State:
    stored = read_layout(engine, data, "dump")
    changes = Changes(engine, stored)
    if not allow_changes:
        refuse_changes("dump", [*changes.rules, *changed_settings(engine, stored, bool(changes.upgrades))])
    state = build(engine, stored, changes, own_board, "dump")
    require_asked(engine, state, "dump")
    return state


def read_layout(engine: Engine, data: Any, source: str) -> StoredState:
    check_size(data, engine.limits, source)
    stored = convert(migrated(bounded(engine, data, source), STATE, source), StoredState, source)
    if stored.ruleset != engine.name:
        raise invalid(source, "ruleset", f"This state is of {quote(stored.ruleset)}, not of {engine.name!r}.")
    return stored


def require_asked(engine: Engine, state: State, source: str, place: str = "paused.question.name") -> None:
    if (pause := pause_of(state)) and pause.question.name not in engine.declared(Question):
        message = f"No assembled rule asks the question {quote(pause.question.name)}. Add its rule."
        raise invalid(source, place, message)


def build(
    engine: Engine, stored: StoredState, changes: Changes, own_board: Board | None, source: str
) -> State:
    """The state, with its fields brought up to date."""
    board = read_board(engine, stored.board, own_board, source)
    saved, reader = upgrade_fields(engine, stored, changes.upgraded, board), converter_of(engine).reader
    problems: list[Problem] = []

    def read(place: str, given: Mapping[str, Any], fields: Mapping[str, Field[Any]]) -> dict[str, Any]:
        values = {}
        for name, data in given.items():
            if name not in fields:
                problems.append(Problem(f"{place}.{name}", changes.why_unowned))
                continue
            try:
                values[name] = reader(fields[name].type)(data)
            except Mistakes as mistakes:
                problems.extend(mistakes.problems(place, name))
        return _without_defaults(values, fields)

    units: dict[str, Piece] = {}
    for index, unit in enumerate(stored.units):
        values = read(f"units[{index}].fields", saved.units.get(unit.id, {}), engine.unit_fields)
        if unit.id in units:
            problems.append(Problem(f"units[{index}].id", f"Another unit has the id {quote(unit.id)}."))
        units[unit.id] = make_piece(unit.id, unit.side, unit.kind, unit.at, values)
    values = read("fields", saved.fields, engine.game_fields)
    if not all(0 <= position < 1 << 60 for position in stored.rng.values()):
        problems.append(Problem("rng", "A stream's position is out of range."))
    try:
        seed_text(stored.seed)
    except RulewrightError as error:
        problems.append(Problem("seed", str(error)))
    state = State(
        board=board,
        units=units,
        values=values,
        sides=stored.sides,
        turn=stored.turn,
        phase=stored.phase,
        outcome=None if stored.outcome is None else Outcome(**attrs.asdict(stored.outcome, recurse=False)),
        steps=stored.steps,
        seed=stored.seed,
        positions=dict(stored.rng),
        pause=_build_pause(engine, stored, changes, own_board, source),
    )
    if problems := problems or flaws(engine, state):
        raise InvalidData(source, problems[:100])
    return state


def _without_defaults(values: dict[str, Any], fields: Mapping[str, Field[Any]]) -> dict[str, Any]:
    kept = {}
    for name, value in values.items():
        if isinstance(field := fields[name], KeyedField):
            entries = value.items()
            value = FrozenMap(
                (key, it) for key, it in entries if not same(it, field.entry_default, exactly=True)
            )
        if value != field.default or only_equals_default(field, value):
            kept[name] = value
    return kept


def _build_pause(
    engine: Engine, stored: StoredState, changes: Changes, own_board: Board | None, source: str
) -> Pause | None:
    paused = stored.paused
    if paused is None:
        return None
    asked = paused.question
    if asked.side not in stored.sides or not asked.options:
        raise invalid(source, "paused.question", "A question needs one of the sides, and an option.")
    if stored.outcome or paused.start.outcome or paused.start.paused:
        raise invalid(source, "paused", "A step is paused only once, and only while the game goes on.")
    earlier = attrs.evolve(paused.start, versions=stored.versions, defaults=stored.defaults)
    try:
        start = build(engine, earlier, changes, own_board if earlier.board == stored.board else None, source)
    except InvalidData as error:
        raise placed_under("paused.start", error) from None
    return Pause(
        StepStart(
            start,
            paused.orders,
            paused.host,
            tuple(load_event(event, start.sides) for event in paused.dropped),
            paused.legacy,
        ),
        paused.draws,
        paused.answers,
        OpenQuestion(asked.side, asked.name, asked.options, plain(asked.fields), asked.sentence, asked.rule),
    )
