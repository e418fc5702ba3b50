"""The stages of a turn, ruling by ruling."""

import pytest

from campaign.table import RULES, Table

STAR = "X-A X-B X-C X-D A-B"
SEAS = "PA-Mar1 Mar1-PB PA-Mar2 Mar2-PB Mar1-Mar3 Mar2-Mar4 Mar3-PC PA-A"
SAIL = ("E1: A PB", "F1: C E1", "F2: C E1")


def with_setting(name, value):
    return RULES.changed(settings={f"campaign.{name}": value})


def test_attackers_never_add_up_and_leave_an_undefended_occupant_in_place():
    table = Table({"R": {"E1": "A", "E2": "C"}, "B": {"E3": "X", "E4": "D"}}, STAR)
    table.play("E1: A X", "E2: A X", "E3: S E4")
    assert table.at("E1", "E2", "E3") == ["A", "C", "X"]
    assert table.event("E1")["result"] == "standoff"


def test_enemies_never_swap_but_friends_do():
    table = Table({"R": {"E1": "A"}, "B": {"E2": "X"}}, STAR).play("E1: A X", "E2: A A")
    assert table.at("E1", "E2") == ["A", "X"]
    assert table.event("E1")["result"] == "head_to_head"
    assert Table({"R": {"E1": "A", "E2": "X"}}, STAR).play("E1: A X", "E2: A A").at("E1", "E2") == ["X", "A"]


def test_the_loser_head_to_head_keeps_nobody_out_of_the_winners_province():
    table = Table({"R": {"E1": "A", "E3": "C"}, "B": {"E2": "X"}, "G": {"E4": "B"}}, STAR)
    table.play("E1: A X", "E3: S E1", "E2: A A", "E4: A A")
    assert table.at("E1", "E2", "E4") == ["X", None, "A"]


def test_a_ring_turns_unless_one_of_its_units_fails():
    units, ring = (
        {"R": {"E1": "A", "E2": "B", "E3": "X"}, "B": {"E4": "C"}},
        ("E1: A B", "E2: A X", "E3: A A"),
    )
    assert Table(units, STAR).play(*ring).at("E1", "E2", "E3") == ["B", "X", "A"]
    table = Table(units, STAR).play(*ring, "E4: A X")
    assert table.at("E1", "E2", "E3", "E4") == ["A", "B", "X", "C"]
    assert [table.event(name)["result"] for name in ("E1", "E3")] == ["blocked", "blocked"]


def test_a_side_cuts_none_of_its_own_supports():
    table = Table({"R": {"E1": "A", "E2": "B", "E3": "C"}, "B": {"E4": "X"}}, f"{STAR} B-C")
    assert table.play("E1: A X", "E2: S E1", "E3: A B").at("E1", "E4") == ["X", None]


def test_a_side_may_help_to_dislodge_its_own_unit():
    table = Table({"R": {"E1": "A"}, "B": {"E2": "X", "E3": "B"}}, STAR).play("E1: A X", "E3: S E1")
    assert table.at("E1", "E2") == ["X", None]


@pytest.mark.parametrize(("order", "result"), [("E2: S E1", "not_as_ordered"), ("E2: A D", "out_of_reach")])
def test_void_supports(order, result):
    table = Table({"R": {"E1": "A", "E2": "X"}}, STAR).play("E1: S E2", order)
    assert (table.event("E1")["result"], table.event("E1")["succeeded"]) == (result, False)


@pytest.mark.parametrize(("saves", "end"), [(False, "PA"), (True, "PB")])
def test_a_second_route_saves_a_convoy_only_by_a_setting(saves, end):
    units = {"R": {"E1": "PA", "F1": "Mar1", "F2": "Mar2"}, "B": {"F3": "Mar3"}}
    table = Table(units, SEAS, rules=with_setting("spare_route_saves_convoy", saves))
    assert table.play(*SAIL, "F3: A Mar1").at("E1") == end
    assert table.event("F1")["result"] == "broken"
    assert table.event("F2")["result"] == ("carried" if saves else "convoy_broken")


def test_an_attack_that_fails_still_breaks_a_convoy_but_ones_own_does_not():
    units = {"R": {"E1": "PA", "F1": "Mar1", "F4": "PB"}, "B": {"F3": "Mar3"}}
    table = Table(units, SEAS).play(*SAIL[:2], "F3: A Mar1", "F4: A Mar1")
    assert table.at("F1", "F3") == ["Mar1", "Mar3"]
    assert table.event("E1")["broken_by"] == ("F3 (B)",)
    table = Table({"R": {"E1": "PA", "F1": "Mar1", "F3": "Mar3"}}, SEAS)
    assert table.play(*SAIL[:2], "F3: A Mar1").at("E1") == "PB"


