"""From a scenario to the first state, with every mistake in it reported."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

import rulewright as rw
from rulewright import hooks

from ._map import ARMY, FLEET, POWERS, StandardMap, standard
from ._notation.cursor import Misread, WrittenPlace
from ._notation.grammar import read_unit
from ._phases import LAST_YEAR
from ._state import CENTRES, DISLODGED, PHASES, RETREATING, RETREATS, YEAR, raise_unit

OPENING = {
    "austria": ("A bud", "A vie", "F tri"),
    "england": ("A lvp", "F edi", "F lon"),
    "france": ("A mar", "A par", "F bre"),
    "germany": ("A ber", "A mun", "F kie"),
    "italy": ("A rom", "A ven", "F nap"),
    "russia": ("A mos", "A war", "F sev", "F stp/sc"),
    "turkey": ("A con", "A smy", "F ank"),
}
STANDARD = rw.NamedScenario("standard", {"last_year": 1920}, "The opening position, played until 1920.")

Phase = Literal["spring-movement", "spring-retreat", "fall-movement", "fall-retreat", "winter-adjustment"]
ByPower = Mapping[str, tuple[str, ...]]

PHASE = rw.ScenarioField[Phase]("phase", "spring-movement", "The first phase.")
UNITS = rw.ScenarioField[ByPower | tuple[rw.UnitEntry, ...] | None](
    "units",
    None,
    "Each power's units, such as `F lon`, or a list of tables that each have an `id`, a `side`, a `kind` and "
    "`at`. The default is the opening position.",
)
GIVEN_CENTRES = rw.ScenarioField[ByPower | None](
    "centres", None, "Each power's centres. The default is its home centres, or none if `units` is given."
)


def _by_power(scenario: rw.Scenario, key: str, given: ByPower) -> Iterator[tuple[str, str | None, str]]:
    """Each entry's place in the scenario, its power and its text."""
    for name, entries in given.items():
        power = _power(scenario, f"{key}.{name}", name)
        for index, text in enumerate(entries):
            yield f"{key}.{name}[{index}]", power, text


def _power(scenario: rw.Scenario, place: str, name: str) -> str | None:
    powers = rw.Names(POWERS)
    if not powers.find(name):
        scenario.report(place, f"There is no power {name!r}. {powers.hint(name)}")
    return powers.find(name)


def _spot(scenario: rw.Scenario, place: str, text: str) -> WrittenPlace | None:
    spot = read_unit(text)
    if isinstance(spot, Misread):
        scenario.report(place, spot.reason.message.format_map(spot.fields))
        return None
    return spot


def _misplaced(kind: str, at: str) -> str | None:
    board = standard()
    if kind not in board.moves:
        return f"A unit is an army or a fleet, not {kind!r}."
    if at in board.moves[kind]:
        return None
    if kind == FLEET and board.province.get(at.partition("/")[0]) in board.coasts:
        return f"A fleet there stands on a coast. Write {' or '.join(board.coasts[at.partition('/')[0]])}."
    return f"No {kind} can stand in {at or 'no province'}."


