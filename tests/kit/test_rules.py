"""The bundled rules in a kit, and those that it refuses."""

from fractions import Fraction

import numpy as np
import pytest

import rulewright as rw
from kit.arena import EXAMPLES, FIELDS, entity, kit
from rulewright import hooks
from rulewright.kit import Kit, Unanswered, grid_board, tick
from rulewright_damage import ARMOUR, HP, MAGIC, strike
from rulewright_effects import Effect, afflict, modify_stat, stacks
from rulewright_expedition import fight_round, swing

pytestmark = pytest.mark.filterwarnings("error")
STYLES = "expedition.ranged", "expedition.magic"
BURN = Effect("burn")


@rw.rule(hooks.new_turn, owns=[BURN])
def burn(turn):
    for unit in turn.units.values():
        if stacks(unit, BURN):
            strike(turn, unit, unit, amount=4, source="burn")


@rw.rule(modify_stat)
def banner(turn, reading):
    if reading.field is ARMOUR and any(unit.kind == "banner" for unit in turn.units.values()):
        reading.value += 100


def test_the_first_hit():
    hero, orc = entity("hero"), entity("orc", defense=50)
    combat = Kit("damage", seed=1, fields=FIELDS)
    odds = combat.odds(strike, hero, orc, amount=6)
    assert (odds, odds[5], orc.fighter.hp) == ({4: 1}, 0, 10)
    result = combat.run(strike, hero, orc, amount=6)
    assert (result.value, orc.fighter.hp, result.objects) == (4, 6, {"hero": hero, "orc": orc})
    assert [str(event) for event in result.events] == ["hero hits orc for 4, leaving 6."]
    assert result.events[0].say("es") != str(result.events[0])


def test_every_stage_counts_in_the_odds():
    hero = entity("hero", crit_chance=25)
    orc = entity("orc", 20, 100, evasion=20, block=50, magic_resistance=50, absorb=1)
    # 40 is halved by armour and again by resistance, less 1 absorbed. A critical hit starts from 80.
    lands = Fraction(4, 5) / 2
    assert kit().odds(strike, hero, orc, amount=40, damage_type=MAGIC) == {
        0: 1 - lands,
        9: lands * 3 / 4,
        19: lands / 4,
    }
    kills = kit().odds(strike, hero, orc, amount=40, of=lambda result: result.after(orc, "hp") == 0)
    assert kills[True] == lands / 4


@pytest.mark.parametrize(
    ("stats", "damage", "mana"),
    [
        ({}, [10, 10], None),
        ({"style": "ranged"}, [7, 14], None),
        ({"style": "magic", "magic_damage": 8, "mana": 3}, [10, 5], 1),
    ],
)
def test_the_combat_styles(stats, damage, mana):
    combat, hero, orc = kit(*STYLES), entity("hero", physical_damage=10, **stats), entity("orc", 99)
    first = combat.run(swing, hero, orc).value
    combat.run(tick)
    assert ([first, combat.run(swing, hero, orc).value], hero.status.get("mana")) == (damage, mana)


def test_an_archer_has_a_free_turn_in_swings_as_in_a_round():
    hero, orc = entity("hero", physical_damage=10, style="ranged"), entity("orc", 99, physical_damage=3)
    combat = kit(*STYLES)
    assert [combat.odds(swing, orc, hero, number=number) for number in (1, 2)] == [{0: 1}, {3: 1}]
    assert [hit.amount for hit in combat.run(fight_round, hero, orc, number=2).value] == [7, 7, 3]
    with pytest.raises(rw.RulewrightError, match=r"cannot count a list. Give `of=`"):
        combat.odds(fight_round, hero, orc)


@pytest.mark.parametrize(("stats", "field"), [({}, "physical_damage"), ({"style": "magic"}, "magic_damage")])
def test_a_swing_with_nothing_to_swing_says_what_to_map(stats, field):
    with pytest.raises(rw.RuleError, match=f"hero to have some `{field}`.*map"):
        kit(*STYLES).run(swing, entity("hero", **stats), entity("orc"))


@pytest.mark.parametrize(
    ("hp", "values", "said"),
    [
        (0, {"amount": 1}, "orc has no life"),
        (5, {"amount": -1}, "whole number from 0"),
        (5, {"amount": 1.5}, "whole number from 0"),
        (5, {"amount": 1, "damage_type": "magic"}, "is a DamageType"),
    ],
)
def test_a_strike_that_makes_no_sense(hp, values, said):
    with pytest.raises(rw.RuleError, match=said):
        kit().run(strike, entity("hero"), entity("orc", hp), **values)


