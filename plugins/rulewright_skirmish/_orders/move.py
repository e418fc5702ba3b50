"""Moving, and what every action shares: the move before it and the right to act."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

import rulewright as rw
from rulewright import hooks

from .._kinds import FACING, Direction
from .._paths import Route
from .._routes import Surroundings, every_path
from .base import Action, Move, Plan

OFF_BOARD = rw.Reason("off_board", "Step {step} leaves the board: there is no cell {direction} of {cell}.")
OCCUPIED = rw.Reason("occupied", "Step {step} enters {cell}, where {occupant} stands. Go round it.")
TOO_FAR = rw.Reason("too_far", "The path has {steps} steps, and {unit} can take at most {limit} on it.")
SLOWED = rw.Reason(
    "slowed", "The path has {steps} steps, and {unit} can take at most {limit} from or into {terrain}."
)


def _tell_move(move: Mapping[str, Any]) -> str:
    unit = move["unit"] or "Someone"
    origin, destination = move["origin"] or "somewhere", move["destination"] or "somewhere"
    if move["facing"] is None:  # Fog has hidden a part of the move.
        return f"{unit} moves from {origin} to {destination}."
    if origin == destination:
        return f"{unit} turns on {origin}, and faces {move['facing']}."
    return f"{unit} moves from {origin} to {destination}, and faces {move['facing']}."


MOVED = rw.EventType(
    "moved",
    _tell_move,
    "A unit has moved, or has stepped out and back to face another way.",
    fields={"unit": str, "origin": str, "destination": str, "facing": str, "path": tuple[str, ...]},
    units=["unit"],
    cells=["origin", "destination"],
    revealing=["facing", "path"],
)


@rw.hook(results="first")
def check_action(turn: rw.Turn, unit: rw.Piece) -> rw.Refusal | None:
    """Refuse a unit every action this turn, though it may still move. Listing and checking both follow it."""


def cells_entered(board: rw.Board, start: str, path: Sequence[Direction]) -> list[str]:
    """The cells that a path enters, as far as it stays on the board."""
    cells = []
    for way in path:
        if not (start := board.exits(start).get(way, "")):
            break
        cells.append(start)
    return cells


def route_of(turn: rw.Turn, order: Plan) -> Route:
    """Where an order's move, not yet made, would leave its unit."""
    unit = turn.units[order.actor]
    cells = [unit.at, *cells_entered(turn.board, unit.at, order.path)]
    facing = order.path[-1] if order.path else unit[FACING]
    return Route(order.path, cells[-1], facing, turn.board.exits(cells[-1]).get(facing))


def offer(
    turn: rw.Turn, actor: str, order_type: type[Plan], choices: Sequence[Route] | Sequence[tuple[Any, ...]]
) -> Sequence[rw.Order]:
    """A listing of one order for each choice: a route, or a tuple of a route and the action's attributes.

    It is empty if ``check_action`` refuses the unit. Where a check refuses a route's path, it takes another
    that ends the same way.
    """
    if not choices or (order_type is not Move and turn.call(check_action, turn.units[actor]) is not None):
        return ()

    def build(choice: Route | tuple[Any, ...]) -> Plan:
        if isinstance(choice, Route):
            return order_type(actor, choice.path)
        return order_type(actor, choice[0].path, *choice[1:])

    if turn.screened(order_type):
        return [_by_an_allowed_path(turn, build(choice)) for choice in choices]
    return rw.Listing(order_type, choices, build)


def _by_an_allowed_path(turn: rw.Turn, order: Plan) -> Plan:
    if turn.check(order) is None:
        return order
    route = route_of(turn, order)
    paths = turn.cached(every_path, order.actor).get((route.end, route.facing), ())
    others = (attrs.evolve(order, path=path) for path in paths if path != order.path)
    return next((other for other in others if turn.check(other) is None), order)


@rw.rule(hooks.list_orders, id="skirmish.move.list", after="skirmish.wait", owns=[Move])
def list_moves(turn: rw.Turn, actor: str) -> Sequence[rw.Order]:
    """A unit may move to any cell and facing that it can reach."""
    return offer(turn, actor, Move, turn.cached(Surroundings, actor).moves)


@rw.rule(
    hooks.check_order,
    on=Plan,
    id="skirmish.move.check",
    phase="early",
    in_listing=True,
    owns=[OFF_BOARD, OCCUPIED, TOO_FAR, SLOWED],
)
def check_path(turn: rw.Turn, order: Plan) -> rw.Refusal | None:
    """Each step enters an adjacent, empty cell of the board, and a unit takes no more steps than it may."""
    if not order.path:
        return None
    board, near = turn.board, turn.cached(Surroundings, order.actor)
    cells = [turn.units[order.actor].at]
    for way in order.path:
        cell = board.exits(cells[-1]).get(way)
        if cell is None:
            return turn.refuse(OFF_BOARD, step=len(cells), direction=way, cell=cells[-1])
        if cell in near.others:
            return turn.refuse(OCCUPIED, step=len(cells), cell=cell, occupant=near.others[cell].id)
        cells.append(cell)
    allowed, steps = near.allowed, len(order.path)
    for terrain, limit, rule in allowed.caps:
        if steps > limit and terrain in map(board.terrain, cells):
            refusal = turn.refuse(SLOWED, steps=steps, unit=order.actor, limit=limit, terrain=terrain)
            return attrs.evolve(refusal, rule=rule)
    if steps > allowed.steps and steps > (limit := allowed.ending_on(board.terrain(cells[-1]))):
        return turn.refuse(TOO_FAR, steps=steps, unit=order.actor, limit=limit)
    return None


@rw.rule(hooks.carry_out, on=Plan, id="skirmish.move", phase="before", owns=[MOVED])
def move(turn: rw.Turn, order: Plan) -> None:
    """A unit moves before it acts, and ends facing the way of its last step."""
    if order.path:
        unit = turn.units[order.actor]
        origin, unit.at = unit.at, cells_entered(turn.board, unit.at, order.path)[-1]
        unit[FACING] = facing = order.path[-1]
        if turn.recording:
            turn.emit(MOVED, unit=unit.id, origin=origin, destination=unit.at, facing=facing, path=order.path)


@rw.rule(hooks.describe_order, on=Plan, id="skirmish.move.describe")
def describe_move(turn: rw.Turn, order: Plan) -> dict[str, Any] | None:
    """An order's description has the cells that it enters, its destination and its final facing."""
    if order.actor not in turn.units:
        return None
    cells, route = cells_entered(turn.board, turn.units[order.actor].at, order.path), route_of(turn, order)
    on_board = len(cells) == len(order.path)
    return {"cells": cells, "destination": route.end if on_board else None, "facing": route.facing}


@rw.rule(hooks.check_order, on=Action, id="skirmish.actions", phase="early", in_listing=True)
def actions(turn: rw.Turn, order: Action) -> rw.Refusal | None:
    """A unit takes an action only if no rule forbids it to act."""
    return turn.call(check_action, turn.units[order.actor])
