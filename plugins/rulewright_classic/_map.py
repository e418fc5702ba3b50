"""The standard map."""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import rulewright as rw
from rulewright_provinces import BundledMap

ARMY, FLEET = "army", "fleet"
POWERS = ("austria", "england", "france", "germany", "italy", "russia", "turkey")
NATIONS = dict(
    zip(POWERS, ("Austrian", "English", "French", "German", "Italian", "Russian", "Turkish"), strict=True)
)

_FOLDER = Path(__file__).parent / "maps"


class StandardMap(BundledMap):
    """The board of ``classic``. Its cells are codes such as ``par``, and a coast is written ``spa/nc``."""

    tag = "standard"

    names: dict[str, str]
    """The full name of each province."""
    centres: dict[str, str | None]
    """The supply centres, each with the power whose home it is, if any."""
    coasts: dict[str, tuple[str, ...]]
    """The coasts of each province that has two."""
    labels: dict[str, dict[str, str]]
    """By kind and then by place, how orders write a unit that stands there, such as ``F spa/nc``."""

    def __init__(self) -> None:
        entries = rw.read_data(_FOLDER / "standard.toml", encoding="utf-8")["provinces"]
        coasts = {
            code: {f"{code}/{name}": coast for name, coast in entry["coasts"].items()}
            for code, entry in entries.items()
            if "coasts" in entry
        }
        places = entries | {place: coast for own in coasts.values() for place, coast in own.items()}
        moves = {
            kind: {place: tuple(entry[kind]) for place, entry in places.items() if kind in entry}
            for kind in (ARMY, FLEET)
        }
        borders: dict[str, set[str]] = {code: set() for code in entries}
        for table in moves.values():
            for place, ends in table.items():
                borders[place[:3]].update(end[:3] for end in ends)
        self._spots = {place: (entry["position"][0], entry["position"][1]) for place, entry in places.items()}
        super().__init__(
            {code: sorted(others) for code, others in borders.items()},
            {code: _terrain(entry) for code, entry in entries.items()},
            {code: self._spots[code] for code in entries},
            moves=moves,
        )
        self.names = {code: entry["name"] for code, entry in entries.items()}
        self.centres = {code: entry.get("home") for code, entry in entries.items() if entry.get("centre")}
        self.coasts = {code: tuple(own) for code, own in coasts.items()}
        self.labels = {kind: {place: label(kind, place) for place in moves[kind]} for kind in moves}

    def outlines(self) -> Path:
        """The file of its polygons."""
        return _FOLDER / "standard.outlines.toml"

    def position(self, cell: str) -> tuple[float, float]:
        """The centre of a province, or a point on one of its coasts."""
        return self._spots.get(cell) or super().position(cell)

    def cell_of(self, place: str) -> str:
        """The province of a place, which may be a coast."""
        return self.province.get(place, place)

    def reach(
        self, start: str, steps: int | None = None, passable: Callable[[str], bool] | None = None
    ) -> dict[str, int]:
        """As for any board. From a coast, where a fleet may stand, it is the reach of its province."""
        return super().reach(self.cell_of(start), steps, passable)

    def name_of(self, unit: rw.Unit, preposition: str = "") -> str:
        """A unit as a sentence names it, such as ``French A par``, which says where it is already."""
        return f"{NATIONS[unit.side]} {self.labels[unit.kind][unit.at]}"

    def title_of(self, unit: rw.Unit) -> str:
        """A unit without its place, such as ``French army``."""
        return f"{NATIONS[unit.side]} {unit.kind}"

    def view(self) -> dict[str, Any]:
        """Also each cell's ``name``, ``centre`` and ``home``, and the coasts as ``places``."""
        view = super().view()
        for code, cell in view["cells"].items():
            cell |= {"name": self.names[code], "centre": code in self.centres, "home": self.centres.get(code)}
        coasts = (place for own in self.coasts.values() for place in own)
        return view | {
            "places": {place: dict(zip("xy", self._spots[place], strict=True)) for place in coasts}
        }


def _terrain(entry: dict[str, Any]) -> str:
    return "sea" if ARMY not in entry else "port" if FLEET in entry or "coasts" in entry else "land"


def label(kind: str, place: str) -> str:
    return f"{kind[:1].upper()} {place}"


standard = functools.cache(StandardMap.get)
