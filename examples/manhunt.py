"""Manhunt: a whole game on a square board, with hidden information.

rulewright play examples/manhunt.py --human guards
"""

import rulewright as rw
import rulewright_turns as turns
from rulewright import hooks

PLUGIN = rw.Plugin(
    "manhunt", "Guards hunt a thief whom they cannot see.", uses=["turns"], default_scenario="town"
)
TOWN = rw.NamedScenario(
    "town",
    {"map": "G . . . G\n. # . # .\n. . . . .\n. # . # .\n. . . . .", "thief": "c5", "guards": ["b1", "d1"]},
)

MAP = rw.ScenarioField[str]("map", rw.REQUIRED, "Rows of `.` for a street, `G` for a gate, `#` for a house.")
START = rw.ScenarioField[str]("thief", rw.REQUIRED, "The thief's cell, which everyone knows at first.")
POSTS = rw.ScenarioField[tuple[str, ...]]("guards", rw.REQUIRED, "The guards' cells.")
TRAIL = rw.GameField[frozenset[str]]("trail", frozenset(), "Where the thief may be, for all the guards know.")
ROUNDS = rw.Setting("manhunt.rounds", 12, "The rounds until dawn.", minimum=1)

MOVED = rw.EventType(
    "moved", "{unit} goes to {cell}.", fields={"unit": str, "cell": str}, units=["unit"], cells=["cell"]
)
HEARD = rw.EventType(
    "heard",
    "{unit} hears the thief at a distance of {distance}.",
    fields={"unit": str, "distance": int},
    units=["unit"],
)

THIEF, THIEVES, GUARDS = "thief", "thieves", "guards"
TERRAIN = {".": "street", "G": "gate", "#": None}
# The thief acts, and then each guard in turn.
PLAYERS = turns.Players(THIEVES, GUARDS, phases={"hunt": lambda turn: list(turn.units)})


@rw.rule(hooks.setup)
def setup(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """The thief and the guards start where the scenario says."""
    rows = [line.split() for line in scenario[MAP].strip().splitlines()]
    for letter in sorted({letter for row in rows for letter in row} - TERRAIN.keys()):
        scenario.report("map", f"{letter!r} is no terrain. Write '.', 'G' or '#'.")
    turn.board = rw.SquareBoard([[TERRAIN.get(letter) for letter in row] for row in rows])
    turn[TRAIL] = frozenset([scenario[START]])
    turn.add(THIEF, THIEVES, "thief", scenario[START])
    for number, cell in enumerate(scenario[POSTS], 1):
        turn.add(f"guard-{number}", GUARDS, "guard", cell)
    for unit in turn.units.values():
        if unit.at not in turn.board:
            scenario.report(THIEF if unit.id == THIEF else GUARDS, f"There is no street at {unit.at!r}.")


@rw.order("go {direction}", direction="nesw", actor="unit")
def go(turn: rw.Turn, unit: str, direction: str) -> None:
    """A unit takes one step."""
    walker = turn.units[unit]
    walker.at = turn.board.exits(walker.at)[direction]
    turn.emit(MOVED, unit=unit, cell=walker.at)


@go.refuse_if("No street leads {direction} from here.")
def no_street(turn: rw.Turn, unit: str, direction: str) -> bool:
    """A step stays on the streets."""
    return direction not in turn.board.exits(turn.units[unit].at)


@rw.order("listen", actor="unit")
def listen(turn: rw.Turn, unit: str) -> None:
    """Two times in three, a guard who listens learns how many steps away the thief is."""
    if unit != THIEF and turn.rng.chance(2, 3):
        distances = turn.board.reach(turn.units[unit].at)
        if distance := distances.get(turn.units[THIEF].at):
            turn[TRAIL] = frozenset(cell for cell in turn[TRAIL] if distances.get(cell) == distance)
            turn.emit(HEARD, unit=unit, distance=distance)


@rw.rule(hooks.default_order)
def default(turn: rw.Turn, actor: str) -> rw.Order:
    """A unit with no order listens."""
    return listen(actor)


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


@rw.rule(hooks.sketch_scenario, phase="game")
def sketch(turn: rw.Turn, sketch: rw.Sketch) -> None:
    """A generated town is three by three, with streets in the bottom row to start on."""
    rows = [" ".join(sketch.choice("..#G") for _ in range(3)) for _ in range(2)]
    thief, *guards = sketch.sample(["a3", "b3", "c3"], sketch.integer(2, 3))
    sketch.data.update(map="\n".join([*rows, ". . ."]), thief=thief, guards=guards)
