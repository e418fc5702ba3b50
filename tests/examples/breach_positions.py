"""Small positions of Breach, for its tests and those of the rules that are added to it."""

from pathlib import Path

import rulewright as rw
from rulewright.testing import Position

EXAMPLES = Path(__file__).parents[2] / "examples"
TERRAIN = {".": "ground", ":": "rubble", "#": "wall", "K": "keep"}


def breach_with(*files):
    return rw.assemble(EXAMPLES / "breach.py", add=[EXAMPLES / file for file in files])


def field(rules, map, raiders, wardens):
    """Rows of squares, a1 at the top left. Each unit is `ID KIND CELL`, or that and a mapping of values."""
    rows = [[TERRAIN[letter] for letter in row] for row in map.split()]
    position = Position(rules, board={"type": "square", "rows": rows})
    for side, units in ("raiders", raiders), ("wardens", wardens):
        for unit in units:
            text, values = (unit, {}) if isinstance(unit, str) else unit
            id, kind, cell = text.split()
            position.place(kind, cell, id=id, side=side, **values)
    return position


def next_round(position):
    return position.play("end turn").play("end turn")


def told(position):
    """What happened, apart from the order itself."""
    return [str(event) for event in position.events if event.type not in position.rules.order_types]
