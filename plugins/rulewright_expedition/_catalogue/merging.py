"""Catalogues, and how each extends those before it."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import attrs

import rulewright as rw
from rulewright.tables import holds_tables

from .._entries import SECTIONS
from .entry_reader import EntryReader, MergedCatalogue, Report, TooManyMistakes, warn
from .raw_entries import Table, families_of, key_in, name_of, value_in
from .spreadsheets import TableData, read_settings, read_tables


class Catalogue(rw.Declaration):
    """Weapons, gear, spells, monsters and outings for scenarios to name. Give it to ``assemble(add=...)``.

    Several are read in the order of their names, after the bundled one. A later entry replaces an earlier
    of the same name, unless it says ``patch = true``.

    :param source: Its data, or the path of a TOML, JSON, CSV or ``.xlsx`` file, or of a folder of tables.
    :param patch: Take every entry and family as a patch unless it says otherwise.
    :param encoding: That of its text files, such as ``"cp1251"``. By default it is detected.
    """

    def __init__(
        self,
        name: str,
        source: str | os.PathLike[str] | Mapping[str, Any],
        doc: str = "",
        *,
        patch: bool = False,
        encoding: str | None = None,
    ) -> None:
        super().__init__(name, doc)
        self.source = source
        self.patch = patch
        self.encoding = encoding

    def default_settings(self, limits: Mapping[str, int]) -> Mapping[str, Any]:
        """The catalogue's ``settings``, which the rule set takes unless the host gives others."""
        if self is BUNDLED:
            return {}
        try:
            if isinstance(self.source, Mapping):
                return _settings_in(dict(self.source))
            if holds_tables(self.source):
                return _settings_in(read_settings(self.source, limits, self.encoding))
            return _settings_in(rw.read_data(self.source, limits, encoding=self.encoding))
        except rw.RulewrightError:  # It is raised again, with any other mistakes, when entries are read.
            return {}


BUNDLED = Catalogue(
    "bundled",
    Path(__file__).parents[1] / "catalogue.toml",
    "Three tiers of kit, and six outings.",
)


def _settings_in(data: Table) -> Table:
    """By full name. In TOML, `expedition.rest = 30` without quotes makes a table of the plugin's name."""
    given = next((value for key, value in data.items() if rw.fold(str(key)) == "settings"), None)
    found: Table = {}
    for key, value in given.items() if isinstance(given, Mapping) else ():
        nested = isinstance(value, Mapping) and "." not in str(key)
        found |= {f"{key}.{name}": item for name, item in value.items()} if nested else {key: value}
    return found


@attrs.frozen
class _File:
    replace: bool = False
    patch: bool = False
    settings: Mapping[str, object] = rw.FrozenMap()
    families: object = None
    weapons: tuple[object, ...] = ()
    gear: tuple[object, ...] = ()
    spells: tuple[object, ...] = ()
    monsters: tuple[object, ...] = ()
    outings: tuple[object, ...] = ()


def _merge_entry(reader: EntryReader, section: str, written: Any, place: str, seen: set[str]) -> None:
    is_patch, entry = reader.split(written, place)
    name = name_of(entry) if isinstance(entry, dict) else False
    if not isinstance(name, str):
        reader.entry(section, entry, place)
        if name is None and section != "monsters":  # A monster's type asks for it already.
            reader.report(f"{place}.name", "This key is required. Add it.")
        return
    entries, key = reader.merged().entries[section], rw.fold(name)
    earlier = entries.get(key)
    if key in seen:
        reader.report(f"{place}.name", f"Another entry is called {name[:60]!r}. Rename one.")
    seen.add(key)
    if is_patch and earlier is None:
        reader.report(f"{place}.name", f"There is nothing to patch. {reader.missing(section, name)}")
        return
    if is_patch and earlier is not None:
        entry = reader.patch(earlier, entry)
    elif earlier and value_in(earlier, "style") not in (None, "melee") and value_in(entry, "style") is None:
        advice = "To change only these keys, add `patch = true`."
        reader.warn(place, f"This replaces {name[:60]!r} whole, and so makes it melee. {advice}")
    entries[key] = reader.entry(section, entry, place)


def _check_settings(reader: EntryReader, data: Table) -> None:
    """A scenario's catalogue comes too late to change a setting."""
    rules = reader.rules
    declared = rules.declared(rw.Setting)
    for name, value in _settings_in(data).items():
        place = f"settings.{name[:60]}"
        if name not in declared:
            reader.report(place, f"There is no such setting. {rw.Names(declared).hint(name)}")
        elif reader.typed(value, declared[name].type, place) not in (None, rules.settings[name]):
            reader.report(
                place, "Settings are fixed at assembly. Give this Catalogue to `assemble(add=...)`."
            )


def _merge(
    rules: rw.RuleSet, data: Table, earlier: Callable[[], MergedCatalogue], report: Report
) -> EntryReader:
    merged = MergedCatalogue(None if value_in(data, "replace") is True else earlier())
    reader = EntryReader(
        rules, report, lambda: merged, value_in(data, "families"), value_in(data, "patch") is True
    )
    reader.typed(data, _File, "")
    merged.families |= reader.families
    if reader.family_patches:
        for section, update in (("monsters", reader.with_family), ("outings", reader.with_families)):
            merged.entries[section] = {name: update(entry) for name, entry in merged.entries[section].items()}
    for section in SECTIONS:
        listed, seen = value_in(data, section), set[str]()
        for index, written in enumerate(listed if isinstance(listed, list) else ()):
            _merge_entry(reader, section, written, f"{section}[{index}]", seen)
    reader.check_families()
    if isinstance(weapons := value_in(data, "weapons"), list):
        families = families_of(merged.monsters())
        for index, weapon in enumerate(weapons):
            reader.check_bonuses(weapon, f"weapons[{index}]", families)
    return reader


def read_catalogue(
    rules: rw.RuleSet, catalogue: Catalogue, earlier: Callable[[], MergedCatalogue], name: str
) -> MergedCatalogue:
    """The earlier entries with this catalogue's. Raises with all of its mistakes.

    :param name: What messages call it, if it is no file.
    """
    source, tables = catalogue.source, TableData({})
    if isinstance(source, Mapping):
        data: Any = rules.convert(source, object, name)
    elif holds_tables(source):
        name, tables = str(source), read_tables(source, rules, catalogue.encoding)
        data = tables.data
    else:
        data, name = rw.read_data(source, rules.limits, encoding=catalogue.encoding), str(source)
    if catalogue.patch:
        data.setdefault(key_in(data, "patch"), True)
    problems = tables.problems

    def report(place: str, message: str) -> None:
        problems.append(rw.Problem(tables.locate(place), message))

    try:
        if not problems:
            reader = _merge(rules, data, earlier, report)
            if rules.owner(catalogue) is None:
                _check_settings(reader, data)
    except TooManyMistakes:
        problems.append(rw.Problem("", "There may be more mistakes than these."))
    if problems:
        raise rw.InvalidData(name, problems)
    for place, message in reader.warnings:
        warn(name, tables.locate(place), message)
    return reader.merged()


def declared_catalogue(rules: rw.RuleSet, count: int | None = None) -> MergedCatalogue:
    """The entries of the rule set's catalogues, or of its first so many. Call it through ``rules.cached``."""
    declared = sorted(rules.declared(Catalogue).values(), key=lambda item: item is not BUNDLED)[:count]
    if not declared:
        return MergedCatalogue()
    last = declared[-1]
    return read_catalogue(
        rules, last, lambda: rules.cached(declared_catalogue, len(declared) - 1), f"catalogue {last.name}"
    )
