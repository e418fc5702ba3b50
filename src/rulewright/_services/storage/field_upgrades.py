"""Bringing stored fields up to date: their former names, their former defaults, and ``hooks.upgrade``."""

from __future__ import annotations

import copy
from collections.abc import Collection, Mapping
from typing import Any

from ..._core.base.fields import Field, Setting, renamed
from ..._core.base.keyed_fields import KeyedField
from ..._core.base.values import canonical, plain
from ..._core.model.board import Board
from ..._core.model.state import EMPTY
from ..._core.play.engine import Engine
from ..._core.rules.turn import Turn
from .saved_state import SavedState
from .state_format import Defaults, StoredState
from .values.converters import writer_of


def defaults_of(engine: Engine) -> Defaults:
    shown, keyed = writer_of(engine).shown, _keyed(engine)

    def written(fields: Mapping[str, Field[Any]]) -> dict[str, Any]:
        return {name: shown(field.default, field.type) for name, field in fields.items()}

    return Defaults(
        fields=written(engine.game_fields),
        entries={name: shown(field.entry_default, field.entry_type) for name, field in keyed.items()},
        units=written(engine.unit_fields),
        settings=written(engine.declared(Setting)),
    )


def _keyed(engine: Engine) -> dict[str, KeyedField[Any]]:
    return {name: field for name, field in engine.game_fields.items() if isinstance(field, KeyedField)}


def fields_changed(engine: Engine, stored: StoredState) -> bool:
    """Whether a field that the dump knew has since gone, been renamed, or been given another default."""
    old, new = stored.defaults, engine.cached(defaults_of)
    pairs = (
        () if old is None else ((old.fields, new.fields), (old.entries, new.entries), (old.units, new.units))
    )
    return any(canonical(was) != canonical({name: now.get(name, ()) for name in was}) for was, now in pairs)


def upgrade_fields(
    engine: Engine, stored: StoredState, upgraded: Collection[str], board: Board
) -> SavedState:
    """The stored fields, to be read as today's. Each keeps its value, whatever its default has become."""
    old = stored.defaults if upgraded or fields_changed(engine, stored) else None
    old = old or Defaults({}, {}, {}, {})
    saved = SavedState(
        _completed(stored.fields, old.fields, engine.game_fields),
        {unit.id: _completed(unit.fields, old.units, engine.unit_fields) for unit in stored.units},
        stored.versions,
    )
    keyed, present = _keyed(engine), engine.cached(defaults_of).entries
    for name, default in renamed(old.entries, keyed).items():
        if name in keyed and isinstance(saved.fields.get(name), dict):
            keys = keyed[name].standing_keys(stored.sides) or (
                board.cells if default != present[name] else ()
            )
            saved.fields[name] = {key: copy.deepcopy(default) for key in keys} | saved.fields[name]
    if upgraded:
        _run_upgrade_rules(engine, saved, upgraded)
    return SavedState(
        _without_removed(saved.fields, old.fields, engine.game_fields),
        {id: _without_removed(values, old.units, engine.unit_fields) for id, values in saved.units.items()},
        saved.versions,
    )


def _completed(
    values: Mapping[str, Any], defaults: Mapping[str, Any], fields: Mapping[str, Field[Any]]
) -> dict[str, Any]:
    return renamed(copy.deepcopy(dict(defaults)) | dict(values) if defaults else values, fields)


def _without_removed(
    values: dict[str, Any], defaults: Mapping[str, Any], fields: Mapping[str, Field[Any]]
) -> dict[str, Any]:
    """A field that is gone is no loss if it was at its default."""
    return {name: it for name, it in values.items() if name in fields or it != defaults.get(name, ...)}


def _run_upgrade_rules(engine: Engine, saved: SavedState, upgraded: Collection[str]) -> None:
    """One plugin's upgrade must not run another's rules, which would change its fields a second time."""
    unchanged = {plugin.name for plugin in engine.assembly.plugins if plugin.version} - {*upgraded}
    hook = engine.assembly.hooks["upgrade"]
    if rules := [rule for rule in engine.rules_of(hook) if rule.plugin not in unchanged]:
        engine.chain_of(hook, rules)(Turn(engine, EMPTY), saved)
        saved.fields, saved.units = plain(saved.fields), plain(saved.units)
