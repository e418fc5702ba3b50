"""A state as JSON data, and back."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import attrs

from .._base.errors import InvalidData, Problem, RulewrightError
from .._base.fields import Field
from .._base.limits import CELLS, UNITS, enforce
from .._base.names import Names, quote
from .._base.values import digest, plain
from .._data.files import bounded_copy, invalid
from .._data.structure import Mistakes, convert
from .._data.versions import STATE, header, upgrade
from .._model.board import Board, dump_board, fingerprint
from .._model.question import OpenQuestion, Question
from .._model.rng import seed_text
from .._model.state import Opening, Outcome, Pause, State, make_state, pause_of
from .._model.unit import Piece, frozen_piece
from .._play.engine import Engine
from .._play.load_board import load_board
from .._rules.turn import Turn
from .event_file import StoredEvent, dump_event, load_event


@attrs.frozen
class _Unit:
    id: str
    side: str
    kind: str
    at: str
    fields: object = None


@attrs.frozen
class _Question:
    side: str
    name: str
    options: tuple[str, ...]
    fields: Mapping[str, object]
    sentence: str
    rule: str


@attrs.frozen
class _Pause:
    start: _State
    orders: tuple[str, ...]
    host: bool
    dropped: tuple[StoredEvent, ...]
    draws: tuple[tuple[str, int], ...]
    answers: tuple[str, ...]
    question: _Question


@attrs.frozen
class _State:
    seed: str
    rng: Mapping[str, int]
    steps: int = attrs.field(metadata={"minimum": 0})
    turn: int
    phase: str
    sides: tuple[str, ...]
    outcome: Outcome | None
    board: object
    units: tuple[_Unit, ...]
    fields: object
    paused: _Pause | None = None
    ruleset: str = ""


def _sorted(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: plain(values[name], defaults=False) for name in sorted(values)}


def _position(state: State, write_board: Callable[[Board], object]) -> dict[str, Any]:
    pause = pause_of(state)
    return {
        "seed": state.seed,
        "rng": _sorted(state._positions),
        "steps": state.steps,
        "turn": state.turn,
        "phase": state.phase,
        "sides": list(state.sides),
        "outcome": plain(state.outcome),
        "board": write_board(state.board),
        "units": [
            {"id": id, "side": unit.side, "kind": unit.kind, "at": unit.at, "fields": _sorted(unit._values)}
            for id, unit in state.units.items()
        ],
        "fields": _sorted(state._values),
        **({} if pause is None else {"paused": _pause(pause, write_board)}),
    }


def _pause(pause: Pause, write_board: Callable[[Board], object]) -> dict[str, Any]:
    opening = pause.opening
    return {
        "start": _position(opening.state, write_board),
        "orders": [str(order) for order in opening.orders],
        "host": opening.host,
        "dropped": [dump_event(event) for event in opening.dropped],
        "draws": plain(pause.draws),
        "answers": list(pause.answers),
        "question": plain(pause.question),
    }


def dump(engine: Engine, state: State) -> dict[str, Any]:
    return {
        **header(STATE),
        "ruleset": engine.name,
        **_position(state, lambda board: plain(dump_board(board))),
    }


def state_digest(state: State) -> str:
    """A hash of what play has made. It omits sentences, which an upgrade may reword."""
    position = _position(state, lambda board: board.cached(fingerprint))
    if paused := position.get("paused"):
        paused["question"] = [paused["question"][key] for key in ("side", "name", "options")]
        del paused["dropped"]
    position["outcome"] = state.outcome and list(state.outcome.winners)
    return digest(position)


def check_size(data: Any, limits: Mapping[str, int] | None, source: str) -> None:
    """Refuse a table with too many units or cells before reading any, whatever else is wrong with it."""

    def part(table: Any, key: str) -> Any:
        found = table.get(key) if isinstance(table, Mapping) else None
        return found if isinstance(found, (list, Mapping)) else ()

    board = part(data, "board")
    in_rows = sum(len(row) - row.count(None) for row in part(board, "rows") if isinstance(row, list))
    enforce(UNITS, limits, len(part(data, "units")), f"{source}: the state has {{}} units")
    enforce(CELLS, limits, in_rows + len(part(board, "cells")), f"{source}: the board has {{}} cells")


def load(engine: Engine, data: Any, own_board: Board | None, source: str = "dump") -> State:
    check_size(data, engine.limits, source)
    data = upgrade(bounded_copy(data, source, engine.limits, written_by_hand=False), STATE, source)
    stored = convert(data, _State, source)
    if stored.ruleset != engine.name:
        raise invalid(source, "ruleset", f"This state is of {quote(stored.ruleset)}, not of {engine.name!r}.")
    return _load_position(engine, stored, own_board, source)


def _load_pause(engine: Engine, stored: _State, own_board: Board | None, source: str) -> Pause | None:
    paused = stored.paused
    if paused is None:
        return None
    asked = paused.question
    if asked.name not in engine.declared(Question):
        message = f"No assembled rule asks the question {quote(asked.name)}. Add its rule."
        raise invalid(source, "paused.question.name", message)
    if asked.side not in stored.sides or not asked.options:
        raise invalid(source, "paused.question", "A question needs one of the sides, and an option.")
    if stored.outcome or paused.start.outcome or paused.start.paused:
        raise invalid(source, "paused", "A step is paused only once, and only while the game goes on.")
    try:
        start = _load_position(
            engine, paused.start, own_board if paused.start.board == stored.board else None, source
        )
    except InvalidData as error:
        problems = [Problem(f"paused.start.{place}".rstrip("."), text) for place, text in error.problems]
        raise InvalidData(source, problems) from None
    return Pause(
        Opening(start, paused.orders, paused.host, tuple(map(load_event, paused.dropped))),
        paused.draws,
        paused.answers,
        OpenQuestion(asked.side, asked.name, asked.options, plain(asked.fields), asked.sentence, asked.rule),
    )


def _load_position(engine: Engine, stored: _State, own_board: Board | None, source: str) -> State:
    board = load_board(engine, stored.board, own_board, source)
    problems: list[Problem] = []

    def read(place: str, given: Any, fields: Mapping[str, Field[Any]]) -> dict[str, Any]:
        if not isinstance(given, dict):
            problems.append(Problem(place, "Must be a table."))
            return {}
        values = {}
        for name, value in given.items():
            if name not in fields:
                problems.append(
                    Problem(f"{place}.{name}", "No assembled rule owns this state. Add its rule.")
                )
                continue
            try:
                value = engine.converter.reader(fields[name].type)(value)
            except Mistakes as mistakes:
                problems.extend(Mistakes(Mistakes(mistakes.under(name)).under(place)).problems())
            if value != fields[name].default:
                values[name] = value
        return values

    units: dict[str, Piece] = {}
    for index, unit in enumerate(stored.units):
        place = f"units[{index}]"
        values = read(f"{place}.fields", {} if unit.fields is None else unit.fields, engine.unit_fields)
        if unit.id in units:
            problems.append(Problem(f"{place}.id", f"Another unit has the id {quote(unit.id)}."))
        if unit.at and unit.at not in board:
            problems.append(Problem(f"{place}.at", f"There is no cell {quote(unit.at)}."))
        if unit.side and unit.side not in stored.sides:
            hint = Names(stored.sides).hint(unit.side)
            problems.append(Problem(f"{place}.side", f"There is no side {quote(unit.side)}. {hint}"))
        units[unit.id] = frozen_piece(unit.id, unit.side, unit.kind, unit.at, values)
    values = read("fields", stored.fields, engine.game_fields)
    if not all(0 <= position < 1 << 60 for position in stored.rng.values()):
        problems.append(Problem("rng", "A stream's position is out of range."))
    try:
        seed_text(stored.seed)
    except RulewrightError as error:
        problems.append(Problem("seed", str(error)))
    state = make_state(
        board=board,
        units=units,
        values=values,
        sides=stored.sides,
        turn=stored.turn,
        phase=stored.phase,
        outcome=stored.outcome,
        steps=stored.steps,
        seed=stored.seed,
        positions=dict(stored.rng),
        pause=_load_pause(engine, stored, own_board, source),
    )
    if not problems and stored.paused is None:  # A position in the middle of a step may be half finished.
        found = engine.chains["check_state"](Turn(engine, state), None)
        problems += [Problem("", sentence) for sentences in found for sentence in sentences]
    if problems:
        raise InvalidData(source, problems[:100])
    return state
