"""A state as JSON data, and back."""

from __future__ import annotations

import json
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import attrs

from ..._core.base.equality import only_equals_default
from ..._core.base.errors import InvalidData, Problem, RuleError, RulewrightError, RulewrightWarning
from ..._core.base.fields import Field
from ..._core.base.limits import CELLS, NESTING, UNITS, enforce
from ..._core.base.names import Names, quote
from ..._core.base.values import Number, digest, native, plain
from ..._core.model.board import Board, dump_board, fingerprint
from ..._core.model.question import OpenQuestion, Question
from ..._core.model.rng import seed_text
from ..._core.model.state import Outcome, Pause, State, StepStart, pause_of
from ..._core.model.unit import Piece, make_piece
from ..._core.play.draft import Draft
from ..._core.play.engine import Engine
from ..._core.rules.turn import Turn
from ..files import bounded_copy, invalid
from .board_file import load_board
from .converters import converter_of, writer_of
from .event_file import StoredEvent, dump_event, load_event
from .structure import Mistakes, convert
from .versions import STATE, header, upgrade


@attrs.frozen
class _Unit:
    id: str
    side: str
    kind: str
    at: str
    fields: object = None


@attrs.frozen
class _Outcome:
    winners: tuple[str, ...]
    reason: str
    code: str = ""
    fields: Mapping[str, object] = attrs.field(factory=dict)
    scores: Mapping[str, Number] = attrs.field(factory=dict)
    stakes: Number | None = None

    def __attrs_post_init__(self) -> None:
        try:
            Outcome(scores=self.scores, stakes=self.stakes)
        except RulewrightError as error:
            raise ValueError(str(error)) from None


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
class _Rules:
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    settings: Mapping[str, object] = attrs.field(factory=dict)


@attrs.frozen
class _State:
    seed: str
    rng: Mapping[str, int]
    steps: int = attrs.field(metadata={"minimum": 0})
    turn: int
    phase: str
    sides: tuple[str, ...]
    outcome: _Outcome | None
    board: object
    units: tuple[_Unit, ...]
    fields: object
    paused: _Pause | None = None
    ruleset: str = ""
    rules: _Rules | None = None


class Unsavable(RuleError):
    """A state holds something that would not load as itself. Users get it as a plain ``RuleError``.

    :param where: The unit's id, or None for the game; the name of its field or attribute; and the value.
    """

    def __init__(self, message: str, where: tuple[str | None, str, object] | None = None) -> None:
        super().__init__(f"The state cannot be saved, since it would not load again. {message}")
        self._where = where

    def is_in(self, turn: Draft) -> bool:
        """Whether a rule has written the value by now."""
        if self._where is None:
            return False
        id, name, value = self._where
        holder = turn if id is None else turn.units.get(id)
        held = holder and holder._values.get(name, getattr(holder, name, ...) if id else ...)
        return holder is not None and type(held) is type(value) and repr(held) == repr(value)


_WriteValue = Callable[[Piece | None, str, Any], Any]


def _values(holder: State | Piece, write: _WriteValue) -> dict[str, Any]:
    unit, values, data = holder if isinstance(holder, Piece) else None, holder._values, {}
    for name in sorted(values):
        try:
            data[name] = write(unit, name, values[name])
        except (Mistakes, RuleError) as error:
            problem = error.problems()[0] if isinstance(error, Mistakes) else error
            of = "the game" if unit is None else f"the unit {quote(unit.id)}"
            raise Unsavable(
                f"The field {name} of {of}: {problem}",
                (None if unit is None else unit.id, name, values[name]),
            ) from None
    return data


def _untyped(unit: Piece | None, name: str, value: Any) -> Any:
    return plain(value, defaults=False)


def _position(state: State, write_board: Callable[[Board], object], write: _WriteValue) -> dict[str, Any]:
    pause = pause_of(state)
    return {
        "seed": state.seed,
        "rng": dict(sorted(state._positions.items())),
        "steps": state.steps,
        "turn": native(state.turn),
        "phase": state.phase,
        "sides": list(state.sides),
        "outcome": plain(state.outcome, defaults=False),
        "board": write_board(state.board),
        "units": [
            {"id": id, "side": unit.side, "kind": unit.kind, "at": unit.at, "fields": _values(unit, write)}
            for id, unit in state.units.items()
        ],
        "fields": _values(state, write),
        **({} if pause is None else {"paused": _pause(pause, write_board, write)}),
    }


