"""What is a point of each stat worth to each combat style?

    python examples/stat_worth.py [GAMES]

A hero of each style goes on the same outings again and again, each time with more of one stat. The table
gives the change in the chance to complete the outing, in percentage points for one point of the stat.
"""

import sys
from fractions import Fraction

import rulewright as rw
from rulewright.simulation import sweep

HEROES = {"melee": "warrior", "ranged": "ranger", "magic": "mage"}

# A single point seldom changes an outing, so each stat rises by a step that does, and the change is divided.
STEPS = {
    "hp": 50,
    "mana": 20,
    "mana_regen": 1,
    "physical_damage": 10,
    "strength": 20,
    "magic_damage": 10,
    "intelligence": 20,
    "attack_speed": Fraction(1, 4),
    "crit_chance": 10,
    "evasion": 10,
    "agility": 20,
    "move_speed": 40,
    "armour": 10,
    "physical_resistance": 10,
    "magic_resistance": 10,
    "block": 10,
    "cooldown_reduction": 20,
}


def worth(rules, scenario, stats=tuple(STEPS), **options):
    """By stat, the paired difference that its step makes to the hero's rate of wins."""
    hero = rules.scenario(scenario).data["hero"]
    fields = rules.declared(rw.UnitField)
    stronger = [hero | {stat: Fraction(hero.get(stat, fields[stat].default)) + STEPS[stat]} for stat in stats]
    # A sweep compares each value with the first, on the same seeds: the same monsters and the same dice.
    found = sweep(rules, scenario, over="hero", values=[hero, *stronger], **options)
    return {stat: each.wins["hero"] for stat, each in zip(stats, found.comparisons, strict=True)}


def cell(difference, step):
    if not difference.changed:
        return "nothing"
    if difference.within_noise:
        return "within noise"
    mean, low, high = (100 * value / step for value in (difference.mean, difference.low, difference.high))
    return f"{mean:+.2f} ({low:.2f} to {high:.2f})"


def main(games=500):
    rules = rw.assemble("expedition")
    columns = [worth(rules, scenario, games=games) for scenario in HEROES.values()]
    print(f"Points of completion for a point of the stat, with 95% intervals, over {games} outings\n")
    print(f"{'':20}{'step':>5}" + "".join(f"{style:>28}" for style in HEROES))
    for stat, step in STEPS.items():
        print(f"{stat:20}{float(step):5g}" + "".join(f"{cell(each[stat], step):>28}" for each in columns))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
