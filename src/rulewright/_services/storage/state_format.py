"""The layout of a dump, and the checks that writing and reading one both make."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice
from typing import Any

import attrs

from ..._core.base.errors import Problem, RulewrightError
from ..._core.base.keyed_fields import KeyedField
from ..._core.base.limits import CELLS, NESTING, UNITS, enforce
from ..._core.base.names import Names, quote
from ..._core.base.values import Number
from ..._core.model.outcome import Outcome
from ..._core.model.state import State, pause_of
from ..._core.play.engine import Engine
from ..._core.rules.turn import Turn
from ..data_limits import bounded_copy
from .event_file import StoredEvent


@attrs.frozen
class SavedRules:
    """The rules that a state was dumped under. Format 2 has only the first three."""

    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    settings: Mapping[str, object] = attrs.field(factory=dict)
    add: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    ids: tuple[str, ...] | None = None


@attrs.frozen
class Defaults:
    """The values of all that a dump leaves out, by name."""

    fields: Mapping[str, object]
    entries: Mapping[str, object]
    """Those of each side or cell, for the fields that have entries."""
    units: Mapping[str, object]
    settings: Mapping[str, object]


@attrs.frozen
class _Unit:
    id: str
    side: str
    kind: str
    at: str
    fields: Mapping[str, object] = attrs.field(factory=dict)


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
    start: StoredState
    orders: tuple[str, ...]
    host: bool
    dropped: tuple[StoredEvent, ...]
    draws: tuple[tuple[str, int], ...]
    answers: tuple[str, ...]
    question: _Question
    legacy: bool = False


@attrs.frozen
class StoredState:
    seed: str
    rng: Mapping[str, int]
    steps: int = attrs.field(metadata={"minimum": 0})
    turn: int
    phase: str
    sides: tuple[str, ...]
    outcome: _Outcome | None
    board: object
    units: tuple[_Unit, ...]
    fields: Mapping[str, object]
    paused: _Pause | None = None
    ruleset: str = ""
    rules: SavedRules | None = None
    versions: Mapping[str, str] = attrs.field(factory=dict)
    defaults: Defaults | None = None


def bounded(engine: Engine, data: Any, source: str) -> Any:
    """A paused state holds its step's start two levels down, which must not count as nesting."""
    headroom = 2 if isinstance(data, Mapping) and "paused" in data else 0
    limits = {**engine.limits, NESTING.name: engine.limits[NESTING.name] + headroom}
    return bounded_copy(data, source, limits, written_by_hand=False)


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


def flaws(engine: Engine, state: State) -> list[Problem]:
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
    for name, entries in state._values.items():
        if isinstance(field := engine.game_fields.get(name), KeyedField):
            strange = filter(None, (field.unknown_key(state, key) for key in entries))
            problems += [Problem(f"fields.{name}", sentence) for sentence in islice(strange, 1)]
    if problems or pause_of(state):  # A position in the middle of a step may be half finished.
        return problems
    found = engine.chains["check_state"](Turn(engine, state), None)
    return [Problem("", sentence) for sentences in found for sentence in sentences]
