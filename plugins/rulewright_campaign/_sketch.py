"""Small, crowded scenarios for property tests."""

from __future__ import annotations

from typing import Any

import rulewright as rw
from rulewright import hooks

_SIDES = ("Florencia", "Milán", "Venecia")
_NAMES = {"army": "Ejército", "fleet": "Flota", "garrison": "Guarnición"}
_KINDS = {"land": ["army"], "port": ["army", "fleet"], "sea": ["fleet"]}


def _provinces(sketch: rw.Sketch) -> list[dict[str, Any]]:
    """A ring of land round one or two seas, so that everyone has neighbours and most can embark."""
    seas = [f"Mar {number + 1}" for number in range(sketch.integer(1, 2))]
    lands = [f"Región {number + 1}" for number in range(sketch.integer(4, 7))]
    provinces: list[dict[str, Any]] = []
    for index, name in enumerate(lands):
        kind = sketch.choice(("port", "land"))
        borders = [lands[index - 1], *sketch.sample(lands[: max(0, index - 1)], sketch.integer(0, 1))]
        if kind == "port" or sketch.flag():
            borders.append(sketch.choice(seas))
        provinces.append({"name": name, "kind": kind, "borders": borders})
        if sketch.integer(0, 2) < 2:
            provinces[-1]["city"] = f"Ciudad {index + 1}"
    return provinces + [{"name": name, "kind": "sea", "borders": seas[:i]} for i, name in enumerate(seas)]


@rw.rule(hooks.sketch_scenario, id="campaign.setup.sketch", phase="game")
def sketch_campaign(turn: rw.Turn, sketch: rw.Sketch) -> None:
    """A generated campaign has two or three sides on a small map that is mostly occupied."""
    names, provinces = _SIDES[: sketch.integer(2, 3)], _provinces(sketch)
    cities: dict[str, list[str]] = {name: [] for name in names}
    units: list[dict[str, Any]] = []

    def add(side: str, kind: str, at: str) -> None:
        number = 1 + sum(unit["side"] == side and unit["kind"] == kind for unit in units)
        units.append({"name": f"{_NAMES[kind]} {number}", "side": side, "kind": kind, "at": at})
        units[-1] |= sketch.unit_values()

    for index, province in enumerate(provinces):
        # Taken in rotation unless the choices say otherwise, so that even the simplest scenario has a front.
        sides = [names[(index + offset) % len(names)] for offset in range(len(names))]
        if sketch.integer(0, 3) < 3:
            add(sketch.choice(sides), sketch.choice(_KINDS[province["kind"]]), province["name"])
        if "city" in province and (owner := sketch.choice([*reversed(sides), None])):
            cities[owner].append(province["city"])
            if sketch.flag():
                add(owner, "garrison", province["name"])
    sketch.data |= {
        "provinces": provinces,
        "sides": [
            {"name": name, "cities": cities[name], "reserves": 2 - sketch.integer(0, 2)} for name in names
        ],
        "units": units,
        "turn_limit": sketch.integer(2, 5),
    }
    if sketch.integer(0, 3) == 3:
        sketch.data["cities_to_win"] = 1 + max(map(len, cities.values()))
    if sketch.integer(0, 3) == 3:
        sketch.data["alliances"] = [sketch.sample(names, 2)] if sketch.flag() else []
