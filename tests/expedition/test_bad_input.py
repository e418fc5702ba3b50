import contextlib
import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright as rw
import rulewright_expedition as expedition
from expedition.table import RULES, Fight, beast, mage, mistakes, scenario, spell


@pytest.mark.parametrize(
    ("data", "place", "words"),
    [
        (scenario({"hp": True}), "hero.hp", "whole number"),
        (scenario({"hp": 0}), "hero.hp", "some life"),
        (scenario({"mana": 1.5}), "hero.mana", "1 or 2"),
        (scenario({"gear": [{"mana_regen": 0.5}]}), "hero.gear[0].mana_regen", "whole"),
        (scenario({"armour": float("nan")}), "hero.armour", "number"),
        (scenario({"armour": -100}), "hero.armour", "at least 0"),
        (scenario({"max_hp": 5}), "hero.max_hp", "give `hp`"),
        (scenario({"strenght": 5}), "hero.strenght", "'strength'"),
        (scenario({"weapon": "Lonbow"}), "hero.weapon", "'Longbow'"),
        (scenario({"weapon": {"style": "magik"}}), "hero.weapon.style", "'magic'"),
        (scenario({"weapon": {"attack_speed": -2}}), "hero.attack_speed", "below 0"),
        (scenario({"weapon": {"family_bonus": {"a": 1, "A": 2}}}), "hero.weapon.family_bonus.a", "twice"),
        (scenario({"gear": [{"armour": f"1/{10**40 + n}"} for n in (1, 3)]}), "hero.gear", "too fine"),
        (scenario(mage(spell("heal", cost=0.5))), "hero.spells[0].cost", "whole"),
        (scenario({}, {"damage": f"1/{10**99}"}), "outing.monsters[0].damage", "digits"),
        (scenario({}, {"damage_type": "magik"}), "outing.monsters[0].damage_type", "'magic'"),
        (scenario({}, {"attack_speed": 2}), "outing.monsters[0].attack_speed", "Only the hero"),
        (scenario({}, {"name": "Ox\nhero wins"}), "outing.monsters[0].name", "one line"),
        (scenario(monsters=[]), "outing.monsters", "at least one"),
        (scenario(level=0), "outing.level", "at least 1"),
        (scenario() | {"families": {"beast": {"armor": 1}}}, "families.beast.armor", "'armour'"),
        ({"hero": {"hp": 1}}, "outing", "required"),
    ],
)
def test_a_mistake_is_refused_with_its_place_and_its_fix(data, place, words):
    found = mistakes(data)
    assert list(found) == [place]
    assert words in found[place]


def test_a_scenarios_mistakes_come_together():
    data = scenario({"agility": "x", "weapon": "Lonbow", "spells": [spell("hex")]}, {"damage_type": "fire"})
    assert mistakes(data).keys() == {
        *("hero.agility", "hero.weapon", "hero.spells[0].kind", "outing.monsters[0].damage_type")
    }


@pytest.mark.parametrize(
    ("data", "limit"),
    [
        (scenario(design_minutes=10**9), "encounters"),
        (scenario({"attack_speed": 10**9}), "swings"),
        (scenario({"gear": ["Kite shield"] * 1001}), "entries"),
        (scenario(monsters=[beast()] * 1001), "entries"),
    ],
)
def test_what_is_plainly_past_a_limit_is_refused_at_the_departure(data, limit):
    with pytest.raises(rw.LimitExceeded) as caught:
        RULES.start(data)
    assert caught.value.limit == limit


def test_swings_are_counted_over_the_whole_outing():
    data = scenario(design_minutes=10)  # Ten turns and ten swings.
    assert Fight(data, rw.assemble("expedition", settings=RULES.settings, limits={"swings": 20})).result[
        "completed"
    ]
    with pytest.raises(rw.LimitExceeded, match="19 swings"):
        Fight(data, rw.assemble("expedition", settings=RULES.settings, limits={"swings": 19}))


