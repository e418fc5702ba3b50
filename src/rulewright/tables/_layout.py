"""What a table is expected to hold, and how its file's name and its headings are matched to that."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import attrs

import rulewright as rw

from ._cells import Kind

Cells = dict[int, Any]
"""A row's cells that are not empty, by column from 1."""
Grid = dict[int, Cells]
"""A table's rows that are not empty, by number from 1."""


class Column(NamedTuple):
    path: tuple[str, ...]
    """The keys under which a row holds its value, such as ``("reward", "gold")``."""
    kind: Kind


def _with_name(columns: Mapping[str, Kind]) -> Mapping[str, Kind]:
    return {"name": "text", **columns}


@attrs.frozen
class Layout:
    """The columns of one table. Every table also has the column ``name``, which marks its header.

    A column's kind is ``"text"``, ``"flag"``, ``"whole"``, ``"number"``, ``"percentage"``, ``"names"`` for a
    list of names, or ``"any"`` for a number, a flag, JSON or else text.
    """

    name: str
    """What the table's file or sheet is named after, in lower case, such as ``monsters``."""
    columns: Mapping[str, Kind] = attrs.field(factory=dict, converter=_with_name)
    """By heading, the kind of its cells. A dot leads into an inner table, as in ``reward.gold``."""
    groups: Mapping[str, Kind] = attrs.field(factory=dict, kw_only=True)
    """Inner tables whose keys are free. The group ``bonus`` takes columns such as ``bonus.undead``."""
    name_headings: tuple[str, ...] = attrs.field(default=("name",), kw_only=True)
    """The words that may head the column ``name``."""


def _words(heading: str) -> str:
    return re.sub(r"[\s_.-]+", " ", rw.fold(heading)).strip()


def key_for(text: str, heading: str) -> str:
    """A key of the author's own keeps its case, unless its heading is written with a capital."""
    return text.strip() if heading[0].islower() else text.strip().lower()


def column_for(layout: Layout, heading: str) -> Column | None:
    wanted = "name" if rw.fold(heading) in layout.name_headings else _words(heading)
    for name, kind in layout.columns.items():
        if _words(name) == wanted:
            return Column(tuple(name.split(".")), kind)
    for name, kind in layout.groups.items():
        pattern = r"[\s_.-]+".join(map(re.escape, _words(name).split())) + r"[\s_.:-]+?(.+)"
        if found := re.fullmatch(pattern, heading, re.IGNORECASE | re.DOTALL):
            return Column((*name.split("."), key_for(found[1], heading)), kind)
    return None


def column_meant(layout: Layout, heading: str) -> str | None:
    """The column that an unknown heading misspells, or abbreviates as ``magic res`` does."""
    names = {_words(name): name for name in layout.columns}
    if _words(heading) == "ability":  # It is one letter from `agility`, but a usual column in its own right.
        return None
    if misspelt := rw.Names(names).misspelt(_words(heading)):
        return names[misspelt]
    words = _words(heading).split()
    if min(map(len, words), default=0) < 3:
        return None
    abbreviation = re.compile(" ".join(rf"{re.escape(word)}\w*" for word in words))
    return next((names[full] for full in names if abbreviation.fullmatch(full)), None)


def is_header(cells: Iterable[Any], layouts: Iterable[Layout]) -> bool:
    return not {word for layout in layouts for word in layout.name_headings}.isdisjoint(
        rw.fold(str(cell)) for cell in cells
    )


def _title_words(title: str) -> list[str]:
    return re.findall(r"[^\W\d]+", rw.fold(title).rpartition(" - ")[2].replace("_", " "))


def layout_named(title: str, layouts: Iterable[Layout]) -> Layout | None:
    """The table that a file or a sheet is named after, as in ``Monsters (2)`` or ``My game - monsters``."""
    words = f" {' '.join(_title_words(title))} "
    found = [layout for layout in layouts if f" {_words(layout.name)} " in words]
    return found[0] if len(found) == 1 else None


def layout_meant(title: str, grid: Grid, layouts: Iterable[Layout]) -> Layout | None:
    """The table that a file or a sheet seems to hold, by its misspelt name or by most of its headings."""
    by_name = {layout.name: layout for layout in layouts}
    header = next((cells for cells in grid.values() if is_header(cells.values(), by_name.values())), {})
    for word in _title_words(title) if header else ():
        if misspelt := rw.Names(by_name).misspelt(word):
            return by_name[misspelt]
    headings = [str(cell).strip()[:200] for cell in header.values()][:200]
    matches = {name: sum(bool(column_for(by_name[name], text)) for text in headings) for name in by_name}
    best = max(matches, key=matches.__getitem__)
    return by_name[best] if 2 * matches[best] > len(headings) + 1 else None
