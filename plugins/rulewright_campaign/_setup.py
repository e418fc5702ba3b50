"""From a scenario to the first state, with every mistake in it reported."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

import attrs

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import ProvinceMap, province_map

from ._maps import BUNDLED, ProvinceEntry, italy_provinces
from ._notation.parser import RETREAT
from ._state import ARMY, CITIES, CONTROL, FLEET, GARRISON, NO_SIDE, RESERVES, City, unit_id

LONGEST_NAME = 80
_TERRAINS = ("land", "port", "sea")


@attrs.frozen
class SideEntry:
    name: str
    cities: tuple[str, ...] = ()
    reserves: int = attrs.field(default=0, metadata={"minimum": 0})


@attrs.frozen
class UnitEntry:
    kind: Literal["army", "fleet", "garrison"]
    at: str
    side: str | None = None
    name: str | None = None
    id: str | None = None  # In place of a name, as a host's own units have it.
    values: rw.UnitValues = attrs.field(factory=rw.UnitValues)


MAP = rw.ScenarioField[Literal["italy", "italy_coasts"] | None](
    "map", None, "A bundled map, in place of `provinces`."
)
PROVINCES = rw.ScenarioField[tuple[ProvinceEntry, ...]](
    "provinces",
    (),
    "Each has a `name` and a `kind`, and may have `borders`, `army_borders`, `fleet_borders`, a `city` and a "
    "`position`.",
)
SIDES = rw.ScenarioField[tuple[SideEntry, ...]](
    "sides", (), "Each has a `name`, and may have `cities` and `reserves`. The default is the units' sides."
)
UNITS = rw.ScenarioField[tuple[UnitEntry, ...]](
    "units", (), "Each has a `name`, a `side`, a `kind` and `at`. A garrison may have no side."
)


def is_name(name: str) -> bool:
    return len(name) <= LONGEST_NAME and bool(rw.fold(name)) and name.isprintable() and name == name.strip()


class _Register:
    """Names of one sort, which must be distinct and fit in an order."""

    def __init__(self, scenario: rw.Scenario, sort: str, names: Iterable[str] = ()) -> None:
        self._scenario, self._sort = scenario, sort
        self._names = {rw.fold(name): name for name in names}

    def add(self, place: str, name: str, id: str | None = None) -> bool:
        """Enter a name, or the id made from it, and say whether it is new."""
        id = id or name
        if not is_name(name):
            problem = f"A name is one line of 1 to {LONGEST_NAME} characters, with no space at either end."
            self._scenario.report(place, problem)
        elif RETREAT.search(f"{name} ") or (self._sort == "province" and "," in name):
            self._scenario.report(
                place, f"{name!r} would be misread as a retreat list. Change its punctuation."
            )
        if (other := self._names.get(rw.fold(id))) is not None:
            self._scenario.report(
                place, f"There is a {self._sort} {other!r} already. Give this another name."
            )
            return False
        self._names[rw.fold(id)] = id
        return True

    def find(self, place: str, name: str) -> str | None:
        found = self._names.get(rw.fold(name))
        if found is None:
            hint = rw.Names(self._names.values()).hint(name)
            self._scenario.report(place, f"There is no {self._sort} {name!r}. {hint}")
        return found


def _draw_map(scenario: rw.Scenario, entries: tuple[ProvinceEntry, ...]) -> ProvinceMap:
    names = _Register(scenario, "province")
    kept = {i: entry for i, entry in enumerate(entries) if names.add(f"provinces[{i}].name", entry.name)}
    terrain = {entry.name: entry.kind for entry in kept.values()}
    borders: dict[str, list[str]] = {name: [] for name in terrain}
    only: dict[frozenset[str], str] = {}
    for index, entry in kept.items():
        lists = {None: entry.borders, ARMY: entry.army_borders, FLEET: entry.fleet_borders}
        for kind, listed in lists.items():
            for number, name in enumerate(listed):
                place = f"provinces[{index}].{f'{kind}_' if kind else ''}borders[{number}]"
                if (other := names.find(place, name)) is None:
                    continue
                if problem := _border_problem(entry.name, other, kind, terrain, only):
                    scenario.report(place, problem)
                    continue
                borders[entry.name].append(other)
                if kind:
                    only[frozenset((entry.name, other))] = kind
    positions = {entry.name: entry.position for entry in kept.values() if entry.position}
    if positions and (bare := [index for index, entry in kept.items() if not entry.position]):
        scenario.report(f"provinces[{bare[0]}].position", "Give every province a position, or none.")
        positions = {}
    by_kind = {kind: [border for border in only if only[border] == kind] for kind in (ARMY, FLEET)}
    return ProvinceMap(borders, terrain, positions, only=by_kind)


def _border_problem(
    first: str, second: str, kind: str | None, terrain: Mapping[str, str], only: dict[frozenset[str], str]
) -> str | None:
    if first == second:
        return f"{first} cannot border itself. Remove it."
    if kind is None:
        return None
    for name in (first, second):
        if terrain[name] == ("sea" if kind == ARMY else "land"):
            return f"No {kind} can stand in {name}, which is {terrain[name]}. List it in `borders`."
    if only.get(frozenset((first, second)), kind) != kind:
        return f"The border of {first} and {second} is given to armies and to fleets. List it in `borders`."
    return None


@rw.rule(hooks.setup, id="campaign.setup.map", phase="board", owns=[MAP, PROVINCES, *BUNDLED.values()])
def set_up_map(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """The map is a bundled one or a list of provinces. Land and ports may hold one city."""
    bundled, listed = scenario[MAP], scenario[PROVINCES]
    entries = listed or (italy_provinces() if bundled else ())
    if bundled and listed:
        scenario.report("map", "Give either `map` or `provinces`, not both.")
    if scenario.board is not None:
        for problem in map_problems(scenario.board):
            scenario.report("board", problem)
    elif listed:
        turn.board = _draw_map(scenario, entries)
    elif bundled:
        turn.board = BUNDLED[bundled].get()
    else:
        # Alone, since every unit and city would be a mistake too.
        raise rw.InvalidData(scenario.name, [rw.Problem("provinces", 'List them, or write map = "italy".')])
    names, cities = _Register(scenario, "city"), {}
    for index, entry in enumerate(entries):
        if entry.city is not None and entry.name in turn.board:
            if turn.board.terrain(entry.name) == "sea":
                scenario.report(f"provinces[{index}].city", f"{entry.name} is a sea, which holds no city.")
            if names.add(f"provinces[{index}].city", entry.city):
                cities[entry.city] = City(entry.name)
    turn[CITIES] = cities


def map_problems(board: rw.Board) -> Iterator[str]:
    for cell in board.cells:
        if board.terrain(cell) not in _TERRAINS:
            yield f"{cell} has the terrain {board.terrain(cell)!r}. A province is land, port or sea."


@rw.rule(hooks.setup, id="campaign.setup.sides", phase="units", owns=[SIDES])
def set_up_sides(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """Each side starts with its cities and its reserves."""
    entries = scenario[SIDES]
    places = [f"sides[{index}].name" for index in range(len(entries))]
    if not entries:
        first: dict[str, tuple[int, str]] = {}
        for index, unit in enumerate(scenario[UNITS]):
            if unit.side:
                first.setdefault(rw.fold(unit.side), (index, unit.side))
        entries = tuple(SideEntry(side) for _, side in first.values())
        places = [f"units[{index}].side" for index, _ in first.values()]
    if not entries:
        scenario.report("sides", "A campaign needs at least one side.")
    cities, reserves = dict(turn[CITIES]), {}
    sides, city_names = _Register(scenario, "side"), _Register(scenario, "city", cities)
    for index, entry in enumerate(entries):
        if sides.add(places[index], entry.name):
            reserves[entry.name] = entry.reserves
        for number, name in enumerate(entry.cities):
            place = f"sides[{index}].cities[{number}]"
            if city := city_names.find(place, name):
                if cities[city].owner is not None:
                    scenario.report(
                        place, f"{cities[city].owner} owns {city} already. Remove one of the two."
                    )
                cities[city] = City(cities[city].province, entry.name)
    turn.sides, turn[CITIES], turn[RESERVES] = list(reserves), cities, reserves


@rw.rule(hooks.setup, id="campaign.setup.units", phase="units", owns=[UNITS])
def set_up_units(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """A province holds at most one field unit, and a city at most one garrison of its owner."""
    sides, provinces = (
        _Register(scenario, "side", turn.sides),
        _Register(scenario, "province", turn.board.cells),
    )
    ids, placing = _Register(scenario, "unit or side", turn.sides), Placing(turn)
    for index, entry in enumerate(scenario[UNITS]):
        place = f"units[{index}]"
        side = sides.find(f"{place}.side", entry.side) if entry.side else NO_SIDE
        at = provinces.find(f"{place}.at", entry.at)
        if side == NO_SIDE and entry.kind != GARRISON:
            scenario.report(f"{place}.side", "Only a garrison can have no side. Give this unit one.")
            continue
        name = entry.id if entry.name is None else entry.name
        if name is None or None not in (entry.name, entry.id):
            scenario.report(f"{place}.name", "Give a unit a `name`, and no `id` beside it.")
            continue
        id = entry.id or unit_id(name, side or entry.side or NO_SIDE)
        if not (ids.add(f"{place}.name", name, id) and side is not None and at):
            continue
        if problem := placing.problem(turn.add(id, side, entry.kind, at, entry.values)):
            scenario.report(f"{place}.at", problem)
    seas = province_map(turn.board).seas
    turn[CONTROL] = {u.at: u.side for u in turn.units.values() if u.kind != GARRISON and u.at not in seas}


class Placing:
    """Checks units one after another against the map and those before them."""

    def __init__(self, turn: rw.Turn) -> None:
        self._map = province_map(turn.board)
        self._owners = {city.province: city.owner for city in turn[CITIES].values()}
        self._taken: dict[tuple[str, bool], str] = {}

    def problem(self, unit: rw.Piece) -> str | None:
        if unit.at not in self._map:
            return f"{unit.id} is in no province."
        if unit.side == NO_SIDE:
            if unit.kind != GARRISON or self._owners.get(unit.at, "no city") is not None:
                return f"A unit of no side is a garrison in a city that nobody owns, and {unit.id} is not."
        elif unit.kind == GARRISON:
            if self._owners.get(unit.at) != unit.side:
                return f"A garrison sits in its side's city, and {unit.side} owns none in {unit.at}."
        elif unit.kind not in self._map.moves:
            return f"{unit.id} is of the kind {unit.kind!r}. A unit is an army, a fleet or a garrison."
        elif unit.at not in self._map.moves[unit.kind]:
            return f"No {unit.kind} can stand in {unit.at}, which is {self._map.terrain(unit.at)}."
        other = self._taken.setdefault((unit.at, unit.kind == GARRISON), unit.id)
        return None if other == unit.id else f"{other} is in {unit.at} already. Put {unit.id} elsewhere."


@rw.rule(hooks.check_state, id="campaign.setup.check")
def check_position(turn: rw.Turn) -> Iterable[str]:
    """A loaded position obeys the same limits as a scenario."""
    sides, placing = set(turn.sides), Placing(turn)
    yield from map_problems(turn.board)
    if len(sides) < len(turn.sides) or not sides.isdisjoint(turn.units):
        yield "Every side and every unit needs a name of its own."
    provinces = set()
    for name, city in turn[CITIES].items():
        if city.province not in turn.board or city.province in provinces:
            yield f"The city {name} needs a province of its own on the map."
        provinces.add(city.province)
    named = [*(city.owner for city in turn[CITIES].values()), *turn[CONTROL].values(), *turn[RESERVES]]
    yield from (f"There is no side {side!r}." for side in named if side is not None and side not in sides)
    yield from (f"There is no province {name!r}." for name in turn[CONTROL] if name not in turn.board)
    yield from filter(None, map(placing.problem, turn.units.values()))
