"""From a checked scenario to the first state."""

from __future__ import annotations

from itertools import islice
from typing import Any

from ..base.errors import InvalidData, LimitExceeded, Problem
from ..base.keyed_fields import KeyedField
from ..base.limits import CELLS, enforce
from ..base.names import Names, quote
from ..model.board import NO_BOARD, Board
from ..model.state import State, blank_state
from ..model.unit_entry import UnitEntry
from ..rules.scenario import Scenario
from ..rules.turn import Turn
from .draft import Draft
from .engine import Engine
from .step import finish


def _misplaced_units(turn: Turn, entries: Any) -> list[Problem]:
    """The cells and sides that a scenario's units name and the game lacks, so that no game need check."""
    problems: list[Problem] = []
    board = turn.board
    for index, entry in enumerate(entries if isinstance(entries, tuple) else ()):
        if len(problems) < 100 and isinstance(entry, UnitEntry) and (unit := turn.units.get(entry.id)):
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


def _unknown_keys(turn: Turn, scenario: Scenario) -> list[Problem]:
    """The sides and cells that a scenario gives values for, and the game lacks."""
    if not scenario._values or not turn.declared(KeyedField):
        return []
    problems = (
        Problem(f"{name}.{key}", problem)
        for name, field in turn.declared(KeyedField).items()
        if field.scenario
        for key in scenario[field]
        if (problem := field.unknown_key(turn, key))
    )
    return [*islice(problems, 100)]


def _cell_names(board: Board) -> Names:
    return Names(board.cells)


def set_up(
    engine: Engine, checked: Scenario, seed: str, board: Board | None, shares_cache: bool, legacy: bool
) -> State:
    """Run the ``setup`` rules.

    :param shares_cache: Whether ``scenario.cached`` may use what earlier starts have worked out.
    :param legacy: Whether this repeats a start that Rulewright 0.2 or earlier made.
    """
    scenario = Scenario(checked.name, checked._data)
    scenario._values, scenario.problems, scenario.board = checked._values, list(checked.problems), board
    scenario._cache = checked._cache if shares_cache else {}
    turn = Draft(engine, blank_state(NO_BOARD if board is None else board, seed), triggers=False)
    turn._legacy = legacy
    for name, field in engine.game_fields.items() if scenario._values else ():
        if field.scenario and name in scenario._values:
            given = scenario._values[name]
            if isinstance(field, KeyedField):
                given = {key: value for key, value in given.items() if not field.unknown_key(turn, key)}
            turn[field] = given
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
        turn.sides = dict.fromkeys(unit.side for unit in turn.units.values() if unit.side)
    if problems := scenario.problems or _misplaced_units(turn, entries) or _unknown_keys(turn, scenario):
        raise InvalidData(scenario.name, dict.fromkeys(problems))
    return finish(engine, turn, steps=0).state
