import runpy
from collections import Counter

import pytest

import rulewright as rw
from examples.hosts import EXAMPLES

example = runpy.run_path(str(EXAMPLES / "style_balance.py"))
RULES = rw.assemble("expedition")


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
    assert_balanced(example["balance"](RULES, 40), margin=0.2)


@pytest.mark.slow
def test_the_manual_has_the_table_for_2000_seeds():
    rates = example["balance"](RULES, 2000)
    assert_balanced(rates, margin=0.2)  # Over ten times the standard error of a difference.
    assert example["table"](rates) in (EXAMPLES.parent / "docs/rulesets/expedition.md").read_text("utf-8")
