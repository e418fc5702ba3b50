"""A game with no drawing code: scouts wander over any board, and one side has a secret."""

from typing import ClassVar

import attrs

import rulewright as rw
from rulewright import hooks

ROWS = [
    row.split() for row in ("plain plain swamp plain", "wall plain lava forest", "plain water plain plain")
]
BOARDS = {
    "square": rw.SquareBoard(ROWS),
    "hex": rw.HexBoard(ROWS),
    "pointy": rw.HexBoard(ROWS, pointy=True),
    "graph": rw.GraphBoard({"inn": ["mill", "ford"], "mill": ["ford"], "ford": ["keep"], "keep": ["inn"]}),
}

PLUGIN = rw.Plugin("scouts")
SHAPE = rw.ScenarioField("shape", "square")
TEAMS = rw.ScenarioField[tuple[str, ...]]("teams", ("north", "south"))
FOOD, MAX_FOOD, GOLD = rw.UnitField("food", 4), rw.UnitField("max_food", 4), rw.UnitField("gold", 0)
WEATHER = rw.GameField("weather", "rain")
WALKED = rw.EventType("walked", "{unit} walks to {to}.")
FOUND = rw.EventType("found", "{unit} finds the password.")


@attrs.frozen
class Walk(rw.Order):
    type: ClassVar[str] = "walk"
    to: str

    def __str__(self):
        return f"{self.actor} > {self.to}"


@rw.rule(hooks.setup)
def setup(turn, scenario):
    turn.board = BOARDS[scenario[SHAPE]]
    cells = turn.board.cells
    for index, side in enumerate(scenario[TEAMS]):
        turn.add(f"scout{index}", side, "scout", cells[-index % len(cells)])


@rw.rule(hooks.actors)
def actors(turn):
    return list(turn.units)


@rw.rule(hooks.parse_order)
def parse(turn, line):
    return Walk(*line.text.split(" > "))


@rw.rule(hooks.list_orders)
def listing(turn, actor):
    return [Walk(actor, cell) for cell in turn.board.neighbours(turn.units[actor].at)]


@rw.rule(hooks.carry_out, on=Walk)
def walk(turn, order):
    """A scout eats as it walks, and earns a coin."""
    unit = turn.units[order.actor]
    unit.at, unit[FOOD], unit[GOLD] = order.to, unit[FOOD] - 1, unit[GOLD] + 1
    turn.emit(WALKED, unit=unit.id, to=order.to)
    if unit.side == "north":
        turn.emit(FOUND, audience=["north"], unit=unit.id)


@rw.rule(hooks.resolve)
def next_turn(turn, orders):
    turn.number += 1
