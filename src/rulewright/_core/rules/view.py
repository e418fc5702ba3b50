"""What a player is shown."""

from __future__ import annotations

from typing import Any

import attrs

VIEW_KEYS = ("ruleset", "turn", "phase", "sides", "outcome", "board", "units")
UNIT_KEYS = ("id", "side", "kind", "at")


@attrs.define
class View:
    """A view that is being built, for ``view`` rules to change in place."""

    side: str | None
    """Whom it is for, or None for a spectator."""
    data: dict[str, Any]
    """All of it. Values that :func:`plain` can convert may be put in."""
    units: dict[str, dict[str, Any]]
    """The units by id: the same dict as ``data["units"]``."""
