"""Whose turn it is, and the calls by which a game changes that."""

from __future__ import annotations

from typing import Literal

import rulewright as rw
from rulewright import hooks

FIRST = rw.GameField("turns.first", "", "The side from which the seats are counted.", shown=False)
"""The side that begins a round. It stays the same until a rule changes it."""
OUT = rw.GameField[frozenset[str]]("turns.out", frozenset(), "The eliminated sides.", shown=False)
"""The eliminated sides, whose turns are skipped: ``turn[OUT] |= {side}``."""

SEATED = rw.GameField[tuple[tuple[str, ...], ...]](
    "turns.seated", (), "The groups of this phase, in the order in which they act.", shown=False
)
PLACE = rw.GameField("turns.place", 0, "Which of those groups acts now, from 0.", minimum=0, shown=False)
NEXT = rw.GameField[Literal["group", "again", "round", "end"]](
    "turns.next", "group", "What follows this step: another group, the same, a round or the end.", shown=False
)
ENDING = rw.GameField[rw.Outcome | None]("turns.ending", None, "What `end_game` was given.", shown=False)


def to_act(turn: rw.Turn) -> tuple[str, ...]:
    """The sides to act now. While an order takes effect, they are still those that gave orders.

    Where a seating names units, it gives those units.
    """
    seated, place, out = turn[SEATED], turn[PLACE], turn[OUT]
    group = seated[place] if place < len(seated) else ()
    if not out and len(group) == 1 and group[0] in turn.sides:
        return group
    sides = {side: side for side in turn.sides} | {
        id: turn.units[id].side for id in group if id in turn.units
    }
    return tuple(actor for actor in group if actor in sides and sides[actor] not in out)


def has_legal_order(turn: rw.Turn, actor: str) -> bool:
    """Whether the actor's side is offered an order for it, which under fog goes by what that side sees."""
    state = turn.snapshot()
    return bool(turn.ruleset.query(state, _lists_an_order, actor, side=state.side_of(actor)))


def _lists_an_order(turn: rw.Turn, actor: str) -> bool:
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
    if turn.rule.hook in (hooks.clean_up.name, hooks.new_turn.name):
        raise rw.RuleError(
            f"The turn has passed on before {turn.rule.hook}. Call play_again from an order, a trigger or a "
            "`resolve` rule."
        )
    if turn[NEXT] == "group":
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
    if turn[NEXT] != "end":
        turn[NEXT] = "round"


def end_game(turn: rw.Turn, outcome: rw.Outcome) -> None:
    """End the game with this step. The rest of the step still runs, and its first outcome stands."""
    if not isinstance(outcome, rw.Outcome):
        raise rw.RuleError(f"end_game takes an rw.Outcome, not {outcome!r}.")
    if turn[NEXT] != "end":
        turn[NEXT], turn[ENDING] = "end", outcome
