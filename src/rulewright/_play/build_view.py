"""From a state to what one side is shown of it."""

from __future__ import annotations

from typing import Any

from .. import hooks
from .._base.values import plain
from .._model.board import Board
from .._model.state import State, pause_of
from .._rules.turn import Chain, Turn
from .._rules.view import VIEW_KEYS, View
from .engine import Engine
from .sight import sight_of


def build_view(
    engine: Engine, state: State, side: str | None, everything: bool = False, language: str | None = None
) -> dict[str, Any]:
    """The view of a side, of a spectator for None, or with ``everything`` of the host."""
    turn = Turn(engine, state)
    units = {}
    for id, unit in state.units.items():
        shown = units[id] = {"side": unit.side, "kind": unit.kind, "at": unit.at or None}
        for name, field in engine.unit_fields.items():
            if everything or field.seen_by == "everyone" or (field.seen_by == "owner" and unit.side == side):
                shown[name] = plain(unit[field])
    board = state.board.view()
    ended = state.outcome
    outcome = ended and {"winners": plain(ended.winners), "reason": plain(ended.say(language))}
    common = engine.name, state.turn, state.phase, list(state.sides), outcome, board, units
    data: dict[str, Any] = dict(zip(VIEW_KEYS, common, strict=True))
    for name, game_field in engine.game_fields.items():
        if everything or game_field.seen_by == "everyone":
            data[name] = plain(state[game_field])
        elif game_field.seen_by == "owner":
            data[name] = {owner: plain(value) for owner, value in state[game_field].items() if owner == side}
    if "view" in engine.implemented:
        chain = engine.cached(_showing_chain) if everything else engine.chains["view"]
        chain(turn, View(side, data, units))
    if "view" in engine.implemented or type(state.board).view is not Board.view:
        data = plain(data)
    if engine.has_fog and not everything:
        sight = sight_of(turn, side)
        hidden = state.units.keys() - sight.units
        data["units"] = {id: unit for id, unit in data["units"].items() if id not in hidden}
        if sight.cells is not None:
            data["sight"] = [cell for cell in state.board.cells if cell in sight.cells]
    if (pause := pause_of(state)) is not None:
        question = plain(pause.question) | {"sentence": pause.question.say(language)}
        data["question"] = question if everything or side == question["side"] else {"side": question["side"]}
    return data


def _showing_chain(engine: Engine) -> Chain:
    return engine.chain_of(hooks.view, [rule for rule in engine.rules_of(hooks.view) if rule.phase != "hide"])
