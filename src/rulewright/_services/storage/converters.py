"""The converter that knows a rule set's unit fields."""

from __future__ import annotations

from ..._core.base.fields import UnitField
from ..._core.play.engine import Engine
from .structure import Converter, Key


def converter_of(engine: Engine) -> Converter:
    return engine.cached(_make_converter)


def _make_converter(engine: Engine) -> Converter:
    known = engine.declared(UnitField, removed=True)
    keys = {name: Key.of(field) for name, field in known.items() if field.scenario}
    return Converter(keys, known.keys() - engine.unit_fields, engine.assembly.declarations.absent)
