"""Fixed keys for orders, by which a learning agent numbers its actions.

A key says where an order leaves its unit, counted from where the unit stands, and not by which path. So it
keeps its meaning when a blocker calls for another path, and serves every unit of a side.
"""

from __future__ import annotations

import attrs

import rulewright as rw
from rulewright import geometry, hooks

from .._orders.base import Action, Plan, Wait
from .._orders.move import route_of
from .._orders.shield import Shield
from .._routes import Surroundings


def _key(x: int, y: int, facing: str, action: str = "") -> str:
    return f"{x:+},{y:+} {facing}" + (f"; {action}" if action else "")


@rw.rule(hooks.action_key, on=Plan, id="skirmish.keys.order")
def order_key(turn: rw.Turn, order: Plan) -> str:
    """An order's key is its offset, its facing and its action, as in `+1,-3 n; attack`."""
    if isinstance(order, Wait):
        return order.type
    steps = [turn.board.cached(geometry.Lattice).steps[way] for way in order.path]
    route, action = route_of(turn, order), ""
    if isinstance(order, Shield):
        at = turn.units[order.target].at if order.target != order.actor else None
        way = next((way for way, cell in turn.board.exits(route.end).items() if cell == at), "self")
        action = f"{order.type} {way}"
    elif isinstance(order, Action):
        action = " ".join([order.type, *map(str, attrs.astuple(order, recurse=False)[2:])])
    return _key(sum(x for x, _ in steps), sum(y for _, y in steps), route.facing, action)


@rw.rule(hooks.actions, id="skirmish.keys")
def keys(turn: rw.Turn, side: str) -> list[str]:
    """A side's keys cover each ending in its fastest unit's reach, with each action without options."""
    steps = turn.board.cached(geometry.Lattice).steps
    own = [unit.id for unit in turn.units.values() if unit.side == side]
    endings = dict.fromkeys((0, 0, way) for way in steps)
    for _ in range(max((turn.cached(Surroundings, id).allowed.most() for id in own), default=0)):
        places = dict.fromkeys((x, y) for x, y, _ in endings)
        endings |= {
            (x + right, y + down, way): None for x, y in places for way, (right, down) in steps.items()
        }
    actions = [""]
    for name, cls in turn.ruleset.order_types.items():
        if issubclass(cls, Shield):
            actions += [f"{name} {way}" for way in ("self", *steps)]
        elif issubclass(cls, Action) and len(attrs.fields(cls)) == len(attrs.fields(Action)):
            actions.append(name)
    return [Wait.type, *(_key(*ending, action) for action in actions for ending in endings)]
