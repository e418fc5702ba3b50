"""The rulebook's worked example, the original's claims, and the styles and the outing line by line."""

from fractions import Fraction

import pytest

import rulewright as rw
from expedition.table import RULES, VARIED, Fight, beast, fight, mage, scenario, spell


def test_the_worked_crypt_blow_by_blow():
    crypt = Fight("crypt", dice=[])
    assert crypt.each("encounter_began", "monster_hp", "damage", "hp", "mana") == [
        *((148, 19, 120, 40), (148, 19, 99, 22), (148, 19, 78, 12))
    ]
    turns = [[[37, 30], [30], [30], [37]], [[37, 30], [30], [30], [30]], [[37, 30], *[[15]] * 5]]
    expected = []
    for number, encounter in enumerate(turns, 1):
        for turn, amounts in enumerate(encounter, 1):
            expected += [(turn, f"Skeleton {number}", amount) for amount in amounts]
            if number == 3 or turn < 4:
                expected.append((turn, "hero", 15))
    assert [(hit["details"]["turn"], hit["target"], hit["amount"]) for hit in crypt.hits] == expected
    assert crypt.result == {
        **{"completed": False, "kills": 2, "kills_by_family": {"undead": 2}},
        **{"gold": 10, "xp": 16, "turns": 14, "hp": 0, "mana": 0},
    }
    assert crypt.state.outcome.winners == ("monsters",)


@pytest.mark.parametrize(("minutes", "left"), [(5, (75, 14)), (10, (54, 4))])
def test_what_the_crypts_first_encounters_end_with(minutes, left):
    data = RULES.scenario("crypt").data
    data["outing"]["design_minutes"] = minutes
    result = Fight(data).result
    assert (result["hp"], result["mana"]) == left


@pytest.mark.parametrize("constant", [100, 40])
def test_armour_of_k_halves_a_hit_and_twice_that_leaves_a_third(constant):
    rules = RULES.changed(settings={"damage.armour_constant": constant})
    hits = [fight({"armour": times * constant}, {"damage": 90}, rules=rules).taken[0] for times in (0, 1, 2)]
    assert hits == [90, 45, 30]


def test_a_mage_with_a_sword_fights_as_melee():
    armed = fight(mage(spell("damage"), magic_damage=500, weapon={"style": "melee"}) | {"class": "mage"})
    assert armed.dealt == fight().dealt == [20] * 5
    assert armed.result["mana"] == 100


def test_a_dry_mage_hits_for_half_and_physically():
    dry = fight(mage(mana=5))
    assert dry.dealt[:4] == [20, 20, 10, 10]
    assert [hit["damage_type"] for hit in dry.hits[:8:2]] == ["magic", "magic", "physical", "physical"]
    assert dry.result["mana"] == 1


def test_a_shortened_outing_keeps_its_encounters():
    short, whole = fight(design_minutes=30, duration_minutes=1), fight(design_minutes=30)
    assert [*map(str, short.events)] == [*map(str, whole.events)]


@pytest.mark.parametrize(("minutes", "encounters"), [(0, 1), (4, 1), (9.9, 1), (10, 2), (34, 6)])
def test_an_encounter_for_each_five_minutes(minutes, encounters):
    assert fight(design_minutes=minutes).result["kills"] == encounters


@pytest.mark.parametrize(("hp", "kills", "gold", "xp"), [(1000, 3, 109, 71), (50, 1, 3, 7), (40, 0, 0, 0)])
def test_a_fall_pays_only_for_kills(hp, kills, gold, xp):
    outing = fight({"hp": hp}, design_minutes=15, reward={"gold": 100, "xp": 50})
    assert [outing.result[key] for key in ("kills", "gold", "xp")] == [kills, gold, xp]
    assert outing.result["kills_by_family"] == ({"beast": kills} if kills else {})
    assert outing.state.outcome.winners == ("hero" if kills == 3 else "monsters",)


def test_stats_add_up_and_the_sheet_keeps_its_halves():
    hero = {"strength": 1, "weapon": {"physical_damage": 0.3}, "gear": [{"physical_damage": 0.2}]}
    assert fight(hero).dealt[0] == 21
    assert fight(mage(magic_damage=3, intelligence=3, gear=[{"intelligence": 4}])).dealt[0] == 8  # 6.5 * 1.25


def test_a_swing_is_never_below_one():
    assert fight({"physical_damage": 0}, {"hp": 2, "armour": 900, "physical_resistance": 75}).dealt == [1, 1]


@pytest.mark.parametrize(
    ("speed", "turns"), [(1.2, [1, 2, 3, 4, 5, 5]), (0.5, [2, 4, 6, 8, 10, 12]), (4, [1, 1, 1, 1, 2, 2])]
)
def test_the_carry_keeps_its_fraction_exactly(speed, turns):
    assert fight({"attack_speed": speed}, {"hp": 120}).turns_of("hero") == turns


def test_ten_tenths_make_a_swing_and_the_carry_resets():
    assert fight({"attack_speed": 0.1}, {"hp": 1}).turns_of("hero") == [10]
    assert fight({"attack_speed": 0.7}, {"hp": 1}, design_minutes=10).turns_of("hero") == [2, 2]


@pytest.mark.parametrize(("fast", "replies"), [(False, [2, 3]), (True, [1, 2, 3])])
def test_ranged_shoots_weaker_and_oftener_with_a_free_turn(fast, replies):
    hunt = fight({"weapon": {"style": "ranged"}}, {"hp": 84, "fast": fast}, design_minutes=10)
    assert hunt.dealt == [14] * 12
    assert hunt.turns_of("hero") == [1, 2, 2, 3, 4, 4] * 2
    assert [hit["details"]["turn"] for hit in hunt.hits if hit["target"] == "hero"] == replies * 2


