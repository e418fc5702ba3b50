"""Who acts, the turn as a whole, and how the game ends."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Literal

import attrs

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import Battle, province_map, resolve_turn, turn_stage, unit_event

from ._orders.base import SideOrder, UnitOrder
from ._state import CONTROL, GARRISON, NO_SIDE, cities_by_owner

TURN_LIMIT = rw.GameField[int | Literal["none"] | None](
    "turn_limit", 12, 'The last turn that is played, or "none".', scenario=True, minimum=1, examples=[2, 4]
)
FIRST_TURN = rw.ScenarioField("first_turn", 1, "The turn that is played first.", minimum=1)
CITIES_TO_WIN = rw.GameField[int | None](
    "cities_to_win", None, "How many cities end the game.", scenario=True, minimum=1, examples=[None, 3]
)
PLAYED = rw.GameField("turns_played", 0, "How many turns have been played.", minimum=0)

WRONG_ACTOR = rw.Reason("wrong_actor", "The {type} order is for a {wanted}, and {actor} is none.")
_LOSSES = {
    "no_retreat": "it had no retreat",
    "retreats_closed": "no province on its retreat list was open",
    "city_captured": "its city was captured",
    "city_given": "its city was given away",
}
DESTROYED = unit_event(
    "destroyed",
    "{unit} is destroyed in {at}: {why}.",
    f"A unit left the game. Its `cause` is one of: {', '.join(_LOSSES)}.",
    {"unit": str, "at": str, "why": str, "cause": str},
)
CONTROL_GAINED = rw.EventType(
    "control",
    "{side} now controls {province}.",
    "A province changed hands.",
    fields={"side": str, "province": str, "previous": str | None},
    cells=("province",),
)
PASSED = rw.EventType(
    "pass",
    "{order}. It does nothing of its own this turn.",
    "A side passed.",
    fields={"order": str, "side": str},
)


def loss(cause: str) -> dict[str, str]:
    """The fields that say why a unit was destroyed."""
    return {"why": _LOSSES[cause], "cause": cause}


@attrs.frozen(slots=False)
class Pass(SideOrder):
    """``Florencia: Pasar``"""

    type: ClassVar[str] = "pass"
    verbs = ("Pasar", "Pass")


@rw.rule(hooks.actors, id="campaign.turn.actors")
def everyone_acts(turn: rw.Turn) -> list[str]:
    """Every side takes an order each turn, and so does each of its units."""
    return [*[id for id, unit in turn.units.items() if unit.side != NO_SIDE], *turn.sides]


@rw.rule(
    hooks.check_order,
    id="campaign.turn.actor",
    on=(UnitOrder, SideOrder),
    phase="early",
    in_listing=True,
    owns=[WRONG_ACTOR],
)
def check_actor(turn: rw.Turn, order: UnitOrder | SideOrder) -> rw.Refusal | None:
    """A unit's order is for a unit, and a side's for a side."""
    for_unit = order.actor in turn.units
    if for_unit == isinstance(order, UnitOrder):
        return None
    return turn.refuse(WRONG_ACTOR, type=order.type, wanted="side" if for_unit else "unit", actor=order.actor)


@rw.rule(hooks.list_orders, id="campaign.pass.listing", owns=[Pass])
def list_pass(turn: rw.Turn, actor: str) -> list[rw.Order] | None:
    """A side may pass."""
    return None if actor in turn.units else [Pass(actor)]


@rw.rule(turn_stage, id="campaign.pass.report", phase="muster", owns=[PASSED])
def report_passes(turn: rw.Turn, battle: Battle) -> None:
    """A pass is reported like any other order."""
    for order in battle.side_orders:
        if isinstance(order, Pass):
            turn.emit(PASSED, order=str(order), side=order.actor)


@rw.rule(hooks.setup, id="campaign.turn.calendar", owns=[FIRST_TURN])
def set_up_calendar(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """A game may start at a later turn, and may have no last one."""
    first, last = scenario[FIRST_TURN], turn[TURN_LIMIT]
    turn.number, turn[PLAYED] = first, first - 1
    if last == "none":  # TOML has no null.
        turn[TURN_LIMIT] = None
    elif last is not None and first > last:
        scenario.report("first_turn", f'The last turn is {last}. Raise `turn_limit`, or make it "none".')


@rw.rule(hooks.resolve, id="campaign.turn", owns=[PLAYED])
def play_turn(turn: rw.Turn, orders: Sequence[rw.Order]) -> None:
    """All orders take effect at once. The count of turns stops at the last one played."""
    resolve_turn(turn, orders)
    turn[PLAYED] = turn.number
    if turn.call(hooks.outcome) is None:
        turn.number += 1


@rw.rule(turn_stage, id="campaign.turn.losses", phase="retreats", after="campaign.retreat")
def destroy_the_cornered(turn: rw.Turn, battle: Battle) -> None:
    """A dislodged unit that has not retreated is destroyed."""
    for plan in battle.dislodged:
        if plan.refuge is None:
            listed = isinstance(plan.given, UnitOrder) and plan.given.retreat
            cause = "retreats_closed" if listed else "no_retreat"
            turn.remove(plan.unit.id)
            battle.emit(DESTROYED, unit=plan.unit.id, at=plan.origin, **loss(cause))


@rw.rule(turn_stage, phase="control", owns=[CONTROL_GAINED])
def control(turn: rw.Turn, battle: Battle) -> None:
    """A land or port province belongs to the last side that had a field unit in it."""
    held, seas, gained = turn[CONTROL], province_map(turn.board).seas, {}
    for unit in turn.units.values():
        if unit.kind != GARRISON and held.get(unit.at) != unit.side and unit.at not in seas:
            gained[unit.at] = unit.side
            turn.emit(CONTROL_GAINED, side=unit.side, province=unit.at, previous=held.get(unit.at))
    if gained:
        turn[CONTROL] = {**held, **gained}


@rw.rule(hooks.outcome, owns=[TURN_LIMIT, CITIES_TO_WIN])
def victory(turn: rw.Turn) -> rw.Outcome | None:
    """The game ends when a side owns enough cities, or after the last turn. The most cities win."""
    counts = {side: len(cities) for side, cities in cities_by_owner(turn).items()}
    most, goal = max(counts.values(), default=0), turn[CITIES_TO_WIN]
    winners = [side for side, count in counts.items() if count == most]
    if goal is not None and most >= goal:
        reason = f"Cities owned: {most}, with {goal} needed to win."
        return rw.Outcome(winners, reason, code="cities_owned", fields={"cities": most, "goal": goal})
    if isinstance(last := turn[TURN_LIMIT], int) and turn[PLAYED] >= last:
        reason = f"Turn {turn[PLAYED]} was the last, and the most cities owned is {most}."
        return rw.Outcome(winners, reason, code="last_turn", fields={"cities": most, "turn": turn[PLAYED]})
    return None


@rw.rule(hooks.metrics, id="campaign.metrics")
def count_holdings(turn: rw.Turn) -> dict[str, int]:
    """A finished game is measured by each side's cities, provinces and units."""
    found = {f"{what}.{side}": 0 for what in ("cities", "provinces", "units") for side in turn.sides}
    for side, cities in cities_by_owner(turn).items():
        found[f"cities.{side}"] = len(cities)
    for side in turn[CONTROL].values():
        found[f"provinces.{side}"] += 1
    for unit in turn.units.values():
        if unit.side != NO_SIDE:
            found[f"units.{unit.side}"] += 1
    return found
