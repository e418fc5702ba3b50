"""What general bots and learners need to know of the campaign."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import province_map

from ._orders.advance import Advance
from ._orders.base import _WrittenOrder
from ._orders.convert import Convert
from ._orders.convoy import Convoy
from ._orders.garrison import Recruit
from ._orders.siege import Besiege
from ._orders.support import Support
from ._state import ARMY, CITIES, FLEET, GARRISON, NO_SIDE, RESERVES

# Each step towards a city is worth more than the last, so that looking one turn ahead finds the way.
_CITY, _SIEGE, _AT_CITY, _NEXT_TO_CITY = 24, 12, 5, 2
_FIELD_UNIT, _GARRISON, _RESERVE = 16, 8, 6


def _scores(turn: rw.Turn) -> dict[str, int]:
    scores = {side: _RESERVE * turn[RESERVES].get(side, 0) for side in turn.sides}
    cities = {city.province: city for city in turn[CITIES].values()}
    for city in cities.values():
        if city.owner is not None:
            scores[city.owner] += _CITY - _SIEGE * city.siege
    moves = province_map(turn.board).moves
    for unit in turn.units.values():
        if unit.side == NO_SIDE:
            continue
        scores[unit.side] += _GARRISON if unit.kind == GARRISON else _FIELD_UNIT
        if unit.kind == GARRISON or not unit.at:
            continue
        here = cities.get(unit.at)
        if here and here.owner != unit.side:
            scores[unit.side] += _SIEGE if here.besieger == unit.id else _AT_CITY
        elif any(near in cities and cities[near].owner != unit.side for near in moves[unit.kind][unit.at]):
            scores[unit.side] += _NEXT_TO_CITY
    return scores


@rw.rule(hooks.evaluate, id="campaign.evaluate")
def evaluate(turn: rw.Turn, side: str) -> Fraction:
    """A side is weighed against its best rival by cities, sieges, cities in reach, units and reserves."""
    scores = turn.cached(_scores)
    own, rival = scores[side], max((score for other, score in scores.items() if other != side), default=_CITY)
    return Fraction(own + 1, own + rival + 2)


def _key(type: str, province: str, garrison: bool = False) -> str:
    return f"{type} {GARRISON + ' in ' if garrison else ''}{province}"


@rw.rule(hooks.actions, id="campaign.actions")
def actions(turn: rw.Turn, side: str) -> Iterator[str]:
    """An action is an order without its actor, and names another unit by its province.

    So the same actions serve every unit, those that are recruited later too.
    """
    board = province_map(turn.board)
    for type, cls in turn.ruleset.order_types.items():
        if issubclass(cls, (Advance, Support)):
            yield from (_key(type, province) for province in board.cells)
        if issubclass(cls, Support):
            yield from (_key(type, city.province, garrison=True) for city in turn[CITIES].values())
        elif issubclass(cls, Convoy):
            yield from (_key(type, province) for province in board.cells if board.is_coastal(province))
        elif issubclass(cls, Recruit):
            yield from (f"{type} {city}" for city in turn[CITIES])
        elif issubclass(cls, Convert):
            yield from (f"{type} {kind}" for kind in (ARMY, FLEET))
        elif _is_bare(cls):
            yield type


def _is_bare(cls: type[rw.Order]) -> bool:
    """Whether an actor has only one order of this type to choose from."""
    return issubclass(cls, Besiege) or (
        issubclass(cls, _WrittenOrder) and cls.argument is _WrittenOrder.argument
    )


@rw.rule(hooks.action_key, id="campaign.actions.key")
def action_key(turn: rw.Turn, order: rw.Order) -> str | None:
    """An order's action is its type and what it names. A retreat list is no part of it."""
    if isinstance(order, (Support, Convoy)):
        target = turn.units[order.target]
        return _key(order.type, target.at, target.kind == GARRISON)
    if isinstance(order, Convert):
        return f"{order.type} {order.kind}"
    if isinstance(order, (Advance, Recruit)):
        return f"{order.type} {order.argument()}"
    return order.type if _is_bare(type(order)) else None
