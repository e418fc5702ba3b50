"""From a state to what one side is shown of it."""

from __future__ import annotations

from typing import Any

from .._base.values import plain
from .._model.state import State
from .._rules.turn import Turn
from .._rules.view import VIEW_KEYS, View
from .engine import Engine


def build_view(engine: Engine, state: State, side: str | None) -> dict[str, Any]:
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
    engine.chains["view"](Turn(engine, state), View(side, data, units))
    converted: dict[str, Any] = plain(data)
    return converted
