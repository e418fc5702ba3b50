import re
import runpy
from collections import Counter

import pytest

import rulewright as rw
from examples.hosts import EXAMPLES

example = runpy.run_path(str(EXAMPLES / "style_balance.py"))
RULES = rw.assemble("expedition")
MANUAL = (EXAMPLES.parent / "docs/rulesets/expedition.md").read_text("utf-8")


def published():
    rows = re.findall(r"^\| ([^|]+) \|" + r" \**([\d.]+)%\** \|" * 3 + "$", MANUAL, re.MULTILINE)
    return {
        outing: {style: float(cell) / 100 for style, cell in zip(example["KITS"], cells, strict=True)}
        for outing, *cells in rows
    }


def assert_balanced(rates, margin):
    ranked = [sorted(row, key=row.get, reverse=True) for row in rates.values()]
    leads = [row[first] - row[second] for row, (first, second, _) in zip(rates.values(), ranked, strict=True)]
    assert {styles[0] for styles, lead in zip(ranked, leads, strict=True) if lead > margin} == {
        *example["KITS"]
    }
    assert max(Counter(styles[0] for styles in ranked).values()) <= len(rates) / 2


def test_the_kits_are_one_hero_with_gear_of_one_tier():
    heroes = {style: RULES.scenario(kit).data["hero"] for style, kit in example["KITS"].items()}
    bare = []
    for style, hero in heroes.items():
        assert hero["weapon"]["style"] == style
        assert [item["tier"] for item in (hero["weapon"], *hero["gear"])] == [2, 2, 2]
        bare.append({key: hero[key] for key in hero.keys() - {"class", "weapon", "gear", "spells"}})
    assert bare[0] == bare[1] == bare[2]


def test_each_style_has_an_outing_of_its_own():
    rates = example["balance"](RULES, 40)
    assert_balanced(rates, margin=0.2)
    # Three times the largest standard error of 40 games.
    assert rates == {outing: pytest.approx(row, abs=0.24) for outing, row in published().items()}


@pytest.mark.slow
def test_the_manual_has_the_table_for_2000_seeds(thorough):
    rates = published()
    assert_balanced(rates, margin=0.2)  # Over ten times the standard error of a difference.
    for style, kit in example["KITS"].items():
        # The rate nearest to a half is the one that a change of the rules is surest to move.
        closest = min(rates, key=lambda outing, style=style: abs(rates[outing][style] - 0.5))
        for outing in rates if thorough else [closest]:
            rates[outing][style] = example["completion_rate"](RULES, kit, outing, 2000)
    assert example["table"](rates) in MANUAL
