"""The original's examples, its defence table and its five critical rules, on the map of Italy."""

import pytest

from campaign.table import RULES, Table
from rulewright_campaign import CITIES

CONVOY = (
    'Ejército 1 en Toscana → "Avanzar a Córcega" (via convoy)',
    'Flota 1 en Mar de Liguria → "Convoy Ejército 1"',
    'Flota 2 en Mar Tirreno → "Convoy Ejército 1"',
)
SIEGE = 'Ejército 1 (Florencia) en Toscana → "Asediar Florencia"'


def convoy_table(**others):
    units = {"Ejército 1": "Toscana", "Flota 1": "Mar de Liguria", "Flota 2": "Mar Tirreno"}
    return Table({"Florencia": units, **others})


def siege_table(**others):
    units = {"Ejército 1": "Toscana", "Ejército 2": "Umbría"}
    return Table({"Florencia": units, **others}, owners={"Milán": ["Florencia"]})


def test_italy_has_the_places_that_the_examples_need():
    state = RULES.start()
    board = state.board
    assert 35 <= len(board.cells) <= 50
    assert len(state.sides) == 5
    assert {"Toscana", "Umbría", "Lombardía"} <= set(board.neighbours("Módena"))
    assert "Lombardía" in board.neighbours("Piamonte")
    chain = ("Mar de Liguria", "Mar Tirreno", "Córcega")
    assert board.path("Toscana", "Córcega", chain.__contains__) == chain
    assert board.distance("Toscana", "Córcega") == 3
    assert [state[CITIES][city].province for city in ("Florencia", "Venecia")] == ["Toscana", "Venecia"]
    assert board.terrain("Toscana") == board.terrain("Venecia") == "port"
    assert len(board.reach("Toscana")) == len(board.cells)


def test_hold_stays_and_defends_with_one():
    table = Table({"Florencia": {"Ejército 1": "Toscana"}, "Milán": {"Ejército 2": "Módena"}})
    table.play('Ejército 1 en Toscana → "Mantener"', "Ejército 2: A Toscana")
    assert table.at("Ejército 1", "Ejército 2") == ["Toscana", "Módena"]
    assert (table.event("Ejército 2")["strength"], table.event("Ejército 2")["against"]) == (1, 1)


def test_advance_enters_an_empty_province_and_fights_for_a_defended_one():
    order = 'Ejército 1 en Toscana → "Avanzar a Módena"'
    assert Table({"Florencia": {"Ejército 1": "Toscana"}}).play(order).at("Ejército 1") == "Módena"
    table = Table({"Florencia": {"Ejército 1": "Toscana"}, "Milán": {"Ejército 2": "Módena"}}).play(order)
    assert table.event("Ejército 1")["result"] == "repelled"


def test_a_move_within_ones_own_land_is_a_battle_if_another_attacks_there():
    table = Table({"Florencia": {"Ejército 1": "Módena"}, "Milán": {"Ejército 2": "Lombardía"}})
    table.play("Ejército 1: A Toscana").play("Ejército 1: A Módena", "Ejército 2: A Módena")
    assert table.at("Ejército 1", "Ejército 2") == ["Toscana", "Lombardía"]
    assert table.play("Ejército 1: A Módena").at("Ejército 1") == "Módena"


def test_offensive_support():
    table = Table(
        {"Florencia": {"Ejército 1": "Toscana", "Ejército 2": "Umbría"}, "Milán": {"Ejército 1": "Módena"}}
    )
    table.play('Ejército 1 en Toscana → "Avanzar a Módena"', 'Ejército 2 en Umbría → "Apoyar Ejército 1"')
    assert table.event("Ejército 1 (Florencia)")["strength"] == 2
    assert table.at("Ejército 1 (Florencia)", "Ejército 1 (Milán)") == ["Módena", None]


def test_defensive_support():
    attackers = {"Ejército 3": "Toscana", "Ejército 4": "Umbría"}
    table = Table({"Milán": {"Ejército 1": "Módena", "Ejército 2": "Lombardía"}, "Florencia": attackers})
    table.play(
        'Ejército 1 en Módena → "Mantener"',
        'Ejército 2 en Lombardía → "Apoyar Ejército 1"',
        *("Ejército 3: A Módena", "Ejército 4: S Ejército 3"),
    )
    assert (table.event("Ejército 3")["result"], table.event("Ejército 3")["against"]) == ("repelled", 2)


def test_cut_support():
    table = Table(
        {"Milán": {"Ejército 1": "Lombardía", "Ejército 3": "Módena"}, "Saboya": {"Ejército 2": "Piamonte"}}
    )
    table.play('Ejército 1 en Lombardía → "Apoyar Módena"', 'Ejército 2 en Piamonte → "Avanzar a Lombardía"')
    assert table.event("Ejército 1")["result"] == "cut"
    assert table.event("Ejército 1")["cut_by"] == ("Ejército 2 (Saboya)",)


def test_convoy():
    table = convoy_table().play(*CONVOY)
    assert table.at("Ejército 1") == "Córcega"
    assert table.event("Ejército 1")["route"] == ("Mar de Liguria", "Mar Tirreno")


