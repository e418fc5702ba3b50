"""Settings and limits, read from what a host gives and written as JSON data."""

from __future__ import annotations

import contextlib
import enum
from collections.abc import Mapping
from typing import Any

from .._core.base.errors import AssemblyError, InvalidData
from .._core.base.fields import Field
from .._core.base.values import is_record
from .data_limits import bounded_copy
from .storage.values.mistakes import Mistakes
from .storage.values.structure import Converter, Key
from .storage.values.unstructure import Writer


def read(given: Mapping[Field[Any], Any], what: str, limits: Mapping[str, int] | None) -> dict[str, Any]:
    """The values by name, each of its field's type and within its bounds."""
    converter = Converter()
    try:
        data = {field.name: _as_data(value, field, converter) for field, value in given.items()}
        data = bounded_copy(data, what, limits, written_by_hand=what == "setting")
        return converter.table({field.name: Key.of(field) for field in given})(data)
    except (Mistakes, InvalidData) as error:
        problems = error.problems() if isinstance(error, Mistakes) else error.problems
        raise AssemblyError("\n".join(f"The {what} {problem}" for problem in problems)) from None


def write(values: Mapping[Field[Any], Any]) -> dict[str, Any]:
    """The values by name as JSON data, with the tags that say which member of a union each is."""
    if not values:
        return {}
    writer = Writer(Converter())
    return {field.name: writer.shown(value, field.type) for field, value in values.items()}


def _as_data(value: Any, field: Field[Any], converter: Converter) -> Any:
    """A host may give a value of the field's own classes. Anything else is read as a file's data would be."""
    # Data that is nested too deeply is refused afterwards, by its limit.
    with contextlib.suppress(Mistakes, RecursionError):
        if _has_instances(value):
            return Writer(converter).stored(value, field.type)
    return value


def _has_instances(value: Any) -> bool:
    if is_record(type(value)) or isinstance(value, enum.Enum) or hasattr(value, "_fields"):
        return True
    items = (*value, *value.values()) if isinstance(value, Mapping) else value
    return isinstance(items, (tuple, list, set, frozenset)) and any(_has_instances(item) for item in items)
