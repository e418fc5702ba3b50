"""A parry for any game on the damage pipeline: a decision in the middle of somebody else's attack.

rulewright play skirmish --add examples/parry.py --human animals
"""

import rulewright as rw
from rulewright_damage import Hit, damage_stage

PARRY = rw.Question("parry", "{unit} is about to be hit. Parry?")


@rw.rule(damage_stage, phase="negate", owns=[PARRY])
def parry(turn: rw.Turn, hit: Hit) -> None:
    """The target of an attack may parry, and succeeds on a 5 or 6."""
    if hit.source == "attack":
        answer = turn.ask(hit.target.side, PARRY, ["no", "yes"], unit=hit.target.id)
        if answer == "yes" and turn.rng.roll(6) >= 5:
            hit.stop(turn, "parried")
