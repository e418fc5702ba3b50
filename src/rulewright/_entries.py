"""Units as a scenario gives them."""

from __future__ import annotations

from typing import Any, TypeVar

import attrs

from ._fields import UnitField
from ._values import FrozenMap

T = TypeVar("T")


class UnitValues(FrozenMap[Any]):
    """Values of unit fields by name, to pass to ``turn.add``.

    In an attrs class read from a scenario, an attribute of this type takes every other key that names a
    unit field. That is how a plugin's field, such as ``armour``, reaches a game that never heard of it.
    """

    __slots__ = ()
    _inline = True  # Written among its owner's keys, as it is read.

    def of(self, field: UnitField[T]) -> T:
        """The field's value, or its default if none was given."""
        value: T = self.get(field.name, field.default)
        return value


@attrs.frozen
class UnitEntry:
    """The usual entry in a scenario's ``units``. It is also the form that ``start(units=...)`` gives."""

    id: str
    """The unit's id."""
    kind: str
    """Its kind."""
    at: str = ""
    """Its cell."""
    side: str = ""
    """Its side, which a game may infer from the kind."""
    values: UnitValues = attrs.field(factory=UnitValues)
    """The unit fields given beside those."""
