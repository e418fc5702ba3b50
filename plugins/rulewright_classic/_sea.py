"""Where the fleets now at sea could carry an army."""

from __future__ import annotations

import rulewright as rw

from ._map import ARMY, standard

Route = tuple[str, ...]


def manned_seas(turn: rw.Turn) -> frozenset[str]:
    """The seas that hold a fleet, or none in a rule set without convoys."""
    if "convoy" not in turn.ruleset.order_types:
        return frozenset()
    return standard().seas.intersection([unit.at for unit in turn.units.values()])


def crossings(turn: rw.Turn, origin: str) -> dict[str, list[Route]]:
    """For each province that an army could be convoyed to, every route that has no fleet to spare."""
    board, manned = standard(), turn.cached(manned_seas)
    waters, shores = board.waters, board.shores
    found: dict[str, list[Route]] = {}
    # Each route comes with all that borders an earlier point of it, which a shorter route would reach.
    near = {origin, *waters[origin]}
    routes: list[tuple[Route, set[str]]] = [((sea,), near) for sea in waters[origin] if sea in manned]
    for route, passed in routes:
        sea = route[-1]
        for shore in shores[sea]:
            if shore not in passed:
                found.setdefault(shore, []).append(route)
        for other in waters[sea]:
            if other in manned and other not in passed:
                routes.append(((*route, other), passed.union(waters[sea], shores[sea])))
    return found


def all_crossings(turn: rw.Turn) -> dict[str, dict[str, list[Route]]]:
    """The crossings of each army that has a fleet off its coast, by the army's id."""
    waters, manned = standard().waters, turn.cached(manned_seas)
    return {
        id: crossings(turn, unit.at)
        for id, unit in turn.units.items()
        if unit.kind == ARMY and not manned.isdisjoint(waters[unit.at])
    }


def could_sail(turn: rw.Turn, origin: str, destination: str, without: str = "") -> bool:
    """Whether fleets could carry an army there, leaving out the one in a given sea."""
    board = standard()
    if origin == destination or destination not in board.waters or destination in board.seas:
        return False
    manned = turn.cached(manned_seas)
    return bool(board.sea_route(origin, destination, manned - {without} if without else manned))
