"""The four orders that every game on provinces shares.

A game subclasses each to give it a ``type`` and a notation. The resolver, and any rule that names these
classes, then serves every such game.
"""

from __future__ import annotations

import attrs

import rulewright as rw


@attrs.frozen
class Hold(rw.Order):
    """Stay and defend."""


@attrs.frozen
class Advance(rw.Order):
    """Move to another province."""

    destination: str
    """The province, or the coast of it."""


@attrs.frozen
class Support(rw.Order):
    """Add to another unit's strength."""

    target: str
    """The id of the unit that it supports."""


@attrs.frozen
class Convoy(rw.Order):
    """Carry an army across a sea."""

    target: str
    """The id of the army that it carries."""
