"""A converted unit is ordered, told and drawn as what it now is."""

from xml.etree import ElementTree

import pytest

from campaign.table import RULES, Table
from rulewright import rendering


@pytest.fixture
def table():
    units = {"Flota 2": "Venecia", "Ejército 2": "Istria", "Guarnición 1": "Verona"}
    table = Table({"Venecia": units, "Milán": {"Ejército 7": "Tirol"}}, owners={"Venecia": ["Verona"]})
    return table.play('Flota 2 en Venecia (puerto) → "Convertirse a Ejército"', "Guarnición 1: Convert army")


@pytest.mark.parametrize(
    "name",
    [
        *("Ejército en Venecia", "el ejercito en venecia (puerto)", "army in Venecia"),
        *("Ejército (Venecia) en Venecia", "Ejército de Venecia en Venecia"),
        *("Flota 2", "Ejército ex Flota 2", "Ejército ex Flota 2 (Venecia)"),
    ],
)
def test_it_is_named_by_what_it_is_and_where(table, name):
    assert RULES.parse(table.state, f"{name}: Asediar Venecia").actor == "Flota 2 (Venecia)"
    assert RULES.parse(table.state, f"Ejército 2: Apoyar {name}").target == "Flota 2 (Venecia)"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("Flota en Venecia", "unit_not_there"),
        ("Ejército (Milán) en Venecia", "unit_not_there"),
        ("Ejército en Friul", "empty_province"),
        ("Ejército en Tirol", "not_yours"),
    ],
)
def test_a_wrong_description_names_no_other_unit(table, name, code):
    assert table.refusal(f"{name}: H", "Venecia").code == code


def test_sentences_say_what_it_is_and_fields_keep_its_id(table):
    table.play("Ejército en Verona: A Friul", "Ejército 7: A Friul")
    own, other = table.event("Guarnición 1"), table.event("Ejército 7")
    assert own.sentence.startswith("Ejército ex Guarnición 1 (Venecia): Avanzar a Friul.")
    assert "kept out by Ejército ex Guarnición 1 (Venecia) from Verona" in other.sentence
    assert (own["order"], own["unit_kind"]) == ("Guarnición 1 (Venecia): Avanzar a Friul", "army")
    assert (other["converted"], other["converted_to"]) == (("Guarnición 1 (Venecia)",), ("Ejército",))
    assert table.event("Ejército 2").sentence == "Ejército 2 (Venecia): Mantener. It stays in Istria."


def test_converting_back_restores_the_plain_name(table):
    assert RULES.view(table.state)["units"]["Flota 2 (Venecia)"]["title"] == "Ejército ex Flota 2"
    table.play("Ejército en Venecia: Convert fleet").play()
    assert table.event("Flota 2").sentence.startswith("Flota 2 (Venecia):")


def test_two_armies_never_wear_the_same_number(table):
    picture = ElementTree.fromstring(rendering.svg(table.state, rules=RULES))
    written = [node.text for node in picture.findall(".//{*}text")]
    assert [written.count(badge) for badge in ("2", "F2", "G1")] == [1, 1, 1]
    assert "Ejército ex Flota 2 (Venecia)" in "".join(picture.itertext())