@rw.rule(hooks.setup, id="classic.setup.map", phase="board", owns=[StandardMap, PHASE])
def set_up_map(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """Seven powers play on the standard map."""
    if scenario.board not in (None, standard()):
        scenario.report("board", "Classic is played on the standard map. Leave `board` out.")
    if (last := turn[LAST_YEAR]) is not None and last < turn[YEAR]:
        scenario.report("last_year", f"The game starts in {turn[YEAR]}, so it cannot end in {last}.")
    turn.board, turn.sides, turn.phase = standard(), POWERS, scenario[PHASE]


@rw.rule(hooks.setup, id="classic.setup.units", phase="units", owns=[UNITS])
def set_up_units(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """A province holds one unit. A unit's id is its power and a number, as in ``france-2``."""
    given = OPENING if scenario[UNITS] is None else scenario[UNITS] or ()
    taken: dict[str, str] = {}

    def place_of(where: str, kind: str, spot: WrittenPlace) -> str:
        at = f"{spot.province}/{spot.coast}" if spot.coast else spot.province
        if problem := _misplaced(kind, at):
            scenario.report(where, problem)
        elif taken.setdefault(spot.province, where) != where:
            scenario.report(where, f"{taken[spot.province]} is in {spot.province} already. Move one of them.")
        return at

    if isinstance(given, Mapping):
        for where, power, text in _by_power(scenario, "units", given):
            if (spot := _spot(scenario, where, text)) and spot.kind is None:
                scenario.report(
                    where, f"Give the kind too, as in 'A {spot.province}' or 'F {spot.province}'."
                )
            elif spot and spot.kind and (at := place_of(where, spot.kind, spot)) and power:
                raise_unit(turn, power, spot.kind, at)
        return
    for index, entry in enumerate(given):
        where = f"units[{index}]"
        power, spot = _power(scenario, f"{where}.side", entry.side), _spot(scenario, f"{where}.at", entry.at)
        kind = rw.Names((ARMY, FLEET)).find(entry.kind) or entry.kind
        at = place_of(where, kind, spot) if spot else ""
        if not entry.id.strip() or entry.id in turn.units or entry.id in POWERS:
            scenario.report(f"{where}.id", f"{entry.id!r} is blank or taken. Give the unit an id of its own.")
        elif power:
            turn.add(entry.id, power, kind, at, entry.values)


@rw.rule(hooks.setup, id="classic.setup.centres", owns=[GIVEN_CENTRES])
def set_up_centres(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """A centre has at most one owner."""
    centres, given = standard().centres, scenario[GIVEN_CENTRES]
    owners = dict(centres) if given is None and scenario[UNITS] is None else {}
    for where, power, text in _by_power(scenario, "centres", given or {}):
        if (spot := _spot(scenario, where, text)) is None:
            continue
        if spot.province not in centres:
            near = [province for province in standard().reach(spot.province) if province in centres]
            scenario.report(where, f"{spot.province} is not a supply centre. The nearest is {near[0]!r}.")
        elif spot.province in owners:
            scenario.report(where, f"{spot.province} is listed already. Remove one of the two.")
        else:
            owners[spot.province] = power
    owned = {power: sorted(centre for centre in owners if owners[centre] == power) for power in POWERS}
    turn[CENTRES] = {power: tuple(own) for power, own in owned.items() if own}


@rw.rule(hooks.check_state, id="classic.setup.check")
def check_position(turn: rw.Turn) -> Iterable[str]:
    """A loaded position obeys the same limits as a scenario."""
    board = standard()
    if turn.board is not board or turn.sides != POWERS:
        yield "Classic is played by the seven powers on the standard map."
        return
    if turn.phase not in PHASES:
        yield f"There is no phase {turn.phase!r}. {rw.Names(PHASES).hint(turn.phase)}"
    owned = [centre for centres in turn[CENTRES].values() for centre in centres]
    if len(board.centres.keys() & owned) < len(owned) or not turn[CENTRES].keys() <= set(POWERS):
        yield "`centres` must list supply centres, each once, by power."
    taken: set[tuple[str, bool]] = set()
    for id, unit in turn.units.items():
        if problem := _misplaced(unit.kind, unit.at):
            yield f"{id}: {problem}"
        elif (key := (board.province[unit.at], unit[DISLODGED])) in taken or id in POWERS:
            yield f"{id} needs a province and an id of its own."
        else:
            taken.add(key)
    for id, unit in turn.units.items():
        if unit[DISLODGED] and turn.phase not in RETREATING:
            yield f"{id} is dislodged outside a retreat phase."
        ways = board.moves.get(unit.kind, {}).get(unit.at, ()) if unit[DISLODGED] else ()
        if any(place not in ways or (board.province[place], False) in taken for place in unit[RETREATS]):
            yield f"{id} cannot retreat to all of {', '.join(unit[RETREATS])}."
