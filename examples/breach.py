"""Breach: a tactics game. The raiders must reach the keep before the wardens' relief arrives.

rulewright play examples/breach.py --human raiders
"""

from collections.abc import Sequence, Set

import rulewright as rw
import rulewright_turns as turns
from rulewright import geometry, hooks
from rulewright_damage import ARMOUR, HP, Hit, damage_stage, deal
from rulewright_effects import Effect, Reading, afflict, modify_stat, stacks, stat

USES = ["damage.life", "damage.armour", "effects", "turns"]
PLUGIN = rw.Plugin("breach", "Raiders storm a keep.", uses=USES, default_scenario="fort")
PLAYERS = turns.Players("raiders", "wardens")

UNITS = rw.ScenarioField[tuple[rw.UnitEntry, ...]]("units", rw.REQUIRED, "Each side's troops.")
SPEED = rw.UnitField("speed", 3, "What the unit can spend on one move.", minimum=0)
RANGE = rw.UnitField("range", 1, "How far it attacks.", minimum=1)
ACTIONS = rw.GameField("actions", 3, "The actions left in this side's turn.", minimum=1)
BURN = Effect("burn", "Each stack costs a life a round.", stacks=True)
WINDED = Effect("winded", "The unit has reacted in this round, and cannot again.")
COUNTER = rw.Question("counter", "{unit} can strike back at {attacker}, but is then winded. Counter?")
MOVED = rw.EventType("moved", "{unit} moves to {cell}.", units=["unit"], cells=["cell", "path"])
PUSHED = rw.EventType("pushed", "{unit} is pushed to {cell}.", units=["unit"], cells=["cell", "path"])
DEFEATED = rw.EventType("defeated", "{unit} is defeated on {cell}.", units=["unit"], cells=["cell"])

TERRAIN = {".": "ground", ":": "rubble", "#": "wall", "K": "keep"}
MAP = ["....#.....", ".:..:..#..", "....#:...K", "..#.:.....", "....#..:.."]
BOARD = {"type": "hex", "rows": [[TERRAIN[letter] for letter in row] for row in MAP]}
TROOPS: list[dict[str, object]] = [
    {"id": "ram", "kind": "knight", "side": "raiders", "at": "a3"},
    {"id": "sling", "kind": "archer", "side": "raiders", "at": "a5", "range": 4},
    {"id": "torch", "kind": "mage", "side": "raiders", "at": "a1", "range": 3},
    {"id": "guard", "kind": "knight", "side": "wardens", "at": "g3"},
    {"id": "bow", "kind": "archer", "side": "wardens", "at": "j1", "range": 4},
    {"id": "spark", "kind": "mage", "side": "wardens", "at": "j5", "range": 3},
]
FORT = rw.NamedScenario("fort", {"board": BOARD, "units": TROOPS})


def step_cost(turn: rw.Turn, cell: str) -> int | None:
    """Rubble costs two to enter, and nobody enters a wall or another unit's cell."""
    return None if turn.units_at(cell) else {"rubble": 2, "wall": None}.get(turn.board.terrain(cell), 1)


def in_reach(turn: rw.Turn, id: str) -> Set[str]:
    """A unit moves as far as its speed pays for."""
    unit = turn.units[id]
    costs = geometry.reach(turn.board, unit.at, stat(turn, unit, SPEED), lambda _, c: step_cost(turn, c))
    return costs.keys() - {unit.at}


def in_range(turn: rw.Turn, id: str) -> Set[str]:
    """A unit attacks as far as its range, but not past a wall."""
    board, unit = turn.board, turn.units[id]
    return geometry.visible(board, unit.at, stat(turn, unit, RANGE), lambda c: board.terrain(c) == "wall")


def friends(turn: rw.Turn, side: str) -> list[str]:
    return [unit.id for unit in turn.units.values() if unit.side == side]


def foes(turn: rw.Turn, side: str) -> list[str]:
    return [unit.id for unit in turn.units.values() if unit.side != side]


def cells(turn: rw.Turn, side: str) -> Sequence[str]:
    return turn.board.cells


def beside(turn: rw.Turn, cell: str) -> list[rw.Piece]:
    return [unit for unit in turn.units.values() if unit.at in turn.board.neighbours(cell)]