def test_the_convoy_is_every_fleet_linked_to_a_chain_and_no_other():
    units = {"R": {"E1": "PA", "F1": "Mar1", "F2": "Mar3"}, "B": {"F3": "PC"}}
    assert Table(units, SEAS).play(*SAIL, "F3: A Mar3").at("E1") == "PA"
    units = {"R": {"E1": "PA", "F1": "Mar1", "F2": "Mar4"}, "B": {"F3": "Mar2"}}
    assert Table(units, SEAS).play(*SAIL, "F3: A Mar4").at("E1") == "PB"


def test_a_stranded_army_holds_for_every_purpose():
    units = {"R": {"E1": "PA", "F1": "Mar1", "F2": "Mar2"}, "B": {"E2": "A", "E3": "PB", "E4": "B"}}
    table = Table(units, f"{SEAS} PB-B").play("E1: A PB", "F2: S E1", "E2: A PA", "E3: S E4")
    assert table.event("E2")["against"] == 2
    assert table.event("E3")["result"] == "given"


def test_an_advance_to_an_adjacent_province_goes_overland():
    table = Table({"R": {"E1": "PA", "F1": "Mar1"}, "B": {"E2": "PB"}}, f"{SEAS} PA-PB")
    assert table.play(*SAIL[:2], "E2: A PA").at("E1", "E2") == ["PA", "PB"]
    assert table.event("F1")["result"] == "not_as_ordered"


def fortress(blue, red, **keys):
    return Table({"R": red, "B": {"G1": "X", **blue}}, STAR, "X", {"B": ["Villa X"]}, **keys)


def test_a_garrison_defends_and_stays_in_its_city_when_beaten():
    assert fortress({}, {"E1": "A"}).play("E1: A X").at("E1") == "A"
    assert fortress({}, {"E1": "A", "E2": "B"}).play("E1: A X", "E2: S E1").at("E1", "G1") == ["X", "X"]
    assert (
        fortress({}, {"E1": "A"}, rules=with_setting("garrisons_defend", False)).play("E1: A X").at("E1")
        == "X"
    )


def test_a_garrison_adds_to_its_field_unit_with_the_supports_of_both():
    table = fortress({"E2": "X", "E3": "C", "E4": "D"}, {"E1": "A"}).play("E1: A X", "E3: S E2", "E4: S G1")
    assert table.event("E1")["against"] == 4


def test_a_garrison_under_an_enemy_counts_for_nothing():
    table = fortress({"E3": "C"}, {"E1": "X", "E2": "A"}).play("E1: A B", "E2: A X", "E3: S G1")
    assert table.at("E1", "E2") == ["B", "X"]


def test_a_garrison_stays_one_while_a_field_unit_stands_in_its_province():
    table = fortress({"E1": "X"}, {}).play("G1: Convert army")
    assert (table.kind("G1"), table.event("G1")["result"]) == ("garrison", "occupied")
    assert table.play("G1: Convert army", "E1: A A").kind("G1") == "army"


def test_a_dislodged_unit_does_not_convert():
    table = Table({"R": {"E1": "A", "E2": "B"}, "B": {"E3": "P"}}, "P-A P-B P-C")
    table.play("E1: A P", "E2: S E1", "E3: Convert fleet; retreat C")
    assert (table.at("E3"), table.kind("E3")) == ("C", "army")


def rout(order, **keys):
    units = {"R": {"E1": "A", "E2": "B", "G1": "C"}, "B": {"E3": "X"}}
    table = Table(units, f"{STAR} X-Mar1 X-Ávila D-Far", "C", {"R": ["Villa C"]}, **keys)
    return table.play("E1: A X", "E2: S E1", order)


def test_a_retreat_takes_the_first_open_province_on_its_list():
    table = rout("E3: H; retirada Far, Mar1, B, C, D, A")
    assert table.at("E3") == "D"
    assert [event["province"] for event in table.of_type("retreat_barred")] == ["Far", "Mar1", "B", "C"]
    assert rout("E3: H; retirada A").at("E3") == "A"


def test_a_unit_without_a_list_is_destroyed_unless_retreats_are_automatic():
    table = rout("E3: H")
    assert table.at("E3") is None
    assert [event["unit"] for event in table.of_type("destroyed")] == ["E3 (B)"]
    automatic = with_setting("automatic_retreats", True)
    assert rout("E3: H", rules=automatic).at("E3") == "A"
    assert rout("E3: H; retirada B", rules=automatic).at("E3") is None


def test_a_province_that_several_pick_is_closed_and_they_pick_again():
    units = {"R": {"E1": "A", "E2": "B", "E3": "C"}, "B": {"E4": "X", "E5": "Y"}}
    table = Table(units, "X-A Y-B X-Z Y-Z X-Y X-W Y-C")
    table.play("E1: A X", "E2: A Y", "E3: S E2", "E4: S E5; retirada Z, W", "E5: H; retirada Z")
    assert table.at("E4", "E5") == ["W", None]


