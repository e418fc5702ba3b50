"""From a state to what one side is shown of it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ...base.field_types import TAG, kind_of, origin_of, unions_within, within
from ...base.fields import Field
from ...base.values import canonical, is_record, plain, record_fields
from ...model.board import Board
from ...model.state import State, pause_of
from ...rules import hooks
from ...rules.turn import Chain, Turn
from ...rules.view import VIEW_KEYS, View
from ..engine import Engine
from .sight import sight_of


def build_view(
    engine: Engine, state: State, side: str | None, everything: bool = False, language: str | None = None
) -> dict[str, Any]:
    """The view of a side, of a spectator for None, or with ``everything`` of the host."""
    turn = Turn(engine, state)
    units, write = {}, engine.cached(_writers)
    for id, unit in state.units.items():
        shown = units[id] = {"side": unit.side, "kind": unit.kind, "at": unit.at or None}
        for name, field in engine.unit_fields.items():
            if everything or field.seen_by == "everyone" or (field.seen_by == "owner" and unit.side == side):
                shown[name] = write[field](unit[field])
    board = state.board.view()
    ended = state.outcome
    outcome = ended and {"winners": plain(ended.winners), "reason": plain(ended.say(language))}
    if outcome and ended and ended.scores:
        outcome["scores"] = plain(ended.scores)
    common = engine.name, state.turn, state.phase, list(state.sides), outcome, board, units
    data: dict[str, Any] = dict(zip(VIEW_KEYS, common, strict=True))
    for name, game_field in engine.game_fields.items():
        if not game_field.shown:
            continue
        if everything or game_field.seen_by == "everyone":
            data[name] = write[game_field](state[game_field])
        elif game_field.seen_by == "owner":
            data[name] = write[game_field](
                {owner: it for owner, it in state[game_field].items() if owner == side}
            )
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


def _writers(engine: Engine) -> dict[Field[Any], Callable[[Any], Any]]:
    """How each field's values are shown."""
    writers: dict[Field[Any], Callable[[Any], Any]] = {}
    for field in (*engine.unit_fields.values(), *engine.game_fields.values()):
        classes = {origin_of(cls) for cls in within(field.type) if kind_of(cls) == "record"}
        choices = ([*filter(is_record, map(origin_of, union))] for union in unions_within(field.type))
        evident = classes.difference(*(records for records in choices if len(records) > 1))
        writers[field] = partial(_with_tags, evident) if classes else plain
    return writers


def _with_tags(evident: set[type], value: Any) -> Any:
    """As ``plain``, but an instance names its class unless the field's type makes that evident."""
    if isinstance(value, Mapping):
        return plain({key: _with_tags(evident, item) for key, item in value.items()})
    if isinstance(value, (tuple, list, frozenset)):
        items = [_with_tags(evident, item) for item in value]
        return sorted(items, key=canonical) if isinstance(value, frozenset) else items
    data = plain(value)
    if not is_record(type(value)):
        return data
    for field in record_fields(type(value)):
        if isinstance(data.get(key := field.name.rstrip("_")), (dict, list)):
            data[key] = _with_tags(evident, getattr(value, field.name))
    return data if type(value) in evident else {TAG: type(value).__name__, **data}


def _showing_chain(engine: Engine) -> Chain:
    return engine.chain_of(hooks.view, [rule for rule in engine.rules_of(hooks.view) if rule.phase != "hide"])
