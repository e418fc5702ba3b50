"""Copying what a scenario names into it, so that a saved match needs no catalogue."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable
from typing import Any

import rulewright as rw
from rulewright import hooks

from ._catalogue import Reading, Shelf, Table, TooManyMistakes, declared_shelf, key_in, read_catalogue

CATALOGUE_KEY = rw.ScenarioField[Any](
    "catalogue",
    None,
    "A further catalogue: a table, or in a file the path of another, from the file's folder.",
)
FAMILIES_KEY = rw.ScenarioField[Any]("families", None, "By family, defaults for the monsters defined here.")


def _shelf(rules: rw.RuleSet, source: rw.ScenarioSource, given: Any) -> Shelf:
    declared = functools.partial(rules.cached, declared_shelf)
    if isinstance(given, dict):
        return read_catalogue(rules, given, f"{source.name}: catalogue", declared)
    if isinstance(given, str) and source.folder is not None:
        return read_catalogue(rules, source.folder / given, given, declared)
    problem = "Must be a table, or the path of a TOML or JSON file."
    if isinstance(given, str):
        problem = "A scenario that is not a file cannot name one. Give a table, or assemble with a Catalogue."
    raise rw.InvalidData(source.name, [rw.Problem("catalogue", problem)])


def _names_any(table: Table, *keys: str) -> bool:
    values = [table.get(key_in(table, key)) for key in keys]
    return any(
        isinstance(item, str) for value in values for item in (value if type(value) is list else [value])
    )


def _expand(data: Table, reading: Reading, shelf: Callable[[], Shelf]) -> None:
    report, key = reading.report, key_in(data, "hero")
    if isinstance(hero := data.get(key), dict) and _names_any(hero, "weapon", "gear", "spells"):
        if (weapon := key_in(hero, "weapon")) in hero:
            hero[weapon] = shelf().find("weapons", hero[weapon], f"{key}.{weapon}", report)
        data[key] = shelf().find_each("spells", shelf().find_each("gear", hero, key, report), key, report)
    key = key_in(data, "outing")
    if isinstance(outing := data.get(key), str):
        data[key] = shelf().find("outings", outing, key, report)
    elif isinstance(outing, dict):
        outing = reading.with_families(outing)
        data[key] = shelf().with_monsters(outing, key, report) if _names_any(outing, "monsters") else outing


@rw.rule(hooks.expand_scenario)
def catalogue(turn: rw.Turn, source: rw.ScenarioSource) -> None:
    """A catalogue entry's name may stand for a weapon, gear, a spell, a monster or an outing."""
    rules, data = turn.ruleset, source.data
    families, given = (data.pop(key_in(data, name), None) for name in ("families", "catalogue"))
    # The rule set's own catalogues are read only once a scenario names something.
    own = None if given is None else _shelf(rules, source, given)
    with contextlib.suppress(TooManyMistakes):
        _expand(data, Reading(rules, source.report, families), lambda: own or rules.cached(declared_shelf))
