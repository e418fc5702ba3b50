"""Small, crowded positions for property tests."""

from __future__ import annotations

import rulewright as rw
from rulewright import hooks

from ._map import ARMY, FLEET, label, standard
from ._state import FALL, SPRING

# Corners of the map with seas, coasts and home centres close together, and the powers that meet there.
_THEATRES = (
    (("england", "france"), ("lon", "eng", "bre", "pic", "wal", "nth", "bel", "par", "yor")),
    (("russia", "turkey"), ("sev", "bla", "ank", "arm", "con", "rum", "bul", "aeg", "smy")),
    (("france", "italy"), ("mar", "lyo", "spa", "pie", "wes", "tus", "mao", "gas", "rom")),
    (("germany", "russia", "england"), ("kie", "bal", "ber", "den", "swe", "bot", "stp", "nwy", "lvn")),
    (("austria", "italy"), ("tri", "adr", "ven", "apu", "alb", "ion", "tyr", "vie", "nap")),
)


@rw.rule(hooks.sketch_scenario, id="classic.setup.sketch", phase="game")
def sketch_classic(turn: rw.Turn, sketch: rw.Sketch) -> None:
    """A generated game has two or three powers crowded into one corner of the map, for a year or two."""
    board, (powers, provinces) = standard(), sketch.choice(_THEATRES)
    units: dict[str, list[str]] = {}
    centres: dict[str, list[str]] = {}
    for index, province in enumerate(provinces):
        # Taken in rotation unless the choices say otherwise, so that even the simplest scenario has a front.
        sides = [powers[(index + offset) % len(powers)] for offset in range(len(powers))]
        if index < 2 or sketch.integer(0, 3) < 3:
            places = (province, *board.coasts.get(province, ()))
            options = [label(kind, at) for kind in (ARMY, FLEET) for at in places if at in board.moves[kind]]
            units.setdefault(sketch.choice(sides), []).append(sketch.choice(options))
    # The home centres outside the corner stay vacant, so that some powers build while others disband.
    for centre, home in board.centres.items():
        if home in powers and sketch.integer(0, 3) < 3:
            centres.setdefault(home, []).append(centre)
    sketch.data |= {
        "phase": sketch.choice((FALL, SPRING)),
        "units": _with_values(sketch, units),
        "centres": centres,
        "last_year": 1902,
    }


def _with_values(sketch: rw.Sketch, units: dict[str, list[str]]) -> object:
    """The units as they are, or as a list of tables if a plugin's unit fields need the room."""
    entries = [(side, text, sketch.unit_values()) for side, own in units.items() for text in own]
    if not any(values for _, _, values in entries):
        return units
    return [
        {"id": f"{side}-{number}", "side": side, "kind": ARMY if text[0] == "A" else FLEET, "at": text[2:]}
        | values
        for number, (side, text, values) in enumerate(entries, 1)
    ]
