"""Scenarios: from a name, a file or a mapping to the first state."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from ._board import Board, first_flaw
from ._boards import NO_BOARD
from ._declarations import NamedScenario
from ._errors import FileError, InvalidData, LimitExceeded, Problem, RulewrightError
from ._fields import GameField, ScenarioField, UnitField
from ._files import bounded_copy, invalid, read_data
from ._limits import CELLS, UNITS, enforce
from ._play import finish
from ._state import State, make_state
from ._text import Names, fold, quote
from ._turn import Draft, Turn
from ._unit import Piece, Unit
from ._values import plain
from ._view import UNIT_KEYS

if TYPE_CHECKING:
    from ._convert import Converter
    from ._engine import Engine

T = TypeVar("T")
EMPTY = make_state(NO_BOARD, {}, {}, (), 1, "", None, 0, "", {})


@attrs.define
class ScenarioSource:
    """A scenario's raw data, for ``expand_scenario`` rules to change in place."""

    data: dict[str, Any]
    """The data, unchecked."""
    name: str
    """What messages call it, such as its file's path."""
    folder: Path | None
    """The folder of its file. It is None for a mapping, which may come from a stranger and names no files."""
    _problems: list[Problem] = attrs.field(factory=list, init=False)

    def report(self, place: str, message: str) -> None:
        """Note a mistake and its place. It is raised with those that checking and set-up go on to find."""
        self._problems.append(Problem(place, message))


class Scenario:
    """A scenario whose keys and types have been checked. ``scenario[FIELD]`` reads a top-level key.

    ``rules.scenario`` makes one, and ``start`` takes it any number of times without reading it again.
    """

    def __init__(self, name: str, data: dict[str, Any]) -> None:
        self.name = name
        """What messages call it, such as its file's path."""
        self.board: Board | None = None
        """During set-up, the host's own board if it gave one. It is ``turn.board`` already."""
        self.problems: list[Problem] = []
        """The mistakes reported so far."""
        self._data = data
        self._values: dict[str, Any] = {}
        self._engine: Engine | None = None
        self._cache: dict[object, Any] = {}

    @property
    def data(self) -> dict[str, Any]:
        """A copy of it as JSON data."""
        data: dict[str, Any] = plain(self._data)
        return data

    def __getitem__(self, field: ScenarioField[T] | GameField[T]) -> T:
        value: T = self._values.get(field.name, field.default)
        return value

    def __contains__(self, field: ScenarioField[Any] | GameField[Any]) -> bool:
        """Whether the scenario gives this key."""
        return field.name in self._values

    def report(self, place: str, message: str) -> None:
        """Note a mistake and its place, such as ``units[2].at``. ``start`` raises once set-up ends."""
        self.problems.append(Problem(place, message))
        if len(self.problems) >= 100:
            raise InvalidData(self.name, [Problem("", "There may be more mistakes than these.")])

    def cached(self, function: Callable[[Turn, Scenario], T], turn: Turn) -> T:
        """``function(turn, scenario)``, worked out once for all the games that start from this scenario.

        The function gets an empty, read-only turn. A result is not kept while any mistake stands reported.
        """
        if function in self._cache:
            kept: T = self._cache[function]
            return kept
        reader = Turn(turn._engine, EMPTY)
        reader._rule, reader._depth = turn._rule, turn._depth
        result = function(reader, self)
        if not self.problems:
            self._cache[function] = result
        return result

    def __reduce__(self) -> tuple[Any, ...]:
        return Scenario, (self.name, self._data)

    def __repr__(self) -> str:
        return f"<Scenario {self.name}>"


ScenarioLike = str | os.PathLike[str] | Mapping[str, Any] | Scenario | None


def converter(engine: Engine) -> Converter:
    from ._convert import Converter, Key

    if Converter not in engine.cache:
        known = engine.declared(UnitField, removed=True)
        keys = {name: Key.of(field) for name, field in known.items() if field.scenario}
        engine.cache[Converter] = Converter(keys, known.keys() - engine.unit_fields, engine.assembly.absent)
    found: Converter = engine.cache[Converter]
    return found


def find_scenario(engine: Engine, given: ScenarioLike, units: Iterable[Unit] | None = None) -> Scenario:
    """The scenario, checked for this rule set, with a host's own units in place of its own."""
    if units is not None:
        base = given if isinstance(given, Scenario) else _locate(engine, given)
        data = {key: value for key, value in base._data.items() if fold(key) != "units"}
        data["units"] = bounded_copy([_entry(engine, unit) for unit in units], "units", engine.limits)
        scenario = Scenario(base.name, data)
        scenario.problems = list(base.problems)
        return _check(engine, scenario)
    if isinstance(given, Scenario):
        return given if given._engine is engine else _check(engine, Scenario(given.name, given._data))
    if given is None or (isinstance(given, str) and given in engine.declared(NamedScenario)):
        if (Scenario, given) not in engine.cache:
            engine.cache[Scenario, given] = _check(engine, _locate(engine, given))
        bundled: Scenario = engine.cache[Scenario, given]
        return bundled
    return _check(engine, _locate(engine, given))


