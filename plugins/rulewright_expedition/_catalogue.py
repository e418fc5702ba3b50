"""Reading catalogues."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import attrs

import rulewright as rw

from ._entries import Family, Gear, Monster, Outing, Spell, Weapon
from ._proofreading import Proofreader

Report = Callable[[str, str], None]
Table = dict[str, Any]
SECTIONS: dict[str, tuple[str, type[Any]]] = {
    "weapons": ("weapon", Weapon),
    "gear": ("gear", Gear),
    "spells": ("spell", Spell),
    "monsters": ("monster", Monster),
    "outings": ("outing", Outing),
}
ENTRIES = rw.Limit("entries", 1_000, "Monsters that an outing lists, and pieces of gear on a hero.")
_MOST_MISTAKES = 100
_HINT_BUDGET = 5_000  # Mistakes times names: each hint indexes every name afresh.


class Catalogue(rw.Declaration):
    """Weapons, gear, spells, monsters and outings for scenarios to name. Give it to ``assemble(add=...)``.

    Several are read in the order of their names, after the bundled one. A later entry replaces an earlier
    of the same name.

    :param source: The path of a TOML or JSON file, or its data. A rule set reads it once.
    """

    def __init__(self, name: str, source: str | os.PathLike[str] | Mapping[str, Any], doc: str = "") -> None:
        super().__init__(name, doc)
        self.source = source


BUNDLED = Catalogue(
    "bundled", Path(__file__).with_name("catalogue.toml"), "Three tiers of kit, and six outings."
)


class Shelf:
    """The raw entries of some catalogues, by section and folded name."""

    def __init__(self, earlier: Shelf | None = None) -> None:
        self.entries: dict[str, dict[str, Table]] = {
            section: dict(earlier.entries[section]) if earlier else {} for section in SECTIONS
        }


def key_in(table: Table, name: str) -> str:
    """The key as the table writes it, in whatever case."""
    return name if name in table else next((key for key in table if rw.fold(key) == name), name)


def name_of(entry: Table) -> Any:
    return entry.get(key_in(entry, "name"))


class Reading:
    """The reading of one catalogue or scenario. Its families serve the monsters that it defines."""

    def __init__(self, rules: rw.RuleSet, report: Report, families: Any = None) -> None:
        self.rules, self._report, self._count = rules, report, 0
        self.proofreader = Proofreader(rules, self.report)
        self.families: dict[str, Table] = {}
        self._met: dict[str, None] = {}
        if families is not None and not isinstance(families, dict):
            self.report("families", "Must be a table, such as { spirit = { physical_resistance = 75 } }.")
        for name, stats in families.items() if isinstance(families, dict) else ():
            place, before = f"families.{name[:60]}", self._count
            if rw.fold(name) in self.families:
                self.report(place, "This family is given twice. Keep one.")
            if family := self.typed(stats, Family, place):
                self.proofreader.family(family, place)
            # A mistaken one is left out, or each of its monsters would repeat the mistake.
            self.families[rw.fold(name)] = stats if self._count == before else {}

    def report(self, place: str, message: str) -> None:
        self._report(place, message)
        self._count += 1
        if self._count >= _MOST_MISTAKES:
            raise TooManyMistakes

    def typed(self, data: Any, kind: type[Any], place: str) -> Any:
        try:
            return self.rules.convert(data, kind, place or "catalogue")
        except rw.InvalidData as error:
            for inner, message in error.problems:
                self.report(f"{place}.{inner}".strip("."), message)
            return None

    def find(self, shelf: Shelf, section: str, given: Any, place: str) -> Any:
        """The entry that a name stands for. Anything else is given back as it is."""
        if not isinstance(given, str):
            return given
        entries = shelf.entries[section]
        if (entry := entries.get(rw.fold(given))) is None:
            cheap = self._count * len(entries) < _HINT_BUDGET
            hint = rw.Names(map(name_of, entries.values())).hint(given) if cheap else "Check its spelling."
            self.report(place, f"The catalogue has no {SECTIONS[section][0]} {given[:60]!r}. {hint}")
            return given
        return self.find_each(shelf, "monsters", entry, place) if section == "outings" else entry

    def find_each(self, shelf: Shelf, section: str, table: Table, place: str) -> Table:
        key = key_in(table, section)
        if not isinstance(listed := table.get(key), list):
            return table
        self.bound(listed, f"{place}.{key}")
        found = [self.find(shelf, section, item, f"{place}.{key}[{at}]") for at, item in enumerate(listed)]
        return table | {key: found}

    def bound(self, listed: Any, place: str) -> None:
        """A short name stands for a whole entry, so a file's size alone does not bound the work."""
        if isinstance(listed, list) and len(listed) > (most := self.rules.limits[ENTRIES.name]):
            raise ENTRIES.exceeded(most, f"{place} has {len(listed):,} entries")

    def with_family(self, monster: Any) -> Any:
        family = monster.get(key_in(monster, "family")) if isinstance(monster, dict) else None
        if not isinstance(family, str):
            return monster
        self._met[rw.fold(family)] = None
        if not (shared := self.families.get(rw.fold(family))):
            return monster
        own = set(map(rw.fold, monster))
        return monster | {key: value for key, value in shared.items() if rw.fold(key) not in own}

    def report_misspelt_families(self) -> None:
        """A family that no monster has may be spare, but not if it is nearly that of one which lacks any."""
        bare = rw.Names(family for family in self._met if family not in self.families)
        for name in (name for name in self.families if name not in self._met):
            for near in bare.nearest(name, 1):
                self.report(f"families.{name[:60]}", f"No monster here is of it. Did you mean {near!r}?")

    def with_families(self, outing: Table) -> Table:
        key = key_in(outing, "monsters")
        self.bound(listed := outing.get(key), key)
        return outing | {key: [*map(self.with_family, listed)]} if isinstance(listed, list) else outing

    def entry(self, shelf: Shelf, section: str, entry: Any, place: str) -> Any:
        """A catalogue's entry, checked and with its family's stats."""
        what, kind = SECTIONS[section]
        checked = entry = self.with_family(entry) if kind is Monster else entry
        if kind is Outing and isinstance(entry, dict):
            checked = entry = self.with_families(entry)
            key = key_in(entry, "monsters")
            if isinstance(entry.get(key), list):
                # Names stay names, so that a later catalogue's wolf prowls this one's outings.
                self.find_each(shelf, "monsters", entry, place)
                checked = entry | {key: [_STAND_IN if isinstance(m, str) else m for m in entry[key]]}
        if typed := self.typed(checked, kind, place):
            getattr(self.proofreader, what)(typed, place)
        return entry


