"""A host's own units as entries of a scenario."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from typing import Any

from .._core.base.errors import RulewrightError
from .._core.base.names import quote
from .._core.base.values import plain
from .._core.model.unit import Piece, Unit
from .._core.model.unit_entry import UnitEntry
from .._core.play.engine import Engine
from .._core.rules.view import UNIT_KEYS
from .data_limits import invalid


def unit_entry(engine: Engine, unit: Unit) -> dict[str, Any]:
    if not isinstance(unit, Unit):
        raise RulewrightError(f"A unit needs an id, a side, a kind and `at`, and {quote(unit)} lacks one.")
    names = [*UNIT_KEYS, *(name for name, field in engine.unit_fields.items() if field.scenario)]
    values = {name: getattr(unit, name, None) for name in names}
    if isinstance(unit, Piece):
        values |= {name: value for name, value in unit._values.items() if name in values}
    elif isinstance(unit, UnitEntry):
        values |= unit.values
    else:
        _refuse_unread_fields(
            unit, [name for name in names if values[name] is None and name not in UNIT_KEYS]
        )
    return {name: plain(value) for name, value in values.items() if value is not None}


def _refuse_unread_fields(unit: Unit, unread: list[str]) -> None:
    """A value that a component holds, such as ``fighter.hp``, must not give way to a default unnoticed."""
    for attribute in dir(unit):
        part = None if attribute.startswith("_") else inspect.getattr_static(unit, attribute)
        part = getattr(unit, attribute, None) if inspect.ismemberdescriptor(part) else part
        if part is None or isinstance(part, Unit) or callable(part):
            continue
        for name in unread:
            if (part.get(name) if isinstance(part, Mapping) else getattr(part, name, None)) is not None:
                raise invalid(
                    "units", f"{unit.id}.{attribute}.{name}", f"It would not be read. {how_to_give(name)}"
                )


def how_to_give(name: str) -> str:
    return (
        f"Give the unit an attribute or a property `{name}`, pass an rw.UnitEntry with its `values`, or keep "
        "your own objects and map their fields in a rulewright.kit.Kit."
    )
