"""Manhunt: a whole game on a square board, with hidden information.

rulewright play examples/manhunt.py --human guards
"""

from collections.abc import Sequence

import rulewright as rw
from rulewright import hooks

PLUGIN = rw.Plugin("manhunt", "Guards hunt a thief whom they cannot see.", default_scenario="town")
TOWN = rw.NamedScenario(
    "town",
    {"map": "G . . . G\n. # . # .\n. . . . .\n. # . # .\n. . . . .", "thief": "c5", "guards": ["b1", "d1"]},
)

MAP = rw.ScenarioField[str]("map", rw.REQUIRED, "Rows of `.` for a street, `G` for a gate, `#` for a house.")
START = rw.ScenarioField[str]("thief", rw.REQUIRED, "The thief's cell, which everyone knows at first.")
POSTS = rw.ScenarioField[tuple[str, ...]]("guards", rw.REQUIRED, "The guards' cells.")
TRAIL = rw.GameField[frozenset[str]]("trail", frozenset(), "Where the thief may be, for all the guards know.")
ROUNDS = rw.Setting("manhunt.rounds", 12, "The rounds until dawn.", minimum=1)

MOVED = rw.EventType("moved", "{unit} goes to {cell}.", units=["unit"], cells=["cell"])
HEARD = rw.EventType("heard", "{unit} hears the thief at a distance of {distance}.", units=["unit"])

THIEF, THIEVES, GUARDS = "thief", "thieves", "guards"
TERRAIN = {".": "street", "G": "gate", "#": None}


@rw.order("{actor}: go {direction}")
class Go(rw.Order):
    direction: str


@rw.order("{actor}: listen")
class Listen(rw.Order):
    pass


