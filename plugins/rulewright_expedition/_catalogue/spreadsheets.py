"""A catalogue as tables: their columns, and the catalogue's data from their rows."""

from __future__ import annotations

import os
import re
import typing
from collections.abc import Mapping
from typing import Any

import attrs

import rulewright as rw
from rulewright import tables
from rulewright_damage import caps

from .._entries import SECTIONS, Family
from .entry_reader import MOST_MISTAKES, warn
from .raw_entries import Table

_KINDS = {str: "text", bool: "flag", int: "whole", rw.Number: "number"}
_GROUPS = {"family_bonus": "percentage", "data": "any", "reward.data": "any"}
_SETTINGS = tables.Layout("settings", {"value": "any"}, name_headings=("name", "setting"))


def _layout(rules: rw.RuleSet, name: str, entry_class: type[Any], *name_headings: str) -> tables.Layout:
    types = {field.name: field.type for field in attrs.fields(attrs.resolve_types(entry_class))}
    if types.pop("values", None):
        stats = rules.declared(rw.UnitField, removed=True)
        types = {key: stat.type for key, stat in stats.items() if stat.scenario} | types
    kinds: dict[str, Any] = {
        key: "names" if typing.get_origin(type) is tuple else _KINDS.get(type, "any")
        for key, type in types.items()
    }
    kinds |= {key: "percentage" for key in (*caps(rules), "power") if key in kinds}
    if name == "outings":
        kinds |= {"duration_minutes": "number", "reward.gold": "whole", "reward.xp": "whole"}
        kinds["reward.data"] = "any"
    groups: dict[str, Any] = {key: kind for key, kind in _GROUPS.items() if key in kinds}
    return tables.Layout(
        name, kinds | {"patch": "flag"}, groups=groups, name_headings=("name", *name_headings)
    )


def layouts(rules: rw.RuleSet) -> list[tables.Layout]:
    sections = [_layout(rules, name, entry_class) for name, (_, entry_class) in SECTIONS.items()]
    return [*sections, _layout(rules, "families", Family, "family"), _SETTINGS]


def read_settings(path: str | os.PathLike[str], limits: Mapping[str, int], encoding: str | None) -> Table:
    """The settings alone, which are needed before there is a rule set to give the other tables' columns."""
    others = map(tables.Layout, [*SECTIONS, "families"])
    contents = tables.read(path, [*others, _SETTINGS], limits, encoding=encoding, only=["settings"])
    return TableData(contents.rows).data


def read_tables(path: str | os.PathLike[str], rules: rw.RuleSet, encoding: str | None) -> TableData:
    contents = tables.read(path, layouts(rules), rules.limits, encoding=encoding)
    for place in contents.skipped[:MOST_MISTAKES]:
        advice = "Begin its name with _ to say that this is meant."
        warn(
            str(path), place, f"It is not named after a table, such as `monsters`, and is left out. {advice}"
        )
    return TableData(contents.rows)


class TableData:
    """A catalogue's data from the rows of its tables, with the row that each entry came from."""

    def __init__(self, rows: Mapping[str, list[tables.Row]]) -> None:
        self.data: Table = {}
        self.problems: list[rw.Problem] = []
        self._places: dict[str, str] = {}
        for table, listed in rows.items():
            for row in listed:
                if len(self.problems) < MOST_MISTAKES:
                    self._add(table, row)

    def locate(self, place: str) -> str:
        """A place in the data, such as `monsters[3].hp`, as a row and a column."""
        for cut in (len(place), *(found.start() for found in re.finditer(r"\.", place))):
            if row := self._places.get(rw.fold(place[:cut])):
                return f"{row}, column {place[cut + 1 :]}" if place[cut:] else row
        return place

    def _add(self, table: str, row: tables.Row) -> None:
        entry = dict(row.values)
        if (
            table in ("weapons", "gear") and "damage" in row.other
        ):  # It is a monster's key, and easily assumed.
            advice = "An item's damage is its `physical_damage` or its `magic_damage`. Rename the column."
            self.problems.append(rw.Problem(f"{row.place}, column damage", advice))
        if row.other and table != "settings" and isinstance(data := entry.get("data", {}), dict):
            entry["data"] = data | {f"{key} 2" if key in data else key: row.other[key] for key in row.other}
        if table in SECTIONS:
            listed = self.data.setdefault(table, [])
            self._places[f"{table}[{len(listed)}]"] = row.place
            listed.append(entry)
            return
        named, name = self.data.setdefault(table, {}), entry.pop("name", None)
        name = name.lower() if name and table == "settings" else name
        if name is None or name in named:
            self.problems.append(rw.Problem(f"{row.place}, column name", "Each row needs a name of its own."))
        elif table == "families" or "value" in entry:
            named[name] = entry.get("value", entry)
            self._places[rw.fold(f"{table}.{name[:60]}")] = row.place
