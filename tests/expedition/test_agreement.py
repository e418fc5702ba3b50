"""The plugin against the two inlined implementations, on generated outings."""

import random
from collections import Counter

import pytest

from expedition import inlined, tuned
from expedition.table import VARIED, Fight

pytestmark = pytest.mark.filterwarnings("ignore:.*families.spirit")

FAMILIES = ("beast", "undead", "spirit")
DEFENCES = {
    **{"armour": 150, "evasion": 70, "block": 70, "crit_chance": 120},
    **{"physical_resistance": 90, "magic_resistance": 90},
}
STATS = DEFENCES | {
    **{"physical_damage": 30, "magic_damage": 30, "strength": 25, "intelligence": 25},
    **{"agility": 60, "move_speed": 60, "cooldown_reduction": 70, "attack_speed": 1},
}


def generate(chance):
    between, pick = chance.randint, chance.choice

    def some(stats, share):
        return {
            name: pick([between(0, most), between(0, most * 10) / 10])
            for name, most in stats.items()
            if chance.random() < share
        }

    def item():
        return some(STATS, 0.15) | pick(
            [{}, {"hp": between(0, 40), "mana": 9}, {"mana_regen": between(0, 3)}]
        )

    def monster(name):
        numbers = {
            "hp": between(1, 150),
            "damage": between(0, 40),
            "gold": between(0, 9),
            "xp": between(0, 9),
        }
        marks = pick([{}, {"fast": True}, {"damage_type": "magic"}])
        return {"name": name, "family": pick(FAMILIES), **numbers, **marks, **some(DEFENCES, 0.25)}

    def spell():
        numbers = {"cost": between(0, 12), "power": between(0, 2500) / 10, "cooldown": between(0, 7)}
        return {"name": "Spell", "kind": pick(["damage", "heal", "shield"]), **numbers}

    hero = {"hp": between(1, 300), "mana": between(0, 60), **some(STATS, 0.3)}
    hero |= {"physical_damage": between(0, 50), "magic_damage": between(0, 50)}
    hero |= {
        "gear": [item() for _ in range(between(0, 3))],
        "spells": [spell() for _ in range(between(0, 2))],
    }
    if style := pick([None, "melee", "ranged", "ranged", "magic", "magic", "magic"]):
        hero["weapon"] = item() | {"style": style, "family_bonus": some(dict.fromkeys(FAMILIES, 80), 0.4)}
    outing = {"design_minutes": between(0, 35), "level": between(1, 6), "dungeon": chance.random() < 0.3}
    outing |= {"reward": {"gold": 100, "xp": 50}, "monsters": [*map(monster, "ABC"[: between(1, 3)])]}
    return {"hero": hero, "outing": outing, "families": {"spirit": some(DEFENCES, 0.3)}}


def assert_agreement(seeds):
    seen = Counter()
    for seed in seeds:
        data, blows = generate(random.Random(seed)), []
        expected, outing = inlined.outing(data, seed, blows), Fight(data, VARIED, seed)
        assert [(hit["amount"], hit["hp"], hit["details"]["mana"]) for hit in outing.hits] == blows, seed
        assert outing.result == expected == tuned.prepare(data)(seed), seed
        seen.update({event.type for event in outing.events} | {hit["outcome"] for hit in outing.hits})
        seen[expected["completed"]] += 1
    common = True, False, "evaded", "blocked", "absorbed", "healed", "mana_regained", "rested"
    assert min(seen[what] for what in common) > len(seeds) / 50


def test_every_blow_and_the_result_agree():
    assert_agreement(range(100))


@pytest.mark.slow
def test_they_agree_on_many_more(thorough):
    assert_agreement(range(100, 10_000 if thorough else 1_200))
