"""Finding, reading and checking a scenario, and starting a game from it."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from .._core.base.errors import FileError, InvalidData, RulewrightError
from .._core.base.fields import Field, GameField, ScenarioField
from .._core.base.limits import UNITS, enforce
from .._core.base.names import Names, fold, quote
from .._core.model.board import Board, first_flaw
from .._core.model.state import EMPTY, State
from .._core.model.unit import Unit
from .._core.play.engine import Engine
from .._core.play.start import set_up
from .._core.rules.plugin import NamedScenario
from .._core.rules.scenario import Scenario, ScenarioSource
from .._core.rules.turn import Turn
from .data_limits import bounded_copy, invalid
from .host_units import how_to_give, unit_entry
from .scenario_files import refuse_foreign, scenario_data
from .storage.board_file import read_board
from .storage.values.converters import converter_of
from .storage.values.mistakes import Mistakes
from .storage.values.structure import Key

ScenarioLike = str | os.PathLike[str] | Mapping[str, Any] | Scenario | None


def starting_scenario(
    engine: Engine, given: ScenarioLike, board: Board | None, units: Iterable[Unit] | None
) -> Scenario:
    """The scenario that the arguments of ``RuleSet.start`` stand for."""
    if units is None:
        return find_scenario(engine, given)
    found = _with_units(engine, {} if given is None and board is not None else given, units)
    _refuse_lacking_units(engine, found, board)
    return found


def _with_units(engine: Engine, given: ScenarioLike, units: Iterable[Unit]) -> Scenario:
    """The scenario, checked, with a host's own units in place of its own."""
    base = given if isinstance(given, Scenario) else _read_scenario(engine, given)
    data = {key: value for key, value in base._data.items() if fold(key) != "units"}
    data["units"] = bounded_copy([unit_entry(engine, unit) for unit in units], "units", engine.limits)
    scenario = Scenario(base.name, data)
    scenario.problems = list(base.problems)
    return _check_types(engine, scenario)


def find_scenario(engine: Engine, given: ScenarioLike) -> Scenario:
    """The scenario, checked for this rule set."""
    if isinstance(given, Scenario):
        return (
            given if given._checked_by is engine else _check_types(engine, Scenario(given.name, given._data))
        )
    if given is None or (isinstance(given, str) and given in engine.declared(NamedScenario)):
        return engine.cached(_read_and_check, given)
    return _read_and_check(engine, given)


def _read_and_check(engine: Engine, given: ScenarioLike) -> Scenario:
    return _check_types(engine, _read_scenario(engine, given))


def _refuse_lacking_units(engine: Engine, scenario: Scenario, board: Board | None) -> None:
    """Refuse a host's unit if neither it nor set-up gives it a field that is ``needed``."""
    needed = [field for field in engine.unit_fields.values() if field.needed]
    lacking = [
        (it["id"], field) for it in scenario._data["units"] for field in needed if field.name not in it
    ]
    units = start(engine, scenario, "0", board).units if lacking else {}
    for id, field in lacking:
        if id in units and units[id][field] == field.default:
            raise invalid("units", f"{id}.{field.name}", f"It is missing. {how_to_give(field.name)}")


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
    fields: list[Field[Any]] = [*engine.declared(ScenarioField, removed=True).values()]
    fields += [field for field in engine.game_fields.values() if field.scenario]
    return [name for field in fields for name in (field.name, *field.was)]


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
    return converter_of(engine).table(keys)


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
        scenario._cache[Board] = read_board(engine, scenario._values["board"], None, scenario.name)
    board: Board = scenario._cache[Board]
    return board


def start(engine: Engine, checked: Scenario, seed: str, board: Board | None, legacy: bool = False) -> State:
    if board is not None and not isinstance(board, Board):
        raise RulewrightError(f"A board must be a subclass of rw.Board, not {quote(board)}.")
    if board is not None and (flaw := board.cached(first_flaw)):
        raise invalid("board", "", flaw)
    chosen = _own_board(engine, checked) if board is None else board
    return set_up(engine, checked, seed, chosen, shares_cache=board is None, legacy=legacy)
