"""The inlined expedition made fast: tables worked out once for a scenario, and whole numbers in the loops.

It shares only the dice with the plugin, and is the benchmark's harder baseline.
"""

from fractions import Fraction
from math import ceil, floor

from rulewright import SeededRng


def exact(value):
    return value if isinstance(value, int) else Fraction(str(value))


def ratio(value, out_of=1):
    (top, bottom), (above, below) = value.as_integer_ratio(), out_of.as_integer_ratio()
    return top * below, bottom * above


def defences(stat, evasion):
    """Evasion, armour, resistances by type and block, each as a pair of whole numbers."""
    return (
        ratio(min(evasion, 50), 100),
        ratio(100, 100 + stat("armour")),
        {kind: ratio(100 - min(stat(f"{kind}_resistance"), 75), 100) for kind in ("physical", "magic")},
        ratio(min(stat("block"), 50), 100),
    )


def prepare(scenario):
    """Work out once what no seed changes. Gives a function from a seed to the result."""
    hero, outing = scenario["hero"], scenario["outing"]
    weapon = hero.get("weapon", {})
    parts = [{"attack_speed": 1} | hero, weapon, *hero.get("gear", ())]

    def stat(name):
        return sum(exact(part.get(name, 0)) for part in parts)

    style, speed = weapon.get("style", "melee"), stat("attack_speed")
    physical = stat("physical_damage") + Fraction(stat("strength"), 2)
    magic = stat("magic_damage") + Fraction(stat("intelligence"), 2)
    evasion = stat("evasion") + Fraction(stat("agility"), 5)
    swing, staff, spells = physical, max(1, floor(magic * Fraction(5, 8))), []
    if style == "ranged":
        swing, speed = physical * Fraction(7, 10), speed * Fraction(3, 2)
        evasion += Fraction(stat("move_speed"), 5)
    if style == "magic":
        swing = magic * Fraction(5, 4)
        for spell in sorted(hero.get("spells", ()), key=lambda spell: -spell["cost"]):
            wait = ceil(exact(spell["cooldown"]) * (1 - min(stat("cooldown_reduction"), 50) / Fraction(100)))
            amount = max(1, floor(magic * exact(spell["power"]) / 100))
            spells.append((len(spells), spell["kind"], spell["cost"], amount, max(1, wait)))
    swing, (pace, whole) = max(1, floor(swing)), ratio(speed)
    crit = ratio(min(stat("crit_chance") + Fraction(stat("agility"), 5), 100), 100)
    guard = defences(stat, evasion)
    max_hp, max_mana, regen = int(stat("hp")), int(stat("mana")), int(stat("mana_regen"))
    mage, encounters = style == "magic", max(1, exact(outing["design_minutes"]) // 5)

    level, dungeon, monsters = 1 + Fraction(outing.get("level", 1) - 1, 10), outing.get("dungeon"), []
    for own in outing["monsters"]:
        entry = scenario.get("families", {}).get(own["family"], {}) | own

        def its(name, entry=entry):
            return exact(entry.get(name, 0))

        monsters.append(
            (
                entry,
                ratio(its("hp") * level * (Fraction(3, 2) if dungeon else 1), 100),
                ratio(its("damage") * level * (Fraction(5, 4) if dungeon else 1), 100),
                entry.get("damage_type", "physical"),
                ratio(min(its("crit_chance"), 100), 100),
                defences(its, its("evasion")),
                ratio(100 + exact(weapon.get("family_bonus", {}).get(entry["family"], 0)), 100),
                1 if style == "ranged" and not entry.get("fast") else 0,
            )
        )

    def play(seed):
        dice = SeededRng(seed)
        lair = dice.stream("expedition.monsters")
        evades, crits = dice.stream("damage.evasion").chance, dice.stream("damage.critical").chance
        blocks = dice.stream("damage.block").chance

        def land(amount, kind, bonus, crit, defence):
            """A spell has no `crit`, and rolls nothing."""
            evasion, armour, resistances, block = defence
            if crit and evasion[0] and evades(*evasion):
                return 0
            amount = amount * bonus[0] // bonus[1] or 1
            if crit and crit[0] and crits(*crit):
                amount *= 2
            amount = amount * armour[0] // armour[1] or 1
            top, bottom = resistances[kind]
            amount = amount * top // bottom or 1
            return 0 if crit and block[0] and blocks(*block) else amount

        hp, mana, gold, xp, turns, kills = max_hp, max_mana, 0, 0, 0, {}
        for number in range(encounters):
            if number:
                hp, mana = min(max_hp, hp + max_hp // 5), min(max_mana, mana + max_mana // 5)
            entry, life, damage, kind, its_crit, hide, bonus, free = lair.choice(monsters)
            life = life[0] * lair.between(90, 110) // life[1] or 1
            damage = damage[0] * lair.between(90, 110) // damage[1] or 1
            carry, shield, ready = 0, 0, [0, 0]
            for turn in range(1, 1001):
                if regen:
                    mana = min(max_mana, mana + regen)
                for slot, does, cost, amount, wait in spells:
                    if cost > mana or turn < ready[slot]:
                        continue
                    if (does == "heal" and hp * 5 >= max_hp * 3) or (does == "shield" and shield):
                        continue
                    mana, ready[slot] = mana - cost, turn + wait
                    if does == "heal":
                        hp = min(max_hp, hp + amount)
                    elif does == "shield":
                        shield = amount
                    else:
                        dealt = land(amount, "magic", bonus, None, hide)
                        life -= dealt
                    break
                carry += pace
                while carry >= whole and life > 0:
                    carry -= whole
                    if mage and mana >= 2:
                        mana -= 2
                        dealt = land(swing, "magic", bonus, crit, hide)
                    else:
                        dealt = land(staff if mage else swing, "physical", bonus, crit, hide)
                    life -= dealt
                if life <= 0:
                    break
                if turn > free:
                    dealt = land(damage, kind, (1, 1), its_crit, guard)
                    if shield:
                        dealt, shield = max(0, dealt - shield), max(0, shield - dealt)
                    hp -= dealt
                    if hp <= 0:
                        break
            turns += turn
            if life > 0:
                break
            kills[entry["family"]] = kills.get(entry["family"], 0) + 1
            gold, xp = gold + entry["gold"], xp + entry["xp"]
        completed = sum(kills.values()) == encounters
        reward = outing.get("reward", {}) if completed else {}
        return {
            "completed": completed,
            "kills": sum(kills.values()),
            "kills_by_family": kills,
            "gold": gold + reward.get("gold", 0),
            "xp": xp + reward.get("xp", 0),
            "turns": turns,
            "hp": max(0, hp),
            "mana": mana,
        }

    return play
