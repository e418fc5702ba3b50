"""Hold, the default order, and how every unit defends."""

from __future__ import annotations

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import Plan, defence

from ._orders import Hold
from ._state import MOVEMENT, written


@rw.rule(hooks.list_orders, id="provinces.hold.listing", owns=[Hold])
def list_hold(turn: rw.Turn, actor: str) -> list[rw.Order] | None:
    """In a movement phase a unit may always hold."""
    return [Hold(actor, written(turn.units[actor]))] if turn.phase in MOVEMENT else None


@rw.rule(hooks.default_order, id="provinces.hold.default")
def hold_by_default(turn: rw.Turn, actor: str) -> rw.Order | None:
    """In a movement phase a unit with no order, or whose order was dropped, holds."""
    return Hold(actor, written(turn.units[actor])) if turn.phase in MOVEMENT else None


@rw.rule(defence, id="classic.defence", phase="game")
def always_defend(turn: rw.Turn, plan: Plan) -> int:
    """A unit that stays defends with 1, whatever its order."""
    return plan.force
