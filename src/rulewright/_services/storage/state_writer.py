"""A state as JSON data, and its digest."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Callable, Mapping
from typing import Any

from ..._core.base.errors import InvalidData, Problem, RuleError
from ..._core.base.limits import UNITS, enforce
from ..._core.base.names import quote
from ..._core.base.values import digest, native, plain
from ..._core.model.board import Board, fingerprint
from ..._core.model.state import Pause, State, pause_of
from ..._core.model.unit import Piece
from ..._core.play.engine import Engine
from .board_file import check_board, write_board
from .event_file import dump_event
from .field_upgrades import defaults_of
from .saved_rules import rules_of, versions_of
from .simple_values import doubtful_part
from .state_format import StoredState, bounded, flaws
from .values.converters import writer_of
from .values.mistakes import Mistakes
from .values.structure import convert
from .versions import STATE, header

_WriteFields = Callable[[State | Piece], dict[str, Any]]
_MOST_NAMINGS = 256


def dump(engine: Engine, state: State) -> dict[str, Any]:
    """The state as JSON data that has passed the checks which loading makes."""
    _check_unit_count(engine, state)
    position = _checked_position(engine, state)
    _check_consistency(engine, state)
    data = {
        **header(STATE),
        "ruleset": engine.name,
        "rules": plain(engine.cached(rules_of)),
        "versions": dict(engine.cached(versions_of)),
        "defaults": plain(engine.cached(defaults_of)),
        **position,
        "board": write_board(state.board),
    }
    if pause := pause_of(state):
        data["paused"]["start"]["board"] = write_board(pause.opening.state.board)
        if pause.opening.legacy:
            data["paused"]["legacy"] = True
    return data


def check_changes(engine: Engine, state: State, before: State) -> None:
    """Raise ``RuleError`` unless a state can be dumped, given that its step began from one that could."""
    _check_unit_count(engine, state)
    if (doubtful := doubtful_part(engine, state, before)) is not None:
        _checked_position(engine, doubtful)
    _check_consistency(engine, state)


def _check_unit_count(engine: Engine, state: State) -> None:
    enforce(UNITS, engine.limits, len(state.units), "state: the state has {} units")


def _checked_position(engine: Engine, state: State) -> dict[str, Any]:
    """What play has made, as JSON data that loads as itself. The boards, which are large, are left out."""
    position = _position(state, lambda board: None, functools.partial(_stored_fields, engine))
    try:
        checked: dict[str, Any] = bounded(engine, position, "state")
        convert(checked, StoredState, "state")
    except InvalidData as error:
        raise _unsavable(_with_unit_named(state, error.problems[0])) from None
    return checked


def _check_consistency(engine: Engine, state: State) -> None:
    """Check the board, that units and entries are where they can be, and the ``check_state`` rules."""
    pause = pause_of(state)
    for each in (state,) if pause is None else (state, pause.opening.state):
        try:
            check_board(engine, each.board)
            problems = flaws(engine, each)
        except InvalidData as error:
            problems = list(error.problems)
        if problems:
            raise _unsavable(_with_unit_named(each, problems[0]))


def _unsavable(reason: str) -> RuleError:
    return RuleError(f"The state cannot be saved, since it would not load again. {reason}")


def _with_unit_named(state: State, problem: Problem) -> str:
    """Loading gives only a unit's place in the list."""
    if found := re.fullmatch(r"units\[(\d+)\]\.(?:fields\.)?(\w+).*", problem.place):
        return f"The `{found[2]}` of the unit {quote(list(state.units)[int(found[1])])}: {problem.message}"
    return str(problem)


def has_digest(engine: Engine, state: State, recorded: str) -> bool:
    """Whether a digest is this state's, with its fields under their present names or former ones."""
    if state_digest(state) == recorded:
        return True
    fields = [field for field in (*engine.game_fields.values(), *engine.unit_fields.values()) if field.was]
    # A record does not say which of the renamings came after it.
    namings = itertools.product(*([(it.name, name) for name in (*it.was, it.name)] for it in fields))
    return any(state_digest(state, dict(it)) == recorded for it in itertools.islice(namings, _MOST_NAMINGS))


def state_digest(state: State, names: Mapping[str, str] | None = None) -> str:
    """A hash of what play has made. It omits sentences, which an upgrade may reword.

    :param names: Other names for some of the fields.
    """
    position = _position(state, lambda board: board.cached(fingerprint), _plain_fields)
    if names:
        for each in (position, position["paused"]["start"]) if "paused" in position else (position,):
            for holder in (each, *each["units"]):
                holder["fields"] = {names.get(name, name): it for name, it in holder["fields"].items()}
    if paused := position.get("paused"):
        paused["question"] = [paused["question"][key] for key in ("side", "name", "options")]
        del paused["dropped"]
    position["outcome"] = state.outcome and list(state.outcome.winners)
    if state.outcome and state.outcome.scores:
        position["scores"] = plain(state.outcome.scores)
    try:
        return digest(position)
    except (TypeError, ValueError) as error:
        raise _unsavable(
            f"Its turn, phase, sides, or a unit's side, kind or cell is wrong: {error}."
        ) from None


def _position(state: State, write_board: Callable[[Board], object], write: _WriteFields) -> dict[str, Any]:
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
            {"id": id, "side": unit.side, "kind": unit.kind, "at": unit.at, "fields": write(unit)}
            for id, unit in state.units.items()
        ],
        "fields": write(state),
        **({} if pause is None else {"paused": _pause(pause, write_board, write)}),
    }


def _pause(pause: Pause, write_board: Callable[[Board], object], write: _WriteFields) -> dict[str, Any]:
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


def _plain_fields(holder: State | Piece) -> dict[str, Any]:
    data: dict[str, Any] = plain(holder._values, defaults=False)
    return data


def _stored_fields(engine: Engine, holder: State | Piece) -> dict[str, Any]:
    """The fields of the game or of a unit, each as data that has been read back as the same value."""
    fields = engine.unit_fields if isinstance(holder, Piece) else engine.game_fields
    writer, data = writer_of(engine), {}
    for name, value in sorted(holder._values.items()):
        field = fields.get(name)
        try:
            data[name] = plain(value, defaults=False) if field is None else writer.stored(value, field.type)
        except (Mistakes, RuleError) as error:
            problem = error.problems()[0] if isinstance(error, Mistakes) else error
            of = f"the unit {quote(holder.id)}" if isinstance(holder, Piece) else "the game"
            raise _unsavable(f"The field {name} of {of}: {problem}") from None
    return data
