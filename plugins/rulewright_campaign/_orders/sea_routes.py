"""Which coasts the fleets now at sea could link."""

from __future__ import annotations

import rulewright as rw
from rulewright_provinces import province_map

from .._alliances import ALLIANCES, allies


class SeaLanes:
    """The chains formed by the fleets at sea of some sides, or with None of all."""

    def __init__(self, turn: rw.Turn, sides: frozenset[str] | None) -> None:
        self._map = board = province_map(turn.board)
        by_side = turn.cached(_seas_by_side)
        seas = {
            sea: None
            for side in (by_side if sides is None else sorted(sides))
            for sea in by_side.get(side, ())
        }
        self._chain = board.chains(seas)
        self._shores: dict[str, dict[str, None]] = {}
        for sea, chain in self._chain.items():
            self._shores.setdefault(chain, {}).update(dict.fromkeys(board.shores[sea]))

    def _from(self, origin: str) -> list[dict[str, None]]:
        chains = dict.fromkeys(self._chain[sea] for sea in self._map.waters[origin] if sea in self._chain)
        return [self._shores[chain] for chain in chains]

    def link(self, origin: str, destination: str) -> bool:
        """Whether they could carry an army from one province to another."""
        return origin != destination and any(destination in shores for shores in self._from(origin))

    def landings(self, origin: str) -> list[str]:
        """Where they could carry an army from a province."""
        return [shore for shores in self._from(origin) for shore in shores if shore != origin]


def _seas_by_side(turn: rw.Turn) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    if "convoy" in turn.ruleset.order_types:
        seas = province_map(turn.board).seas
        for unit in turn.units.values():
            if unit.at in seas:
                found.setdefault(unit.side, []).append(unit.at)
    return found


def sea_lanes(turn: rw.Turn, side: str | None) -> SeaLanes:
    """The lanes of the fleets that may convoy a side's armies, or with None of all fleets."""
    return turn.cached(
        SeaLanes, None if side is None or turn[ALLIANCES] is None else turn.cached(allies, side)
    )
