"""Attacking."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

import attrs

import rulewright as rw
from rulewright import hooks
from rulewright_damage import Hit, damage_stage, deal

from .._facing import ahead
from .._routes import Surroundings
from .base import Action, Phrase, bad_form, parse_action
from .move import offer, route_of

HITS_ON = rw.Setting("skirmish.hits_on", 4, "The lowest roll of the d6 that hits.", minimum=1, maximum=7)
NOT_ADJACENT = rw.Reason("no_enemy_adjacent", "No enemy is next to {cell}, so {unit} has nothing to attack.")
NOT_AHEAD = rw.Reason(
    "enemy_not_ahead",
    "{unit} would face {facing} on {cell}, and {enemy} is to the {direction}. End the move with a step "
    "toward the enemy.",
)


@attrs.frozen
class Attack(Action):
    """Attack the enemy in the cell ahead: ``fox: move n; attack``."""

    type: ClassVar[str] = "attack"


@rw.rule(hooks.carry_out, on=Attack, id="skirmish.attack", requires="skirmish.move", owns=[Attack])
def attack(turn: rw.Turn, order: Attack) -> None:
    """An attack deals one point to the enemy in the cell ahead."""
    unit = turn.units[order.actor]
    for target in turn.units_at(ahead(turn, unit) or ""):
        deal(turn, Hit(unit, target))


@rw.rule(parse_action, id="skirmish.attack.parse")
def parse_attack(turn: rw.Turn, phrase: Phrase) -> Attack | rw.Refusal | None:
    """It is written `attack` or `atacar`."""
    if phrase.verb not in ("attack", "atacar"):
        return None
    order = Attack(phrase.actor, phrase.path)
    return bad_form(turn, "attack", str(order)) if phrase.rest else order


@rw.rule(hooks.list_orders, id="skirmish.attack.list", after="skirmish.move")
def list_attacks(turn: rw.Turn, actor: str) -> Sequence[rw.Order] | None:
    """A unit may attack after any move that leaves it facing an enemy."""
    near = turn.cached(Surroundings, actor)
    side = turn.units[actor].side
    enemies = {cell for cell, other in near.others.items() if other.side != side}
    routes = [route for route in near.routes() if route.ahead in enemies] if enemies else None
    return offer(turn, actor, Attack, routes) if routes else None


@rw.rule(
    hooks.check_order,
    on=Attack,
    id="skirmish.attack.check",
    phase="main",
    in_listing=True,
    owns=[NOT_ADJACENT, NOT_AHEAD],
)
def check_attack(turn: rw.Turn, order: Attack) -> rw.Refusal | None:
    """An attack needs an enemy in the one adjacent cell that the unit faces."""
    unit, route, near = turn.units[order.actor], route_of(turn, order), turn.cached(Surroundings, order.actor)
    around = {way: near.others.get(cell) for way, cell in turn.board.exits(route.end).items()}
    enemies = {way: other.id for way, other in around.items() if other and other.side != unit.side}
    if route.facing in enemies:
        return None
    for way, enemy in enemies.items():
        return turn.refuse(
            NOT_AHEAD, unit=unit.id, facing=route.facing, cell=route.end, enemy=enemy, direction=way
        )
    return turn.refuse(NOT_ADJACENT, unit=unit.id, cell=route.end)


@rw.rule(hooks.describe_order, on=Attack, id="skirmish.attack.describe")
def describe_attack(turn: rw.Turn, order: Attack) -> dict[str, Any] | None:
    """An attack's description has its target."""
    if order.actor not in turn.units:
        return None
    faced = [unit.id for unit in turn.units_at(route_of(turn, order).ahead or "") if unit.id != order.actor]
    return {"target": faced[0] if faced else None}


@rw.rule(damage_stage, id="skirmish.roll", phase="aim", owns=[HITS_ON])
def roll(turn: rw.Turn, hit: Hit) -> None:
    """An attack hits on a 4, 5 or 6 of a d6."""
    if hit.source == "attack":
        hit.details["roll"] = face = turn.rng.roll(6)
        if face < turn[HITS_ON]:
            hit.stop(turn, "missed")
