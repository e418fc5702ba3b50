"""From a scenario's name, file or mapping to the first state."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from ..._services.files import bounded_copy, invalid
from ..._services.scenario_files import refuse_foreign, scenario_data
from ..._services.storage.board_file import load_board
from ..._services.storage.structure import Key, Mistakes
from ..base.errors import FileError, InvalidData, LimitExceeded, Problem, RulewrightError
from ..base.fields import GameField, ScenarioField
from ..base.limits import CELLS, UNITS, enforce
from ..base.names import Names, fold, quote
from ..base.values import plain
from ..model.board import Board, first_flaw
from ..model.boards import NO_BOARD
from ..model.state import EMPTY, State, blank_state
from ..model.unit import Piece, Unit
from ..model.unit_entry import UnitEntry
from ..rules.draft import Draft
from ..rules.plugin import NamedScenario
from ..rules.scenario import Scenario, ScenarioSource
from ..rules.turn import Turn
from ..rules.view import UNIT_KEYS
from .engine import Engine
from .step import finish

ScenarioLike = str | os.PathLike[str] | Mapping[str, Any] | Scenario | None


def find_scenario(engine: Engine, given: ScenarioLike, units: Iterable[Unit] | None = None) -> Scenario:
    """The scenario, checked for this rule set, with a host's own units in place of its own."""
    if units is not None:
        base = given if isinstance(given, Scenario) else _read_scenario(engine, given)
        data = {key: value for key, value in base._data.items() if fold(key) != "units"}
        data["units"] = bounded_copy([_unit_entry(engine, unit) for unit in units], "units", engine.limits)
        scenario = Scenario(base.name, data)
        scenario.problems = list(base.problems)
        return _check_types(engine, scenario)
    if isinstance(given, Scenario):
        return (
            given if given._checked_by is engine else _check_types(engine, Scenario(given.name, given._data))
        )
    if given is None or (isinstance(given, str) and given in engine.declared(NamedScenario)):
        return engine.cached(_read_and_check, given)
    return _read_and_check(engine, given)


def _read_and_check(engine: Engine, given: ScenarioLike) -> Scenario:
    return _check_types(engine, _read_scenario(engine, given))


def _unit_entry(engine: Engine, unit: Unit) -> dict[str, Any]:
    if not isinstance(unit, Unit):
        raise RulewrightError(f"A unit needs an id, a side, a kind and `at`, and {quote(unit)} lacks one.")
    names = [*UNIT_KEYS, *(name for name, field in engine.unit_fields.items() if field.scenario)]
    values = {name: getattr(unit, name, None) for name in names}
    if isinstance(unit, Piece):
        values |= {name: value for name, value in unit._values.items() if name in values}
    return {name: plain(value) for name, value in values.items() if value is not None}


def _read_scenario(engine: Engine, given: ScenarioLike) -> Scenario:
    named = engine.declared(NamedScenario)
    given = (engine.assembly.default_scenario or {}) if given is None else given
    name = "scenario" if isinstance(given, Mapping) else str(given)
    encoding = None
    if isinstance(given, str):
        if given in named or (not os.path.isfile(given) and Names(named).find(given)):
            found = named[Names(named).find(given) or given]
            given, encoding = found.source, found.encoding
        elif not os.path.exists(given) and not os.path.splitext(given)[1]:
            raise FileError(
                f"{quote(given)} is neither a file nor a bundled scenario. {Names(named).hint(given)}"
            )
    if not isinstance(given, (Mapping, str, os.PathLike)):
        raise RulewrightError(f"A scenario is a bundled name, a path or a mapping, not {quote(given)}.")
    data = scenario_data(given, name, engine.limits, _scenario_keys(engine), encoding)
    source = ScenarioSource(data, name, None if isinstance(given, Mapping) else Path(given).parent)
    _check_ruleset(engine, source)
    if "expand_scenario" in engine.implemented:
        engine.chains["expand_scenario"](Turn(engine, EMPTY), source)
        source.data = bounded_copy(source.data, name, engine.limits)
    scenario = Scenario(name, source.data)
    scenario.problems = source._problems[:100]
    return scenario


def _scenario_keys(engine: Engine) -> list[str]:
    game_fields = (name for name, field in engine.game_fields.items() if field.scenario)
    return [*engine.declared(ScenarioField, removed=True), *game_fields]


def _check_ruleset(engine: Engine, source: ScenarioSource) -> None:
    """Said alone, since every other key of another game's scenario would be a mistake too."""
    for key, value in source.data.items():
        if fold(key) == "ruleset" and not (
            isinstance(value, str) and Names(engine.assembly.family).find(value)
        ):
            raise invalid(source.name, key, f"This scenario is for {quote(value)}, not for {engine.name!r}.")


def _scenario_reader(engine: Engine) -> Callable[[Any], dict[str, Any]]:
    """Reads a scenario's top-level keys. Those of removed rules are allowed, and never required."""
    keys = {"ruleset": Key(str), "board": Key(object)}
    for name, game_field in engine.declared(GameField, removed=True).items():
        if game_field.scenario:
            keys[name] = Key.of(game_field)
    for name, field in engine.declared(ScenarioField, removed=True).items():
        key = Key.of(field)
        keys[name] = key if name in engine.declared(ScenarioField) else key._replace(required=False)
    return engine.converter.table(keys)


