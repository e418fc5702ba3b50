"""What a hit through a kit costs beside a step of the skirmish, and what bystanders add."""

import random
from types import SimpleNamespace

from timing import in_new_processes, in_turn

import rulewright as rw
from rulewright.kit import Kit
from rulewright_damage import ARMOUR, strike
from rulewright_effects import modify_stat

STATS = ("evasion", "crit_chance", "armour", "physical_resistance", "block", "absorb")
FIELDS = {"kind": "name", **{name: f"fighter.{name}" for name in ("hp", *STATS)}}


@rw.rule(modify_stat)
def banner(turn, reading):
    """Each banner on the field gives a point of armour."""
    if reading.field is ARMOUR:
        reading.value += sum(unit.kind == "banner" for unit in turn.units.values())


def hits(kit, dice, count, bystanders=0):
    """Work of so many hits. Every stat is set, and each hit has new objects, which are made beforehand."""

    def entity(name):
        stats = {stat: dice.randint(1, 20) for stat in STATS}
        return SimpleNamespace(name=name, fighter=SimpleNamespace(hp=dice.randint(50, 500), **stats))

    fights = [
        (entity("hero"), entity("orc"), [entity("orc") for _ in range(bystanders)]) for _ in range(count)
    ]

    def work():
        for _ in range(count // 10):
            hero, orc, others = fights.pop()
            kit.run(strike, hero, orc, others=others, amount=40)
        return count // 10

    return work


def one_hit(seed):
    rules, dice = rw.assemble("skirmish"), random.Random(seed)

    def steps():
        state = rules.start("island", dice.getrandbits(32))
        while state.outcome is None:
            (actor,) = rules.actors(state)
            state = rules.step(state, [dice.choice(rules.legal_orders(state, actor))], events=False).state
        return state.steps

    in_turn({"step": steps}, 120)  # The skirmish is at its fastest once it knows its board's routes.
    costs = in_turn({"hit": hits(Kit("damage", fields=FIELDS, seed=seed), dice, 3000), "step": steps}, 10)
    return {
        "a hit through six stages, over a step": costs["hit"] / costs["step"],
        "a hit, in microseconds": costs["hit"] * 1e6,
    }


def bystanders(seed):
    kit, dice = Kit("damage", banner, fields=FIELDS, seed=seed), random.Random(seed)
    costs = in_turn({count: hits(kit, dice, 20_000 // count, count) for count in (10, 100, 1000)}, 10)
    return {f"a hit with {n * 10:,} bystanders, over {n}": costs[n * 10] / costs[n] for n in (10, 100)}


if __name__ == "__main__":
    in_new_processes(one_hit, bystanders)
