"""What a player is shown."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs

from ._values import plain

if TYPE_CHECKING:
    from ._turn import Turn

VIEW_KEYS = ("ruleset", "turn", "phase", "sides", "outcome", "board", "units")
UNIT_KEYS = ("id", "side", "kind", "at")


@attrs.define
class View:
    """A view that is being built, for ``view`` rules to change in place."""

    side: str | None
    """Whom it is for, or None for a spectator."""
    data: dict[str, Any]
    """All of it. Values that :func:`plain` can convert may be put in."""
    units: dict[str, dict[str, Any]]
    """The units by id: the same dict as ``data["units"]``."""


def build_view(turn: Turn, side: str | None) -> dict[str, Any]:
    engine, state = turn._engine, turn._state
    units = {}
    for id, unit in state.units.items():
        shown = units[id] = {"side": unit.side, "kind": unit.kind, "at": unit.at or None}
        for name, field in engine.unit_fields.items():
            if field.seen_by == "everyone" or (field.seen_by == "owner" and unit.side == side):
                shown[name] = plain(unit[field])
    board = state.board.view()
    common = engine.name, state.turn, state.phase, list(state.sides), plain(state.outcome), board, units
    data = dict(zip(VIEW_KEYS, common, strict=True))
    for name, game_field in engine.game_fields.items():
        if game_field.seen_by == "everyone":
            data[name] = plain(state[game_field])
        elif game_field.seen_by == "owner":
            data[name] = {owner: plain(value) for owner, value in state[game_field].items() if owner == side}
    engine.chains["view"](turn, View(side, data, units))
    converted: dict[str, Any] = plain(data)
    return converted
