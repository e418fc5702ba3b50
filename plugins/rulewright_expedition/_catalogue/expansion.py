"""Copying what a scenario names into it, so that a saved match needs no catalogue."""

from __future__ import annotations

import contextlib
import functools
from typing import Any

import attrs

import rulewright as rw
from rulewright import hooks

from .._events import NAMED_STORY
from .entry_reader import EntryReader, MergedCatalogue, TooManyMistakes, warn
from .merging import BUNDLED, Catalogue, declared_catalogue, read_catalogue
from .raw_entries import Table, families_of, key_in, name_of, value_in

CATALOGUE_KEY = rw.ScenarioField[Any](
    "catalogue",
    None,
    "A further catalogue: a table, or in a file the path of another, from the file's folder. "
    "To state that one's encoding, give a table of `file` and `encoding`.",
)
FAMILIES_KEY = rw.ScenarioField[Any]("families", None, "By family, defaults for the monsters defined here.")


@attrs.frozen
class _CatalogueFile:
    file: str
    encoding: str | None = None


def _own_catalogue(rules: rw.RuleSet, source: rw.ScenarioSource, given: Any) -> MergedCatalogue:
    declared, name = functools.partial(rules.cached, declared_catalogue), f"{source.name}: catalogue"
    if isinstance(given, dict) and value_in(given, "file") is None:
        return read_catalogue(rules, Catalogue(f"of {source.name}", given), declared, name)
    if not isinstance(given, (str, dict)):
        problem = "Must be a table, or the path of a catalogue's file or folder."
    elif source.folder is None:
        problem = "A scenario that is not a file cannot name one. Give a table, or assemble with a Catalogue."
    else:
        own = _CatalogueFile(given) if isinstance(given, str) else rules.convert(given, _CatalogueFile, name)
        catalogue = Catalogue(own.file, source.folder / own.file, encoding=own.encoding)
        return read_catalogue(rules, catalogue, declared, own.file)
    raise rw.InvalidData(source.name, [rw.Problem("catalogue", problem)])


def _expand(data: Table, reader: EntryReader) -> None:
    key = key_in(data, "hero")
    if isinstance(hero := data.get(key), dict):
        if (weapon := key_in(hero, "weapon")) in hero:
            hero[weapon] = reader.find("weapons", hero[weapon], f"{key}.{weapon}")
        for section in ("gear", "spells"):
            data[key] = reader.find_each(section, data[key], key)
        if name_of(hero):
            data.setdefault(key_in(data, NAMED_STORY.name), True)
    if (key := key_in(data, "outing")) in data:
        data[key] = reader.find("outings", data[key], key)
        if isinstance(data[key], dict):
            data[key] = reader.with_families(reader.find_each("monsters", data[key], key))
            monsters = value_in(data[key], "monsters")
            if isinstance(hero, dict) and isinstance(monsters, list):
                reader.check_bonuses(value_in(hero, "weapon"), "hero.weapon", families_of(monsters))
    reader.check_families()


@rw.rule(hooks.expand_scenario)
def catalogue(turn: rw.Turn, source: rw.ScenarioSource) -> None:
    """A catalogue entry's name, or a patch to it, may stand for a weapon, gear, spell, monster or outing."""
    rules, data = turn.ruleset, source.data
    families, given = (data.pop(key_in(data, name), None) for name in ("families", "catalogue"))
    # The bundled catalogue is read once something is named. A host's is read now, to report its mistakes.
    if any(declared is not BUNDLED for declared in rules.declared(Catalogue).values()):
        rules.cached(declared_catalogue)
    own = None if given is None else _own_catalogue(rules, source, given)
    with contextlib.suppress(TooManyMistakes):
        reader = EntryReader(
            rules, source.report, lambda: own or rules.cached(declared_catalogue), families, False
        )
        _expand(data, reader)
        for place, message in () if reader.mistakes else reader.warnings:
            warn(source.name, place, message)
