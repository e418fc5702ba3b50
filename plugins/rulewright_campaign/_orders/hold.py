"""Hold, the default order."""

from __future__ import annotations

from typing import ClassVar

import attrs

import rulewright as rw
import rulewright_provinces as provinces
from rulewright import hooks

from .base import HiddenRetreatList, UnitOrder

UNWRITTEN = HiddenRetreatList()
"""The empty retreat list of a unit that was given no order, which advice tells from a forgotten one."""


@attrs.frozen(slots=False)
class Hold(provinces.Hold, UnitOrder):
    """``Ejército 1: Mantener``"""

    type: ClassVar[str] = "hold"
    verbs = ("Mantener", "H", "Hold")
    takes_support = True


@rw.rule(hooks.list_orders, id="provinces.hold.listing", owns=[Hold])
def list_hold(turn: rw.Turn, actor: str) -> list[rw.Order] | None:
    """A unit may always hold."""
    return [Hold(actor)] if actor in turn.units else None


@rw.rule(hooks.default_order, id="provinces.hold.default")
def hold_by_default(turn: rw.Turn, actor: str) -> rw.Order | None:
    """A unit with no order holds."""
    return Hold(actor, retreat=UNWRITTEN) if actor in turn.units else None
