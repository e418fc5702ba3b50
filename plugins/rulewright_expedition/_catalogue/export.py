"""Writing a rule set's catalogue out as tables."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import rulewright as rw

from .._cells import Kind, as_text, cell_for
from .._entries import SECTIONS
from .._table_files import TABLES, holds_tables, library, table_named
from .entry_reader import MergedCatalogue
from .merging import declared_catalogue
from .raw_entries import FamilyMember, Table, family_of
from .spreadsheets import column_for, column_kinds

_Rows = list[list[Any]]


def write_catalogue(rules: rw.RuleSet, path: str | os.PathLike[str]) -> None:
    """Write the rule set's catalogues, merged, as tables that :class:`Catalogue` reads back.

    :param path: An ``.xlsx`` workbook, one table's file such as ``monsters.csv``, or a folder for them all.
    """
    path = Path(path)
    suffix, table = path.suffix.lower(), table_named(path.stem)
    if suffix == ".xlsx":
        rw.write_text(path, _workbook(_tables(rules, with_families=True), path))
    elif suffix == ".csv" and table:
        rw.write_text(path, _csv(_tables(rules, with_families=table == "families")[table]))
    elif not path.is_dir() and (holds_tables(path) or suffix in (".toml", ".json")):
        raise rw.FileError(
            f"{path}: give an .xlsx file, a folder, or a .csv named one of {', '.join(TABLES)}."
        )
    else:
        texts = {name: _csv(rows) for name, rows in _tables(rules, with_families=True).items()}
        try:
            path.mkdir(exist_ok=True)
        except OSError as error:
            raise rw.FileError(f"{path}: cannot be made: {error.strerror}.") from error
        for name, text in texts.items():
            rw.write_text(path / f"{name}.csv", text)


def _shared_families(merged: MergedCatalogue) -> dict[str, Table]:
    """Those whose defaults all of their monsters have. Any other's are written into its monsters."""
    members = [(family_of(m) or "", m) for m in merged.monsters() if isinstance(m, FamilyMember)]
    mixed = {family for family, monster in members if monster.defaults != merged.families.get(family)}
    return {family: merged.families[family] for family, _ in members if family not in mixed}


def _tables(rules: rw.RuleSet, with_families: bool) -> dict[str, _Rows]:
    merged = rules.cached(declared_catalogue)
    families = _shared_families(merged) if with_families else {}
    entries = {section: list(merged.entries[section].values()) for section in SECTIONS}
    entries["monsters"] = [
        monster.own if isinstance(monster, FamilyMember) and family_of(monster) in families else monster
        for monster in entries["monsters"]
    ]
    entries["families"] = [{"name": name, **stats} for name, stats in families.items()]
    tables = {table: _rows(listed, column_kinds(rules, table)) for table, listed in entries.items()}
    declared = rules.declared(rw.Setting)
    changed = {
        name: rw.plain(value) for name, value in rules.settings.items() if value != declared[name].default
    }
    tables["settings"] = [["name", "value"], *([name, cell_for(changed[name], "any")] for name in changed)]
    return tables


def _cells(entry: Table, kinds: dict[str, Kind], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """An inner table gets a column for each key, unless one of those could not head a column."""
    for key, value in entry.items():
        column = column_for(prefix + key, kinds)
        assert column is not None  # The entry has been checked, and inner keys are tried below.
        heading = ".".join(column.path)
        inner = [column_for(f"{heading}.{name}", kinds) for name in value] if isinstance(value, dict) else []
        if inner and [found and found.path for found in inner] == [(*column.path, name) for name in value]:
            yield from _cells(value, kinds, f"{heading}.")
        elif value is not None:
            yield heading, cell_for(value, column.kind)
        elif prefix:
            raise rw.RulewrightError(
                f"A table has no way to write the null in {heading}. Leave that key out."
            )


def _rows(entries: list[Table], kinds: dict[str, Kind]) -> _Rows:
    cells = [dict(_cells(rw.plain(entry), kinds)) for entry in entries]
    header = list(dict.fromkeys(["name", *(heading for row in cells for heading in row)]))
    return [header, *([row.get(heading, "") for heading in header] for row in cells)]


def _csv(rows: _Rows) -> str:
    text = io.StringIO()
    library("clevercsv").writer(text).writerows([[as_text(cell) for cell in row] for row in rows])
    return f"\ufeff{text.getvalue()}"  # Without the mark, Excel does not take it for UTF-8.


def _workbook(tables: dict[str, _Rows], path: Path) -> bytes:
    packed = io.BytesIO()
    with library("xlsxwriter").Workbook(packed, {"in_memory": True}) as book:
        for name, rows in tables.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                for column, cell in enumerate(row):
                    if not isinstance(cell, str):
                        sheet.write(number, column, cell)
                    elif cell and sheet.write_string(number, column, as_text(cell, guard=False)):
                        raise rw.FileError(
                            f"{path}: row {number + 1} of {name} is too long for Excel. Use CSV."
                        )
            sheet.set_row(0, None, book.add_format({"bold": True}))
            sheet.freeze_panes(1, 1)
            sheet.autofit()
    return packed.getvalue()
