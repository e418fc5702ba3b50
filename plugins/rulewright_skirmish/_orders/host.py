"""The orders that only the host can give."""

from __future__ import annotations

from typing import Any, ClassVar

import attrs

import rulewright as rw
from rulewright import hooks
from rulewright_damage import HP, MAX_HP
from rulewright_effects import stat

from .._facing import Centre
from .._kinds import FACING
from .._roster import add_unit, all_kinds, cell_names, id_problem
from .base import bad_form, find_unit, unknown_unit

CANNOT_SPAWN = rw.Reason("cannot_spawn", "{problem}", fields=("cause", "unit", "kind", "cell"))
SPAWNED = rw.EventType(
    "spawned",
    "{unit} appears on {cell}, and acts from the next round.",
    fields={"unit": str, "cell": str, "kind": str},
    units=["unit"],
    cells=["cell"],
    revealing=["kind"],
)
HEALED = rw.EventType(
    "healed",
    "{unit} is healed by {amount}, to {hp}.",
    fields={"unit": str, "amount": int, "hp": int},
    units=["unit"],
)


@attrs.frozen
class Spawn(rw.Order):
    """Add a unit, whose id is the ``actor``: ``host spawn robot-7 robot a1``."""

    type: ClassVar[str] = "spawn"
    host_only: ClassVar[bool] = True

    kind: str
    """Its kind."""
    at: str
    """Its cell."""

    def __str__(self) -> str:
        return f"host spawn {self.actor} {self.kind} {self.at}"


@attrs.frozen
class Heal(rw.Order):
    """Give a unit lives back: ``host heal bear 1``."""

    type: ClassVar[str] = "heal"
    host_only: ClassVar[bool] = True

    amount: int
    """How many, though it never goes past full."""

    def __str__(self) -> str:
        return f"host heal {self.actor} {self.amount}"


def _words_after(line: rw.Line, verb: str) -> list[str] | None:
    words = line.text.split()
    return (
        words[2:] if ":" not in line.text and [word.lower() for word in words[:2]] == ["host", verb] else None
    )


@rw.rule(hooks.carry_out, on=Spawn, id="skirmish.spawn", owns=[Spawn, SPAWNED])
def spawn(turn: rw.Turn, order: Spawn) -> None:
    """A spawned unit is whole and faces the enemy. It acts from the next round, last of its kind."""
    kind = all_kinds(turn)[order.kind]
    enemies = Centre(turn.board, (unit.at for unit in turn.units.values() if unit.side != kind.side))
    add_unit(turn, order.actor, kind, kind.side, order.at, {FACING.name: enemies.seen_from(order.at)})
    turn.emit(SPAWNED, unit=order.actor, kind=kind.name, cell=order.at)


@rw.rule(hooks.parse_order, id="skirmish.spawn.parse")
def parse_spawn(turn: rw.Turn, line: rw.Line) -> rw.Order | rw.Refusal | None:
    """It is written `host spawn ID KIND CELL`."""
    if (words := _words_after(line, "spawn")) is None:
        return None
    if len(words) < 3:
        return bad_form(turn, "spawn", "host spawn robot-7 robot a1")
    kind, cells = " ".join(words[1:-1]), turn.board.cached(cell_names)
    return Spawn(words[0], rw.Names(all_kinds(turn)).find(kind) or kind, cells.find(words[-1]) or words[-1])


@rw.rule(
    hooks.check_order, on=Spawn, id="skirmish.spawn.check", phase="main", in_listing=True, owns=[CANNOT_SPAWN]
)
def check_spawn(turn: rw.Turn, order: Spawn) -> rw.Refusal | None:
    """A spawned unit needs a new id, a known kind other than the duck's, and an empty cell."""
    kinds = all_kinds(turn)

    def refuse(cause: str, problem: str, **more: Any) -> rw.Refusal:
        asked = {"unit": order.actor, "kind": order.kind, "cell": order.at}
        return turn.refuse(CANNOT_SPAWN, cause=cause, problem=problem, **asked, **more)

    if order.kind not in kinds:
        near = rw.Names(kinds).hint_fields(order.kind)
        return refuse("unknown_kind", f"There is no kind {order.kind!r}. {near['hint']}", **near)
    if kinds[order.kind].quarry:
        return refuse("second_quarry", f"A game has only one {order.kind}.")
    if order.at not in turn.board:
        near = turn.board.cached(cell_names).hint_fields(order.at)
        return refuse("unknown_cell", f"There is no cell {order.at!r}. {near['hint']}", **near)
    if occupants := turn.units_at(order.at):
        occupant = occupants[0].id
        return refuse("occupied", f"{occupant} stands on {order.at} already.", occupant=occupant)
    if problem := id_problem(order.actor, turn.units):
        return refuse("bad_id" if id_problem(order.actor, {}) else "id_taken", problem)
    return None


@rw.rule(hooks.carry_out, on=Heal, id="skirmish.heal", owns=[Heal, HEALED])
def heal(turn: rw.Turn, order: Heal) -> None:
    """A healed unit regains lives, up to full."""
    unit = turn.units[order.actor]
    amount = max(0, min(order.amount, stat(turn, unit, MAX_HP) - unit[HP]))
    unit[HP] += amount
    turn.emit(HEALED, unit=unit.id, amount=amount, hp=unit[HP])


def _bad_heal(turn: rw.Turn) -> rw.Refusal:
    return bad_form(turn, "heal", "host heal bear 1")


@rw.rule(hooks.parse_order, id="skirmish.heal.parse")
def parse_heal(turn: rw.Turn, line: rw.Line) -> rw.Order | rw.Refusal | None:
    """It is written `host heal ID AMOUNT`."""
    if (words := _words_after(line, "heal")) is None:
        return None
    return (
        Heal(find_unit(turn, words[0]), int(words[1]))
        if len(words) == 2 and words[1].isdecimal()
        else _bad_heal(turn)
    )


@rw.rule(hooks.check_order, on=Heal, id="skirmish.heal.check", phase="main", in_listing=True)
def check_heal(turn: rw.Turn, order: Heal) -> rw.Refusal | None:
    """A heal needs a living unit, and an amount of 1 or more."""
    if order.actor not in turn.units:
        return unknown_unit(turn, order.actor)
    return None if type(order.amount) is int and order.amount >= 1 else _bad_heal(turn)
