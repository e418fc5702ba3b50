"""`Apoyar Módena`: which unit is meant."""

import pytest

import rulewright as rw
from campaign.table import RULES, Table
from rulewright import hooks
from rulewright_campaign import Support

OURS = {"Ejército 1": "Lombardía", "Ejército 2": "Toscana", "Ejército 3": "Umbría"}
SUPPORT = 'Ejército 1 en Lombardía → "Apoyar Módena"'


def front(enemy=None, **keys):
    enemy = {"Ejército 9": "Módena"} if enemy is None else enemy
    return Table({"Milán": OURS, "Venecia": enemy}, owners={"Venecia": ["Módena"]}, **keys)


@pytest.mark.parametrize("keys", [{}, {"alliances": []}])
@pytest.mark.parametrize("enemy", [{"Ejército 9": "Módena"}, {"Guarnición 9": "Módena"}, {}])
def test_it_helps_the_sides_own_attack(enemy, keys):
    table = front(enemy, **keys).play(SUPPORT, "Ejército 2: A Módena")
    assert table.event("Ejército 1")["target"] == "Ejército 2 (Milán)"
    assert (table.event("Ejército 2")["strength"], table.at("Ejército 2")) == (2, "Módena")


def test_of_several_attackers_it_helps_the_first_by_id():
    table = front().play("Ejército 3: A Módena", SUPPORT, "Ejército 2: A Módena")
    assert table.at("Ejército 2", "Ejército 3") == ["Módena", "Umbría"]


@pytest.mark.parametrize(
    ("enemy", "meant"),
    [
        ({"Guarnición 9": "Módena", "Ejército 9": "Módena"}, "Ejército 9"),
        ({"Guarnición 9": "Módena"}, "Guarnición 9"),
    ],
)
def test_with_no_such_attack_it_helps_the_field_unit_or_else_the_garrison(enemy, meant):
    event = front(enemy).play(SUPPORT).event("Ejército 1")
    assert (event["order"], event["result"]) == (f"Ejército 1 (Milán): Apoyar a {meant} (Venecia)", "given")


def test_the_sides_own_field_unit_comes_before_one_that_follows_it():
    table = Table({"Milán": OURS | {"Ejército 3": "Módena"}})
    table.play(SUPPORT, "Ejército 3: A Verona", "Ejército 2: A Módena")
    assert table.event("Ejército 1")["target"] == "Ejército 3 (Milán)"


def test_another_sides_attack_is_not_meant_and_the_support_is_void():
    table = front({"Ejército 9": "Verona"}).play(SUPPORT, "Ejército 9: A Módena")
    event = table.event("Ejército 1")
    assert (event["result"], event["target"], event["aim"]) == ("no_unit", None, "Módena")
    assert table.event("Ejército 9")["strength"] == 1


def test_the_originals_example_with_modena_empty():
    table = Table({"Milán": {"Ejército 1": "Lombardía"}, "Saboya": {"Ejército 2": "Piamonte"}})
    table.play(SUPPORT, 'Ejército 2 en Piamonte → "Avanzar a Lombardía"')
    assert table.event("Ejército 1")["result"] == "cut"
    assert table.at("Ejército 2") == "Lombardía"


def test_it_helps_no_unit_that_could_not_be_named():
    no_foreign_aid = rw.Reason("foreign", "No.")

    @rw.rule(hooks.check_order, on=Support, owns=[no_foreign_aid])
    def not_the_third(turn, order):
        return turn.refuse(no_foreign_aid) if turn.units[order.target].at == "Umbría" else None

    table = front(rules=RULES.changed(add=[not_the_third])).play(SUPPORT, "Ejército 3: A Módena")
    assert table.event("Ejército 1")["result"] == "no_unit"
    assert front(alliances=[]).play(SUPPORT).event("Ejército 1")["result"] == "no_unit"


def test_the_order_keeps_its_meaning_as_text_and_its_list_secret():
    table = front({})
    order = RULES.parse(table.state, f"{SUPPORT}; retirada Parma")
    assert RULES.parse(table.state, str(order)) == order
    assert "Parma" not in str(RULES.step(table.state, order).events_for("Venecia"))
