"""What each power's centres let it build, or make it disband."""

from __future__ import annotations

import rulewright as rw

from ._map import standard
from ._state import CENTRES, units_now

BUILD_ANYWHERE = rw.Setting(
    "classic.build_anywhere", False, "Whether a power may build in any centre that it owns, not only at home."
)


def sites(turn: rw.Turn, side: str) -> list[str]:
    """The centres in which a power may build when they are vacant."""
    homes, anywhere = standard().centres, turn[BUILD_ANYWHERE]
    return [centre for centre in turn[CENTRES].get(side, ()) if anywhere or homes[centre] == side]


def adjustments(turn: rw.Turn) -> dict[str, int]:
    """For each power that has any to make, how many builds it may make or, if negative, disbands it must."""
    units, centres, province = units_now(turn), turn[CENTRES], standard().province
    sides, taken = [unit.side for unit in units], {province[unit.at] for unit in units}
    due = {}
    for side in turn.sides:
        count = len(centres.get(side, ())) - sides.count(side)
        if count > 0:
            count = min(count, len(set(sites(turn, side)) - taken))
        if count:
            due[side] = count
    return due