def _pause(pause: Pause, write_board: Callable[[Board], object], write: _WriteValue) -> dict[str, Any]:
    opening = pause.opening
    return {
        "start": _position(opening.state, write_board, write),
        "orders": [str(order) for order in opening.orders],
        "host": opening.host,
        "dropped": [dump_event(event) for event in opening.dropped],
        "draws": plain(pause.draws),
        "answers": list(pause.answers),
        "question": plain(pause.question),
    }


def dump(engine: Engine, state: State) -> dict[str, Any]:
    """The state as JSON data that has passed the checks which loading makes."""
    writer = writer_of(engine)

    def write(unit: Piece | None, name: str, value: Any) -> Any:
        field = (engine.game_fields if unit is None else engine.unit_fields).get(name)
        return plain(value, defaults=False) if field is None else writer.stored(value, field.type)

    position = _position(state, lambda board: None, write)  # The boards are large, and checked only once.
    data = {**header(STATE), "ruleset": engine.name, "rules": plain(engine.assembly.overrides._asdict())}
    try:
        check_size(position, engine.limits, "state")
        position = _bounded(engine, position, "state")
        convert(position, _State, "state")
    except InvalidData as error:
        raise _unsavable(state, error.problems[0]) from None
    pause = pause_of(state)
    for each in (state,) if pause is None else (state, pause.opening.state):
        for problem in _flaws(engine, each):
            raise _unsavable(each, problem)
    position["board"] = write_board(engine, state.board)
    if pause is not None:
        position["paused"]["start"]["board"] = write_board(engine, pause.opening.state.board)
    return {**data, **position}


def _bounded(engine: Engine, data: Any, source: str) -> Any:
    """A paused state holds its step's start two levels down, which must not count as nesting."""
    headroom = 2 if isinstance(data, Mapping) and "paused" in data else 0
    limits = {**engine.limits, NESTING.name: engine.limits[NESTING.name] + headroom}
    return bounded_copy(data, source, limits, written_by_hand=False)


def _unsavable(state: State, problem: Problem) -> Unsavable:
    """A problem with its unit named, where loading gives only its place in the list."""
    if found := re.fullmatch(r"units\[(\d+)\]\.(?:fields\.)?(\w+).*", problem.place):
        unit, name = list(state.units.values())[int(found[1])], found[2]
        where = unit.id, name, unit._values.get(name, getattr(unit, name, None))
        return Unsavable(f"The `{name}` of the unit {quote(unit.id)}: {problem.message}", where)
    name = re.split(r"[.\[]", problem.place.removeprefix("fields."))[0]
    return Unsavable(str(problem), (None, name, state._values[name]) if name in state._values else None)


def write_board(engine: Engine, board: Board) -> Any:
    data = plain(dump_board(board))
    try:
        if board.cached(fingerprint) not in engine.cached(_boards):
            _read_board(
                engine,
                bounded_copy({"board": data}, "state", engine.limits, written_by_hand=False)["board"],
                "state",
            )
    except InvalidData as error:
        raise Unsavable(str(error.problems[0])) from None
    return data


def _boards(engine: Engine) -> dict[str, Board]:
    """The last few boards that were read, since a host saves and loads the same ones again and again."""
    return {}


def _read_board(engine: Engine, data: Any, source: str) -> Board:
    boards = engine.cached(_boards)
    try:
        key = digest(data)
    except TypeError:  # It is not JSON data, and reading it will say where.
        return load_board(engine, data, None, source)
    if (board := boards.get(key)) is None:
        if len(boards) >= 4:
            boards.clear()
        board = boards[key] = load_board(engine, data, None, source)
    return board


def state_digest(state: State) -> str:
    """A hash of what play has made. It omits sentences, which an upgrade may reword."""
    position = _position(state, lambda board: board.cached(fingerprint), _untyped)
    if paused := position.get("paused"):
        paused["question"] = [paused["question"][key] for key in ("side", "name", "options")]
        del paused["dropped"]
    position["outcome"] = state.outcome and list(state.outcome.winners)
    if state.outcome and state.outcome.scores:
        position["scores"] = plain(state.outcome.scores)
    try:
        return digest(position)
    except (TypeError, ValueError) as error:
        raise Unsavable(
            f"Its turn, phase, sides, or a unit's side, kind or cell is wrong: {error}."
        ) from None


def check_size(data: Any, limits: Mapping[str, int] | None, source: str) -> None:
    """Refuse a table with too many units or cells before reading any, whatever else is wrong with it."""

    def part(table: Any, key: str) -> Any:
        found = table.get(key) if isinstance(table, Mapping) else None
        return found if isinstance(found, (list, Mapping)) else ()

    for position in (data, part(part(data, "paused"), "start")):
        board = part(position, "board")
        in_rows = sum(len(row) - row.count(None) for row in part(board, "rows") if isinstance(row, list))
        enforce(UNITS, limits, len(part(position, "units")), f"{source}: the state has {{}} units")
        enforce(CELLS, limits, in_rows + len(part(board, "cells")), f"{source}: the board has {{}} cells")


