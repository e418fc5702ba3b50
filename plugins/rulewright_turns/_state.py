"""Whose turn it is, and the calls by which a game changes that."""

from __future__ import annotations

from typing import Literal

import rulewright as rw
from rulewright import hooks

FIRST = rw.GameField("turns.first", "", "The side from which the seats are counted.", shown=False)
"""The side that begins a round. It stays the same until a rule changes it."""
OUT = rw.GameField[frozenset[str]]("turns.out", frozenset(), "The eliminated sides.", shown=False)
"""The eliminated sides, whose turns are skipped: ``turn[OUT] |= {side}``."""

QUEUE = rw.GameField[tuple[tuple[str, ...], ...]](
    "turns.queue", (), "The group that acts now, and those still to act in this phase.", shown=False
)
NEXT = rw.GameField[Literal["group", "again", "round"]](
    "turns.next",
    "group",
    "What follows this step: the next group, the same one, or a new round.",
    shown=False,
)
ENDING = rw.GameField[rw.Outcome | None]("turns.ending", None, "What `end_game` was given.", shown=False)


def side_of(turn: rw.Turn, actor: str) -> str:
    return actor if actor in turn.sides else turn.units[actor].side


def still_in(turn: rw.Turn, group: tuple[str, ...]) -> tuple[str, ...]:
    """The group without eliminated sides, their units, and units that have left the game."""
    out, sides = turn[OUT], turn.sides
    if not out and len(group) == 1 and group[0] in sides:
        return group
    return tuple(it for it in group if (it in sides or it in turn.units) and side_of(turn, it) not in out)


def to_act(turn: rw.Turn) -> tuple[str, ...]:
    """The sides to act now. While an order takes effect, they are still those that gave orders.

    Where a seating names units, it gives those units.
    """
    queue = turn[QUEUE]
    return still_in(turn, queue[0]) if queue else ()


def has_legal_order(turn: rw.Turn, actor: str) -> bool:
    listed = turn.call(hooks.list_orders, actor)
    return any(turn.check(order) is None for orders in listed for order in orders)


def orders_units(turn: rw.Turn) -> bool:
    """Whether any of the game's orders is for a unit."""
    return any(form.actor == "unit" for form in turn.declared(rw.OrderForm).values())


def can_act(turn: rw.Turn, side: str) -> bool:
    """Whether a side has a legal order in this phase as the game stands, whether or not it is its turn.

    It runs the game's checks, so a check cannot call it.
    """
    units = [id for id, unit in turn.units.items() if unit.side == side] if orders_units(turn) else []
    return any(has_legal_order(turn, actor) for actor in (side, *units))


def play_again(turn: rw.Turn) -> None:
    """Have the same side, or group, act again after this step, with no new ``begin_turn``."""
    if turn[NEXT] != "round":
        turn[NEXT] = "again"


def end_round(turn: rw.Turn, first: str | None = None) -> None:
    """End the round, with whatever turns and phases it has left, and say who begins the next.

    In set-up it only says who begins round 1.

    :param first: By default, the side that began this round.
    """
    if first is not None:
        if first not in turn.sides:
            hint = rw.Names(turn.sides).hint(str(first))
            raise rw.RuleError(f"{first!r} is no side, so it cannot begin a round. {hint}")
        turn[FIRST] = first
    turn[NEXT] = "round"


def end_game(turn: rw.Turn, outcome: rw.Outcome) -> None:
    """End the game with this step. The rest of the step still runs, and its first outcome stands."""
    if not isinstance(outcome, rw.Outcome):
        raise rw.RuleError(f"end_game takes an rw.Outcome, not {outcome!r}.")
    if turn[ENDING] is None:
        turn[ENDING] = outcome
