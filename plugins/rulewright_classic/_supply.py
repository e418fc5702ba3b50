"""What each power's centres let it build, or make it disband."""

from __future__ import annotations

from collections.abc import Iterator

import rulewright as rw

from ._map import standard
from ._state import CENTRES

BUILD_ANYWHERE = rw.Setting(
    "classic.build_anywhere", False, "Whether a power may build in any centre that it owns, not only at home."
)


def sites(turn: rw.Turn, side: str) -> list[str]:
    """The centres in which a power may build when they are vacant: none in a rule set without builds."""
    if "build" not in turn.ruleset.order_types:
        return []
    homes, anywhere = standard().centres, turn[BUILD_ANYWHERE]
    return [centre for centre in turn[CENTRES].get(side, ()) if anywhere or homes[centre] == side]


def _due(turn: rw.Turn) -> Iterator[tuple[str, int]]:
    units, centres, province = turn.units.values(), turn[CENTRES], standard().province
    sides = [unit.side for unit in units]
    for side in turn.sides:
        count = len(centres.get(side, ())) - sides.count(side)
        if count > 0:
            count = min(count, len(set(sites(turn, side)).difference([province[u.at] for u in units])))
        if count:
            yield side, count


def winter_is_due(turn: rw.Turn) -> bool:
    return any(_due(turn))


def adjustments(turn: rw.Turn) -> dict[str, int]:
    """For each power that has any to make, how many builds it may make or, if negative, disbands it must."""
    return dict(_due(turn))
