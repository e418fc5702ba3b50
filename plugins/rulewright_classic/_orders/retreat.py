"""The retreat phase, and where a dislodged unit may go in it."""

from __future__ import annotations

from collections.abc import Sequence

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import Battle, Refuge, order_event, report, retreat_barred, turn_stage, unit_event

from .._map import standard
from .._phases import misnamed, wrong_phase
from .._state import DISLODGED, RETREATING, RETREATS, written
from .advance import why_not
from .types import Retreat

BARRED = rw.Reason("retreat_barred", "{unit} cannot retreat to {province}. It can retreat to: {choices}.")
RETREAT_BARRED = unit_event(
    "retreat_barred",
    "{name} cannot retreat to {province}: {why}.",
    "A province next to a dislodged unit is closed to it.",
    {"name": str, "province": str, "why": str, "unit": str},
)
RETREAT = order_event(
    "retreat",
    "What became of a retreat.",
    {
        "retreated": "It reaches {destination}.",
        "clashed": "It meets the retreat of {who}, and is disbanded.",
    },
    {"unit": str, "origin": str, "destination": str, "rivals": tuple[str, ...], "who": str},
)


@rw.rule(turn_stage, id="classic.dislodgement", phase="retreats", owns=[RETREAT_BARRED])
def mark_dislodged(turn: rw.Turn, battle: Battle) -> None:
    """A dislodged unit stays on the board until the retreat phase ends, even with nowhere to go."""
    board, recording = battle.map, turn.recording
    for plan in battle.dislodged:
        unit, ways = turn.units[plan.unit.id], []
        for place in board.moves[unit.kind][unit.at]:
            if (why := battle.retreat_bar(plan, board.province[place])) is None:
                ways.append(place)
            elif recording:
                report(
                    turn, RETREAT_BARRED, unit=unit.id, name=standard().name_of(unit), province=place, why=why
                )
        unit[DISLODGED], unit[RETREATS] = True, tuple(ways)


@rw.rule(retreat_barred, id="classic.retreat.attacker")
def not_to_the_attacker(turn: rw.Turn, refuge: Refuge) -> str | None:
    """No unit retreats to the province that its attacker left, unless that came by convoy."""
    attacker = refuge.plan.dislodged_by
    if attacker and attacker.origin == refuge.province and not attacker.by_sea:
        return "its attacker came from there"
    return None


@rw.rule(retreat_barred, id="classic.retreat.standoff")
def not_to_a_standoff(turn: rw.Turn, refuge: Refuge) -> str | None:
    """No unit retreats to a province that a standoff left empty."""
    return "a standoff left it empty" if refuge.battle.contenders(refuge.province) else None


@rw.rule(
    hooks.check_order,
    id="classic.retreat.legality",
    on=Retreat,
    phase="main",
    in_listing=True,
    owns=[Retreat, BARRED],
)
def check_retreat(turn: rw.Turn, order: Retreat) -> rw.Refusal | None:
    """A dislodged unit may retreat to a place that it can enter, and that the battles left open to it."""
    if turn.phase not in RETREATING:
        return wrong_phase(turn, order.type)
    unit, place = turn.units[order.actor], order.destination
    if (refusal := misnamed(turn, order.actor, order.unit)) or place in unit[RETREATS]:
        return refusal
    if place not in standard().moves[unit.kind][unit.at]:
        return why_not(turn, unit, place, False)
    return turn.refuse(
        BARRED, unit=order.unit, province=place, choices=", ".join(unit[RETREATS]) or "nowhere"
    )


@rw.rule(hooks.list_orders, id="classic.retreat.listing")
def list_retreats(turn: rw.Turn, actor: str) -> list[rw.Order] | None:
    """A dislodged unit lists each place that is open to it."""
    if turn.phase not in RETREATING:
        return None
    unit = turn.units[actor]
    return [Retreat(actor, place, written(unit)) for place in unit[RETREATS]]


@rw.rule(hooks.resolve, id="classic.retreat", owns=[RETREAT])
def retreat(turn: rw.Turn, orders: Sequence[rw.Order]) -> None:
    """Units that retreat to the same province are all disbanded. Any other retreat succeeds."""
    if turn.phase not in RETREATING:
        return
    province, retreats = standard().province, [order for order in orders if isinstance(order, Retreat)]
    for order in retreats:
        unit, aim = turn.units[order.actor], province[order.destination]
        rivals = tuple(o.actor for o in retreats if o is not order and province[o.destination] == aim)
        report(
            turn,
            RETREAT,
            order=str(order),
            succeeded=not rivals,
            result="clashed" if rivals else "retreated",
            unit=unit.id,
            origin=unit.at,
            destination=order.destination,
            rivals=rivals,
            who=" and ".join([standard().name_of(turn.before.units[id]) for id in rivals]),
        )
        if rivals:
            turn.remove(unit)
        else:
            unit.at, unit[DISLODGED], unit[RETREATS] = order.destination, False, ()
