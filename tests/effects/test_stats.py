from fractions import Fraction

import pytest

import rulewright as rw
import rulewright_expedition as expedition
from expedition.table import RULES, fight, mage, scenario, spell
from rulewright.testing import Position
from rulewright_damage import ARMOUR, BLOCK, CRIT_CHANCE, EVASION, HP, PHYSICAL_RESISTANCE
from rulewright_effects import explain_stat, modify_stat, stat


def modifier(field, change, phase="add", side="hero"):
    @rw.rule(modify_stat, id=f"test.{phase}", phase=phase)
    def rule(turn, reading):
        """A stat of one side is changed."""
        if reading.field is field and reading.unit.side == side:
            reading.value = change(reading.value)

    return rule


def with_bonus(field, bonus, side="hero"):
    return RULES.changed(add=[modifier(field, lambda value: value + bonus, side=side)])


def ask(question, field, *modifiers):
    rules = RULES.changed(add=modifiers)
    state = rules.start(scenario({"armour": 40, "block": 12}))
    return rules.query(state, lambda turn, _: question(turn, turn.units["hero"], field))


def test_the_phases_are_set_add_multiply_and_clamp():
    changes = {"clamp": lambda v: min(v, 50), "multiply": lambda v: v * 2, "add": lambda v: v + 25}
    modifiers = [modifier(ARMOUR, change, phase) for phase, change in changes.items()]
    modifiers.append(modifier(ARMOUR, lambda v: 10, "set"))
    assert ask(stat, ARMOUR, *modifiers) == 50
    steps = [(step.rule, step.value) for step in ask(explain_stat, ARMOUR, *modifiers)]
    assert steps == [
        ("base", 40),
        ("test.set", 10),
        ("test.add", 35),
        ("test.multiply", 70),
        ("test.clamp", 50),
    ]
    assert ask(explain_stat, BLOCK, *modifiers) == ask(explain_stat, BLOCK) == [("base", "", 12)]


def test_only_a_field_of_whole_numbers_is_rounded():
    assert ask(stat, ARMOUR, modifier(ARMOUR, lambda v: v * Fraction(1, 3))) == Fraction(40, 3)
    third = modifier(HP, lambda v: v * Fraction(1, 3))
    assert ask(stat, HP, third) == ask(explain_stat, HP, third)[-1].value == 333


def test_a_float_is_refused_in_the_name_of_its_rule():
    with pytest.raises(rw.RuleError, match="exact") as caught:
        ask(stat, ARMOUR, modifier(ARMOUR, lambda v: v * 1.5, "multiply"))
    assert rw.culprit(caught.value) == "test.multiply"


@pytest.mark.parametrize(
    ("field", "bonus", "side", "dice", "taken"),
    [
        (ARMOUR, 25, "hero", [], 8),
        (ARMOUR, -25, "hero", [], 10),
        (PHYSICAL_RESISTANCE, 50, "hero", [], 5),
        (PHYSICAL_RESISTANCE, -50, "hero", [], 15),
        (EVASION, 25, "hero", [True], 0),
        (EVASION, -25, "hero", [], 10),
        (BLOCK, 25, "hero", [True], 0),
        (CRIT_CHANCE, 100, "monsters", [], 20),
    ],
)
def test_every_damage_stage_reads_the_modified_stat(field, bonus, side, dice, taken):
    assert fight(monster={"hp": 40}, rules=with_bonus(field, bonus, side), dice=dice).taken == [taken]


def test_the_same_aura_works_in_the_skirmish():
    aura = modifier(ARMOUR, lambda value: value + 25, side="robots")
    position = Position(rw.assemble("skirmish", add=["damage.armour", aura]), map="P\nP\nP")
    position.place("robot", "a1", facing="s").place("bear", "a2", facing="n").place("duck", "a3")
    assert position.play("bear: attack", dice=[6])["robot"]["hp"] == 2  # The maul's 2 becomes 1.


@pytest.mark.parametrize(
    ("field", "bonus"),
    [
        (expedition.MAGIC_DAMAGE, 8),
        (expedition.ATTACK_SPEED, 1),
        (expedition.MANA_REGEN, 3),
        (expedition.COOLDOWN_REDUCTION, 50),
    ],
)
def test_a_modifier_fights_as_gear_with_that_stat_does(field, bonus):
    hero, monster = mage(spell("damage", cooldown=4), mana=30), {"hp": 300}
    modified = fight(hero, monster, rules=with_bonus(field, bonus))
    assert modified.events == fight(hero | {"gear": [{field.name: bonus}]}, monster).events
    assert modified.events != fight(hero, monster).events


def test_a_swing_follows_a_modifier_that_changes_in_mid_fight():
    @rw.rule(modify_stat, phase="multiply")
    def rage(turn, reading):
        """A unit with 80 life or less deals double."""
        if reading.field is expedition.PHYSICAL_DAMAGE and reading.unit[HP] <= 80:
            reading.value *= 2

    assert fight({"hp": 100}, rules=RULES.changed(add=[rage])).dealt == [20, 20, 40, 40]


def test_tooltips_show_modified_stats():
    rules = with_bonus(ARMOUR, 25)
    state = rules.start(scenario())
    assert expedition.hero_sheet(rules, state)["stats"]["armour"]["value"] == 25
    assert expedition.damage_odds(rules, state, blow="reply") == {8: 1}
