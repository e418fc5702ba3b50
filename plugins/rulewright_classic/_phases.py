"""The year's five phases: who acts in each, and what follows it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import resolve_turn, unit_event

from ._map import standard
from ._orders.types import Advance, Convoy, Hold, Support
from ._state import (
    CENTRES,
    DISLODGED,
    FALL,
    FALL_RETREAT,
    MOVEMENT,
    RETREATING,
    RETREATS,
    SPRING,
    SPRING_RETREAT,
    WINTER,
    YEAR,
    written,
)
from ._supply import adjustments, winter_is_due

LAST_YEAR = rw.GameField[int | None](
    "last_year", None, "The year whose fall ends the game.", scenario=True, minimum=0, examples=[1901, 1902]
)
CENTRES_TO_WIN = rw.Setting("classic.centres_to_win", 18, "How many centres win the game.", minimum=1)

WRONG_PHASE = rw.Reason("wrong_phase", "There is no {type} order in {phase}. Give {choices}.")
MISNAMED = rw.Reason("misnamed_unit", "{actor} is not {unit} now. Write the order for this position.")
CAPTURED = unit_event(
    "centre_captured",
    "{side} takes the centre {province}.",
    "A centre changed hands.",
    {"side": str, "province": str, "previous": str | None},
)
PHASE_BEGAN = rw.EventType(
    "phase_began",
    "Next is {phase} of {year}.",
    "The game went on to another phase.",
    fields={"phase": str, "year": int},
)


def wrong_phase(turn: rw.Turn, type: str) -> rw.Refusal:
    choices = "a retreat or a disband" if turn.phase in RETREATING else "a hold, advance, support or convoy"
    choices = "a build or a disband" if turn.phase == WINTER else choices
    return turn.refuse(WRONG_PHASE, type=type, phase=turn.phase, choices=choices)


def misnamed(turn: rw.Turn, id: str, name: str) -> rw.Refusal | None:
    """A refusal if no unit has both this id and this label, as in an order kept from another position."""
    unit = turn.units.get(id)
    return None if unit and written(unit) == name else turn.refuse(MISNAMED, actor=id, unit=name)


def wrong_phase_or_name(turn: rw.Turn, order: Hold | Advance | Support | Convoy) -> rw.Refusal | None:
    """A refusal unless this is a movement phase, and the order names its unit as it stands."""
    state = turn.before
    if state.phase not in MOVEMENT:
        return wrong_phase(turn, order.type)
    unit = state.units[order.actor]
    return (
        None if order.unit == standard().labels[unit.kind][unit.at] else misnamed(turn, unit.id, order.unit)
    )


@rw.rule(hooks.actors, id="classic.phases.actors", owns=[WRONG_PHASE, MISNAMED])
def who_acts(turn: rw.Turn) -> Iterable[str]:
    """Every unit acts in a movement phase, the dislodged in a retreat phase, and in winter the powers."""
    if turn.phase in MOVEMENT:
        return turn.units
    # Without the order to disband, those that could give no other are left to their fate.
    may_disband = "disband" in turn.ruleset.order_types
    if turn.phase in RETREATING:
        return [id for id, unit in turn.units.items() if unit[DISLODGED] and (may_disband or unit[RETREATS])]
    return [side for side, count in turn.cached(adjustments).items() if may_disband or count > 0]


@rw.rule(hooks.resolve, id="classic.movement")
def play_movement(turn: rw.Turn, orders: Sequence[rw.Order]) -> None:
    """In a movement phase all orders take effect at once."""
    if turn.phase in MOVEMENT:
        resolve_turn(turn, orders)


def _retreats_are_due(turn: rw.Turn) -> bool:
    return turn.phase in MOVEMENT and bool(turn.units_where(DISLODGED))


@rw.rule(hooks.resolve, id="classic.centres", phase="after", before="classic.phases", owns=[CAPTURED])
def capture_centres(turn: rw.Turn, orders: Sequence[rw.Order]) -> None:
    """At the end of fall, each centre with a unit in it goes to that unit's power."""
    if turn.phase not in (FALL, FALL_RETREAT) or _retreats_are_due(turn):
        return
    board, owned = standard(), turn[CENTRES]
    gained = {}
    for unit in turn.units.values():
        province = board.province[unit.at]
        if province in board.centres and province not in owned.get(unit.side, ()):
            gained[province] = unit.side
    if not gained:
        return
    changed = dict(owned)
    for province, side in gained.items():
        previous = None
        for power, centres in changed.items():
            if province in centres:
                previous, changed[power] = power, tuple([other for other in centres if other != province])
                break
        changed[side] = tuple(sorted([*changed.get(side, ()), province]))
        turn.emit(CAPTURED, side=side, province=province, previous=previous)
    turn[CENTRES] = rw.FrozenMap({side: centres for side, centres in changed.items() if centres})


@rw.rule(hooks.resolve, id="classic.phases", phase="after", owns=[PHASE_BEGAN])
def next_phase(turn: rw.Turn, orders: Sequence[rw.Order]) -> None:
    """Retreats follow any dislodgement, and winter follows fall if anyone can build or must disband."""
    phase = turn.phase
    if _retreats_are_due(turn):
        turn.phase = SPRING_RETREAT if phase == SPRING else FALL_RETREAT
    elif phase in (SPRING, SPRING_RETREAT):
        turn.phase, turn.number = FALL, turn.number + 1
    else:
        turn.phase = WINTER
        if turn.call(hooks.outcome) is not None:
            return
        if phase == WINTER or not winter_is_due(turn):
            turn.phase, turn.number = SPRING, turn.number + 1
            turn[YEAR] += 1
    turn.emit(PHASE_BEGAN, phase=turn.phase, year=turn[YEAR])


@rw.rule(hooks.outcome, owns=[LAST_YEAR, CENTRES_TO_WIN])
def victory(turn: rw.Turn) -> rw.Outcome | None:
    """18 centres win. After the fall of the last year, if there is one, the most centres win."""
    centres, most = turn[CENTRES], 0
    for own in centres.values():
        most = len(own) if len(own) > most else most
    if most >= turn[CENTRES_TO_WIN]:
        reason = f"Centres owned: {most}, with {turn[CENTRES_TO_WIN]} needed to win."
    elif turn.phase == WINTER and (last := turn[LAST_YEAR]) is not None and turn[YEAR] >= last:
        reason = f"{last} was the last year, and the most centres owned is {most}."
    else:
        return None
    return rw.Outcome([side for side, own in centres.items() if len(own) == most], reason)


@rw.rule(hooks.metrics, id="classic.metrics")
def count_holdings(turn: rw.Turn) -> dict[str, int]:
    """A finished game is measured by each power's centres and units."""
    sides = [unit.side for unit in turn.units.values()]
    return {f"centres.{side}": len(turn[CENTRES].get(side, ())) for side in turn.sides} | {
        f"units.{side}": sides.count(side) for side in turn.sides
    }