def load(
    engine: Engine, data: Any, own_board: Board | None, source: str = "dump", in_match: bool = False
) -> State:
    check_size(data, engine.limits, source)
    data = upgrade(_bounded(engine, data, source), STATE, source)
    stored = convert(data, _State, source)
    if stored.ruleset != engine.name:
        raise invalid(source, "ruleset", f"This state is of {quote(stored.ruleset)}, not of {engine.name!r}.")
    state = _load_position(engine, stored, own_board, source)
    if stored.rules is not None and (changes := list(_changes(engine, stored.rules, in_match))):
        listed = "; ".join(changes[:8]) + ("; and more" if len(changes) > 8 else "")
        _warn(f"{source}: This was saved under other rules, and will play on differently. Now {listed}.")
    return state


def _changes(engine: Engine, saved: _Rules, in_match: bool) -> Iterator[str]:
    """How the rules differ from those of a dump. A match brings its own settings, whatever the defaults."""
    now = engine.assembly.overrides
    for id in sorted({*saved.added} ^ {*now.added}):
        yield f"{quote(id)} is {'added' if id in now.added else 'missing'}"
    for id in sorted({*saved.removed} ^ {*now.removed}):
        yield f"{quote(id)} is {'removed' if id in now.removed else 'back'}"
    for name in () if in_match else sorted({*saved.settings, *now.settings}):
        value = json.loads(json.dumps(now.settings.get(name, plain(engine.settings.get(name)))))
        if name not in saved.settings or (name in engine.settings and saved.settings[name] != value):
            was = quote(saved.settings[name]) if name in saved.settings else "its default"
            yield f"the setting {name} is {quote(value)}, not {was}"


def _warn(message: str) -> None:
    """Warn in the name of the caller's line, however deep in this package the loading began."""
    frame, level = sys._getframe(), 1
    while frame.f_back and str(frame.f_globals.get("__package__")).startswith("rulewright._"):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, RulewrightWarning, stacklevel=level)


def _flaws(engine: Engine, state: State) -> list[Problem]:
    """What is wrong with a position whose values are all of the right types."""
    problems, sides = [], state.sides
    for index, unit in enumerate(state.units.values()):
        if unit.at and unit.at not in state.board:
            problems.append(Problem(f"units[{index}].at", f"There is no cell {quote(unit.at)}."))
        if unit.side and unit.side not in sides:
            message = f"There is no side {quote(unit.side)}. {Names(sides).hint(unit.side)}"
            problems.append(Problem(f"units[{index}].side", message))
        if len(problems) >= 100:
            break
    if problems or pause_of(state):  # A position in the middle of a step may be half finished.
        return problems
    found = engine.chains["check_state"](Turn(engine, state), None)
    return [Problem("", sentence) for sentences in found for sentence in sentences]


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
        StepStart(
            start,
            paused.orders,
            paused.host,
            tuple(load_event(event, start.sides) for event in paused.dropped),
        ),
        paused.draws,
        paused.answers,
        OpenQuestion(asked.side, asked.name, asked.options, plain(asked.fields), asked.sentence, asked.rule),
    )


def _load_position(engine: Engine, stored: _State, own_board: Board | None, source: str) -> State:
    board = (
        _read_board(engine, stored.board, source)
        if own_board is None
        else load_board(engine, stored.board, own_board, source)
    )
    reader = converter_of(engine).reader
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
                value = reader(fields[name].type)(value)
            except Mistakes as mistakes:
                problems.extend(mistakes.problems(place, name))
            if value != fields[name].default or only_equals_default(fields[name], value):
                values[name] = value
        return values

    units: dict[str, Piece] = {}
    for index, unit in enumerate(stored.units):
        place = f"units[{index}]"
        values = read(f"{place}.fields", {} if unit.fields is None else unit.fields, engine.unit_fields)
        if unit.id in units:
            problems.append(Problem(f"{place}.id", f"Another unit has the id {quote(unit.id)}."))
        units[unit.id] = make_piece(unit.id, unit.side, unit.kind, unit.at, values)
    values = read("fields", stored.fields, engine.game_fields)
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
        pause=_load_pause(engine, stored, own_board, source),
    )
    if problems := problems or _flaws(engine, state):
        raise InvalidData(source, problems[:100])
    return state