def _entry(engine: Engine, unit: Unit) -> dict[str, Any]:
    if not isinstance(unit, Unit):
        raise RulewrightError(f"A unit needs an id, a side, a kind and `at`, and {quote(unit)} lacks one.")
    names = [*UNIT_KEYS, *(name for name, field in engine.unit_fields.items() if field.scenario)]
    values = {name: getattr(unit, name, None) for name in names}
    if isinstance(unit, Piece):
        values |= {name: value for name, value in unit._values.items() if name in values}
    return {name: plain(value) for name, value in values.items() if value is not None}


def _locate(engine: Engine, given: ScenarioLike) -> Scenario:
    named = engine.declared(NamedScenario)
    given = (engine.assembly.default_scenario or {}) if given is None else given
    name = "scenario" if isinstance(given, Mapping) else str(given)
    if isinstance(given, str):
        if given in named or (not os.path.isfile(given) and Names(named).find(given)):
            given = named[Names(named).find(given) or given].source
        elif not os.path.exists(given) and not os.path.splitext(given)[1]:
            raise FileError(
                f"{quote(given)} is neither a file nor a bundled scenario. {Names(named).hint(given)}"
            )
    if isinstance(given, Mapping):
        source = ScenarioSource(bounded_copy(given, name, engine.limits), name, None)
    elif isinstance(given, (str, os.PathLike)):
        source = ScenarioSource(read_data(given, engine.limits), name, Path(given).parent)
    else:
        raise RulewrightError(f"A scenario is a bundled name, a path or a mapping, not {quote(given)}.")
    _check_ruleset(engine, source)
    if engine.registry.links("expand_scenario", ScenarioSource):
        engine.chains["expand_scenario"](Turn(engine, EMPTY), source)
        source.data = bounded_copy(source.data, name, engine.limits)
    scenario = Scenario(name, source.data)
    scenario.problems = source._problems[:100]
    return scenario


def _check_ruleset(engine: Engine, source: ScenarioSource) -> None:
    """Said alone, since every other key of another game's scenario would be a mistake too."""
    for key, value in source.data.items():
        if fold(key) == "ruleset" and not (
            isinstance(value, str) and Names(engine.assembly.family).find(value)
        ):
            raise invalid(source.name, key, f"This scenario is for {quote(value)}, not for {engine.name!r}.")


def _check(engine: Engine, scenario: Scenario) -> Scenario:
    from ._convert import Key, Mistakes

    if Key not in engine.cache:
        keys = {"ruleset": Key(str)}
        for name, game_field in engine.declared(GameField, removed=True).items():
            if game_field.scenario:
                keys[name] = Key.of(game_field)
        for name, field in engine.declared(ScenarioField, removed=True).items():
            key = Key.of(field)
            keys[name] = key if name in engine.declared(ScenarioField) else key._replace(required=False)
        engine.cache[Key] = converter(engine).table(keys)
    if isinstance(units := scenario._data.get("units"), list):
        enforce(UNITS, engine.limits, len(units), f"{scenario.name}: the scenario has {{}} units")
    scenario._engine = engine
    places = []
    try:
        scenario._values = engine.cache[Key](scenario._data)
    except Mistakes as mistakes:
        reported = {problem.place for problem in scenario.problems}
        scenario.problems += [problem for problem in mistakes.problems() if problem.place not in reported]
        places = [place for place, _ in mistakes.found]
    if not scenario.problems:
        return scenario
    # Set-up may find more. It can still run if the scenario reads well without the keys that were wrong.
    try:
        scenario._values = engine.cache[Key](_without(scenario._data, places))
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


def start(engine: Engine, checked: Scenario, seed: str, board: Board | None) -> State:
    if board is not None and not isinstance(board, Board):
        raise RulewrightError(f"A board must be a subclass of rw.Board, not {quote(board)}.")
    if board is not None and (flaw := board.cached(first_flaw)):
        raise invalid("board", "", flaw)
    scenario = Scenario(checked.name, checked._data)
    scenario._values, scenario.problems, scenario.board = checked._values, list(checked.problems), board
    scenario._cache = checked._cache if board is None else {}
    blank = make_state(NO_BOARD if board is None else board, {}, {}, (), 1, "", None, 0, seed, {})
    turn = Draft(engine, blank, None, False, False)
    for name, field in engine.game_fields.items():
        if field.scenario and name in scenario._values:
            turn[field] = scenario._values[name]
    try:
        engine.chains["setup"](turn, scenario)
        enforce(CELLS, engine.limits, len(turn.board.cells), "The board has {} cells")
    except InvalidData as error:
        scenario.problems += error.problems
    except LimitExceeded as error:
        raise LimitExceeded(f"{scenario.name}: {error}", error.limit) from None
    except Exception:
        # After a reported mistake, a later rule may well trip over what is missing.
        if not scenario.problems:
            raise
    if scenario.problems:
        raise InvalidData(scenario.name, dict.fromkeys(scenario.problems))
    if not turn.sides:
        turn.sides = dict.fromkeys(unit.side for unit in turn._units.table.values())
    return finish(turn, 0).state
