"""The general stages, each borrowed by the skirmish, where a bear's maul of 2 is made 100."""

from fractions import Fraction

import pytest

import rulewright as rw
from rulewright.testing import check_rules
from rulewright_damage import HP, MAGIC, Hit, caps, damage_stage, deal

STAGES = ["evasion", "critical", "armour", "resistance", "block", "absorb"]
HALF, QUARTER = Fraction(1, 2), Fraction(1, 4)


@rw.rule(damage_stage, phase="base", replaces="skirmish.maul")
def hundred(turn, hit):
    """An attack deals 100."""
    if hit.source == "attack":
        hit.amount = 100


def assemble(*stages, **settings):
    settings = {f"damage.{name}": value for name, value in settings.items()}
    add = [hundred, *(f"damage.{stage}" for stage in stages)]
    return rw.assemble("skirmish", add=add, without=["skirmish.roll"], settings=settings)


ALL = assemble(*STAGES)


def start(rules, bear=(), **robot):
    units = [
        {"id": "robot", "kind": "robot", "at": "a1", "max_hp": 999, "hp": 999, **robot},
        {"id": "bear", "kind": "bear", "at": "a2", **dict(bear)},
        {"id": "duck", "kind": "duck", "at": "a3"},
    ]
    return rules.start({"map": "P\nP\nP", "units": units})


def odds(rules, bear=(), **robot):
    branches = rules.odds(start(rules, bear, **robot), "bear: attack")
    return {999 - branch.state.units["robot"][HP]: branch.probability for branch in branches}


def test_armour_of_100_halves_hits_on_a_skirmish_unit():
    assert odds(rw.assemble("skirmish", add=["damage.armour"]), armour=100) == {0: HALF, 1: HALF}
    with pytest.raises(rw.InvalidData, match=r"damage\.armour: add that rule"):
        start(rw.assemble("skirmish"), armour=100)


@pytest.mark.parametrize(
    ("stage", "bear", "robot", "expected"),
    [
        ("evasion", {}, {"evasion": 25}, {0: QUARTER, 100: 1 - QUARTER}),
        ("evasion", {}, {"evasion": 0.2}, {0: Fraction(1, 500), 100: Fraction(499, 500)}),
        ("evasion", {}, {"evasion": 50.5}, {0: HALF, 100: HALF}),
        ("critical", {"crit_chance": 25}, {}, {200: QUARTER, 100: 1 - QUARTER}),
        ("critical", {"crit_chance": 900}, {}, {200: 1}),
        ("armour", {}, {"armour": 100}, {50: 1}),
        ("armour", {}, {"armour": 0.5}, {99: 1}),
        ("armour", {}, {"armour": 10**9}, {1: 1}),
        ("resistance", {}, {"physical_resistance": 7, "magic_resistance": 50}, {93: 1}),
        ("resistance", {}, {"physical_resistance": 900}, {25: 1}),
        ("block", {}, {"block": 25}, {0: QUARTER, 100: 1 - QUARTER}),
        ("block", {}, {"block": 900}, {0: HALF, 100: HALF}),
        ("absorb", {}, {"absorb": 30}, {70: 1}),
        ("absorb", {}, {"absorb": 130}, {0: 1}),
    ],
)
def test_each_stage_travels_alone(stage, bear, robot, expected):
    assert odds(assemble(stage), bear, **robot) == expected


def test_caps_and_factors_are_settings():
    rules = assemble(*STAGES, evasion_cap=12.5, critical_factor=1.5, resistance_cap=10)
    found = odds(rules, {"crit_chance": 100}, evasion=40, physical_resistance=40)
    assert found == {0: Fraction(1, 8), 135: Fraction(7, 8)}
    assert caps(rules) == {
        **{"evasion": Fraction(25, 2), "block": 50, "crit_chance": 100},
        **{"physical_resistance": 10, "magic_resistance": 10},
    }
    assert caps(assemble("armour")) == {}


