"""Who acts when, who leaves the board, and who wins."""

from __future__ import annotations

from collections.abc import Sequence

import rulewright as rw
from rulewright import hooks
from rulewright_damage import HP

from ._kinds import ANIMALS, ROBOTS, Kind

QUEUE = rw.GameField[tuple[str, ...]]("queue", (), "The units yet to act this round, the next one first.")
QUARRY = rw.GameField("quarry", "", "The id of the unit that the robots hunt: the duck.")
ROUNDS = rw.Setting("skirmish.rounds", 25, "The rounds that the duck must survive.", minimum=1)
ROUND_BEGAN = rw.EventType("round_began", "Round {round} begins.", fields={"round": int})
DEFEATED = rw.EventType(
    "defeated",
    "{unit} is defeated and leaves {cell}.",
    fields={"unit": str, "cell": str},
    units=["unit"],
    cells=["cell"],
)


@rw.hook
def end_round(turn: rw.Turn) -> None:
    """Do what happens once every unit has acted. The round's number has not yet risen."""


@rw.hook
def aftermath(turn: rw.Turn) -> None:
    """Tidy up after an order or the end of a round, before victory is checked."""


def acting_unit(turn: rw.Turn) -> str | None:
    queue = turn[QUEUE]
    return queue[0] if queue else None


def line_up(turn: rw.Turn, first: str | None = None) -> None:
    """Queue a round. Robots keep the order in which they were added, which set-up makes left to right."""
    kinds = turn.declared(Kind)

    def place(unit: rw.Piece) -> tuple[bool, int]:
        return (
            (True, 0)
            if unit.side == ROBOTS
            else (False, kinds[unit.kind].rank if unit.kind in kinds else 100)
        )

    queue = [unit.id for unit in sorted(turn.units.values(), key=place)]
    _queue(turn, tuple(queue[queue.index(first) :] if first else queue))


def _queue(turn: rw.Turn, queue: tuple[str, ...]) -> None:
    turn[QUEUE] = queue
    if queue and (side := turn.units[queue[0]].side) != turn.phase:
        turn.phase = side


def _pass_turn(turn: rw.Turn, queue: tuple[str, ...]) -> None:
    """Clear the dead away, and give the turn to the first in the queue who is left, or end the round."""
    turn.call(aftermath)
    present = {*turn.units}
    if not present.issuperset(queue):
        queue = tuple(id for id in queue if id in present)
    if queue:
        _queue(turn, queue)
    elif turn.call(hooks.outcome) is None:
        turn[QUEUE] = ()
        turn.call(end_round)
        turn.call(aftermath)
        if turn.call(hooks.outcome) is None:
            turn.number += 1
            line_up(turn)
            turn.emit(ROUND_BEGAN, round=turn.number)


@rw.rule(hooks.actors, id="skirmish.turns")
def turns(turn: rw.Turn) -> Sequence[str]:
    """One unit acts at a time: the animals by kind, then the robots from left to right as they began."""
    return turn[QUEUE][:1]


@rw.rule(hooks.resolve, id="skirmish.turns.next", phase="after", owns=[ROUND_BEGAN])
def next_unit(turn: rw.Turn, orders: Sequence[rw.Order]) -> None:
    """The turn passes to the next living unit, and the round ends when each has acted."""
    _pass_turn(turn, turn[QUEUE][1:])


@rw.rule(hooks.carry_out, id="skirmish.turns.host", phase="after")
def after_host(turn: rw.Turn, order: rw.Order) -> None:
    """A host's order passes the turn on only if it removed the unit that was to act."""
    if order.host_only:
        _pass_turn(turn, turn[QUEUE])


def _are_spent(lives: int) -> bool:
    return lives <= 0


@rw.rule(aftermath, id="skirmish.defeat", owns=[DEFEATED])
def defeat(turn: rw.Turn) -> None:
    """A unit at 0 lives leaves the board."""
    for unit in turn.units_where(HP, _are_spent):
        turn.remove(unit)
        turn.emit(DEFEATED, unit=unit.id, cell=unit.at)


@rw.rule(
    hooks.clean_up, id="skirmish.defeat.late", alongside=[hooks.on_event, hooks.new_turn, hooks.clean_up]
)
def late_defeat(turn: rw.Turn) -> None:
    """So does one that a trigger or a new round has brought to 0, and the turn passes over it."""
    if turn.units_where(HP, _are_spent) or not {*turn.units}.issuperset(turn[QUEUE]):
        _pass_turn(turn, turn[QUEUE])


@rw.rule(hooks.outcome, id="skirmish.victory.duck")
def duck_dies(turn: rw.Turn) -> rw.Outcome | None:
    """The robots win when the duck dies."""
    return None if turn[QUARRY] in turn.units else rw.Outcome([ROBOTS], "The duck is dead.")


@rw.rule(hooks.outcome, id="skirmish.victory.robots")
def robots_gone(turn: rw.Turn) -> rw.Outcome | None:
    """The animals win when no robot is left."""
    for unit in turn.units.values():
        if unit.side == ROBOTS:
            return None
    return rw.Outcome([ANIMALS], "No robot is left.")


@rw.rule(hooks.outcome, id="skirmish.victory.time", owns=[ROUNDS])
def time_runs_out(turn: rw.Turn) -> rw.Outcome | None:
    """The animals win when the last round ends with the duck alive."""
    if turn[QUEUE] or turn.number < turn[ROUNDS]:
        return None
    reason = f"The duck has survived round {turn.number}."
    return rw.Outcome([ANIMALS], reason, code="duck_survived", fields={"round": turn.number})


@rw.rule(hooks.metrics, id="skirmish.metrics")
def survivors(turn: rw.Turn) -> dict[str, int]:
    """A simulation counts the units that each side has left."""
    return {f"{side}_left": sum(unit.side == side for unit in turn.units.values()) for side in turn.sides}
