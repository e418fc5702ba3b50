"""What a stranger can add, and what a host can take away."""

from fractions import Fraction
from types import SimpleNamespace

import pytest

import rulewright as rw
import rulewright_expedition as expedition
from expedition.table import RULES, VARIED, Fight, fight, mage, scenario, spell
from rulewright.testing import check_rules
from rulewright_damage import ARMOUR, HP, Cap, DamageType, Hit, damage_stage


def test_a_spell_kind_that_changes_the_stance():
    @rw.rule(expedition.cast_spell, owns=[expedition.SpellKind("haste")])
    def haste(turn, casting):
        """Haste adds a third of a swing."""
        if casting.spell.kind == "haste":
            casting.encounter.stance.speed += Fraction(1, 3)

    hero = mage(spell("haste", cooldown=2), attack_speed=0.5)
    outing = fight(hero, rules=RULES.changed(add=[haste]), design_minutes=10)
    assert outing.turns_of("hero") == [2, 3, 4, 4, 5] * 2  # 5/6, 5/6, 7/6, 7/6 and 9/6 a turn.


def test_another_choice_of_spell():
    @rw.rule(expedition.choose_spell, replaces="expedition.spell_choice")
    def thrift(turn, castings):
        """The cheapest."""
        return min(castings, key=lambda casting: casting.spell.cost)

    hero = mage(spell("damage", name="dear", cost=9), spell("damage", name="cheap"))
    assert set(fight(hero, rules=RULES.changed(add=[thrift])).each("spell_cast", "spell")) == {"cheap"}


def test_a_stat_adds_up_derives_and_shows_its_cap():
    grit, most = rw.UnitField[rw.Number]("grit", 0, "Armour."), rw.Setting[rw.Number]("local.grit_cap", 10)

    @rw.rule(expedition.derive_sheet, owns=[grit, most, Cap(grit, most)])
    def gritty(turn, sheet):
        """Each point of grit is ten of armour."""
        sheet[ARMOUR] += 10 * min(sheet[grit], turn[most])

    rules, hero = RULES.changed(add=[gritty]), {"grit": 7, "gear": [{"grit": 7}]}
    assert fight(hero, rules=rules).taken[0] == 5
    stats = expedition.hero_sheet(rules, rules.start(scenario(hero)))["stats"]
    assert stats["grit"] == {"raw": 14, "cap": 10, "value": 10}


def test_a_damage_type_with_its_resistance():
    resistance = rw.UnitField[rw.Number]("fire_resistance", 0, "Against fire.")
    rules = RULES.changed(add=[SimpleNamespace(resistance=resistance, fire=DamageType("fire", resistance))])
    hero = mage(spell("damage", damage_type="fire"), gear=[{"fire_resistance": 99}], magic_resistance=10)
    monster = {"damage": 40, "damage_type": "Fire", "fire_resistance": 50}
    outing = fight(hero, monster, rules=rules)
    assert (outing.dealt[:2], outing.taken[0]) == ([8, 20], 10)
    assert expedition.hero_sheet(rules, outing.state)["stats"]["fire_resistance"]["value"] == 75


def test_a_stage_that_kills_the_attacker_ends_the_fight_at_once():
    @rw.rule(damage_stage, phase="after")
    def thorns(turn, hit):
        """The hero loses what it deals."""
        if hit.attacker.id == "hero":
            hit.attacker[HP] = max(0, hit.attacker[HP] - hit.amount)

    rules = RULES.changed(add=[thorns])
    assert fight({"hp": 40, "attack_speed": 9}, rules=rules).dealt == [20, 20]
    both = fight({"hp": 20}, {"hp": 20}, rules=rules).result
    assert (both["kills"], both["completed"]) == (1, False)


def test_a_rule_of_the_turn_can_kill():
    @rw.rule(expedition.fight_turn, phase="regenerate")
    def poison(turn, encounter):
        """The monster loses 60 a turn."""
        encounter.strike(turn, Hit(encounter.monster, encounter.monster, 60, "poison"))

    outing = fight(rules=RULES.changed(add=[poison]))
    assert (outing.dealt, outing.result["turns"], outing.result["completed"]) == ([20], 2, True)


def test_a_removed_style_fights_as_melee_and_a_removed_kind_is_not_cast():
    assert fight(mage(), rules=RULES.changed(without=["expedition.magic"])).dealt == [20] * 5
    healless = RULES.changed(without=["expedition.damage_spell"])
    assert fight(mage(spell("damage")), rules=healless).each("spell_cast", "spell") == []


FRAME = {"catalogue", "departure", "finish", "hero", "victory"}
GROUPS = {rule.group for rule in RULES.running_order if rule.group.split(".")[1] not in FRAME}
EVERYTHING = scenario(
    mage(
        spell("shield"), spell("heal"), agility=50, strength=3, intelligence=3, move_speed=3, block=9, hp=60
    ),
    {"armour": 9, "magic_resistance": 9, "evasion": 9, "damage": 25},
    design_minutes=10,
)


@pytest.mark.parametrize("group", sorted(GROUPS))
def test_any_rule_but_the_frame_can_be_removed(group):
    rules = rw.assemble("expedition", without=[group])
    end = rules.step(rules.load(rules.dump(rules.start(EVERYTHING, 1))))
    assert end.state.outcome is not None
    assert group not in {event.rule for event in end.events}


@pytest.mark.parametrize("name", sorted(VARIED.settings.keys() - {"expedition.spell_slots"}))
def test_each_setting_changes_a_fight(name):
    rules = rw.assemble("expedition", settings={name: 3 if VARIED.settings[name] <= 2 else 1})
    stats = {"agility": 50, "strength": 9, "intelligence": 9, "move_speed": 50, "physical_resistance": 40}
    heroes = [
        mage(spell("heal", cooldown=4), mana=50, cooldown_reduction=50, hp=400, block=40, **stats),
        {"weapon": {"style": "ranged"}, **stats},
    ]
    outings = [
        scenario(hero, {"hp": 200, "damage": 50, "armour": 9}, design_minutes=10, level=2, dungeon=True)
        for hero in heroes
    ]
    assert any(Fight(data, rules).events != Fight(data, VARIED).events for data in outings)


@pytest.mark.filterwarnings("ignore:expedition")
@pytest.mark.slow
def test_generated_games_obey_the_laws():
    assert check_rules(VARIED, games=5).events


def test_pluggy_and_a_trace_play_the_same_fight():
    state = VARIED.start("mage", 5)
    plain, traced = VARIED.step(state), VARIED.step(state, trace=True)
    assert VARIED.instrumented(through_pluggy=True).step(state) == plain
    assert traced.state == plain.state
    for hit in (event for event in traced.events if event.type == "hit"):
        assert hit["stages"][-1].amount == hit["amount"]