def test_the_stages_run_in_the_rulebooks_order_and_round_each_time():
    state = start(ALL, {"crit_chance": 10}, evasion=10, armour=20, physical_resistance=10, block=10, absorb=9)
    (hit,) = ALL.step(state, "bear: attack", trace=True, rng=rw.ScriptedRng([False, True, False])).events
    assert [(stage.rule, stage.amount) for stage in hit["stages"] if stage.rule.startswith("damage.")] == [
        *(("damage.evasion", 1), ("damage.critical", 200), ("damage.armour", 166)),
        *(("damage.resistance", 149), ("damage.block", 149), ("damage.absorb", 140), ("damage.life", 140)),
    ]
    assert str(hit) == "bear critically hits robot for 140 (9 more absorbed), leaving 859."


@pytest.mark.parametrize(
    ("stat", "dice", "outcome", "left"),
    [("evasion", [True], "evaded", 130), ("block", [True], "blocked", 130), ("armour", [], "absorbed", 40)],
)
def test_a_stopped_hit_says_why_and_only_absorbing_spends_the_shield(stat, dice, outcome, left):
    end = ALL.step(start(ALL, absorb=130, **{stat: 10}), "bear: attack", rng=rw.ScriptedRng(dice))
    assert (end.events[0]["outcome"], end.events[0].rule[:10]) == (outcome, f"damage.{outcome[:3]}")
    assert ALL.view(end.state)["units"]["robot"]["absorb"] == left


def dealt(state, *arguments, **keywords):
    def strike(turn):
        return deal(turn, Hit(turn.units["bear"], turn.units["robot"], *arguments, **keywords), trace=True)

    (branch,) = ALL.query(state, lambda turn, _: turn.explore(strike), None)
    return branch.value


def test_what_is_no_attack_rolls_nothing_and_explains_itself():
    state = start(ALL, {"crit_chance": 50}, evasion=50, block=50, armour=25, magic_resistance=50)
    hit = dealt(state, 40, "spell", damage_type=MAGIC)
    assert hit.explain() == "base: 40\ndamage.armour (reduce): 32\ndamage.resistance (reduce): 16"


def test_scaling_neither_raises_nothing_to_one_nor_takes_a_float():
    hit = dealt(start(ALL, armour=100), 0, "poison")
    assert hit.amount == 0
    hit.amount = 10
    with pytest.raises(rw.RuleError, match="exact"):
        hit.scale(0.7)


@pytest.mark.filterwarnings("ignore:skirmish")
@pytest.mark.slow
def test_the_skirmish_with_every_stage_obeys_the_laws():
    assert check_rules(rw.assemble("skirmish", add=["damage"]), games=3).calls


def multiplied_by(factor):
    @rw.rule(damage_stage, phase="amount")
    def multiply(turn, hit):
        """It multiplies the amount itself."""
        hit.amount *= factor

    return assemble("absorb").changed(add=[multiply])


@pytest.mark.parametrize(
    ("factor", "absorb", "left"),
    [(Fraction(2, 3), 0, 933), (Fraction(2, 3), 70, 999), (Fraction(1, 900), 0, 998)],
)
def test_a_fractional_amount_is_rounded_down_and_saves(factor, absorb, left):
    rules = multiplied_by(factor)
    state = rules.step(start(rules, absorb=absorb), "bear: attack").state
    assert rules.load(rules.dump(state)).units["robot"][HP] == left


def test_a_float_amount_is_refused_with_the_rules_that_may_have_set_it():
    rules = multiplied_by(1.5)
    with pytest.raises(rw.RuleError, match=r"exact, not 150\.0.*local\.multiply"):
        rules.step(start(rules), "bear: attack")


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"attacker": None, "hp": None, "details": None}, "Someone hits robot for 100."),
        ({"target": None, "hp": None}, "bear hits someone for 100."),
        ({"target": None, "hp": None, "source": "poison"}, "Someone loses 100 to poison."),
        ({"attacker": None, "outcome": "blocked"}, "Someone's attack on robot is blocked."),
        ({"outcome": "missed", "details": {"roll": 2}}, "bear misses robot. The die shows 2."),
        ({"tags": ["backstab"]}, "bear hits robot for 100 (backstab), leaving 899."),
    ],
)
def test_the_sentence_of_a_hit(changes, sentence):
    (hit,) = ALL.step(start(ALL), "bear: attack").events
    assert ALL.declared(rw.EventType)["hit"].sentence({**hit.fields, **changes}) == sentence