@rw.rule(hooks.setup, phase="units")
def setup(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """Units start with eight lives."""
    for index, unit in enumerate(scenario[UNITS]):
        if unit.side not in turn.sides or unit.at not in turn.board:
            scenario.report(f"units[{index}]", "Give it a side, raiders or wardens, and a cell of the board.")
        turn.add(unit.id, unit.side, unit.kind, unit.at, {"hp": 8, "max_hp": 8, **unit.values})


@rw.order("end turn")
def end_turn(turn: rw.Turn, side: str) -> None:
    """A side gives up the rest of its actions."""
    turn[ACTIONS] = 1


@rw.rule(hooks.default_order)
def idle(turn: rw.Turn, actor: str) -> rw.Order:
    """A side that gives no order ends its turn."""
    return end_turn(actor)


@rw.rule(hooks.resolve)
def three_actions(turn: rw.Turn, orders: Sequence[rw.Order]) -> None:
    """A side's turn is up to three actions, with any of its units."""
    if turn[ACTIONS] > 1:
        turns.play_again(turn)
    turn[ACTIONS] = turn[ACTIONS] - 1 or 3


@rw.order("move {unit} to {cell}", unit=friends, cell=cells)
def move(turn: rw.Turn, side: str, unit: str, cell: str) -> None:
    """A unit takes the cheapest way."""
    mover = turn.units[unit]
    way = geometry.path(turn.board, mover.at, cell, lambda _, step: step_cost(turn, step)) or ()
    path, mover.at = [mover.at, *way], cell
    turn.emit(MOVED, unit=unit, cell=cell, path=path)


@move.refuse_if("{unit} cannot reach {cell}.")
def too_far(turn: rw.Turn, side: str, unit: str, cell: str) -> bool:
    """A move ends within the unit's reach."""
    return cell not in turn.cached(in_reach, unit)


@rw.order("attack {target} with {unit}", unit=friends, target=foes)
def attack(turn: rw.Turn, side: str, unit: str, target: str) -> None:
    """An attack deals three."""
    deal(turn, Hit(turn.units[unit], turn.units[target], 3))


@attack.refuse_if("{unit} has no shot at {target}.")
def no_shot(turn: rw.Turn, side: str, unit: str, target: str) -> bool:
    """The target must be in range."""
    return turn.units[target].at not in turn.cached(in_range, unit)


@rw.rule(damage_stage, phase="aim")
def aim(turn: rw.Turn, hit: Hit) -> None:
    """An attack misses on a 1 or 2."""
    if hit.source == "attack" and turn.rng.roll(6) <= 2:
        hit.stop(turn, "missed")


@rw.order("push {target} with {unit}", unit=friends, target=foes)
def push(turn: rw.Turn, side: str, unit: str, target: str) -> None:
    """A push drives its target one cell straight back. With no room there, it deals two."""
    knight, foe = turn.units[unit], turn.units[target]
    behind = turn.board.exits(foe.at).get(geometry.direction(turn.board, knight.at, foe.at) or "")
    if behind is None or step_cost(turn, behind) is None:
        deal(turn, Hit(knight, foe, 2, source="push"))
    else:
        path, foe.at = [foe.at, behind], behind
        turn.emit(PUSHED, unit=target, cell=behind, path=path)


@push.refuse_if("Only a knight pushes, and only what is beside it.")
def cannot_push(turn: rw.Turn, side: str, unit: str, target: str) -> bool:
    """A knight pushes an enemy beside it."""
    return turn.units[unit].kind != "knight" or turn.units[target] not in beside(turn, turn.units[unit].at)


@rw.order("blast {cell} with {unit}", unit=friends, cell=cells)
def blast(turn: rw.Turn, side: str, unit: str, cell: str) -> None:
    """A blast deals one to everyone on or beside a cell, friends too, and burns them for two rounds."""
    for target in [*turn.units_at(cell), *beside(turn, cell)]:
        deal(turn, Hit(turn.units[unit], target, 1, source="blast"))
        afflict(turn, target, BURN, rounds=2)


@blast.refuse_if("{unit} is no mage.")
def no_mage(turn: rw.Turn, side: str, unit: str) -> bool:
    """Only a mage blasts."""
    return turn.units[unit].kind != "mage"


@blast.refuse_if("{unit} has no shot at {cell}.")
def out_of_range(turn: rw.Turn, side: str, unit: str, cell: str) -> bool:
    """The cell must be in range."""
    return cell not in turn.cached(in_range, unit)


@rw.rule(hooks.new_turn)
def burn(turn: rw.Turn) -> None:
    """As a round begins, each stack of burn deals one."""
    for unit in turn.units.values():
        if stacks(unit, BURN):
            deal(turn, Hit(unit, unit, stacks(unit, BURN), source="burn"))


@rw.rule(modify_stat)
def aura(turn: rw.Turn, reading: Reading) -> None:
    """A unit beside a knight of its own side has 25 more armour."""
    if reading.field is ARMOUR:
        near = [unit for cell in turn.board.neighbours(reading.unit.at) for unit in turn.units_at(cell)]
        reading.value += 25 * any(unit.kind == "knight" and unit.side == reading.unit.side for unit in near)


def can_react(unit: rw.Piece, foe: rw.Piece) -> bool:
    return unit.side != foe.side and unit[HP] > 0 and foe[HP] > 0 and not stacks(unit, WINDED)


def react(turn: rw.Turn, unit: rw.Piece, foe: rw.Piece) -> None:
    """A reaction is an attack for two, which leaves the unit winded for the round."""
    deal(turn, Hit(unit, foe, 2))
    afflict(turn, unit, WINDED, rounds=1)


@rw.rule(hooks.on_event, on=MOVED)
def opportunity(turn: rw.Turn, event: rw.Event) -> None:
    """An enemy reacts to a unit that moves out of a cell beside it."""
    mover = turn.units[event["unit"]]
    for cell in event["path"][:-1]:
        for unit in beside(turn, cell):
            if can_react(unit, mover):
                react(turn, unit, mover)


@rw.rule(hooks.on_event, on="hit")
def counter(turn: rw.Turn, event: rw.Event) -> None:
    """A unit that is attacked from beside it, on the enemy's turn, may react."""
    unit, foe = turn.units[event["target"]], turn.units[event["attacker"]]
    if event["source"] != "attack" or foe.side == unit.side or foe.side not in turns.to_act(turn):
        return
    options = ["no", "yes"] if foe in beside(turn, unit.at) and can_react(unit, foe) else ["no"]
    if turn.ask(unit.side, COUNTER, options, unit=unit.id, attacker=foe.id) == "yes":
        react(turn, unit, foe)


@rw.rule(hooks.clean_up)
def defeat(turn: rw.Turn) -> None:
    """A unit with no life left leaves the game."""
    for unit in turn.units.values():
        if unit[HP] == 0:
            turn.emit(DEFEATED, unit=unit.id, cell=unit.at)
            turn.remove(unit)


@rw.rule(hooks.outcome)
def victory(turn: rw.Turn) -> rw.Outcome | None:
    """The raiders win by holding the keep. The wardens win if no raider is left, or after six rounds."""
    ground = [turn.board.terrain(unit.at) for unit in turn.units.values() if unit.side == "raiders"]
    if "keep" in ground:
        return rw.Outcome(["raiders"], "The keep has fallen.")
    return rw.Outcome(["wardens"], "The keep holds.") if turn.number > 6 or not ground else None


@rw.rule(hooks.evaluate)
def evaluate(turn: rw.Turn, side: str) -> float:
    """For bots, the raiders stand better the more of the lives they have, and the nearer the keep."""
    raiders = [unit for unit in turn.units.values() if unit.side == "raiders"]
    lives = sum(unit[HP] for unit in raiders) / (1 + sum(unit[HP] for unit in turn.units.values()))
    keeps = [cell for cell in turn.board.cells if turn.board.terrain(cell) == "keep"]
    steps = min((turn.board.distance(unit.at, keep) or 0 for unit in raiders for keep in keeps), default=0)
    standing = lives * 20 / (20 + steps)
    return standing if side == "raiders" else 1 - standing


@rw.rule(hooks.draw, phase="game")
def draw(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture shows the terrain, and the last step's moves, hits and losses."""
    picture.terrain("wall", "#b3aca1", icon="M2 5h9v6h-9zm11 0h9v6h-9zm-6 8h10v6h-10z")
    picture.terrain("rubble", "#e0d0ac", icon="M2 19l4-7 5 7zm11 0l5-9 4 9zM8 10l4-6 3 6z")
    picture.terrain("keep", "#f0cf65", icon="M4 21v-17h4v3h2v-3h4v3h2v-3h4v17h-6v-6h-4v6z")
    cells = {id: unit["at"] for id, unit in picture.view["units"].items()}
    for event in reversed(picture.events):  # A defeat says where the earlier hits on that unit fell.
        fields = event["fields"]
        if event["type"] in ("moved", "pushed"):
            picture.arrow(fields["path"], event["type"])
        elif event["type"] == "defeated":
            picture.cross(cells.setdefault(fields["unit"], fields["cell"]), "defeated")
        elif event["type"] == "hit" and (cell := cells.get(fields["target"])):
            picture.stamp(cell, -fields["amount"] or fields["outcome"], colour="#c81e2b")
            if (origin := cells.get(fields["attacker"])) and origin != cell:
                picture.arrow([origin, cell], "attack", style="strike")


@rw.rule(hooks.sketch_scenario, phase="game")
def sketch(turn: rw.Turn, sketch: rw.Sketch) -> None:
    """For property tests, four of the troops crowd into a small yard."""
    rows = [["ground"] * 3, [sketch.choice([*TERRAIN.values()]) for _ in range(3)], ["ground"] * 3]
    posts = zip(sketch.sample(TROOPS, 4), sketch.sample(["a1", "b1", "c1", "b3"], 4), strict=True)
    units = [{**unit, **sketch.unit_values(), "at": cell} for unit, cell in posts]
    sketch.data.update(board={"type": "hex", "rows": rows}, units=units)
