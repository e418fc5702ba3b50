"""A fourth combat style for the expedition: the berserker, with a stat and a weapon of its own.

python examples/fourth_style.py
rulewright play expedition berserker --add examples/fourth_style.py
"""

from fractions import Fraction

import rulewright as rw
from rulewright_damage import HP, MAX_HP, Hit, damage_stage
from rulewright_effects import stat
from rulewright_expedition import (
    ATTACK_SPEED,
    PHYSICAL_DAMAGE,
    STYLE,
    Catalogue,
    Stance,
    Style,
    Swing,
    combat_style,
)

PLUGIN = rw.Plugin("berserk", "A style that hits harder as the hero weakens.")

BERSERK = Style("berserk", recommended=("fury", "hp", "physical_damage", "strength", "armour"))
FURY = rw.UnitField[rw.Number](
    "fury", 0, "The percentage that a berserker at death's door adds to a swing.", minimum=0, examples=(150,)
)
CALM = rw.Setting[rw.Number](
    "berserk.calm", Fraction(4, 5), "A swing at full life, as a multiple of physical damage.", minimum=0
)
AXES = Catalogue(
    "berserk", {"weapons": [{"name": "Great axe", "style": "berserk", "physical_damage": 60, "fury": 100}]}
)
BERSERKER = rw.NamedScenario(
    "berserker",
    {
        "hero": {"hp": 500, "physical_damage": 20, "weapon": "Great axe", "gear": ["Plate armour"]},
        "outing": "Old road",
    },
)


@rw.rule(combat_style, id="berserk.style", owns=[BERSERK, CALM])
def berserk(turn: rw.Turn, hero: rw.Piece) -> Stance | None:
    """A berserker swings for four fifths of physical damage."""
    if hero[STYLE] != BERSERK.name:
        return None
    return Stance(Swing(stat(turn, hero, PHYSICAL_DAMAGE) * turn[CALM]), stat(turn, hero, ATTACK_SPEED))


@rw.rule(damage_stage, id="berserk.style.fury", phase="amount", owns=[FURY])
def fury(turn: rw.Turn, hit: Hit) -> None:
    """A berserker's swing gains fury in proportion to the life that is lost."""
    hero = hit.attacker
    if hero[STYLE] == BERSERK.name and hit.source == "attack":
        lost = Fraction(hero[MAX_HP] - hero[HP], hero[MAX_HP])
        hit.scale(100 + stat(turn, hero, FURY) * lost, 100)


if __name__ == "__main__":
    rules = rw.assemble("expedition", add=[__file__])
    print(*rules.step(rules.start("berserker", seed=7), "hero: finish").events, sep="\n")