def test_turns_without_blows_count_too():
    idle = {"expedition.max_turns": 10**9, "expedition.free_turns": 10**9}
    rules = rw.assemble("expedition", settings=idle, limits={"swings": 500})
    with pytest.raises(rw.LimitExceeded, match="swings"):
        Fight(scenario({"attack_speed": 0, "weapon": {"style": "ranged"}}), rules)


def places(data, path=()):
    items = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, value in items:
        yield (*path, key)
        yield from places(value, (*path, key))


GONE = object()
JUNK = [
    *(GONE, None, True, 0, -1, -100, 1.5, 10**9, 10**4000, float("inf"), "", "hero", "Wolf", "magic", "\0"),
    *("1/0", "-7/3", f"1/{10**150}", [], [[]], ["Wolf"], [{}], {}, {"name": 1}, {"hp": -1}),
]


def mutated(data, changes):
    data = copy.deepcopy(data)
    for path, value in changes:
        with contextlib.suppress(LookupError, TypeError):  # An earlier change may have taken the place away.
            table = data
            for key in path[:-1]:
                table = table[key]
            if value is GONE:
                del table[path[-1]]
            else:
                table[path[-1]] = copy.deepcopy(value)
    return data


SMALL = rw.assemble("expedition", limits={"swings": 300})
CATALOGUE = {
    "replace": False,
    "weapons": [{"name": "Rod", "style": "magic", "family_bonus": {"beast": 5}}],
    "spells": [spell("shield")],
    "monsters": [beast(armour=5)],
    "families": {"beast": {"block": 5}},
    "outings": [{"name": "Field", "design_minutes": 10, "monsters": ["Ox", beast(name="Yak")]}],
}
FULL = scenario(
    mage(
        "Mend", spell("damage"), weapon={"style": "magic", "family_bonus": {"beast": 5}}, gear=["Kite shield"]
    ),
    monsters=[beast(evasion=5), "Wolf"],
    reward={"gold": 1},
    level=2,
) | {"families": {"beast": {"armour": 5}}}
DEPARTED = SMALL.start(FULL, 1)
SOURCES = {
    "scenario": (FULL, SMALL.start),
    "catalogue": (
        CATALOGUE,
        lambda data: SMALL.start(
            {"catalogue": data, "hero": mage("shield", hp=99, weapon="Rod"), "outing": "Field"}, 1
        ),
    ),
    "departure": (SMALL.dump(DEPARTED), SMALL.load),
    "return": (SMALL.dump(SMALL.step(DEPARTED).state), SMALL.load),
}


def plays_or_is_refused(source, changes):
    data, begin = SOURCES[source]
    try:
        state = begin(mutated(data, changes))
        SMALL.view(state, "hero")
    except rw.RulewrightError:
        return False
    assert SMALL.load(json.loads(json.dumps(SMALL.dump(state)))) == state
    expedition.hero_sheet(SMALL, state)
    if state.outcome is None:
        expedition.damage_odds(SMALL, state)
    with contextlib.suppress(rw.LimitExceeded, rw.IllegalOrder):
        end = SMALL.step(state, "finish")
        json.dumps(end.events_for("hero"))
        assert SMALL.load(SMALL.dump(end.state)) == end.state
    return True


@pytest.mark.parametrize("source", SOURCES)
@settings(max_examples=40)
@given(data=st.data())
def test_only_rulewright_errors_come_from_mutated_input(source, data):
    change = st.tuples(st.sampled_from([*places(SOURCES[source][0])]), st.integers(0, len(JUNK) - 1))
    plays_or_is_refused(
        source, [(at, JUNK[n]) for at, n in data.draw(st.lists(change, min_size=1, max_size=3))]
    )


@pytest.mark.slow
@pytest.mark.parametrize("source", SOURCES)
def test_every_single_mutation(source):
    paths = places(SOURCES[source][0])
    assert {plays_or_is_refused(source, [(at, junk)]) for at in paths for junk in JUNK} == {True, False}
