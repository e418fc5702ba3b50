"""The converter that knows a rule set's unit fields."""

from __future__ import annotations

from types import CellType

from ...._core.base.fields import UnitField
from ...._core.play.engine import Engine
from .structure import Converter, Key
from .unstructure import Writer


def converter_of(engine: Engine) -> Converter:
    return writer_of(engine).converter


def writer_of(engine: Engine) -> Writer:
    return engine.cached(_make_writer)


def _make_writer(engine: Engine) -> Writer:
    functions = [rule.function for rule in engine.assembly.rules]

    def is_visible(cls: type) -> bool:
        """Whether one of the rules can see the class."""
        if any(getattr(each, "__globals__", {}).get(cls.__name__) is cls for each in functions):
            return True
        return CellType(cls) in (
            cell for each in functions for cell in getattr(each, "__closure__", None) or ()
        )

    known = engine.declared(UnitField, removed=True)
    keys = {name: Key.of(field) for name, field in known.items() if field.scenario}
    ignored = known.keys() - engine.unit_fields
    return Writer(Converter(keys, ignored, engine.assembly.declarations.absent, is_visible), defaults=True)
