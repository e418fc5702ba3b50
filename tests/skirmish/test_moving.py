import pytest

import rulewright as rw
from skirmish.table import Table, unit

WAYS = ["n", "ne", "se", "s", "sw", "nw"]


@pytest.mark.parametrize(("start", "ends"), [("c3", "c2 d2 d3 c4 b3 b2"), ("d3", "d2 e3 e4 d4 c4 c3")])
def test_each_direction_leads_to_its_cell_and_sets_the_facing(start, ends):
    for way, end in zip(WAYS, ends.split(), strict=True):
        fox = Table(unit("fox", start, "s")).play(f"fox: move {way}")["fox"]
        assert (fox["at"], fox["facing"]) == (end, way)


@pytest.mark.parametrize(
    ("kind", "side", "lives", "steps"),
    [
        ("fox", "animals", 2, 2),
        ("ally", "animals", 3, 2),
        ("bear", "animals", 2, 2),
        ("opossum", "animals", 2, 2),
        ("moose", "animals", 2, 3),
        ("duck", "animals", 1, 2),
        ("robot", "robots", 3, 2),
    ],
)
def test_the_table_of_kinds(kind, side, lives, steps):
    table = Table(unit(kind, "c1"))
    assert (table[kind]["side"], table[kind]["hp"]) == (side, lives)
    assert table.accepts(f"{kind}: move" + " s" * steps)
    refusal = table.refusal(f"{kind}: move" + " s" * (steps + 1))
    assert (refusal.code, refusal.fields["limit"]) == ("too_far", steps)


def test_the_duck_takes_three_steps_only_if_the_last_cell_is_water():
    assert Table(unit("duck", "c1"), terrain={"c4": "W"}).play("duck: move s s s")["duck"]["at"] == "c4"
    lake = {"c1": "W", "c2": "W", "c3": "W"}
    assert Table(unit("duck", "c1"), terrain=lake).refusal("duck: move s s s").code == "too_far"
    assert Table(unit("duck", "c1"), terrain={"c5": "W"}).refusal("duck: move s s s s").code == "too_far"


@pytest.mark.parametrize("mountain", ["c1", "c2", "c3"])
def test_a_robot_that_starts_on_or_enters_a_mountain_takes_one_step_in_all(mountain):
    table = Table(unit("robot", "c1"), terrain={mountain: "M"})
    assert table.accepts("robot: move s")
    refusal = table.refusal("robot: move s s")
    assert (refusal.code, refusal.rule) == ("slowed", "skirmish.climb")


def test_forest_and_water_slow_no_robot_and_mountains_slow_no_animal():
    assert Table(unit("robot", "c1"), terrain={"c2": "F", "c3": "W"}).accepts("robot: move s s")
    assert Table(unit("bear", "c1"), terrain={"c2": "M", "c3": "M"}).accepts("bear: move s s")


def test_a_path_may_double_back_over_its_start_which_is_the_only_way_to_turn():
    table = Table(unit("moose", "c3", "n"))
    assert table.accepts("moose: move n s s")
    assert table.refusal("moose: face s").code == "unknown_action"
    moose = table.play("moose: move n s")["moose"]
    assert (moose["at"], moose["facing"]) == ("c3", "s")


def test_no_step_leaves_the_board_or_crosses_a_unit():
    table = Table(unit("fox", "a1"), unit("bear", "a2"), terrain={"b1": "-"})
    assert table.refusal("fox: move n").message == "Step 1 leaves the board: there is no cell n of a1."
    assert table.refusal("fox: move se").code == "off_board"
    assert table.refusal("fox: move s s").message == "Step 1 enters a2, where bear stands. Go round it."
    assert table.listed() == ["fox: wait"]


def test_an_illegal_order_is_refused_whole_and_the_duck_tries_again():
    table = Table(unit("duck", "a2"))
    with pytest.raises(rw.IllegalOrder):
        table.play("duck: move n n")
    assert table["duck"]["at"] == "a2"
    assert table.play("duck: move n")["duck"]["at"] == "a1"


def test_listing_has_one_order_for_each_end_and_facing():
    # Staying, 6 single steps and 36 pairs, less the pair that comes back facing as it began.
    assert len(Table(unit("fox", "d4")).listed()) == 1 + 6 + 36 - 1
    # Each of the 19 cells within two steps has 6 exits.
    assert len(Table(unit("moose", "d4"), unit("duck", "a1")).listed()) == 19 * 6


def test_the_moose_goes_round_a_unit_in_its_way():
    table = Table(unit("moose", "c3"), unit("bear", "d3"))
    assert "moose: move s se s" in table.listed()
    assert table.refusal("moose: move se s s").code == "occupied"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("zorro: mover so no; atacar", "fox: move sw nw; attack"),
        ("Robot aliado: escudo Pato", "ally: shield duck"),
        ("ZARIGÜEYA: esperar", "opossum: wait"),
        ("oso:atacar", "bear: attack"),
        ("alce : MOVE n, ne", "moose: move n ne"),
        ("robot enemigo: move s; wait", "robot-9: move s"),
        ("move n", "fox: move n"),
        ("el zorro: mover al norte y luego hacia el noreste", "fox: move n ne"),
        ("the fox: move to the north, then ne", "fox: move n ne"),
        ("aliado: escudo al pato", "ally: shield duck"),
        ("aliado: escudo a la zarigüeya", "ally: shield opossum"),
    ],
)
def test_notation(written, meant):
    kinds = ["fox", "ally", "bear", "opossum", "moose"]
    table = Table(*(unit(kind, f"a{row}") for row, kind in enumerate(kinds, 1)))
    order = table.rules.parse(table.state, written)
    assert str(order) == meant
    assert table.rules.parse(table.state, meant) == order


@pytest.mark.parametrize(
    ("text", "code", "hint"),
    [
        ("fxo: wait", "unknown_unit", "Did you mean 'fox'?"),
        ("robot: wait", "unknown_unit", "Say which: robot-1, robot-2."),
        ("fox: move e", "unknown_direction", "Use n, ne"),
        ("fox: mover al", "unknown_direction", "'al' is not a direction"),
        ("the robot: wait", "unknown_unit", "Say which: robot-1, robot-2."),
        ("fox: atack", "unknown_action", "Did you mean 'attack'?"),
        ("fox: attack; move n", "bad_form", "fox: move n ne; attack"),
        ("fox: attack robot-1", "bad_form", "'fox: attack'"),
        ("fox: shield", "bad_form", "'fox: shield fox'"),
        ("fox:", "unreadable", "not an order"),
        ("duck: wait", "out_of_turn", "waits for fox"),
    ],
)
def test_text_that_is_wrong_says_how(text, code, hint):
    refusal = Table(unit("fox", "c3"), unit("robot-1", "a1"), unit("robot-2", "a2")).refusal(text)
    assert refusal.code == code
    assert hint in refusal.message


def test_describe_spares_an_interface_the_notation():
    table = Table(unit("fox", "c4"), unit("robot", "c2"))
    assert table.rules.describe(table.state, "fox: move n; attack") == {
        "type": "attack",
        "actor": "fox",
        "text": "fox: move n; attack",
        "path": ["n"],
        "cells": ["c3"],
        "destination": "c3",
        "facing": "n",
        "target": "robot",
    }
