"""What holding does."""

from __future__ import annotations

import rulewright as rw

from ._battle import Battle
from ._events import order_event
from ._orders import Hold
from ._plan import Plan, defence
from ._turn import turn_stage

HOLD = order_event(
    "hold",
    "What became of a unit that held.",
    {"held": "It stays in {origin}.", "dislodged": "It cannot hold {origin}."},
    {"unit": str, "origin": str},
)


@rw.rule(defence, id="provinces.hold.defence", phase="order")
def hold_defence(turn: rw.Turn, plan: Plan) -> int | None:
    """A unit that holds defends with 1."""
    return 1 if isinstance(plan.order, Hold) else None


@rw.rule(turn_stage, id="provinces.hold.report", phase="reports", owns=[HOLD])
def report_holds(turn: rw.Turn, battle: Battle) -> None:
    """Each hold is reported as held or dislodged."""
    if turn.recording:
        for plan in battle.ordered(Hold):
            held = plan.dislodged_by is None
            battle.emit(
                HOLD,
                order=str(plan.given),
                succeeded=held,
                result="held" if held else "dislodged",
                unit=plan.unit.id,
                origin=plan.unit.at,
            )
