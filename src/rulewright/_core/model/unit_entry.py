"""Units as a scenario gives them."""

from __future__ import annotations

import attrs

from ..base.fields import UnitValues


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
