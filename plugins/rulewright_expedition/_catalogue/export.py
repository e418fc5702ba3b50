"""Writing a rule set's catalogue out as tables."""

from __future__ import annotations

import os
from pathlib import Path

import rulewright as rw
from rulewright import tables

from .._entries import SECTIONS
from .entry_reader import MergedCatalogue
from .merging import declared_catalogue
from .raw_entries import FamilyMember, Table, family_of
from .spreadsheets import layouts


def write_catalogue(rules: rw.RuleSet, path: str | os.PathLike[str]) -> None:
    """Write the rule set's catalogues, merged, as tables that :class:`Catalogue` reads back.

    :param path: An ``.xlsx`` workbook, one table's file such as ``monsters.csv``, or a folder for them all.
    """
    merged = rules.cached(declared_catalogue)
    families = _shared_families(merged)
    rows = {section: list(merged.entries[section].values()) for section in SECTIONS}
    if Path(path).suffix.lower() != ".csv":  # In a file of their own, monsters need their families' stats.
        rows["monsters"] = [
            monster.own if isinstance(monster, FamilyMember) and family_of(monster) in families else monster
            for monster in rows["monsters"]
        ]
    rows["families"] = [{"name": name, **stats} for name, stats in families.items()]
    declared = rules.declared(rw.Setting)
    rows["settings"] = [
        {"name": name, "value": value}
        for name, value in rules.settings.items()
        if value != declared[name].default
    ]
    tables.write(path, layouts(rules), rows)


def _shared_families(merged: MergedCatalogue) -> dict[str, Table]:
    """Those whose defaults all of their monsters have. Any other's are written into its monsters."""
    members = [(family_of(m) or "", m) for m in merged.monsters() if isinstance(m, FamilyMember)]
    mixed = {family for family, monster in members if monster.defaults != merged.families.get(family)}
    return {family: merged.families[family] for family, _ in members if family not in mixed}