@rw.rule(hooks.setup)
def setup(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """The thief and the guards start where the scenario says, and the thief acts first."""
    rows = [line.split() for line in scenario[MAP].strip().splitlines()]
    for letter in sorted({letter for row in rows for letter in row} - TERRAIN.keys()):
        scenario.report("map", f"{letter!r} is no terrain. Write '.', 'G' or '#'.")
    turn.board = rw.SquareBoard([[TERRAIN.get(letter) for letter in row] for row in rows])
    turn.sides, turn.phase, turn[TRAIL] = (THIEVES, GUARDS), THIEF, frozenset([scenario[START]])
    turn.add(THIEF, THIEVES, "thief", scenario[START])
    for number, cell in enumerate(scenario[POSTS], 1):
        turn.add(f"guard-{number}", GUARDS, "guard", cell)
    for unit in turn.units.values():
        if unit.at not in turn.board:
            scenario.report(THIEF if unit.id == THIEF else GUARDS, f"There is no street at {unit.at!r}.")


@rw.rule(hooks.actors, id="manhunt.turns")
def turns(turn: rw.Turn) -> list[str]:
    """The thief acts, and then each guard in turn."""
    return [turn.phase]


@rw.rule(hooks.resolve, id="manhunt.turns.next")
def next_unit(turn: rw.Turn, orders: Sequence[rw.Order]) -> None:
    """A round ends when all have acted."""
    ids = list(turn.units)
    turn.phase = ids[(ids.index(turn.phase) + 1) % len(ids)]
    turn.number += turn.phase == THIEF


@rw.rule(hooks.list_orders)
def listing(turn: rw.Turn, actor: str) -> list[rw.Order]:
    """A unit listens, or takes one step along the streets."""
    return [Listen(actor), *(Go(actor, direction) for direction in turn.board.exits(turn.units[actor].at))]


@rw.rule(hooks.default_order)
def default(turn: rw.Turn, actor: str) -> rw.Order:
    """A unit with no order listens."""
    return Listen(actor)


@rw.rule(hooks.carry_out, on=Go)
def go(turn: rw.Turn, order: Go) -> None:
    """The unit takes a step."""
    unit = turn.units[order.actor]
    unit.at = turn.board.exits(unit.at)[order.direction]
    turn.emit(MOVED, unit=unit.id, cell=unit.at)


@rw.rule(hooks.carry_out, on=Listen)
def listen(turn: rw.Turn, order: Listen) -> None:
    """Two times in three, a guard who listens learns how many steps away the thief is."""
    if order.actor != THIEF and turn.rng.chance(2, 3):
        distances = turn.board.reach(turn.units[order.actor].at)
        if distance := distances.get(turn.units[THIEF].at):
            turn[TRAIL] = frozenset(cell for cell in turn[TRAIL] if distances.get(cell) == distance)
            turn.emit(HEARD, unit=order.actor, distance=distance)


@rw.rule(hooks.carry_out, phase="after")
def trail(turn: rw.Turn, order: rw.Order) -> None:
    """The thief may have stepped or stayed. At a gate or with a guard, the game would be over."""
    cells = set(turn[TRAIL])
    if order.actor == THIEF:
        cells |= {near for cell in cells for near in turn.board.neighbours(cell)}
    cells -= {unit.at for unit in turn.units.values() if unit.side == GUARDS}
    turn[TRAIL] = frozenset(cell for cell in cells if turn.board.terrain(cell) != "gate")


@rw.rule(hooks.outcome)
def victory(turn: rw.Turn) -> rw.Outcome | None:
    """The guards win by meeting the thief or at dawn, and the thief by reaching a gate."""
    cell = turn.units[THIEF].at
    if len(turn.units_at(cell)) > 1:
        return rw.Outcome([GUARDS], f"The thief is caught on {cell}.")
    if turn.board.terrain(cell) == "gate":
        return rw.Outcome([THIEVES], f"The thief slips out by the gate on {cell}.")
    return rw.Outcome([GUARDS], "Day breaks.") if turn.number > turn[ROUNDS] else None


@rw.rule(hooks.conceal)
def dark(turn: rw.Turn, side: str) -> list[str]:
    """Until the end, only the thieves see the thief, or are told of its steps."""
    return [] if turn.before.outcome else [THIEF]


@rw.rule(hooks.guess_hidden, id="manhunt.dark.guess")
def guess(turn: rw.Turn, side: str) -> None:
    """A guard's bot must guess, among the cells of the trail."""
    if side != THIEVES and turn.before.outcome is None:
        turn.units[THIEF].at = turn.rng.choice(sorted(turn[TRAIL]))


@rw.rule(hooks.draw, id="manhunt.dark.draw")
def draw_trail(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture marks where the thief may be."""
    for cell in () if picture.view["outcome"] else picture.view[TRAIL.name]:
        picture.stamp(cell, "?", "the thief may be here")


@rw.rule(hooks.evaluate)
def evaluate(turn: rw.Turn, side: str) -> float:
    """For bots, the thief stands better the nearer it is to a gate, and the further from the guards."""
    steps, far = turn.board.reach(turn.units[THIEF].at), len(turn.board.cells)
    gate = min((count for cell, count in steps.items() if turn.board.terrain(cell) == "gate"), default=far)
    guard = min((steps.get(unit.at, far) for unit in turn.units.values() if unit.id != THIEF), default=far)
    return (guard if side == THIEVES else gate) / (guard + gate or 1)


@rw.rule(hooks.actions)
def actions(turn: rw.Turn, side: str) -> list[str]:
    """For learners, these are all the orders that a side may ever have."""
    own = [unit.id for unit in turn.units.values() if unit.side == side]
    return [str(order) for id in own for order in (Listen(id), *(Go(id, way) for way in "nesw"))]


@rw.rule(hooks.sketch_scenario, phase="game")
def sketch(turn: rw.Turn, sketch: rw.Sketch) -> None:
    """A generated town is three by three, with streets in the bottom row to start on."""
    rows = [" ".join(sketch.choice("..#G") for _ in range(3)) for _ in range(2)]
    thief, *guards = sketch.sample(["a3", "b3", "c3"], sketch.integer(2, 3))
    sketch.data.update(map="\n".join([*rows, ". . ."]), thief=thief, guards=guards)
