"""Hold, the default order, and how every unit defends."""

from __future__ import annotations

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import Plan, defence

from .._phases import wrong_phase_or_name
from .._state import MOVEMENT, written
from .overland import overland
from .types import Hold


@rw.rule(hooks.check_order, id="provinces.hold.legality", on=Hold, phase="main", in_listing=True, owns=[Hold])
def check_hold(turn: rw.Turn, order: Hold) -> rw.Refusal | None:
    """In a movement phase a unit may always hold."""
    return wrong_phase_or_name(turn, order)


@rw.rule(hooks.list_orders, id="provinces.hold.listing")
def list_hold(turn: rw.Turn, actor: str) -> tuple[Hold] | None:
    """A unit lists its hold."""
    options = turn.cached(overland).get(actor)
    return None if options is None else options.hold


@rw.rule(hooks.default_order, id="provinces.hold.default")
def hold_by_default(turn: rw.Turn, actor: str) -> rw.Order | None:
    """In a movement phase a unit with no order, or whose order was dropped, holds."""
    state = turn.before
    return Hold(actor, written(state.units[actor])) if state.phase in MOVEMENT else None


@rw.rule(
    defence,
    id="classic.defence",
    phase="game",
    replaces=[f"provinces.{order}.defence" for order in ("hold", "advance", "support", "convoy")],
)
def always_defend(turn: rw.Turn, plan: Plan) -> int:
    """A unit that stays defends with 1, whatever its order."""
    return plan.force
