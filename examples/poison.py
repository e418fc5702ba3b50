"""Poison for any game on the damage pipeline: an ability with its own state, event and setting.

rulewright play skirmish --add examples/poison.py
"""

import rulewright as rw
from rulewright import hooks
from rulewright_damage import Hit, damage_stage, deal
from rulewright_skirmish import ABILITIES, Ability, has_ability

PLUGIN = rw.Plugin("poison", "The fox's bite goes on hurting.")

ABILITY = Ability("poison", "Its attacks poison their target.")
POISON = rw.UnitField("poison", 0, "The rounds for which the unit stays poisoned.", minimum=0)
ROUNDS = rw.Setting("poison.rounds", 2, "The rounds that poison lasts.", minimum=1)
POISONED = rw.EventType("poisoned", "{unit} is poisoned for {rounds} rounds.", units=["unit"])


@rw.rule(damage_stage, phase="after")
def bite(turn: rw.Turn, hit: Hit) -> None:
    """An attack that wounds poisons its target. A second bite starts the count again."""
    if hit.source == "attack" and hit.amount and has_ability(hit.attacker, ABILITY.name):
        hit.target[POISON] = turn[ROUNDS]
        turn.emit(POISONED, unit=hit.target.id, rounds=turn[ROUNDS])


@rw.rule(hooks.new_turn)
def fester(turn: rw.Turn) -> None:
    """A poisoned unit loses a life as each new round begins."""
    for unit in turn.units.values():
        if unit[POISON]:
            unit[POISON] -= 1
            deal(turn, Hit(unit, unit, source="poison"))


@rw.rule(hooks.setup, owns=[ABILITIES])  # So that a game with no abilities gets the field.
def fox(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """The fox has the ability. A scenario may give it to any other unit or kind."""
    for unit in turn.units.values():
        if unit.kind == "fox" and not has_ability(unit, ABILITY.name):
            unit[ABILITIES] += (ABILITY.name,)


@rw.rule(hooks.draw)
def badge(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture shows the rounds of poison left."""
    for id, unit in picture.view["units"].items():
        if unit.get(POISON.name):
            picture.badge(id, unit[POISON.name], "poisoned", colour="#b5e655")