def test_an_evaded_swing_still_costs_its_mana():
    missed = fight(mage(), {"hp": 20, "evasion": 10}, dice=[True, False])
    assert (missed.dealt, missed.result["mana"]) == ([0, 20], 96)


def test_mana_regenerates_first_and_up_to_the_maximum():
    assert fight(mage(mana=2, mana_regen=1)).dealt[:4] == [20, 10, 20, 10]
    assert fight(mage(mana=10, mana_regen=50)).each("mana_regained", "amount", "mana") == [(2, 10)] * 4


def test_level_dungeon_and_variation_are_rounded_once():
    met = fight({}, {"hp": 7, "damage": 7}, rules=VARIED, dice=[110, 93], level=4, dungeon=True)
    assert met.each("encounter_began", "monster_hp", "damage") == [(15, 10)]  # 15.015 and 10.57875
    weak = fight({}, {"hp": 1, "damage": 0}, rules=VARIED, dice=[90, 90])
    assert weak.each("encounter_began", "monster_hp", "damage") == [(1, 1)]


def test_monsters_are_drawn_evenly_and_vary_from_90_to_110():
    data = scenario({"physical_damage": 999}, monsters=[beast(), beast(name="Imp", family="imp")])
    odds = {}
    for branch in RULES.odds(RULES.start(data), "finish"):
        odds[*RULES.view(branch.state)["result"]["kills_by_family"]] = branch.probability
    assert odds == {("beast",): Fraction(1, 2), ("imp",): Fraction(1, 2)}
    met = fight({"physical_damage": 999}, rules=VARIED, design_minutes=1500)
    assert set(met.each("encounter_began", "monster_hp")) == set(range(90, 111))


def test_every_hero_meets_the_same_monsters_on_one_seed():
    outing = {"design_minutes": 30, "monsters": [beast(evasion=20), beast(name="Imp", block=30)]}
    plain, lucky = (
        fight(hero, rules=VARIED, **outing).each("encounter_began", "monster", "monster_hp", "damage")
        for hero in ({}, mage(spell("damage"), agility=90, block=40))
    )
    assert plain == lucky
    assert len(plain) == 6


def test_rest_gives_a_fifth_rounded_down_up_to_the_maximum_and_only_between():
    outing = fight(mage(hp=104, mana=24), design_minutes=10)
    assert outing.each("rested", "hp", "mana") == [(64 + 20, 14 + 4)]
    assert (outing.result["hp"], outing.result["mana"]) == (44, 8)
    assert fight(design_minutes=10).each("rested", "hp") == [1000]


def test_a_thousand_undecided_turns_are_a_fall_that_leaves_life():
    stuck = fight({"hp": 5000, "attack_speed": 0}, {"damage": 1}, design_minutes=10, reward={"gold": 9})
    assert [stuck.result[key] for key in ("completed", "turns", "hp", "gold")] == [False, 1000, 4000, 0]
    assert stuck.state.outcome.winners == ("monsters",)
    assert fight({"hp": 5000, "physical_damage": 1}, {"hp": 1000, "damage": 1}).result["completed"]


def test_the_family_bonus_comes_before_the_critical_and_only_for_its_family():
    hero = {"physical_damage": 5, "crit_chance": 100, "weapon": {"family_bonus": {"Beast": 50}}}
    assert fight(hero).dealt[0] == 14  # 7, doubled. The other way round would give 15.
    assert fight(hero, {"family": "undead"}).dealt[0] == 10


def test_a_monsters_hit_runs_the_same_pipeline():
    hero = {"armour": 25, "physical_resistance": 70, "magic_resistance": 10}
    assert fight(hero, {"damage": 50, "crit_chance": 100, "damage_type": "magic"}).taken[0] == 72


def test_events_alone_give_both_bars():
    for seed in range(10):
        data = scenario(
            mage(spell("heal", cooldown=3), spell("shield", cooldown=4), hp=150, mana_regen=3, block=20),
            {"damage": 25, "evasion": 20},
            design_minutes=20,
        )
        outing, hp, mana = Fight(data, VARIED, seed), 150, 100
        for event in outing.events:
            fields = event.fields
            # Each change is told by the event that makes it, so bars never jump.
            if event.type == "hit":
                assert mana - fields["details"]["mana"] in ((0, 2) if fields["attacker"] == "hero" else (0,))
                mana = fields["details"]["mana"]
                if fields["target"] == "hero":
                    assert fields["hp"] == max(0, hp - fields["amount"])
                    hp = fields["hp"]
                continue
            if event.type in ("encounter_began", "returned"):
                assert (fields["hp"], fields["mana"]) == (hp, mana)
            hp, mana = fields.get("hp", hp), fields.get("mana", mana)
        assert outing.each("healed", "hp")
        assert (hp, mana) == (outing.result["hp"], outing.result["mana"])


def test_the_one_order():
    state = RULES.start(scenario())
    assert RULES.actors(state) == ("hero",)
    (order,) = RULES.legal_orders(state, "hero")
    assert str(order) == "hero: finish"
    assert RULES.parse(state, " HERO :  Finish") == RULES.parse(state, "finish") == order
    assert "hero: finish" in RULES.check(state, "hero: flee")[0].message
    assert RULES.check(state, order, side="monsters")[0].code == "not_yours"
    end = RULES.step(state).state
    assert end == RULES.step(state, order).state
    assert RULES.query(end, rw.hooks.metrics) == [
        {"kills": 1, "gold": 3, "xp": 7, "turns": 5, "hp": 960, "mana": 0}
    ]
    with pytest.raises(rw.IllegalOrder, match="over"):
        RULES.step(end, order)
