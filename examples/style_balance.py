"""How often each combat style completes each bundled outing, with gear of one tier.

python examples/style_balance.py [SEEDS]
"""

import sys

import rulewright as rw
from rulewright_expedition import catalogue_entries

# Each of these scenarios has the same hero, with a weapon and two pieces of gear of tier 2.
KITS = {"melee": "warrior", "ranged": "ranger", "magic": "mage"}


def completion_rate(rules, kit, outing, seeds):
    scenario = rules.scenario(rules.scenario(kit).data | {"outing": outing})
    ends = (rules.step(rules.start(scenario, seed), "finish", events=False).state for seed in range(seeds))
    return sum(state.outcome.winners == ("hero",) for state in ends) / seeds


def balance(rules, seeds=2000):
    """By outing and style, the share of outings completed. Every style meets the same monsters."""
    return {
        outing["name"]: {
            style: completion_rate(rules, kit, outing["name"], seeds) for style, kit in KITS.items()
        }
        for outing in catalogue_entries(rules)["outings"]
    }


def table(rates):
    lines = ["| Outing | " + " | ".join(KITS) + " |", "| --- |" + " ---: |" * len(KITS)]
    for outing, row in rates.items():
        cells = [f"**{rate:.1%}**" if rate == max(row.values()) else f"{rate:.1%}" for rate in row.values()]
        lines.append(f"| {outing} | " + " | ".join(cells) + " |")
    return "\n".join(lines)


if __name__ == "__main__":
    print(table(balance(rw.assemble("expedition"), *map(int, sys.argv[1:2]))))