def test_a_city_falls_with_its_garrison():
    table = fortress({}, {"E1": "X"}).play("E1: Besiege X").play("E1: Besiege Villa X")
    assert (table.city("Villa X"), table.at("G1")) == (("R", 0), None)
    assert table.of_type("destroyed")[0]["unit"] == "G1 (B)"
    assert table.refusal("E1: Besiege X").code == "own_city"


def test_a_siege_ends_when_the_besieger_is_dislodged():
    table = fortress({"E2": "A", "E3": "B"}, {"E1": "X"}).play("E1: Besiege X")
    table.play("E1: Besiege X", "E2: A X", "E3: S E2")
    assert (table.city("Villa X"), table.of_type("siege_reset")[0]["why"]) == (("B", 0), "dislodged")


def test_a_recruit_costs_a_reserve_and_sets_a_siege_back():
    table = fortress({}, {"E1": "X"}).play("E1: Besiege X").play("E1: Besiege X", "B: Recruit X")
    assert (table.city("Villa X"), table.of_type("siege_reset")[0]["why"]) == (("B", 1), "recruit")
    assert table.event("B")["result"] == "reinforced"
    assert table.refusal("B: Recruit X").code == "no_reserves"


def test_a_recruit_takes_the_lowest_free_number_and_defends_at_once():
    units = {"B": {"Guarnición 1": "C", "Guarnición 3": "D"}, "R": {"E1": "A"}}
    table = Table(units, STAR, "X C D", {"B": ["Villa X", "Villa C", "Villa D"]}, reserves=2)
    assert table.refusal(["B: Recruit X", "B: Recruit C"]).code == "too_many_orders"
    assert table.play("B: Recruit X", "E1: A X").at("Guarnición 2", "E1") == ["X", "A"]


def test_a_province_stays_with_the_last_side_that_stood_in_it():
    table = Table({"R": {"E1": "PA", "F1": "PB"}}, SEAS).play("E1: A A", "F1: A Mar1")
    assert RULES.view(table.state)["control"] == {"A": "R", "PA": "R", "PB": "R"}


def test_the_game_ends_on_enough_cities_or_after_the_last_turn():
    table = Table({"R": {"E1": "X"}}, STAR, "X A C", {"R": ["Villa A"], "B": ["Villa C"]}, cities_to_win=2)
    assert table.play("E1: Besiege X").state.outcome is None
    assert table.play("E1: Besiege X").state.outcome.winners == ("R",)
    table = Table({"R": {"E1": "X"}}, STAR, "X A C", {"R": ["Villa A"], "B": ["Villa C"]}, turn_limit=2)
    state = table.play().play().state
    assert (state.turn, state.outcome.winners) == (2, ("R", "B"))


def test_alliances_limit_help_and_the_fleets_that_make_an_advance_legal():
    units = {"R": {"E1": "PA"}, "B": {"F1": "Mar1"}, "G": {"E2": "A"}}
    assert RULES.check(Table(units, SEAS).state, [*SAIL[:2], "E2: S E1"]) == []
    table = Table(units, SEAS, alliances=[["R", "G"]])
    assert [r.code for r in RULES.check(table.state, [*SAIL[:2], "E2: S E1"])] == ["no_convoy", "not_allied"]
    assert Table(units, SEAS, alliances=[]).refusal("E2: S E1").code == "not_allied"


@pytest.mark.parametrize(
    ("order", "code"),
    [
        ("G1: A PA", "immobile"),
        ("E1: A PA", "already_there"),
        ("E1: A Mar1", "wrong_terrain"),
        ("F1: A A", "wrong_terrain"),
        ("F1: A Mar4", "not_adjacent"),
        ("E1: A PC", "no_convoy"),
        ("G1: S E1", "garrison_support"),
        ("E1: S E1", "self_support"),
        ("F2: S G1", "out_of_reach"),
        ("F2: C E1", "not_at_sea"),
        ("F1: C F2", "not_an_army"),
        ("F1: C E2", "not_coastal"),
        ("G1: Besiege A", "garrison_siege"),
        ("E1: Besiege A", "not_at_city"),
        ("B: Recruit A", "city_not_owned"),
        ("G1: H; retreat PA", "cannot_retreat"),
    ],
)
def test_refusals(order, code):
    units = {"R": {"E1": "PA", "E2": "A", "G1": "A", "F1": "Mar1", "F2": "PC"}, "B": {}}
    assert Table(units, SEAS, "A", {"R": ["Villa A"]}).refusal(order).code == code


def test_removing_convoys_removes_them_everywhere():
    table = Table(
        {"R": {"E1": "PA", "F1": "Mar1", "E2": "B"}},
        f"{SEAS} PB-B",
        rules=RULES.changed(without="provinces.convoy"),
    )
    assert [table.refusal(order).code for order in (*SAIL[:2], "E2: S E1")] == [
        "no_convoy",
        "unknown_verb",
        "out_of_reach",
    ]
    assert not [text for name in ("E1", "F1") for text in table.listed(name) if "Convoy" in text]
    assert "E1 (R): Avanzar a PB" not in table.listed("E1")
