"""From a scenario to the first state, and what a loaded state must satisfy."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import attrs

import rulewright as rw
from rulewright import geometry, hooks
from rulewright_damage import HP, MAX_HP

from ._facing import Centre
from ._kinds import ABILITIES, ANIMALS, FACING, ROBOTS, SIDES, Kind, Terrain
from ._roster import KINDS, ability_names, add_unit, all_kinds, cell_names, id_problem
from ._rounds import QUARRY, QUEUE, ROUNDS, line_up

ISLAND = rw.NamedScenario(
    "island", Path(__file__).with_name("island.toml"), "Six robots hunt a duck on a lake.", encoding="utf-8"
)
LAGOON = rw.NamedScenario(
    "lagoon",
    Path(__file__).with_name("lagoon.toml"),
    "A close game, with five robots on a smaller map.",
    encoding="utf-8",
)

MAP = rw.ScenarioField("map", "", "Rows of terrain letters, one a cell, with `-` for off the board.")
UNITS = rw.ScenarioField[tuple[rw.UnitEntry, ...]](
    "units", rw.REQUIRED, "Each with an `id`, a `kind`, `at`, and any unit field."
)
ROUND = rw.ScenarioField("round", 1, "The round in which play begins.", minimum=1)
ACTING = rw.ScenarioField("acting", "", "The id of the unit that acts first, to begin in mid-round.")
ZONES = rw.GameField[Mapping[str, tuple[str, ...]]](
    "zones", {}, "By side, the cells where its units must start.", scenario=True
)


def _boards(rules: rw.RuleSet) -> Callable[[tuple[tuple[str | None, ...], ...]], rw.HexBoard]:
    """A rule set's games on one map share a board, and with it the routes that have been worked out on it."""
    return functools.lru_cache(maxsize=8)(rw.HexBoard)


