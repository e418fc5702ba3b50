"""The subject of the ``upgrade`` hook."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs


@attrs.define
class SavedState:
    """A stored position's fields as JSON data, for ``upgrade`` rules to change in place.

    Fields have their present names. Those at their defaults are there too, unless release 0.2 or an earlier
    one wrote the file.
    """

    fields: dict[str, Any]
    """The game's fields, by name."""
    units: dict[str, dict[str, Any]]
    """Each unit's fields, by its id and then by name."""
    versions: Mapping[str, str]
    """The version that each plugin had, by its name."""