def test_an_attack_cancels_a_convoy():
    table = convoy_table(Milán={"Flota 3": "Liguria"}).play(*CONVOY, "Flota 3: A Mar de Liguria")
    event = table.event("Ejército 1")
    assert table.at("Ejército 1") == "Toscana"
    assert (event["broken"], event["broken_by"]) == (("Flota 1 (Florencia)",), ("Flota 3 (Milán)",))
    assert event.sentence.endswith("It would have sailed by Mar de Liguria, Mar Tirreno.")


def test_siege():
    table = siege_table().play(SIEGE)
    assert table.city("Florencia") == ("Milán", 1)
    assert "1/2" in table.event("Ejército 1").sentence
    assert table.play(SIEGE).city("Florencia") == ("Florencia", 0)
    assert "2/2" in table.event("Ejército 1").sentence


def test_convert_and_then_besiege():
    table = Table({"Florencia": {"Flota 1": "Venecia"}}, owners={"Venecia": ["Venecia"]})
    assert table.play('Flota 1 en Venecia (puerto) → "Convertirse a Ejército"').kind("Flota 1") == "army"
    assert table.play("Flota 1: Asediar Venecia").city("Venecia") == ("Venecia", 1)


@pytest.mark.parametrize(
    ("at", "order", "strength"),
    [
        ("Toscana", "Mantener", 1),
        ("Toscana", "Avanzar a Pisa", 0),  # Which fails, so that it is there to defend.
        ("Toscana", "Apoyar a Ejército 1", 0),
        ("Mar de Liguria", "Convoy Ejército 1", 0),
        ("Toscana", "Asediar Florencia", 1),
        ("Toscana", "Convertirse a Ejército", 1),
    ],
)
def test_the_defence_table(at, order, strength):
    origin = "Mar de Liguria" if at == "Toscana" else "Toscana"
    table = Table({"Florencia": {"Flota 1": at, "Ejército 1": "Pisa"}, "Milán": {"Flota 2": origin}})
    table.play(f"Flota 1: {order}", f"Flota 2: A {at}")
    attack = table.event("Flota 2")
    assert (attack["opponent"], attack["against"]) == ("Flota 1 (Florencia)", strength)
    assert table.at("Flota 1", "Flota 2") == ([at, origin] if strength else [None, at])


@pytest.mark.parametrize(
    ("order", "defends"),
    [
        ("Mantener", True),
        ("Asediar Florencia", True),
        ("Apoyar Ejército 2", False),
        ("Convertirse a Flota", False),
    ],
)
def test_critical_rule_1_as_written_only_hold_and_besiege_defend(order, defends):
    units = {"Florencia": {"Ejército 1": "Toscana", "Ejército 2": "Pisa"}, "Milán": {"Ejército 3": "Módena"}}
    table = Table(units, rules=RULES.changed(settings={"campaign.convert_defends": False}))
    table.play(f"Ejército 1: {order}", "Ejército 3: A Toscana")
    assert table.at("Ejército 3") == ("Módena" if defends else "Toscana")


def test_critical_rule_2_an_attack_from_the_province_aimed_at_does_not_cut():
    units = {
        "Milán": {"Ejército 1": "Lombardía", "Ejército 2": "Umbría"},
        "Florencia": {"Ejército 3": "Módena"},
    }
    table = Table(units).play("Ejército 1: S Ejército 2", "Ejército 2: A Módena", "Ejército 3: A Lombardía")
    assert table.event("Ejército 1")["result"] == "given"
    assert table.event("Ejército 2")["strength"] == 2
    assert table.at("Ejército 1", "Ejército 3") == [None, "Lombardía"]  # Even though it is dislodged.


def test_critical_rule_3_a_convoy_needs_every_fleet():
    table = convoy_table().play(*CONVOY[:2])
    assert table.at("Ejército 1") == "Toscana"
    assert table.event("Ejército 1")["result"] == table.event("Flota 1")["result"] == "no_route"


def test_critical_rule_4_a_siege_needs_the_same_besieger_twice_running():
    table = siege_table().play(SIEGE).play("Ejército 1: A Módena", "Ejército 2: A Toscana")
    assert table.city("Florencia") == ("Milán", 0)
    assert table.of_type("siege_reset")[0]["why"] == "abandoned"
    assert table.play("Ejército 2: Asediar Florencia").city("Florencia") == ("Milán", 1)


def test_critical_rule_5_field_units_convert_in_ports_and_garrisons_anywhere():
    units = {"Ejército 1": "Módena", "Flota 1": "Mar Tirreno", "Guarnición 1": "Lombardía"}
    table = Table({"Milán": units}, owners={"Milán": ["Milán"]})
    assert table.refusal("Ejército 1: Convertirse a Flota").code == "not_in_port"
    assert table.refusal("Flota 1: Convertirse a Ejército").code == "not_in_port"
    assert table.refusal("Ejército 1: Convertirse a Guarnición").code == "cannot_become"
    assert table.play("Guarnición 1: Convertirse a Ejército").kind("Guarnición 1") == "army"