@rw.rule(hooks.setup, id="skirmish.setup.board", phase="board")
def set_up_board(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """The board is the scenario's map, or the host's own."""
    turn.sides = SIDES
    if scenario.board is not None:
        if scenario.board.shape != "hex":
            scenario.report("board", "The skirmish needs a board with `shape = 'hex'` and positions.")
        # Other terrain is the host's own affair, but a near miss would silently lose its rules.
        known = rw.Names(turn.declared(Terrain))
        for name in sorted(scenario.board.cached(_terrains).difference(known)):
            for near in known.nearest(name, 1):
                scenario.report("board", f"Call the terrain {name!r} {near!r}, or declare it as a Terrain.")
        return
    turn.board = scenario.cached(_board_of_map, turn)


def _board_of_map(turn: rw.Turn, scenario: rw.Scenario) -> rw.Board:
    rows = ["".join(rw.fold(line).split()) for line in scenario[MAP].splitlines() if line.strip()]
    limit, size = turn.declared(rw.Limit)["cells"], sum(map(len, rows))
    if size > turn[limit]:
        raise limit.exceeded(turn[limit], f"The map has {size:,} cells")
    letters: dict[str, str | None] = {"-": None}
    for terrain in turn.declared(Terrain).values():
        if letters.setdefault(rw.fold(terrain.letter), terrain.name) != terrain.name:
            raise rw.AssemblyError(
                f"The terrain {terrain.name} shares its letter, {terrain.letter}. Change it."
            )
    if not rows:
        scenario.report("map", 'A scenario needs a map, such as map = "P P F W".')
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            problem = (
                f"Row {number} has {len(row)} cells and row 1 has {len(rows[0])}. Fill the gap with '-'."
            )
            scenario.report("map", problem)
        for letter in dict.fromkeys(letter for letter in row if letter not in letters):
            choices = ", ".join(f"{key.upper()} ({name or 'off the board'})" for key, name in letters.items())
            scenario.report(
                "map", f"Row {number} has {letter.upper()!r}, which is no terrain. Use {choices}."
            )
    terrains = tuple(tuple(letters.get(letter, "plain") for letter in row) for row in rows)
    board: rw.Board = turn.ruleset.cached(_boards)(terrains)
    return board


def _terrains(board: rw.Board) -> frozenset[str]:
    return frozenset(map(board.terrain, board.cells))


class _Reader:
    """Looks names up for set-up, and reports those that are not found."""

    def __init__(self, turn: rw.Turn, scenario: rw.Scenario) -> None:
        self.scenario = scenario
        self.names: dict[str, rw.Names] = {
            "cell": turn.board.cached(cell_names),
            "side": rw.Names(SIDES),
            "ability": turn.ruleset.cached(ability_names),
        }

    def find(self, what: str, text: str, place: str) -> str | None:
        found = self.names[what].find(text)
        if found is None and (what != "cell" or any(self.names[what])):
            problem = f"There is no {what} {text[:60]!r}." if text else f"Give the {what}."
            self.scenario.report(place, f"{problem} {self.names[what].hint(text)}")
        return found

    def each(self, what: str, texts: tuple[str, ...], place: str) -> tuple[str, ...]:
        return tuple(filter(None, (self.find(what, text, f"{place}[{at}]") for at, text in enumerate(texts))))


def _read_kinds(turn: rw.Turn, reader: _Reader) -> dict[str, Kind]:
    declared, entries = rw.Names(turn.declared(Kind)), {}
    for written, entry in turn[KINDS].items():
        name, place = declared.find(written), f"kinds.{written}"
        if name is None and not (entry.side and entry.lives):
            reader.scenario.report(place, f"A new kind needs `side` and `lives`. {declared.hint(written)}")
        if (name or written) in entries:
            reader.scenario.report(place, "This kind is given twice. Keep one.")
        abilities = entry.abilities and reader.each("ability", entry.abilities, f"{place}.abilities")
        entries[name or written] = attrs.evolve(entry, abilities=abilities)
    turn[KINDS] = entries
    kinds = all_kinds(turn)
    reader.names["kind"] = rw.Names(kinds)
    return kinds


def _read_zones(turn: rw.Turn, reader: _Reader) -> dict[str, set[str]]:
    zones: dict[str, tuple[str, ...]] = {}
    for written, cells in turn[ZONES].items():
        if side := reader.find("side", written, f"zones.{written}"):
            zones[side] = zones.get(side, ()) + reader.each("cell", cells, f"zones.{written}")
    turn[ZONES] = zones
    return {side: set(cells) for side, cells in zones.items()}


@rw.rule(hooks.setup, id="skirmish.setup.units", phase="units")
def set_up_units(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """Units start whole, on cells of their own, and facing the enemy: one duck, and at least one robot."""
    reader = _Reader(turn, scenario)
    kinds, zones = _read_kinds(turn, reader), _read_zones(turn, reader)
    ids: dict[str, None] = {}
    cells: dict[str, str] = {}
    placed = []
    for index, entry in enumerate(scenario[UNITS]):
        place, values = f"units[{index}]", dict(entry.values)
        name, at = (
            reader.find("kind", entry.kind, f"{place}.kind"),
            reader.find("cell", entry.at, f"{place}.at"),
        )
        side = reader.find("side", entry.side, f"{place}.side") if entry.side else name and kinds[name].side
        if problem := id_problem(entry.id, ids):
            scenario.report(f"{place}.id", problem)
        ids[entry.id] = None
        if at in cells:
            free = next((cell for cell in turn.board.reach(at, 3) if cell not in cells), None)
            fix = f" The nearest free cell is {free}." if free else ""
            scenario.report(f"{place}.at", f"{cells[at]} stands on {at} already.{fix}")
        elif at and side in zones and at not in zones[side]:
            zone = ", ".join(turn[ZONES][side][:12])
            scenario.report(f"{place}.at", f"The {side} must start in their zone, not on {at}: {zone}.")
        if ABILITIES.name in values:
            values[ABILITIES.name] = reader.each("ability", values[ABILITIES.name], f"{place}.abilities")
        if FACING.name in values and values[FACING.name] not in turn.board.directions:
            scenario.report(f"{place}.facing", f"Must be one of {', '.join(turn.board.directions)}.")
        lives = values.get(MAX_HP.name, kinds[name].lives if name else 1)
        if name and not 1 <= values.get(HP.name, 1) <= lives:
            scenario.report(f"{place}.hp", f"Must be from 1 to {lives}. For more, give `max_hp` too.")
        if name and at and side:
            cells.setdefault(at, entry.id)
            placed.append((entry.id, kinds[name], side, at, values))

    if len(placed) == len(scenario[UNITS]):
        quarry = [id for id, kind, side, _, _ in placed if kind.quarry and side == ANIMALS]
        if len(quarry) != 1:
            scenario.report("units", f"A scenario needs one duck among the animals, and has {len(quarry)}.")
        if all(side != ROBOTS for _, _, side, _, _ in placed):
            scenario.report("units", "A scenario needs at least one robot.")
    if scenario.problems:
        return

    position = turn.board.cached(geometry.Lattice).places
    enemies = {side: Centre(turn.board, (unit[3] for unit in placed if unit[2] != side)) for side in SIDES}
    placed.sort(key=lambda unit: (1, *position[unit[3]]) if unit[2] == ROBOTS else (0,))
    for id, kind, side, at, values in placed:
        add_unit(turn, id, kind, side, at, {FACING.name: enemies[side].seen_from(at), **values})
    turn[QUARRY] = quarry[0]


@rw.rule(hooks.setup, id="skirmish.setup.round", phase="finish")
def set_up_round(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """Play begins with the first animal of round 1, unless the scenario says otherwise."""
    ids, wanted = rw.Names(turn.units), scenario[ACTING]
    if wanted and turn.units and ids.find(wanted) is None:
        scenario.report("acting", f"There is no unit {wanted!r}. {ids.hint(wanted)}")
    if ROUNDS.name in turn.ruleset.settings and scenario[ROUND] > turn[ROUNDS]:
        scenario.report("round", f"Must be at most {turn[ROUNDS]}, the setting {ROUNDS.name}.")
    turn.number = scenario[ROUND]
    line_up(turn, ids.find(wanted) if wanted else None)


@rw.rule(hooks.check_state, id="skirmish.setup.check")
def check_state(turn: rw.Turn) -> Iterator[str]:
    """A loaded state has a hex board, one unit at most on each cell, and a living unit to act."""
    if turn.board.shape != "hex" or turn.sides != SIDES:
        yield "A skirmish has a hex board, and the sides animals and robots."
    if len({unit.at for unit in turn.units.values()} - {""}) < len(turn.units):
        yield "Each unit must stand on a cell of its own."
    if any(unit[FACING] not in turn.board.directions for unit in turn.units.values()):
        yield f"Each unit must face one of {', '.join(turn.board.directions)}."
    if turn.before.outcome is None and not (turn[QUEUE] and turn[QUEUE][0] in turn.units):
        yield "The queue must begin with a living unit."
