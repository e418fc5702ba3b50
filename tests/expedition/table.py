"""A hero, a monster and a fight between them, for tests that read like the rulebook."""

import pytest

import rulewright as rw

STEADY = {"expedition.variation": 0}
RULES = rw.assemble("expedition", settings=STEADY)
VARIED = rw.assemble("expedition")


def beast(**stats):
    return {"name": "Ox", "family": "beast", "hp": 100, "damage": 10, "gold": 3, "xp": 7} | stats


def scenario(hero=(), monster=(), **outing):
    """By default one encounter, in which 20 a swing kills 100 life on the fifth turn."""
    return {
        "hero": {"hp": 1000, "physical_damage": 20} | dict(hero),
        "outing": {"design_minutes": 5, "monsters": [beast(**dict(monster))]} | outing,
    }


def mage(*spells, **stats):
    return {"mana": 100, "magic_damage": 16, "weapon": {"style": "magic"}, "spells": list(spells)} | stats


def spell(kind, **keys):
    return {"name": kind, "kind": kind, "cost": 5, "power": 100, "cooldown": 1} | keys


class Fight:
    def __init__(self, data, rules=RULES, seed=1, dice=None):
        rng = None if dice is None else rw.ScriptedRng(dice)
        end = rules.step(rules.start(data, seed), "hero: finish", rng=rng)
        assert rng is None or not rng.remaining
        self.state, self.events = end.state, end.events
        self.result = rules.view(end.state)["result"]
        self.hits = [event for event in end.events if event.type == "hit"]
        self.dealt = [hit["amount"] for hit in self.hits if hit["attacker"] == "hero"]
        self.taken = [hit["amount"] for hit in self.hits if hit["target"] == "hero"]

    def each(self, type, *fields):
        found = [tuple(event[field] for field in fields) for event in self.events if event.type == type]
        return found if len(fields) > 1 else [value for (value,) in found]

    def turns_of(self, attacker):
        return [hit["details"]["turn"] for hit in self.hits if hit["attacker"] == attacker]


def fight(hero=(), monster=(), *, rules=RULES, seed=1, dice=None, **outing):
    return Fight(scenario(hero, monster, **outing), rules, seed, dice)


def mistakes(data, rules=RULES):
    with pytest.raises(rw.InvalidData) as caught:
        rules.start(data)
    return dict(caught.value.problems)
