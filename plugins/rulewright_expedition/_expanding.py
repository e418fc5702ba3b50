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


def _find_each(reading: Reading, shelf: Callable[[], Shelf], section: str, table: Table, place: str) -> Table:
    listed = table.get(key_in(table, section))
    names_any = isinstance(listed, list) and any(isinstance(item, str) for item in listed)
    return reading.find_each(shelf() if names_any else Shelf(), section, table, place)


def _expand(data: Table, reading: Reading, shelf: Callable[[], Shelf]) -> None:
    key = key_in(data, "hero")
    if isinstance(hero := data.get(key), dict):
        if isinstance(name := hero.get(weapon := key_in(hero, "weapon")), str):
            hero[weapon] = reading.find(shelf(), "weapons", name, f"{key}.{weapon}")
        for section in ("gear", "spells"):
            data[key] = _find_each(reading, shelf, section, data[key], key)
    key = key_in(data, "outing")
    if isinstance(outing := data.get(key), str):
        data[key] = reading.find(shelf(), "outings", outing, key)
    elif isinstance(outing, dict):
        data[key] = _find_each(reading, shelf, "monsters", reading.with_families(outing), key)
    reading.report_misspelt_families()


@rw.rule(hooks.expand_scenario)
def catalogue(turn: rw.Turn, source: rw.ScenarioSource) -> None:
    """A catalogue entry's name may stand for a weapon, gear, a spell, a monster or an outing."""
    rules, data = turn.ruleset, source.data
    families, given = (data.pop(key_in(data, name), None) for name in ("families", "catalogue"))
    # The rule set's own catalogues are read only once a scenario names something.
    own = None if given is None else _shelf(rules, source, given)
    with contextlib.suppress(TooManyMistakes):
        _expand(data, Reading(rules, source.report, families), lambda: own or rules.cached(declared_shelf))