def test_time_passes_only_for_those_given_and_a_bystanders_aura_applies():
    combat, orc, flag = kit("effects", burn, banner), entity("orc"), entity("banner")
    for each in (orc, flag):
        combat.run(afflict, each, effect=BURN, rounds=2)
    combat.run(tick, orc, others=[orc, flag])
    assert (orc, flag) == (entity("orc", 8, effects={"burn": [1]}), entity("banner", effects={"burn": [2]}))
    combat.run(tick, orc)
    combat.run(tick, orc)
    assert (orc, combat.dump()["turn"]) == (entity("orc", 4), 4)


def test_an_effect_that_counts_its_units_own_turns_counts_ticks():
    stun = Effect("stun", own_turns=True)
    combat, orc = kit("effects", stun), entity("orc")
    combat.run(afflict, orc, effect=stun, rounds=2)
    combat.run(tick, orc)
    assert orc.status == {"effects": {"stun": [1]}}
    combat.run(tick, orc)
    assert orc.status == {}


def test_a_dodge_comes_with_its_ability_once():
    combat, hero, orc = kit("skirmish.dodge"), entity("hero"), entity("orc", abilities=["dodge"])
    assert combat.run(strike, hero, orc, amount=3).value == 0
    assert orc.status == {"abilities": ["dodge"], "dodge": False}
    assert [kit("skirmish.dodge").run(strike, hero, orc, amount=3).value for _ in range(2)] == [3, 3]


def test_a_dodge_that_could_not_be_spent_is_refused():
    combat = kit("skirmish.dodge", more={"abilities": lambda thing: ["dodge"]}, memory=None)
    with pytest.raises(rw.RuleError, match=r"dodge of orc to False.*Map 'dodge'.*`memory`"):
        combat.run(strike, entity("hero"), entity("orc"), amount=3)


def test_maul_and_the_shields_block():
    combat, bear = kit("skirmish.maul", "skirmish.shield.block"), entity("bear", abilities=["maul"])
    orc = entity("orc", shielded=True)
    assert [combat.run(strike, bear, orc, amount=1).value for _ in range(2)] == [0, 2]
    assert orc.status == {}


def test_backstab_needs_a_board():
    fox, orc = entity("fox", at=(0, 0), abilities=["backstab"]), entity("orc", at=(1, 0), facing="e")
    with pytest.raises(rw.RuleError, match="give a `board`, and map `at`"):
        kit("skirmish.backstab").run(strike, fox, orc, amount=1)
    combat = kit("skirmish.backstab", more={"at": "at"}, board=grid_board(["..."], {".": "plain"}))
    assert combat.odds(strike, fox, orc, amount=1) == {2: 1}
    fox.at = (2, 0)
    assert combat.odds(strike, fox, orc, amount=1) == {1: 1}


def test_the_poison_example_with_its_fox():
    combat, fox, orc = kit(EXAMPLES / "poison.py"), entity("fox"), entity("orc")
    combat.run(strike, orc, fox, amount=1)
    combat.run(strike, fox, orc, amount=1)
    for _ in range(3):
        combat.run(tick, fox, orc)
    assert (fox, orc) == (entity("fox", 9, abilities=["poison"]), entity("orc", 7))


def test_the_parry_example_asks_and_then_meets_the_same_dice():
    combat, hero, orc = kit(EXAMPLES / "parry.py"), entity("hero", crit_chance=50), entity("orc", 99)
    assert combat.odds(strike, entity("imp"), orc, amount=3, answer="yes") == {
        3: Fraction(2, 3),
        0: Fraction(1, 3),
    }
    plain = combat.fork(1)
    for _ in range(8):
        with pytest.raises(Unanswered, match=r"orc is about to be hit.*no, yes") as caught:
            combat.run(strike, hero, orc, amount=3)
        assert caught.value.question.side == "orc"
        expected = plain.run(strike, hero, entity("orc"), amount=3, answer="no").value
        assert combat.run(strike, hero, orc, amount=3, answer=lambda question: "no").value == expected
    with pytest.raises(Unanswered):
        combat.odds(strike, hero, orc, amount=3)


