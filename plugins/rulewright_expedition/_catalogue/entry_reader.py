"""Reading entries: their names, patches and families, in a catalogue or a scenario."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from typing import Any

import rulewright as rw

from .._entries import SECTIONS, Family, Monster, Outing
from .._validation import Validator
from .raw_entries import (
    FamilyMember,
    Table,
    family_of,
    inherited,
    is_reference,
    key_in,
    name_of,
    patched,
    value_in,
    without,
)

Report = Callable[[str, str], None]
ENTRIES = rw.Limit("entries", 1_000, "Monsters that an outing lists, and pieces of gear on a hero.")
MOST_MISTAKES = 100
_MOST_BONUSES = 1_000  # Distinct families that are compared with the known ones.
_HINT_BUDGET = 5_000  # Mistakes times names: each hint indexes every name afresh.
_PLACEHOLDER_MONSTER = {"name": "-", "family": "-", "hp": 1, "damage": 1}


class TooManyMistakes(Exception):
    pass


def warn(source: str, place: str, message: str) -> None:
    warnings.warn(f"{source}: {rw.Problem(place, message)}", rw.RulewrightWarning, stacklevel=2)


class MergedCatalogue:
    """The raw entries of some catalogues, by section and folded name, and their families' defaults."""

    def __init__(self, earlier: MergedCatalogue | None = None) -> None:
        self.entries: dict[str, dict[str, Table]] = {
            section: dict(earlier.entries[section]) if earlier else {} for section in SECTIONS
        }
        self.families: dict[str, Table] = dict(earlier.families) if earlier else {}

    def monsters(self) -> Iterator[Table]:
        """With those that outings write out."""
        yield from self.entries["monsters"].values()
        for outing in self.entries["outings"].values():
            listed = value_in(outing, "monsters")
            yield from (
                m for m in (listed if isinstance(listed, list) else ()) if isinstance(m, FamilyMember)
            )


