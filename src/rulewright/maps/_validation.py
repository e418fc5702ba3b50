"""Checking that a game can play a map, with each problem told in Tiled's terms."""

from __future__ import annotations

import contextlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import rulewright as rw

from ._map import Map

_MOST_TERRAINS = 20


def typed(properties: Mapping[str, Any], fields: Mapping[str, rw.Field[Any]]) -> dict[str, Any]:
    """A new property in Tiled is text, and before 1.12 there were no lists. So text is read by its field."""
    values = dict(properties)
    for name, text in properties.items():
        if name in fields and isinstance(text, str) and not isinstance(fields[name].default, str):
            values[name] = _from_text(text.strip(), fields[name])
    return values


def _from_text(text: str, field: rw.Field[Any]) -> Any:
    if field.type in (str, str | None):
        return text
    if isinstance(field.default, (tuple, frozenset)) and not text.startswith("["):
        return [item.strip() for item in re.split("[,;\n]", text) if item.strip()]
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(text.lower() if text.isalpha() else text)
    return text


def check_playable(level: Map, rules: rw.RuleSet, source: str, objects: Sequence[str]) -> None:
    """:param objects: For each unit, the words that point to its object."""
    if problems := list(_problems(level, rules, objects)):
        raise rw.InvalidData(source, problems)


def _problems(level: Map, rules: rw.RuleSet, objects: Sequence[str]) -> Iterator[rw.Problem]:
    first_cells: dict[str, str] = {}
    for cell in level.board.cells:
        first_cells.setdefault(level.board.terrain(cell), cell)
    known = rules.declared(rw.Terrain)
    if known and (unknown := {name: cell for name, cell in first_cells.items() if name not in known}):
        yield _unknown_terrains(rules, unknown)
        return
    cannot = f"The game {rules.name} cannot be played on this map."
    if level.units and "units" not in rules.declared(rw.ScenarioField):
        yield rw.Problem("", f"{cannot} Its scenarios have no `units`, so it takes none from objects.")
        return
    try:
        state = rules.start(level.scenario, 0)
        if tuple(state.board.cells) != level.board.cells:
            yield rw.Problem(
                "", f"{cannot} Its set-up lays out a board of its own in place of `scenario.board`."
            )
            return
        for actor in rules.actors(state):
            rules.legal_orders(state, actor)
    except rw.InvalidData as error:
        # On a board that the game refuses, its other complaints mean nothing.
        refusals = [
            _wrong_board(problem, level, rules) for problem in error.problems if problem.place == "board"
        ]
        yield from refusals or (_in_tiled(problem, level, objects) for problem in error.problems)
    except KeyError as error:
        # A game that declares no terrains shows that it lacks one by looking it up.
        if (name := next((name for name in first_cells if (name,) == error.args), None)) is None:
            raise
        yield _unknown_terrains(rules, {name: first_cells[name]})


def _unknown_terrains(rules: rw.RuleSet, cells: Mapping[str, str]) -> rw.Problem:
    """:param cells: For each terrain, a cell that has it."""
    shown = [f"{name!r:.60} (at {cell})" for name, cell in islice(cells.items(), _MOST_TERRAINS)]
    more = f" and {len(cells) - len(shown):,} more" if len(cells) > len(shown) else ""
    known = ", ".join(rules.declared(rw.Terrain))
    problem = (
        f"The game {rules.name} has no terrain {', '.join(shown)}{more}. In Tiled, edit the tileset and set "
        f"each such tile's Class to {f'one of {known}' if known else 'a terrain that it has'}."
    )
    return rw.Problem("tiles", problem)


def _wrong_board(problem: rw.Problem, level: Map, rules: rw.RuleSet) -> rw.Problem:
    wanted, orientation = ("hex", "Hexagonal") if level.board.shape == "square" else ("square", "Orthogonal")
    if wanted in problem.message.lower():
        advice = f"In Tiled, open Map > Map Properties and set Orientation to {orientation}."
        return rw.Problem("orientation", f"{problem.message} {advice}")
    return rw.Problem("", f"The game {rules.name} cannot be played on this map. {problem.message}")


def _in_tiled(problem: rw.Problem, level: Map, objects: Sequence[str]) -> rw.Problem:
    if found := re.fullmatch(r"units\[(\d+)\]\.?(.*)", problem.place):
        parts = {"": "", "id": ", Name", "kind": ", Class", "at": ", position"}
        part = parts.get(found[2], f", property {found[2]}")
        advice = " In Tiled, hide an object that is not a unit." if found[2] == "kind" else ""
        return rw.Problem(objects[int(found[1])] + part, problem.message + advice)
    if problem.place == "units" and not level.units:
        advice = "In Tiled, add an object for each, with its id as Name and its kind as Class."
        return rw.Problem("", f"The map has no units. {advice}")
    if problem.place in ("", "units"):
        return problem
    return rw.Problem(f"map property {problem.place}", problem.message)