_STAND_IN = {"name": "-", "family": "-", "hp": 1, "damage": 1}


class TooManyMistakes(Exception):
    pass


@attrs.frozen
class _File:
    replace: bool = False
    families: object = None
    weapons: tuple[object, ...] = ()
    gear: tuple[object, ...] = ()
    spells: tuple[object, ...] = ()
    monsters: tuple[object, ...] = ()
    outings: tuple[object, ...] = ()


def _shelve(rules: rw.RuleSet, data: Table, earlier: Callable[[], Shelf], report: Report) -> Shelf:
    reading = Reading(rules, report, data.get(key_in(data, "families")))
    reading.typed(data, _File, "")
    shelf = Shelf(None if data.get(key_in(data, "replace")) is True else earlier())
    for section in SECTIONS:
        listed, seen = data.get(key_in(data, section)), set()
        for index, written in enumerate(listed if isinstance(listed, list) else ()):
            place = f"{section}[{index}]"
            entry = reading.entry(shelf, section, written, place)
            name = name_of(entry) if isinstance(entry, dict) else False
            if isinstance(name, str):
                if rw.fold(name) in seen:
                    reading.report(f"{place}.name", f"Another entry is called {name[:60]!r}. Rename one.")
                seen.add(rw.fold(name))
                shelf.entries[section][rw.fold(name)] = entry
            elif name is None and section != "monsters":  # A monster's type asks for it already.
                reading.report(f"{place}.name", "This key is required. Add it.")
    reading.report_misspelt_families()
    return shelf


def read_catalogue(rules: rw.RuleSet, source: Any, name: str, earlier: Callable[[], Shelf]) -> Shelf:
    """The earlier entries with this catalogue's. Raises with all of its mistakes."""
    if isinstance(source, Mapping):
        data: Any = rules.convert(source, object, name)
    else:
        data, name = rw.read_data(source, rules.limits), str(source)
    problems: list[rw.Problem] = []
    try:
        shelf = _shelve(rules, data, earlier, lambda place, text: problems.append(rw.Problem(place, text)))
    except TooManyMistakes:
        problems.append(rw.Problem("", "There may be more mistakes than these."))
    if problems:
        raise rw.InvalidData(name, problems)
    return shelf


def declared_shelf(rules: rw.RuleSet, count: int | None = None) -> Shelf:
    """The entries of the rule set's catalogues, or of its first so many. Call it through ``rules.cached``."""
    declared = sorted(rules.declared(Catalogue).values(), key=lambda item: item is not BUNDLED)[:count]
    if not declared:
        return Shelf()
    last = declared[-1]
    return read_catalogue(
        rules, last.source, f"catalogue {last.name}", lambda: rules.cached(declared_shelf, len(declared) - 1)
    )