class EntryReader:
    """The reading of one catalogue or scenario.

    Its families serve the monsters that it defines, and its patches to families every monster that it meets.

    :param merged: Gives the entries that names stand for. It is called only once one is needed.
    :param patching: Whether an entry or a family that does not say is a patch.
    """

    def __init__(
        self,
        rules: rw.RuleSet,
        report: Report,
        merged: Callable[[], MergedCatalogue],
        families: Any,
        patching: bool,
    ) -> None:
        self.rules, self.merged, self.patching = rules, merged, patching
        self.validator = Validator(rules, self.report)
        self.mistakes = 0
        self.warnings: list[rw.Problem] = []
        """What is allowed but may not be meant, such as a family that no monster uses."""
        self.families: dict[str, Table] = {}
        self.family_patches: dict[str, Table] = {}
        self._report = report
        self._bonuses_checked: set[str] = set()
        self._met: dict[str, None] = {}  # The families of the monsters that are defined here.
        self._reached: set[str] = set()  # The families that have given some monster something.
        if families is not None and not isinstance(families, dict):
            self.report("families", "Must be a table, such as { spirit = { physical_resistance = 75 } }.")
        for name, stats in families.items() if isinstance(families, dict) else ():
            self._read_family(name, stats)

    def _read_family(self, name: str, written: Any) -> None:
        place, before, key = f"families.{name[:60]}", self.mistakes, rw.fold(name)
        if key in self.families:
            self.report(place, "This family is given twice. Keep one.")
        is_patch, stats = self.split(written, place)
        if family := self.typed(stats, Family, place):
            self.validator.family(family, place)
        if self.mistakes > before:  # It is left out, or each of its monsters would repeat the mistake.
            stats = {}
        elif is_patch:
            self.family_patches[key] = stats
            stats = patched(self.merged().families.get(key, {}), stats)
        self.families[key] = stats

    def split(self, written: Any, place: str) -> tuple[bool, Any]:
        """Whether an entry is a patch, and the rest of it."""
        if not isinstance(written, dict):
            return False, written
        if (key := key_in(written, "patch")) not in written:
            return self.patching, written
        return bool(self.typed(written[key], bool, f"{place}.{key}")), without(written, "patch")

    def report(self, place: str, message: str) -> None:
        self._report(place, message)
        self.mistakes += 1
        if self.mistakes >= MOST_MISTAKES:
            raise TooManyMistakes

    def warn(self, place: str, message: str) -> None:
        if len(self.warnings) < MOST_MISTAKES:
            self.warnings.append(rw.Problem(place, message))

    def typed(self, data: Any, kind: type[Any], place: str) -> Any:
        try:
            return self.rules.convert(data, kind, place or "catalogue")
        except rw.InvalidData as error:
            for inner, message in error.problems:
                self.report(f"{place}.{inner}".strip("."), message)
            return None

    def missing(self, section: str, name: str) -> str:
        entries = self.merged().entries[section]
        cheap = self.mistakes * len(entries) < _HINT_BUDGET
        hint = rw.Names(map(name_of, entries.values())).hint(name) if cheap else "Check its spelling."
        return f"The catalogue has no {SECTIONS[section][0]} {name[:60]!r}. {hint}"

    def patch(self, entry: Table, changes: Table) -> Table:
        changes = without(changes, "name")
        if not isinstance(entry, FamilyMember):
            return patched(entry, changes)
        own = patched(entry.own, changes)
        if (family := family_of(own)) == family_of(entry):
            return FamilyMember(own, entry.defaults)
        self._reached.add(family or "")
        return FamilyMember(own, self.merged().families.get(family or "", {}))

    def find(self, section: str, given: Any, place: str) -> Any:
        """The entry that a name or a patch stands for. Anything else is given back as it is."""
        if not is_reference(given):
            return given
        name = given if isinstance(given, str) else name_of(given)
        if not isinstance(name, str):
            self.report(f"{place}.name", "A patch needs the name of the entry that it changes.")
            return given
        if (entry := self.merged().entries[section].get(rw.fold(name))) is None:
            self.report(place, self.missing(section, name))
            return name
        return entry if isinstance(given, str) else self.patch(entry, without(given, "patch"))

    def find_each(self, section: str, table: Table, place: str) -> Table:
        key = key_in(table, section)
        if not isinstance(listed := table.get(key), list):
            return table
        self.bound(listed, f"{place}.{key}")
        found = [self.find(section, item, f"{place}.{key}[{at}]") for at, item in enumerate(listed)]
        return table | {key: found}

    def bound(self, listed: Any, place: str) -> None:
        """A short name stands for a whole entry, so a file's size alone does not bound the work."""
        if isinstance(listed, list) and len(listed) > (most := self.rules.limits[ENTRIES.name]):
            raise ENTRIES.exceeded(most, f"{place} has {len(listed):,} entries")

    def with_family(self, monster: Any) -> Any:
        if not isinstance(monster, dict) or (family := family_of(monster)) is None:
            return monster
        if isinstance(monster, FamilyMember):
            if not (given := self.family_patches.get(family)):
                return monster
            member = FamilyMember(monster.own, patched(monster.defaults, given))
        elif is_reference(monster):
            return monster
        else:
            self._met[family] = None
            member = FamilyMember(monster, self.families.get(family, {}))
            given = self.family_patches.get(family, member.defaults)
        if family not in self._reached and inherited(member.own, given):
            self._reached.add(family)
        return member

    def with_families(self, outing: Table) -> Table:
        key = key_in(outing, "monsters")
        self.bound(listed := outing.get(key), key)
        return outing | {key: [*map(self.with_family, listed)]} if isinstance(listed, list) else outing

    def check_families(self) -> None:
        """Find those that give no monster anything. That is a mistake in a patch or a misspelt family."""
        without_defaults = rw.Names(family for family in self._met if family not in self.families)
        known: dict[str, bool] | None = None
        for name in (name for name in self.families if name not in self._reached):
            place, is_patch = f"families.{name[:60]}", name in self.family_patches
            if not is_patch and name not in self._met and (near := without_defaults.nearest(name, 1)):
                self.report(place, f"No monster here is of it. Did you mean {near[0]!r}?")
                continue
            if not self.family_patches.get(name, self.families[name]):
                continue
            if not is_patch and len(self.warnings) >= MOST_MISTAKES:
                continue
            known = self._catalogue_families() if known is None else known
            tell = self.report if is_patch else self.warn
            if name not in known and name not in self._met:
                names = rw.Names(known)
                tell = self.report if names.misspelt(name) else tell
                tell(place, f"No monster is of this family. {names.hint(name)}")
            elif not is_patch and name not in self._met:
                tell(place, "It reaches only monsters written here. Add `patch = true`.")
            elif not (is_patch and known.get(name)):
                tell(place, "Its monsters have their own values for all of this. Patch them.")

    def check_bonuses(self, weapon: Any, place: str, families: rw.Names) -> None:
        """A scenario or a later catalogue may bring new families, so only a misspelt one is a mistake."""
        bonuses = value_in(weapon, "family_bonus") if isinstance(weapon, dict) else None
        for family in bonuses if isinstance(bonuses, dict) else ():
            if family not in self._bonuses_checked and len(self._bonuses_checked) < _MOST_BONUSES:
                self._bonuses_checked.add(family)
                if (meant := families.misspelt(family)) and rw.fold(family) not in self._catalogue_families():
                    problem = f"No monster is of this family. Did you mean {meant!r}?"
                    self.report(f"{place}.family_bonus.{family[:60]}", problem)

    def _catalogue_families(self) -> dict[str, bool]:
        """Each with whether its patch would reach a monster, such as one of another outing."""
        found: dict[str, bool] = {}
        for monster in self.merged().monsters():
            if isinstance(monster, FamilyMember) and not found.get(family := family_of(monster) or ""):
                found[family] = bool(inherited(monster.own, self.family_patches.get(family, {})))
        return found

    def entry(self, section: str, entry: Any, place: str) -> Any:
        """A catalogue's entry, checked and with its family's stats."""
        what, kind = SECTIONS[section]
        checked = entry = self.with_family(entry) if kind is Monster else entry
        if kind is Outing and isinstance(entry, dict):
            checked = entry = self.with_families(entry)
            key = key_in(entry, "monsters")
            if isinstance(entry.get(key), list):
                # Names stay names, so that a later catalogue's wolf appears in this one's outings.
                found = zip(entry[key], self.find_each("monsters", entry, place)[key], strict=True)
                listed = [
                    _PLACEHOLDER_MONSTER if isinstance(given, str) or is_reference(m) else m
                    for given, m in found
                ]
                checked = entry | {key: listed}
        if typed := self.typed(checked, kind, place):
            getattr(self.validator, what)(typed, place)
        return entry
