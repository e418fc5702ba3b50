"""What a unit could do, and be helped to do, whatever the other units are."""

from __future__ import annotations

import functools
from collections.abc import Callable

import rulewright as rw

from .._map import standard
from .._state import MOVEMENT
from .types import Advance, Hold

HelpTarget = tuple[str, str, str | None]
"""What a unit may help: another's id, that unit as it is written, and where it is to go, if anywhere."""


class Overland:
    """The part of a unit's listing that needs no convoy and no other unit."""

    def __init__(self, id: str, kind: str, at: str) -> None:
        board = standard()
        self.name = name = board.labels[kind][at]
        self.at = at
        self.hold = (Hold(id, name),)
        self.advances = tuple(Advance(id, place, name) for place in board.moves[kind][at])
        # The provinces in which it could give support.
        self.reach = tuple(board.entries[kind][at])
        # Each province in which it could be supported, and in what.
        self.help_targets: list[tuple[str, HelpTarget]] = [(board.province[at], (id, name, None))]
        for place in dict.fromkeys((*self.reach, *board.moves[kind][at])):
            self.help_targets.append((board.province[place], (id, name, place)))


def _remembered(rules: rw.RuleSet) -> Callable[[str, str, str], Overland]:
    """Units come back to the same places again and again."""
    return functools.lru_cache(maxsize=1 << 12)(Overland)


def overland(turn: rw.Turn) -> dict[str, Overland]:
    """Each unit's options by its id, or none outside a movement phase."""
    state, options = turn.before, turn.ruleset.cached(_remembered)
    return {id: options(id, u.kind, u.at) for id, u in state.units.items()} if state.phase in MOVEMENT else {}
