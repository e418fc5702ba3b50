"""The passive abilities, and the cooldown."""

from __future__ import annotations

import rulewright as rw
from rulewright import hooks
from rulewright_damage import Hit, damage_stage

from ._facing import behind
from ._kinds import Ability, has_ability
from ._orders.base import Action
from ._orders.move import check_action
from ._rounds import QUARRY, end_round
from ._routes import Movement, movement_rule
from ._setup import UNITS


@rw.rule(damage_stage, id="skirmish.backstab", phase="base", owns=[Ability("backstab")])
def backstab(turn: rw.Turn, hit: Hit) -> None:
    """An attack from straight behind deals two points."""
    if hit.attacker is hit.target or not has_ability(hit.attacker, "backstab"):
        return
    if not (hit.attacker.at and hit.target.at):
        raise rw.RuleError(
            f"A backstab needs {hit.attacker.id} and {hit.target.id} to stand on cells. In a kit, give a "
            "`board`, and map `at` and `facing`."
        )
    if hit.attacker.at == behind(turn, hit.target):
        hit.amount = 2
        hit.tags += ("backstab",)


@rw.rule(damage_stage, id="skirmish.maul", phase="base", owns=[Ability("maul")])
def maul(turn: rw.Turn, hit: Hit) -> None:
    """An attack deals two points."""
    if hit.source == "attack" and has_ability(hit.attacker, "maul"):
        hit.amount = 2


@rw.rule(movement_rule, id="skirmish.stride", owns=[Ability("stride")])
def stride(turn: rw.Turn, movement: Movement) -> None:
    """The unit takes up to three steps."""
    if "stride" in movement.abilities:
        movement.steps = max(movement.steps, 3)


@rw.rule(movement_rule, id="skirmish.swim", owns=[Ability("swim")])
def swim(turn: rw.Turn, movement: Movement) -> None:
    """The unit takes up to three steps if the last cell is water."""
    if "swim" in movement.abilities:
        movement.allow(3, ending_on="water")


@rw.rule(movement_rule, id="skirmish.climb", owns=[Ability("climb")])
def climb(turn: rw.Turn, movement: Movement) -> None:
    """The unit takes one step in all if it starts on a mountain or enters one."""
    if "climb" in movement.abilities:
        movement.cap(1, touching="mountain")


DODGE = rw.UnitField("dodge", False, "Whether the unit has a dodge left.")
FORFEITS = rw.Setting("skirmish.attacking_forfeits_dodge", False, "Whether attacking spends a unit's dodge.")


@rw.rule(
    damage_stage,
    id="skirmish.dodge",
    phase="negate",
    after="skirmish.shield",
    owns=[DODGE, Ability("dodge", starts_with={DODGE: True})],
)
def dodge(turn: rw.Turn, hit: Hit) -> None:
    """The unit dodges one hit per game."""
    if hit.source == "attack" and hit.target[DODGE]:
        hit.target[DODGE] = False
        hit.stop(turn, "dodged")


@rw.rule(hooks.setup, id="skirmish.dodge.start", phase="finish", owns=[DODGE], alongside=[hooks.actors])
def start_with_dodge(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """In any game, a unit with the ability starts with its dodge, unless its scenario says otherwise."""
    if turn[QUARRY]:  # The skirmish's own set-up has seen to it.
        return
    entries = scenario[UNITS] if UNITS in scenario and isinstance(scenario[UNITS], tuple) else ()
    given = {entry.id for entry in entries if isinstance(entry, rw.UnitEntry) and DODGE.name in entry.values}
    for unit in turn.units.values():
        if has_ability(unit, "dodge") and unit.id not in given:
            unit[DODGE] = True


DODGE_FORFEITED = rw.EventType(
    "dodge_forfeited", "{unit} gives up the dodge by attacking.", fields={"unit": str}, units=["unit"]
)


@rw.rule(
    damage_stage,
    id="skirmish.dodge.forfeit",
    phase="aim",
    before="skirmish.roll",
    owns=[DODGE, FORFEITS, DODGE_FORFEITED],
)
def forfeit_dodge(turn: rw.Turn, hit: Hit) -> None:
    """If the setting says so, the unit's own attack, hit or miss, forfeits its dodge."""
    if hit.source == "attack" and hit.attacker[DODGE] and turn[FORFEITS]:
        hit.attacker[DODGE] = False
        turn.emit(DODGE_FORFEITED, unit=hit.attacker.id)


COOLDOWN = rw.UnitField("cooldown", 0, "The rounds until the unit can act again.", minimum=0)
COOLDOWN_ROUNDS = rw.Setting("skirmish.cooldown_rounds", 3, "Rounds from one action to the next.", minimum=0)
COOLING = rw.Reason("cooldown", "The {unit} can act again in round {round}.")


@rw.rule(check_action, id="skirmish.cooldown", owns=[COOLDOWN, COOLING, Ability("cooldown")])
def cooldown(turn: rw.Turn, unit: rw.Piece) -> rw.Refusal | None:
    """The unit shields or attacks once in three rounds, and may move meanwhile."""
    return turn.refuse(COOLING, unit=unit.id, round=turn.number + unit[COOLDOWN]) if unit[COOLDOWN] else None


@rw.rule(
    hooks.carry_out, on=Action, id="skirmish.cooldown.start", phase="after", owns=[COOLDOWN, COOLDOWN_ROUNDS]
)
def start_cooldown(turn: rw.Turn, order: Action) -> None:
    """An action, hit or miss, starts the cooldown."""
    if (unit := turn.units.get(order.actor)) and has_ability(unit, "cooldown"):
        unit[COOLDOWN] = turn[COOLDOWN_ROUNDS]


@rw.rule(end_round, id="skirmish.cooldown.fall", owns=[COOLDOWN])
def cool_down(turn: rw.Turn) -> None:
    """Cooldowns fall by one at the end of each round."""
    for unit in turn.units_where(COOLDOWN):
        unit[COOLDOWN] -= 1
