"""What a client needs to tell an outing, and rules that react to it."""

import pytest

import rulewright as rw
from expedition.table import RULES, Fight, fight, mistakes, scenario
from rulewright import hooks
from rulewright_damage import HP

CRYPT = RULES.scenario("crypt").data


def crypt(outing=(), **hero):
    return CRYPT | {"hero": CRYPT["hero"] | hero, "outing": CRYPT["outing"] | dict(outing)}


def test_the_story_names_the_hero_and_explains_mana_and_the_lost_reward():
    outing = Fight(crypt(name="Inés"))
    story = [str(event) for event in outing.events]
    assert story[1:5] == [
        "Inés casts Bolt, and has 30 mana.",
        "Skeleton 1 loses 37 to Bolt, leaving 111.",
        "Inés hits Skeleton 1 for 30, leaving 81. The swing costs 2 mana, leaving 28.",
        "Skeleton 1 hits Inés for 15, leaving 105.",
    ]
    assert sum(line.endswith("Out of mana, the swing is weaker.") for line in story) == 5
    assert story[-2] == (
        "Inés returns after 14 turns, with 2 kills, 10 gold and 16 xp. "
        "The reward of 100 gold and 50 xp is lost, since it is only for reaching the end."
    )
    assert not any("hero" in line.lower() for line in story)


def test_the_story_explains_a_reward_that_is_paid():
    assert str(Fight(crypt(hp=999)).events[-2]).endswith(
        "115 gold and 74 xp. That includes the reward of 100 gold and 50 xp for reaching the end."
    )


def test_a_name_is_only_text():
    assert str(Fight(crypt(name="{hp}\n\x1b[2J")).events[1]) == r"{hp} \x1b[2J casts Bolt, and has 30 mana."


def test_a_named_hero_who_left_under_the_first_release_keeps_its_digest():
    stored = rw.Match(RULES, crypt(name="Inés"), 1).dump()
    assert stored["scenario"].pop("named_story") and stored["state"]["fields"].pop("hero_name")  # noqa: PT018
    match = rw.Match.load(stored)
    assert str(match.play().events[1]).startswith("The hero casts")
    match.verify(commitment=RULES.view(RULES.start(crypt(name="Inés"), 1))["commitment"])


@pytest.mark.parametrize(("minutes", "share"), [(None, 300_000), (1, 20_000), (0, 0)])
def test_events_are_paced_over_the_timer(minutes, share):
    outing = Fight(crypt({"duration_minutes": minutes}, hp=999))
    times = [event["time_ms"] for event in outing.events[:-1]]
    assert times == sorted(times)
    assert outing.each("encounter_began", "time_ms") == [0, share, 2 * share]
    assert outing.each("killed", "time_ms")[0] == 4 * share // 50  # On the fourth turn.
    assert times[-1] == 3 * share


def test_to_fall_is_to_come_back_sooner():
    outing = Fight(CRYPT)
    assert outing.each("fell", "time_ms") == outing.each("returned", "time_ms") == [600_000 + 6 * 6000]


def test_a_long_fight_stays_within_its_share():
    assert max(event["time_ms"] for event in fight({"physical_damage": 1}).events[:-1]) == 300_000


def test_a_shortened_outing_has_the_same_encounters():
    whole = RULES.scenario("mage").data
    short = whole | {"outing": {"name": "old road", "patch": True, "duration_minutes": 1}}
    assert Fight(short).result == Fight(whole).result
    assert RULES.scenario(short).data["outing"] == whole["outing"] | {"duration_minutes": 1}


def test_the_hosts_data_reaches_the_view_the_events_and_the_save():
    loot, prize = {"id": 7, "drop": {"chance": 0.5}}, {"items": ["Ruby"]}
    data = scenario(
        {"gear": [{"data": {"price": 9}}]}, {"data": loot}, reward={"data": prize}, data={"id": "x"}
    )
    match = rw.Match(RULES, data)
    assert RULES.load(RULES.dump(match.state)) == match.state
    assert RULES.view(match.state)["outing"]["data"] == {"id": "x"}
    told = [event["fields"].get("data") for event in match.play().events_for("hero")]
    assert [*filter(None, told)] == [{"id": 7, "drop": {"chance": "1/2"}}, prize]
    rw.Match.load(match.dump()).verify()
    assert "data" not in fight({"hp": 1}, reward={"data": prize}).events[-2].fields


def test_only_a_weapon_has_a_style():
    assert "Only a weapon" in mistakes(scenario({"style": "ranged"}))["hero.style"]


@pytest.mark.parametrize("options", [{}, {"events": False}, {"trace": True}])
def test_healing_on_a_kill_carries_the_hero_through(options):
    @rw.rule(hooks.on_event, on="killed")
    def feast(turn, event):
        """A kill restores 30 life."""
        turn.units["hero"][HP] += 30

    data, rules = scenario({"hp": 50}, design_minutes=15), RULES.changed(add=[feast])
    assert not Fight(data).result["completed"]
    result = rules.view(rules.step(rules.start(data), **options).state)["result"]
    assert (result["completed"], result["hp"]) == (True, 40)  # 40 lost, 30 healed and 10 rested each time.


def test_a_trigger_on_a_hit_ends_the_fight_before_the_next_swing():
    @rw.rule(hooks.on_event, on="hit")
    def execute(turn, event):
        """A monster that is hit dies."""
        turn.units[event["target"]][HP] = 0

    outing = fight({"attack_speed": 3}, rules=RULES.changed(add=[execute]))
    assert (outing.dealt, outing.result["kills"]) == ([20], 1)
