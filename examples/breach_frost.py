"""Frost for Breach: a status and a reaction, added from outside with no edit to the game.

rulewright play examples/breach.py --add examples/breach_frost.py --human wardens
"""

import rulewright as rw
from rulewright import hooks
from rulewright_effects import Effect, Reading, afflict, modify_stat, stacks

PLUGIN = rw.Plugin("frost", "A mage freezes whoever wounds it.", uses=["effects"])

CHILL = Effect("chill", "The unit is slow.")
FREEZE = rw.Question("freeze", "{unit} can spend its one charm to chill {attacker}. Do it?")
CHARM = rw.UnitField("charm", True, "Whether a mage still has its charm.")


@rw.rule(hooks.on_event, on="hit")
def freeze(turn: rw.Turn, event: rw.Event) -> None:
    """Once a game, a mage that is wounded by an attack may chill the attacker for two rounds."""
    mage, attacker = turn.units[event["target"]], turn.units[event["attacker"]]
    able = mage.kind == "mage" and mage[CHARM] and event["source"] == "attack" and event["amount"]
    if able and turn.ask(mage.side, FREEZE, ["no", "yes"], unit=mage.id, attacker=attacker.id) == "yes":
        mage[CHARM] = False
        afflict(turn, attacker, CHILL, rounds=2)


@rw.rule(modify_stat, phase="clamp")
def chill(turn: rw.Turn, reading: Reading) -> None:
    """A chilled unit has a speed of at most one."""
    if reading.field.name == "speed" and stacks(reading.unit, CHILL):
        reading.value = min(reading.value, 1)
