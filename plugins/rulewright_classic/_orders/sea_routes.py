"""Where the fleets now at sea could carry an army."""

from __future__ import annotations

import functools

import rulewright as rw

from .._map import ARMY, standard

Route = tuple[str, ...]


class Way:
    """A chain of seas from a province, with no sea to spare. Only the map decides these, not the fleets."""

    def __init__(self, origin: str, route: Route, passed: frozenset[str]) -> None:
        """``passed`` is all that borders an earlier point of the route, which a shorter one would reach."""
        board, self.route, self.sea = standard(), route, route[-1]
        self.shores = tuple(shore for shore in board.shores[self.sea] if shore not in passed)
        self.far_shores = tuple(shore for shore in self.shores if shore not in board.moves[ARMY][origin])
        self._origin, self._passed = origin, passed

    @functools.cached_property
    def onward(self) -> list[Way]:
        """The ways that are one sea longer."""
        board, passed = standard(), self._passed
        behind = passed.union(board.neighbours(self.sea))
        seas = (sea for sea in board.waters[self.sea] if sea not in passed)
        return [Way(self._origin, (*self.route, sea), behind) for sea in seas]


@functools.cache
def _first_ways(origin: str) -> list[Way]:
    waters = standard().waters[origin]
    return [Way(origin, (sea,), frozenset((origin, *waters))) for sea in waters]


def seas_with_fleets(turn: rw.Turn) -> frozenset[str]:
    """The seas that hold a fleet, or none in a rule set without convoys."""
    if "convoy" not in turn.ruleset.order_types:
        return frozenset()
    return standard().seas.intersection([unit.at for unit in turn.units.values()])


def ways(with_fleets: frozenset[str], origin: str) -> list[Way]:
    """Every way from a province that has a fleet in each of its seas."""
    found = []
    for way in _first_ways(origin):
        if way.sea in with_fleets:
            found.append(way)
    for way in found:
        for further in way.onward:
            if further.sea in with_fleets:
                found.append(further)
    return found


def routes(turn: rw.Turn, origin: str, destination: str) -> list[Route]:
    """Every route by which fleets could carry an army there, and that needs each of its fleets."""
    return [way.route for way in ways(turn.cached(seas_with_fleets), origin) if destination in way.shores]


def armies_ways(turn: rw.Turn) -> dict[str, list[Way]]:
    """The ways of each army that has any, by the army's id."""
    with_fleets = turn.cached(seas_with_fleets)
    return {id: own for id, u in turn.units.items() if u.kind == ARMY and (own := ways(with_fleets, u.at))}