def _check_types(engine: Engine, scenario: Scenario) -> Scenario:
    if isinstance(units := scenario._data.get("units"), list):
        enforce(UNITS, engine.limits, len(units), f"{scenario.name}: the scenario has {{}} units")
    scenario._checked_by = engine
    read = engine.cached(_scenario_reader)
    places = []
    try:
        scenario._values = read(scenario._data)
    except Mistakes as mistakes:
        refuse_foreign(scenario._data, scenario.name, _scenario_keys(engine))
        reported = {problem.place for problem in scenario.problems}
        scenario.problems += [problem for problem in mistakes.problems() if problem.place not in reported]
        places = [place for place, _ in mistakes.found]
    if not scenario.problems:
        return scenario
    # Set-up may find more. It can still run if the scenario reads well without the keys that were wrong.
    try:
        scenario._values = read(_without(scenario._data, places))
    except Mistakes:
        pass
    else:
        if all(len(place) > 1 or place[0] not in engine.declared(ScenarioField) for place in places):
            start(engine, scenario, "0", None)
    raise InvalidData(scenario.name, scenario.problems)


def _without(data: dict[str, Any], places: Iterable[tuple[str | int, ...]]) -> dict[str, Any]:
    data = copy.deepcopy(data)
    for *parents, last in places:
        table: Any = data
        for key in parents:
            table = table[key]
        if isinstance(table, dict):
            table.pop(last, None)
    return data


def _own_board(engine: Engine, scenario: Scenario) -> Board | None:
    """The board that a scenario holds as a dump does, unless the game has its own use for the key."""
    if "board" not in scenario._values or any(
        "board" in engine.declared(kind, removed=True) for kind in (ScenarioField, GameField)
    ):
        return None
    if Board not in scenario._cache:
        scenario._cache[Board] = load_board(engine, scenario._values["board"], None, scenario.name)
    board: Board = scenario._cache[Board]
    return board


def _misplaced_units(turn: Turn, entries: Any) -> list[Problem]:
    """The cells and sides that a scenario's units name and the game lacks, so that no game need check."""
    problems: list[Problem] = []
    board = turn.board
    for index, entry in enumerate(entries if isinstance(entries, tuple) else ()):
        if len(problems) < 100 and isinstance(entry, UnitEntry) and (unit := turn.peek.get(entry.id)):
            if unit.at == entry.at != "" and board is not NO_BOARD and unit.at not in board:
                hint = board.cached(_cell_names).hint(unit.at)
                problems.append(Problem(f"units[{index}].at", f"There is no cell {quote(unit.at)}. {hint}"))
            if unit.side == entry.side != "" and turn.sides and unit.side not in turn.sides:
                hint = Names(turn.sides).hint(unit.side)
                problems.append(
                    Problem(f"units[{index}].side", f"There is no side {quote(unit.side)}. {hint}")
                )
    return problems


def _repeated_ids(entries: Any) -> list[Problem]:
    ids = [getattr(entry, "id", None) for entry in entries] if isinstance(entries, tuple) else []
    first = {id: index for index, id in reversed(list(enumerate(ids)))}
    return [
        Problem(f"units[{index}].id", f"Another unit has the id {quote(id)}.")
        for index, id in enumerate(ids)
        if id and first[id] != index
    ][:100]


def _cell_names(board: Board) -> Names:
    return Names(board.cells)


def start(engine: Engine, checked: Scenario, seed: str, board: Board | None) -> State:
    if board is not None and not isinstance(board, Board):
        raise RulewrightError(f"A board must be a subclass of rw.Board, not {quote(board)}.")
    if board is not None and (flaw := board.cached(first_flaw)):
        raise invalid("board", "", flaw)
    shares_cache = board is None
    if board is None:
        board = _own_board(engine, checked)
    scenario = Scenario(checked.name, checked._data)
    scenario._values, scenario.problems, scenario.board = checked._values, list(checked.problems), board
    scenario._cache = checked._cache if shares_cache else {}
    turn = Draft(engine, blank_state(NO_BOARD if board is None else board, seed))
    for name, field in engine.game_fields.items():
        if field.scenario and name in scenario._values:
            turn[field] = scenario._values[name]
    entries = scenario._values.get("units")
    try:
        engine.chains["setup"](turn, scenario)
        enforce(CELLS, engine.limits, len(turn.board.cells), "The board has {} cells")
    except InvalidData as error:
        scenario.problems += error.problems
    except LimitExceeded as error:
        raise LimitExceeded(f"{scenario.name}: {error}", error.limit) from None
    except Exception:
        scenario.problems = scenario.problems or _repeated_ids(entries) or _misplaced_units(turn, entries)
        # After a mistake, a later rule may well trip over what is missing.
        if not scenario.problems:
            raise
    if not turn.sides:
        turn.sides = dict.fromkeys(unit.side for unit in turn.peek.values() if unit.side)
    if problems := scenario.problems or _misplaced_units(turn, entries):
        raise InvalidData(scenario.name, dict.fromkeys(problems))
    return finish(engine, turn, steps=0).state
