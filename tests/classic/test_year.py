"""Phases, retreats, adjustments, scenarios and the end of the game."""

import pytest

import rulewright as rw
from classic.table import RULES, Table
from rulewright import bots
from rulewright.testing import check_rules

WINTER = "winter-adjustment"


def routed(**keys):
    table = Table(france="A par, A gas", germany="A bur", **keys)
    return table.play("A par - bur", "A gas S A par - bur")


def test_a_dislodged_unit_waits_for_its_retreat():
    table = routed()
    assert table.view["phase"] == "spring-retreat"
    assert (table.view["units"]["germany-1"]["at"], table.view["units"]["germany-1"]["dislodged"]) == (
        "bur",
        True,
    )
    assert table.listed() == [*(f"A bur R {end}" for end in ("bel", "mar", "mun", "pic", "ruh")), "A bur D"]
    assert table.refusal("A bur R par").code == "retreat_barred"
    assert table.refusal("A bur H").code == "wrong_phase"
    assert table.play("A bur - mun").units["germany"] == ["A mun"]
    assert (table.view["phase"], table.dislodged) == ("fall-movement", {})


def test_a_unit_that_does_not_retreat_is_destroyed():
    table = routed().play()
    assert "germany" not in table.units
    assert [event["unit"] for event in table.events if event.type == "destroyed"] == ["germany-1"]


def test_centres_change_hands_only_once_the_fall_retreats_are_over():
    table = routed(phase="fall-movement", centres={"france": ["mar", "par"]})
    assert table.view["centres"] == {"france": ["mar", "par"]}
    assert table.play("A bur R mar").view["centres"] == {"france": ["par"], "germany": ["mar"]}
    assert (table.view["phase"], RULES.actors(table.state)) == (WINTER, ("france",))


def test_winter_is_skipped_when_nobody_can_build():
    table = Table(phase="fall-movement", centres={"france": ["par", "spa"]}, france="A par").play()
    assert (table.view["phase"], table.view["year"]) == ("spring-movement", 1902)


def russia(rules=RULES):
    return Table(rules, WINTER, {"russia": ["mos", "rum", "stp", "war"]}, russia="A war")


def test_builds():
    table = russia()
    assert table.listed() == ["A mos B", "A stp B", "F stp/nc B", "F stp/sc B", "russia: waive"]
    assert RULES.max_orders(table.state, "russia") == 2
    codes = [table.refusal(text).code for text in ("A war B", "A rum B", "F mos B", "F stp B", "A war D")]
    assert codes == ["not_a_site", "not_a_site", "cannot_stand", "missing_coast", "no_disband_due"]
    assert table.refusal(["A stp B", "F stp/nc B"]).code == "repeated_adjustment"
    table.play("russia: waive", "Build F St Petersburg (nc)", "A mos B", lenient=True)
    assert table.units == {"russia": ["A war", "F stp/nc"]}


def test_a_setting_allows_builds_in_any_centre():
    assert "F rum B" in russia(RULES.changed(settings={"classic.build_anywhere": True})).listed()


def test_no_id_is_used_twice():
    table = Table(phase=WINTER, centres={"france": ["par"]}, france="A bur, A gas").play("A gas D")
    table.play("A bur - bel").play().play("A par B")
    assert list(table.state.units) == ["france-1", "france-3"]


def test_eighteen_centres_win():
    centres = [centre for centre in RULES.start().board.centres if centre != "tun"][:17]
    table = Table(centres={"italy": centres}, italy="F ion").play("F ion - tun")
    assert table.state.outcome is None
    assert table.play().state.outcome.winners == ("italy",)


def test_the_last_year_ends_the_game_for_the_most_centres():
    assert RULES.view(RULES.start())["last_year"] == 1920
    state = RULES.step(RULES.start({"year": 1905, "last_year": 1905})).state
    assert state.outcome is None
    view = RULES.view(RULES.step(state).state)
    assert (view["year"], view["outcome"]["winners"]) == (1905, ["russia"])


def test_a_scenarios_mistakes_are_reported_together():
    scenario = {
        "yaer": 1901,
        "units": {"england": ["F lon", "A lon", "A nth", "F spa", "Wales", "A Lundon"], "frnace": ["A par"]},
        "centres": {"england": ["lon", "wal"], "italy": ["lon"]},
    }
    with pytest.raises(rw.InvalidData) as error:
        RULES.start(scenario)
    problems = dict(error.value.problems)
    expected = {f"units.england[{index}]" for index in range(1, 6)}
    assert problems.keys() == expected | {"yaer", "units.frnace", "centres.england[1]", "centres.italy[0]"}
    assert "'London'" in problems["units.england[5]"]
    assert "'france'" in problems["units.frnace"]


def test_a_hosts_own_units_keep_their_ids():
    state = RULES.start({}, units=[rw.UnitEntry("armada", "fleet", "spa/sc", "France")])
    assert RULES.step(state, "F spa - wes").state.units["armada"].at == "wes"


def test_a_retreat_phase_survives_a_dump_and_a_damaged_one_is_refused():
    state = routed().state
    dump = RULES.dump(state)
    assert RULES.load(dump) == state
    dump["units"][-1]["fields"]["retreats"] = ["gas"]
    with pytest.raises(rw.InvalidData, match="cannot retreat"):
        RULES.load(dump)


@pytest.mark.parametrize("side", ["england", "austria"])
def test_greedy_beats_six_random_powers(side):
    state = RULES.start({"last_year": 1906}, seed=1)
    while state.outcome is None:
        powers = dict.fromkeys(map(state.side_of, RULES.actors(state)))
        orders = {p: bots.choose(RULES, state, p, "greedy" if p == side else "random") for p in powers}
        state = RULES.step(state, orders).state
    assert state.outcome.winners == (side,)


@pytest.mark.filterwarnings("ignore:.*every law holds")
@pytest.mark.slow
def test_the_laws_of_any_rule_set():
    assert check_rules(RULES, games=5).events["advance"]
