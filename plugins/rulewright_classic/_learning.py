"""What bots and learners need: how good a position is, and a fixed list of actions."""

from __future__ import annotations

from collections.abc import Iterator

import rulewright as rw
from rulewright import hooks

from ._map import ARMY, FLEET, StandardMap, label, standard
from ._orders.sea_routes import ways
from ._orders.types import Advance, Convoy, Disband, Hold, Retreat, Support, Waive
from ._state import CENTRES, DISLODGED
from ._supply import BUILD_ANYWHERE

# Worth in hundredths of a centre. A unit in a centre that its power does not own takes `_SEIZED` of it.
_CENTRE, _SEIZED, _UNIT, _APPROACH = 100, 60, 30, 24


def _centres_by_distance(board: StandardMap) -> dict[str, list[tuple[int, str]]]:
    """For each unit as it is written, the centres that it can reach by itself, the nearest first."""
    found: dict[str, list[tuple[int, str]]] = {}
    for kind in (ARMY, FLEET):
        for centre in board.centres:
            for place, moves in board.distances(kind, [centre]).items():
                found.setdefault(board.labels[kind][place], []).append((moves, centre))
    return {name: sorted(centres) for name, centres in found.items()}


def _strengths(turn: rw.Turn) -> dict[str, int]:
    board, owned = standard(), turn[CENTRES]
    owners = {centre: side for side, centres in owned.items() for centre in centres}
    strengths = {side: _CENTRE * len(owned.get(side, ())) for side in turn.sides}
    nearest = board.cached(_centres_by_distance)
    for unit in turn.units.values():
        if unit[DISLODGED]:
            strengths[unit.side] += _UNIT // 2
            continue
        goals = (
            goal for goal in nearest[board.labels[unit.kind][unit.at]] if owners.get(goal[1]) != unit.side
        )
        moves, centre = next(goals, (_APPROACH, ""))
        strengths[unit.side] += _UNIT + (_APPROACH // moves if moves else _SEIZED)
        if not moves and centre in owners:
            strengths[owners[centre]] -= _SEIZED
    return strengths


@rw.rule(hooks.evaluate, id="classic.evaluate")
def evaluate(turn: rw.Turn, side: str) -> float:
    """A power's worth is its share of the squares of all strengths, as in sum-of-squares scoring.

    Strength counts its centres, its units, and how near each unit is to a centre that it could take.
    """
    strengths = turn.cached(_strengths)
    total = sum(strength**2 for strength in strengths.values())
    return strengths[side] ** 2 / total if total else 1 / len(strengths)


def _all_actions(board: StandardMap) -> Iterator[str]:
    province = board.province
    crossings = dict.fromkeys(
        (origin, shore)
        for origin in board.moves[ARMY]
        for way in ways(board.seas, origin)
        for shore in way.shores
    )
    moves = dict.fromkeys(
        (province[at], place)
        for kind, table in board.moves.items()
        for at in table
        for place in (*board.entries[kind][at], *table[at])
    )
    places = dict.fromkeys((*board.moves[ARMY], *board.moves[FLEET]))
    yield from ("H", "waive")
    yield from (f"{verb} {place}" for verb in "-R" for place in places)
    yield from (f"- {shore} VIA" for shore in dict.fromkeys(shore for _, shore in crossings))
    yield from (f"{verb} {at}" for verb in "SD" for at in board.names)
    yield from (f"S {origin} - {place}" for origin, place in moves | crossings)
    yield from (f"C {origin} - {shore}" for origin, shore in crossings)


@rw.rule(hooks.actions, id="classic.actions")
def actions(turn: rw.Turn, side: str) -> list[str]:
    """Every power has the same actions: all that any unit or power could ever be ordered to do."""
    board = standard()
    sites = [centre for centre, home in board.centres.items() if home or turn[BUILD_ANYWHERE]]
    places = [place for centre in sites for place in (centre, *board.coasts.get(centre, ()))]
    builds = [f"{label(kind, at)} B" for at in places for kind in (ARMY, FLEET) if at in board.moves[kind]]
    return [*_all_actions(board), *builds]


@rw.rule(hooks.action_key, id="classic.actions.key")
def action_key(turn: rw.Turn, order: rw.Order) -> str | None:
    """An action leaves out the unit that acts, and names any other by its province: ``S par - bur``."""
    if isinstance(order, (Hold, Advance, Retreat)):
        return str(order).removeprefix(f"{order.unit} ")
    if isinstance(order, (Support, Convoy)):
        aim = f" - {order.destination}" if order.destination else ""
        return f"{'S' if isinstance(order, Support) else 'C'} {order.target_unit[2:5]}{aim}"
    if isinstance(order, Disband):
        return f"D {order.unit[2:5]}"
    return "waive" if isinstance(order, Waive) else None
