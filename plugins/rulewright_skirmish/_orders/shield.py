"""The shield: an action, and the block that it later makes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

import attrs

import rulewright as rw
from rulewright import hooks
from rulewright_damage import Hit, damage_stage

from .._kinds import Ability, has_ability
from .._paths import Route
from .._routes import Surroundings
from .base import Action, Phrase, bad_form, find_unit, parse_action
from .move import check_action, offer, route_of

SHIELDED = rw.UnitField("shielded", False, "Whether a shield will block the next hit on the unit.")
SHIELD_RAISED = rw.EventType(
    "shielded", "{unit} shields {target}.", fields={"unit": str, "target": str}, units=["unit", "target"]
)
NO_SHIELD = rw.Reason("no_shield", "{unit} has no shield to give.")
NOT_AN_ALLY = rw.Reason("not_an_ally", "{target} is not an ally of {unit}, and cannot be shielded.")
OUT_OF_REACH = rw.Reason("out_of_reach", "{target} is not next to {cell}. Move {unit} beside it first.")
ALREADY_SHIELDED = rw.Reason("already_shielded", "{target} has a shield already.")


@attrs.frozen
class Shield(Action):
    """Shield the unit itself or an adjacent ally: ``ally: move s; shield duck``."""

    type: ClassVar[str] = "shield"

    target: str = ""
    """The id of the unit to shield."""


@rw.rule(
    hooks.carry_out,
    on=Shield,
    id="skirmish.shield",
    requires="skirmish.move",
    owns=[Shield, SHIELDED, SHIELD_RAISED, Ability("shield")],
)
def shield(turn: rw.Turn, order: Shield) -> None:
    """The unit shields itself or an adjacent ally, until the shield blocks a hit."""
    turn.units[order.target][SHIELDED] = True
    turn.emit(SHIELD_RAISED, unit=order.actor, target=order.target)


@rw.rule(damage_stage, id="skirmish.shield.block", phase="negate", owns=[SHIELDED])
def block(turn: rw.Turn, hit: Hit) -> None:
    """A shield blocks a hit and is spent."""
    if hit.source == "attack" and hit.target[SHIELDED]:
        hit.target[SHIELDED] = False
        hit.stop(turn, "blocked")


@rw.rule(parse_action, id="skirmish.shield.parse")
def parse_shield(turn: rw.Turn, phrase: Phrase) -> Shield | rw.Refusal | None:
    """It is written `shield` or `escudo`, and the unit to shield."""
    if phrase.verb not in ("shield", "escudo"):
        return None
    if not phrase.rest:
        return bad_form(turn, "shield", str(Shield(phrase.actor, phrase.path, phrase.actor)))
    return Shield(phrase.actor, phrase.path, find_unit(turn, phrase.rest))


@rw.rule(hooks.list_orders, id="skirmish.shield.list", after=["skirmish.move", "skirmish.attack"])
def list_shields(turn: rw.Turn, actor: str) -> Sequence[rw.Order] | None:
    """After any move, the unit may shield each unshielded ally in reach."""
    unit = turn.units[actor]
    if not has_ability(unit, "shield") or turn.call(check_action, unit) is not None:
        return None
    near = turn.cached(Surroundings, actor)
    choices: list[tuple[Route, str]] = []
    routes = near.routes()
    for ally in (unit, *near.others.values()):
        if ally.side == unit.side and not ally[SHIELDED]:
            beside = turn.board.neighbours(ally.at)
            choices += [(route, ally.id) for route in routes if ally is unit or route.end in beside]
    return offer(turn, actor, Shield, choices)


@rw.rule(
    hooks.check_order,
    on=Shield,
    id="skirmish.shield.check",
    phase="main",
    in_listing=True,
    owns=[NO_SHIELD, NOT_AN_ALLY, OUT_OF_REACH, ALREADY_SHIELDED],
)
def check_shield(turn: rw.Turn, order: Shield) -> rw.Refusal | None:
    """A shield covers the unit itself or an adjacent ally, and never one that is shielded already."""
    unit, target, cell = turn.units[order.actor], turn.units.get(order.target), route_of(turn, order).end
    if not has_ability(unit, "shield"):
        return turn.refuse(NO_SHIELD, unit=unit.id)
    if target is None or target.side != unit.side:
        return turn.refuse(NOT_AN_ALLY, unit=unit.id, target=order.target)
    if target is not unit and cell not in turn.board.neighbours(target.at):
        return turn.refuse(OUT_OF_REACH, unit=unit.id, target=target.id, cell=cell)
    return turn.refuse(ALREADY_SHIELDED, target=target.id) if target[SHIELDED] else None
