"""The expedition a second time, line by line from the rulebook, with no hooks and no settings.

It shares only the dice with the plugin, and is written to be checked by eye.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from math import ceil, floor
from numbers import Real

from rulewright import SeededRng


def exact(number):
    return number if isinstance(number, int) else Fraction(str(number))


def added_up(*parts):
    stats = defaultdict(int)
    for part in parts:
        for name, value in part.items():
            if isinstance(value, Real):
                stats[name] += exact(value)
    return stats


def outing(scenario, seed, blows=None):
    """The result. Given a list, it notes each blow as (amount, the target's life, the hero's mana)."""
    dice = SeededRng(seed)
    lair, evades = dice.stream("expedition.monsters"), dice.stream("damage.evasion")
    crits, blocks = dice.stream("damage.critical"), dice.stream("damage.block")
    given, trip = scenario["hero"], scenario["outing"]
    weapon = given.get("weapon", {})
    style = weapon.get("style", "melee")
    hero = added_up({"attack_speed": 1} | given, weapon, *given.get("gear", ()))
    physical = hero["physical_damage"] + Fraction(hero["strength"], 2)
    magic = hero["magic_damage"] + Fraction(hero["intelligence"], 2)
    hero["crit_chance"] += Fraction(hero["agility"], 5)
    hero["evasion"] += Fraction(hero["agility"] + (hero["move_speed"] if style == "ranged" else 0), 5)
    speed = hero["attack_speed"] * (Fraction(3, 2) if style == "ranged" else 1)
    swing = max(1, floor({"melee": physical, "ranged": physical * 7 / 10, "magic": magic * 5 / 4}[style]))
    staff = max(1, floor(magic * 5 / 8))
    spells = sorted(given.get("spells", ()), key=lambda spell: -spell["cost"]) if style == "magic" else []
    max_hp, max_mana = hero["hp"], hero["mana"]

    def hit(attacker, target, amount, kind, bonus=0, spell=False):
        if not spell and evades.chance(min(target["evasion"], 50), 100):
            amount = 0
        else:
            amount = max(1, amount * (100 + bonus) // 100)
            if not spell and crits.chance(min(attacker["crit_chance"], 100), 100):
                amount *= 2
            amount = max(1, amount * 100 // (100 + target["armour"]))
            amount = max(1, amount * (100 - min(target[f"{kind}_resistance"], 75)) // 100)
            if not spell and blocks.chance(min(target["block"], 50), 100):
                amount = 0
            absorbed = min(amount, target["shield"])
            amount, target["shield"] = amount - absorbed, target["shield"] - absorbed
            target["hp"] = max(0, target["hp"] - amount)
        if blows is not None:
            blows.append((amount, target["hp"], hero["mana"]))

    encounters = max(1, exact(trip["design_minutes"]) // 5)
    level = 1 + Fraction(trip.get("level", 1) - 1, 10)
    kills, gold, xp, turns = Counter(), 0, 0, 0
    for number in range(encounters):
        if number:
            hero["hp"] = min(max_hp, hero["hp"] + max_hp // 5)
            hero["mana"] = min(max_mana, hero["mana"] + max_mana // 5)
        entry = lair.choice(trip["monsters"])
        entry = scenario.get("families", {}).get(entry["family"], {}) | entry
        monster, bonus = added_up(entry), exact(weapon.get("family_bonus", {}).get(entry["family"], 0))
        for stat, dungeon in (("hp", Fraction(3, 2)), ("damage", Fraction(5, 4))):
            scaled = monster[stat] * level * (dungeon if trip.get("dungeon") else 1)
            monster[stat] = max(1, scaled * lair.between(90, 110) // 100)
        carry, hero["shield"], ready = 0, 0, [1, 1]
        for turn in range(1, 1001):
            hero["mana"] = min(max_mana, hero["mana"] + hero["mana_regen"])
            for slot, spell in enumerate(spells):
                useful = {
                    "heal": hero["hp"] * 100 < max_hp * 60,
                    "shield": not hero["shield"],
                    "damage": True,
                }
                if spell["cost"] <= hero["mana"] and ready[slot] <= turn and useful[spell["kind"]]:
                    hero["mana"] -= spell["cost"]
                    left = Fraction(100 - min(hero["cooldown_reduction"], 50), 100)
                    ready[slot] = turn + max(1, ceil(exact(spell["cooldown"]) * left))
                    amount = max(1, magic * exact(spell["power"]) // 100)
                    if spell["kind"] == "heal":
                        hero["hp"] = min(max_hp, hero["hp"] + amount)
                    elif spell["kind"] == "shield":
                        hero["shield"] = amount
                    else:
                        hit(hero, monster, amount, "magic", bonus, spell=True)
                    break
            carry += speed
            while carry >= 1 and monster["hp"]:
                carry -= 1
                if style == "magic" and hero["mana"] >= 2:
                    hero["mana"] -= 2
                    hit(hero, monster, swing, "magic", bonus)
                else:
                    hit(hero, monster, staff if style == "magic" else swing, "physical", bonus)
            if monster["hp"] and (style != "ranged" or turn > 1 or entry.get("fast")):
                hit(monster, hero, monster["damage"], entry.get("damage_type", "physical"))
            if not (monster["hp"] and hero["hp"]):
                break
        turns += turn
        if monster["hp"]:
            break
        kills[entry["family"]] += 1
        gold, xp = gold + entry["gold"], xp + entry["xp"]
    completed = kills.total() == encounters
    reward = trip.get("reward", {}) if completed else {}
    return {
        "completed": completed,
        "kills": kills.total(),
        "kills_by_family": dict(kills),
        "gold": gold + reward.get("gold", 0),
        "xp": xp + reward.get("xp", 0),
        "turns": turns,
        "hp": hero["hp"],
        "mana": hero["mana"],
    }
