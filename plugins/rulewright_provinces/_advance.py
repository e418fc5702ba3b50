"""What advancing does."""

from __future__ import annotations

import rulewright as rw

from ._battle import Battle, Threat
from ._events import order_event
from ._orders import Advance
from ._plan import Plan, defence
from ._turn import turn_stage

ADVANCE = order_event(
    "advance",
    "What became of an advance, with the strengths compared and any convoy's route.",
    {
        "moved": "It enters {destination} unopposed.",
        "won": "It enters {destination}: {strength} against the {against} of {who}.",
        "standoff": "It is kept out by {who}: {strength} against {against}.",
        "head_to_head": "It fails head to head with {who}: {strength} against {against}.",
        "repelled": "It is repelled by {who}: {strength} against a defence of {against}.",
        "blocked": "It is blocked by {who}, of its own side, which does not leave.",
        "no_route": "It stays, since no chain of fleets convoys it to {destination}.",
        "convoy_broken": "It stays, since its convoy is broken: {who}. It would have sailed by {route}.",
        "paradox": "It stays, since its convoy by {route} is part of a paradox.",
    },
    {
        "unit": str,
        "origin": str,
        "destination": str,
        "strength": int,
        "against": int,
        "opponent": str | None,
        "opponent_at": str | None,
        "route": tuple[str, ...],
        "broken": tuple[str, ...],
        "broken_by": tuple[str, ...],
        "who": str,
    },
)
_PREPOSITIONS = {"won": "in", "standoff": "from"}


@rw.hook(results="first")
def head_to_head(turn: rw.Turn, threat: Threat) -> bool | None:
    """Whether two units that advance overland into each other's provinces fight, rather than swap.

    If no rule answers, they swap. It is asked only once for a pair, so give the same answer whichever unit
    comes first.
    """


@rw.rule(turn_stage, id="provinces.advance.orders", phase="orders")
def enter_advances(turn: rw.Turn, battle: Battle) -> None:
    """An advance to an adjacent province goes overland, and any other needs a convoy."""
    moves, province, attacks = battle.map.moves, battle.map.province, battle.attacks
    for plan in battle.ordered(Advance):
        plan.arrival = place = plan.order.destination  # type: ignore[attr-defined]
        plan.destination = aim = province[place]
        attacks.setdefault(aim, []).append(plan)
        if place not in moves[plan.unit.kind][plan.unit.at]:
            plan.by_sea, plan.stranded = True, "no_route"


@rw.rule(turn_stage, id="provinces.advance.meetings", phase="battles", before="provinces.battles")
def pair_opponents(turn: rw.Turn, battle: Battle) -> None:
    """Units that advance overland into each other's provinces may meet head to head."""
    occupants = battle.occupants
    for plan in battle.ordered(Advance):
        if (
            plan.destination in occupants
            and (other := occupants[plan.destination]).destination == plan.origin
        ):
            overland = not (plan.by_sea or other.by_sea)
            if (
                overland
                and plan.origin < other.origin
                and turn.call(head_to_head, Threat(battle, plan, other))
            ):
                plan.opponent, other.opponent = other, plan


@rw.rule(defence, id="provinces.advance.defence", phase="order")
def advance_defence(turn: rw.Turn, plan: Plan) -> int | None:
    """A unit whose advance fails defends its home with 0."""
    return 0 if isinstance(plan.order, Advance) else None


@rw.rule(turn_stage, id="provinces.advance.report", phase="reports", owns=[ADVANCE])
def report_advances(turn: rw.Turn, battle: Battle) -> None:
    """Each advance is reported with the strengths compared, or with why its convoy failed."""
    if not turn.recording:
        return
    name = battle.map.name_of
    for plan in battle.ordered(Advance):
        if verdict := plan._verdict:
            strength, against, opponent = verdict.strength, verdict.against, verdict.opponent
            result: str = verdict.setback or ("won" if opponent else "moved")
        else:
            strength, against, opponent = 0 if plan.stranded else battle.strength(plan), 0, None
            result = plan.stranded or "moved"
        who = name(opponent.unit, _PREPOSITIONS.get(result, "")) if opponent else ""
        if result == "convoy_broken":
            who = " and ".join(
                f"{name(hit.attack.unit)} attacks {name(hit.victim.unit)}" for hit in plan.breaks
            )
        battle.emit(
            ADVANCE,
            order=str(plan.given),
            succeeded=plan.moved,
            result=result,
            unit=plan.unit.id,
            origin=plan.unit.at,
            destination=plan.arrival,
            strength=strength,
            against=against,
            opponent=opponent.unit.id if opponent else None,
            opponent_at=opponent.unit.at if opponent else None,
            who=who,
            route=plan.route,
            broken=tuple(dict.fromkeys(hit.victim.unit.id for hit in plan.breaks)) if plan.breaks else (),
            broken_by=tuple(hit.attack.unit.id for hit in plan.breaks) if plan.breaks else (),
        )
