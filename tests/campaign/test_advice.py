"""Notes on orders that are legal but futile."""

import pytest

from campaign.table import RULES, Table

UNITS = {
    "Florencia": {
        "Ejército 1": "Toscana",
        "Ejército 2": "Umbría",
        "Flota 1": "Mar de Liguria",
        "Flota 2": "Mar Tirreno",
        "Guarnición 1": "Toscana",
        "Guarnición 2": "Siena",
        "Guarnición 3": "Pisa",
    },
    "Milán": {"Ejército 8": "Módena", "Ejército 9": "Siena"},
}
OWNERS = {"Florencia": ["Florencia", "Siena", "Pisa", "Ancona"]}
TABLE = Table(UNITS, owners=OWNERS)
AUTOMATIC = RULES.changed(settings={"campaign.automatic_retreats": True})


@pytest.mark.parametrize(
    ("orders", "codes"),
    [
        (['Ejército 1 en Toscana → "Avanzar a Módena"', 'Ejército 2 en Umbría → "Apoyar Ejército 1"'], []),
        (["Ejército 1: A Módena", "Ejército 2: Apoyar Módena"], []),
        (["Ejército 2: Apoyar Ejército 1"], []),
        (["Ejército 2: Apoyar Ejército 8"], []),
        (["Ejército 1: A Pisa", "Ejército 2: S Ejército 1"], ["support_too_far"]),
        (["Ejército 1: Convert fleet", "Ejército 2: S Toscana"], ["support_not_taken"]),
        (["Ejército 1: S Ejército 2", "Ejército 2: S Ejército 1"], ["support_not_taken"] * 2),
        (["Ejército 2: S Marcas"], ["support_for_nobody"]),
        (["Ejército 2: S Marcas", "Reclutar Ancona"], []),
        (["Ejército 2: S Guarnición 2"], ["support_for_idle_garrison"]),
        (["Ejército 1: H; retirada Pisa, Mar de Liguria, Lacio"], ["retreat_out_of_reach"] * 2),
        (["Guarnición 1: Convert army"], ["conversion_blocked"]),
        (["Guarnición 2: Convert army"], ["conversion_blocked"]),
        (["Guarnición 3: Convert army", "Flota 1: A Pisa"], ["conversion_blocked"]),
        (["Guarnición 1: Convert army", "Ejército 1: A Liguria"], []),
        (['Ejército 1 → "Avanzar a Pisa" (via convoy)'], ["convoy_not_needed"]),
        (["Ejército 1: A Pisa (vía convoy); retirada Parma"], ["convoy_not_needed"]),
        (["Ejército 1: A Pisa", "Flota 1: C Ejército 1"], ["convoy_not_taken"]),
        (['Ejército 1 → "Avanzar a Córcega" (via convoy)', "Flota 1: C Toscana", "Flota 2: C Toscana"], []),
    ],
)
def test_notes(orders, codes):
    assert AUTOMATIC.check(TABLE.state, orders, "Florencia") == []
    assert [note.code for note in AUTOMATIC.advice(TABLE.state, orders, "Florencia")] == codes


def test_a_unit_without_a_list_is_mentioned_if_it_is_ordered_or_could_be_dislodged():
    orders = ["Flota 1: H", "Ejército 1: H; retirada Pisa", "Guarnición 1: H"]
    notes = RULES.advice(TABLE.state, orders, "Florencia")
    assert {(note.code, note.fields["unit"]) for note in notes} == {
        ("no_retreat_list", "Flota 1 (Florencia)"),
        ("no_retreat_list", "Ejército 2 (Florencia)"),  # Módena and Siena both border it.
    }


def test_a_support_of_the_unit_that_the_side_attacks_is_noted():
    # A player may mean "support my Ejército 1 into Módena", but `en` picks among namesakes.
    table = Table({"Florencia": UNITS["Florencia"], "Milán": {"Ejército 1": "Módena"}}, owners=OWNERS)
    support = "Ejército 2: Apoyar Ejército 1 en Módena"

    def notes(*orders):
        found = RULES.advice(table.state, orders, "Florencia")
        return [note for note in found if note.code == "support_against_own"]

    (note,) = notes(support, "Ejército 1: A Módena")
    assert "Ejército 1 (Milán): si se queda en Módena" in note.say("es")
    assert notes(support) == []
