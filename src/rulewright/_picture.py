"""The subject of the ``draw`` hook."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import attrs


@attrs.define
class Picture:
    """A position that is being drawn, to which rules add marks."""

    view: Mapping[str, Any]
    """The view to draw."""
    events: Sequence[Mapping[str, Any]] = ()
    """The events that led to it, as JSON data."""
