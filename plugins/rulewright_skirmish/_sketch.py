"""Scenarios for property tests."""

from __future__ import annotations

import rulewright as rw
from rulewright import hooks
from rulewright_damage import HP, MAX_HP

from ._kinds import ABILITIES, FACING, ROBOTS, STEPS, Kind, Terrain
from ._roster import ability_names
from ._rounds import ROUNDS


@rw.rule(hooks.sketch_scenario, id="skirmish.sketch", phase="game")
def sketch_skirmish(turn: rw.Turn, sketch: rw.Sketch) -> None:
    """A generated skirmish is a crowded little map, with any terrain, kinds and abilities."""
    letters = sorted(
        (terrain.letter for terrain in turn.declared(Terrain).values()), key=lambda key: key != "P"
    )
    width, height = sketch.integer(2, 4), sketch.integer(2, 4)
    # The top two rows have no holes, so that there is always room for a duck and a robot.
    rows = [[sketch.choice([*letters, *"-" * (row > 1)]) for _ in range(width)] for row in range(height)]
    board = rw.HexBoard([[None if letter == "-" else letter for letter in row] for row in rows])
    cells = board.cells

    declared = turn.declared(Kind).values()
    others = [kind for kind in declared if not kind.quarry]
    kinds = [
        sketch.choice([kind for kind in declared if kind.quarry]),
        sketch.choice([kind for kind in others if kind.side == ROBOTS]),
        *(sketch.choice(others) for _ in range(sketch.integer(0, min(5, len(cells) - 3)))),
    ]
    units = []
    for index, (kind, cell) in enumerate(zip(kinds, sketch.sample(cells, len(kinds)), strict=True)):
        count = kinds[: index + 1].count(kind)
        unit = {
            "id": kind.name.replace(" ", "-") + (f"-{count}" if count > 1 else ""),
            "kind": kind.name,
            "at": cell,
        }
        units.append(unit | _extras(turn, sketch, kind, board))
    sketch.data.update(map="\n".join(map(" ".join, rows)), units=units)
    if sketch.flag():  # Few games on so small a map would otherwise reach the last round.
        sketch.data["round"] = max(1, turn[ROUNDS] - sketch.integer(0, 3))


def _extras(turn: rw.Turn, sketch: rw.Sketch, kind: Kind, board: rw.Board) -> dict[str, object]:
    extras = sketch.unit_values(HP, MAX_HP, FACING, STEPS, ABILITIES)
    if sketch.flag():
        extras["facing"] = sketch.choice(board.directions)
    if sketch.flag():
        extras["hp"] = sketch.integer(1, kind.lives)
    if sketch.flag():
        gained = sketch.sample(turn.ruleset.cached(ability_names), 2)
        extras["abilities"] = list(dict.fromkeys([*kind.abilities, *gained]))
    return extras