def test_removed_and_added_units_are_reported():
    @rw.rule(hooks.clean_up)
    def split(turn):
        for unit in turn.units.values():
            if not unit[HP]:
                turn.remove(unit)
                turn.add("blob", unit.side, "blob", values={HP: 2})

    orc = entity("orc", 3)
    result = kit(split).run(strike, entity("hero"), orc, amount=5)
    assert (result.removed, orc.fighter.hp, result.after(orc, "hp")) == ((orc,), 0, 0)
    assert [(unit.id, result.after(unit, "hp")) for unit in result.added] == [("blob", 2)]


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("skirmish", "'skirmish' is a whole game"),
        ("expedition", "whole game"),
        (EXAMPLES / "duel.py", "'duel' is a whole game"),
        (rw.assemble("skirmish"), "not a whole game's"),
        ("skirmish.stride", "needs a game that plays by skirmish"),
        ("provinces", "needs a game that plays by provinces"),
        ("expedition.ranged.move_speed", "needs a game that plays by expedition"),
        ("expedition.departure", "needs a scenario"),
        ("skirmish.cooldown", "needs (orders|a game)"),
        (rw.rule(hooks.resolve, id="rain")(lambda turn, orders: None), "needs a game's steps"),
        (
            rw.rule(hooks.setup, id="map")(lambda turn, scenario: scenario.report("map", "Give one.")),
            "needs a scenario",
        ),
        (EXAMPLES / "fog.py", "needs players"),
        (
            rw.rule(hooks.setup, id="pet")(lambda turn, scenario: turn.add("cat", "", "cat") and None),
            "adds the unit",
        ),
    ],
)
def test_a_rule_that_cannot_work_says_what_it_needs(rule, said):
    with pytest.raises(rw.AssemblyError, match=said):
        kit(rule)


@pytest.mark.parametrize(
    "board",
    [
        lambda: grid_board(["..#", ".%."], {".": "plain", "%": "rubble", "#": None}),
        lambda: grid_board(
            np.array([[0, 0], [0, 1], [2, 0]]), {0: "plain", 1: "rubble", 2: None}, index="xy"
        ),
        lambda: grid_board(
            np.array([[0, 0, 2], [0, 1, 0]]), ["plain", "rubble", None].__getitem__, index="yx"
        ),
    ],
)
def test_a_board_from_a_grid(board):
    terrain = {board().coordinates(cell): board().terrain(cell) for cell in board().cells}
    assert terrain == dict.fromkeys([(0, 0), (1, 0), (0, 1), (2, 1)], "plain") | {(1, 1): "rubble"}


def test_a_grid_is_never_guessed_at():
    walkable = np.array([[True, False]])
    assert grid_board(walkable, index="xy").cells == ("a1",)
    with pytest.raises(rw.RulewrightError, match="Say how the grid is indexed"):
        grid_board(walkable)
    with pytest.raises(rw.InvalidData, match=r"\[0\]\[1\]: 7 has no terrain"):
        grid_board(np.array([[0, 7]]), {0: "plain"}, index="xy")


@pytest.mark.parametrize(
    ("orc", "field"), [(entity("orc"), "physical_damage"), (entity("orc", 0, physical_damage=3), "hp")]
)
def test_a_round_with_a_stat_missing_says_what_to_map(orc, field):
    hero = entity("hero", physical_damage=3)
    with pytest.raises(rw.RuleError, match=f"orc to have some `{field}`.*map"):
        kit(*STYLES).run(fight_round, hero, orc)
    assert hero.fighter.hp == 10


def test_a_groups_idle_member_is_left_out_and_its_stat_cannot_be_mapped():
    assert "expedition.ranged.move_speed" not in [rule.id for rule in kit(*STYLES).rules.running_order]
    with pytest.raises(rw.AssemblyError, match="unit field 'move_speed'"):
        kit(*STYLES, more={"move_speed": "speed"})


@pytest.mark.parametrize(
    ("rule", "ability", "said"),
    [("skirmish.dodge", "doge", "Did you mean 'dodge'"), ("skirmish.maul", "dodge", "Add its rule")],
)
def test_an_ability_that_no_rule_plays_is_refused(rule, ability, said):
    with pytest.raises(rw.InvalidData, match=f"'orc': status: abilities: .*'{ability}'.*{said}"):
        kit(rule).run(strike, entity("hero"), entity("orc", abilities=[ability]), amount=1)
