"""Orders as players write them."""

import unicodedata

import pytest

import rulewright as rw
from campaign.table import RULES, Table
from rulewright import sheets

UNITS = {
    "Florencia": {"Ejército 1": "Toscana", "Ejército 2": "Umbría", "Flota 1": "Mar de Liguria"},
    "Milán": {"Ejército 1": "Módena", "Guarnición 1": "Lombardía"},
}
OURS, THEIRS = "Ejército 1 (Florencia)", "Ejército 1 (Milán)"


@pytest.fixture(scope="module")
def table():
    return Table(UNITS, owners={"Milán": ["Florencia", "Milán"], "Florencia": ["Pisa"]})


LOOSELY = {
    f"{OURS}: Mantener": [
        "Ejército 1: Mantener.",
        'Ejército 1 → "Mantener."',
        'Ejército 1 → "H".',
        "Ejército 1 H",
    ],
    f"{OURS}: Avanzar a Módena": [
        *(f"Ejército 1 {mark} Módena" for mark in ("-->", "=>", "➔", "-", "A", "Avanzar a", "- Avanzar a")),
        "Ejército 1 en Toscana Avanzar a Módena.",
    ],
    f"{OURS}: Avanzar a Umbría": ["Ejército 1: Avanzar a la Umbría", "Ejército 1 → la Umbría"],
    "Flota 1 (Florencia): Avanzar a Mar Tirreno": ["Flota 1 en el Mar Liguria: Avanzar al Mar Tirreno"],
    f"Flota 1 (Florencia): Convoy {OURS}": ["Flota 1: Convoy del Ejército 1"],
    f"{OURS}: Apoyar a {THEIRS}": ["Ejército 1: Apoyar al Ejército 1 de Milán"],
    f"{OURS}: Apoyar a Módena": ["Ejército 1 S Módena", "Ejército 1: Support modena"],
    f"{OURS}: Asediar Florencia": ["Ejército 1: Asedio de Florencia"],
    f"{OURS}: Convertirse a Flota": ["Ejército 1: Convertirse en Flota", "Ejército 1: Convert into a fleet"],
    "Florencia: Reclutar Pisa": ["Reclutar en Pisa.", "Florencia Reclutar Pisa"],
    f"{OURS}: Mantener; retirada Pisa, Umbría": [
        "Ejército 1: H; retirada a Pisa, a Umbría.",
        "Ejército 1: H, retreat to Pisa or Umbría",
        "Ejército 1 Mantener; retirada: Pisa o Umbría",
    ],
}
SPELLINGS = {
    f"{OURS}: Mantener": ["Ejército 1: Mantener", "ejercito 1: h", "EJÉRCITO 1 : HOLD", "- Ejército 1: H"],
    f"{OURS}: Avanzar a Módena": [
        *(f"Ejército 1: {text}" for text in ("A Módena", "→ Módena", "-> modena", "Advance to MODENA")),
        *("Ejército 1 → Módena", "Ejército 1 -> “Avanzar a Módena”", f"{OURS} en Toscana (puerto): A Módena"),
        "Ejército\u00a01:\tA Módena (via convoy)",
        unicodedata.normalize("NFD", "Ejército 1: A Módena"),
    ],
    f"Ejército 2 (Florencia): Apoyar a {OURS}": [
        f"Ejército 2: {verb} Ejército 1" for verb in ("Apoyar a", "Apoyar", "S", "Support")
    ],
    f"Ejército 2 (Florencia): Apoyar a {THEIRS}": [
        f"Ejército 2: S {name}"
        for name in ("Ejército en Módena", "Ejército 1 en Módena", "ejercito 1(milan)")
    ],
    "Ejército 2 (Florencia): Apoyar a Guarnición 1 (Milán)": [
        "Ejército 2: S Guarnición en Lombardía",
        "Ejército 2: S guarnicion 1",
    ],
    f"Flota 1 (Florencia): Convoy {OURS}": ["Flota 1: Convoy Ejército 1", "Flota 1: C Toscana"],
    f"{OURS}: Asediar Florencia": [f"Ejército 1: {t}" for t in ("Asedio Florencia", "Besiege Toscana")],
    f"{OURS}: Convertirse a Flota": ["Ejército 1: Convert fleet", "Ejército 1: Convertirse a flota"],
    "Florencia: Reclutar Pisa": ["florencia: recruit pisa", "Reclutar Pisa"],
    f"{OURS}: Mantener; retirada Pisa, Umbría": [
        "Ejército 1: H; retreat pisa,umbria",
        'Ejército 1 → "Mantener"; retirada Pisa, Umbría',
        'Ejército 1 → "Mantener; retirada Pisa, Umbría"',
    ],
}


@pytest.mark.parametrize(
    ("meant", "text"), [(m, text) for m, texts in (*SPELLINGS.items(), *LOOSELY.items()) for text in texts]
)
def test_spellings(table, meant, text):
    order = RULES.parse(table.state, text, "Florencia")
    assert str(order) == meant
    assert RULES.parse(table.state, meant) == order


@pytest.mark.parametrize(
    ("text", "code", "says"),
    [
        ("Ejército 1: H", "ambiguous_unit", f"{OURS} in Toscana or {THEIRS} in Módena"),
        ("Ejército 2: A Modna", "unknown_province", "'Módena'"),
        ("Ejército 2: A Florencia", "unknown_province", "lies in 'Toscana'"),
        ("Ejercto 2: H", "unknown_unit", "'Ejército 2'"),
        ("Ejército 2: Mantenr", "unknown_verb", "'Mantener'"),
        ("Ejército 2: Asediar Florenca", "unknown_city", "'Florencia'"),
        ("Ejército 2: Convert flot", "unknown_kind", "'Flota'"),
        ("Ejército 2: S Pisa", "empty_province", "Pisa"),
        ("Ejército 2 en Pisa: H", "unit_not_there", "Umbría"),
        ("Ejército 2: H Pisa", "unexpected_text", "'Pisa'"),
        ("Ejército 2: H; retirada Psia", "unknown_province", "'Pisa'"),
        ("Mantener", "no_actor", "Ejército 1: Mantener"),
        ("Ejército 2 avanza a Módena", "no_colon", "between Ejército 2 and its order"),
        ("Ejército 2 Avanzar a Modna", "unknown_province", "'Módena'"),
        ("Ejército 2: Avanzar a Modna.", "unknown_province", "no province 'Modna'."),
        ("Ejército 2: H; retirada de Pisa", "unknown_province", "'de Pisa'"),
        ("Ejército 2: Asediar", "incomplete", "Asediar needs a city"),
        ("Ejército 2: Avanzar a", "incomplete", "needs a province"),
        ("Ejército 2: Apoyar", "incomplete", "needs a unit"),
        ("Ejército 2: Convertirse en", "incomplete", "needs a kind"),
        ("Florencia: Reclutar", "incomplete", "needs a city"),
        ("Ejército 2: Apoyar Florencia", "name_a_unit", "a side and a city in Toscana"),
        ("Flota 1: Convoy Roma", "name_a_unit", "is a city in Lacio"),
        ("Ejército 2: Convert garrison", "cannot_become", "cannot become a garrison"),
        ("Florencia: H", "not_a_unit", "is a side"),
        ("Florenca: Reclutar Pisa", "not_a_side", "'Florencia'"),
    ],
)
def test_mistakes(table, text, code, says):
    refusal = table.refusal(text)
    assert refusal.code == code
    assert says in refusal.message


@pytest.mark.parametrize(
    ("text", "hint_type"),
    [
        ("Ejército 3: H", "choices"),
        ("Ejército 1: Retirar Pisa", "choices"),
        ("Ejército 1: Atacar Módena", "choices"),
        ("Ejército 1: A Módena retirada Pisa", "form"),
        ("Ejército 1: A Módena o Pisa", "form"),
        ("Ejército 2: Apoyar Ejército 1 a Módena", "form"),
        ("Ejército 1: H Pisa", "bare"),
        ("Ejército 1: H, Ejército 2: A Módena", "several"),
        ("Ejército 1: A Módena; Ejército 2: A Toscana", "several"),
        ("Ejército 1: A Módena; retirada Pisa y Florencia: Pasar", "several"),
    ],
)
def test_no_suggested_fix_changes_what_was_meant(table, text, hint_type):
    refusal = table.refusal(text, "Florencia")
    assert refusal.fields["hint_type"] == hint_type
    assert "Did you mean" not in refusal.message
    assert "Remove" not in refusal.message


def test_a_sheet_splits_a_line_of_several_orders(table):
    line = "Ejército 1: A Módena; retirada Pisa, Siena, Ejército 2: H; Flota 1 → Pisa"
    orders, mistakes = sheets.check(RULES, table.state, sheets.parse(RULES, table.state, line, "Florencia"))
    assert (orders, mistakes) == (
        ["Ejército 1: A Módena; retirada Pisa, Siena", "Ejército 2: H", "Flota 1 → Pisa"],
        [],
    )


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Ejército 2: A Modna", {"hint_type": "nearest", "suggestions": ("Módena",)}),
        ("Ejército 2: A Florencia", {"hint_type": "city", "suggestions": ("Toscana",)}),
        ("Ejército 2: A Qqqq", {"hint_type": "choices", "more": True}),
        ("Ejército 1: H", {"candidates": (OURS, THEIRS), "places": ("Toscana", "Módena"), "more": False}),
        ("Ejército 2: Asediar", {"missing": "city"}),
        ("Ejército 2: Apoyar Florencia", {"is_side": True, "city_in": "Toscana"}),
        ("Ejército 2: Convert garrison", {"new": "garrison", "only_kind": "fleet"}),
        ("Florencia: Reclutar Roma", {"cities": ("Pisa",)}),
    ],
)
def test_plain_fields_stand_beside_the_english(table, text, fields):
    assert fields.items() <= table.refusal(text).fields.items()


@pytest.mark.parametrize(
    "form", ["{}: H", "Ejército 2: {}", "Ejército 2: H {}", "Ejército 2: A {}", "host add {}"]
)
def test_a_message_holds_no_terminal_escape(table, form):
    assert table.refusal(form.format("\x1b]0;x\x07\x9b2J\u202e")).message.isprintable()


def test_a_name_is_taken_as_written_before_anything_is_forgiven():
    names = ["Spezia", "La Spezia", "S", "S.", "Val Po", "Val de Po", "Río de Oro", "Río del Oro"]
    provinces = [{"name": name, "kind": "land"} for name in names]
    state = RULES.start(
        {"provinces": provinces, "units": [{"name": "E", "side": "X", "kind": "army", "at": "S"}]}
    )
    for form in ("E: A {}", "E: Avanzar hacia {}", "E A {}.", "• E: A {}"):
        texts = [form.format(name) for name in names if name != "S" or not form.endswith(".")]
        read = [RULES.parse(state, text).destination for text in texts]
        assert [form.format(name) for name in read] == texts
    assert RULES.check(state, "E: A Río Oro")[0].code == "unknown_province"


def test_a_side_orders_only_its_own_units(table):
    assert table.refusal(f"{THEIRS}: H", "Florencia").code == "not_yours"


def test_of_two_orders_the_last_legal_one_stands_when_lenient():
    units = {"Florencia": {"Ejército 2": "Umbría"}}
    orders = ("Ejército 2: A Toscana", "Ejército 2: A Módena", "Ejército 2: A Córcega")
    with pytest.raises(rw.IllegalOrder):
        Table(units).play(*orders[:2])
    assert Table(units).play(*orders, lenient=True).at("Ejército 2") == "Módena"


def test_a_sheet_plays_turn_by_turn():
    match = rw.Match(RULES, seed=1)
    text = """
        Florencia:
        • Ejército 1 en Toscana -> “Avanzar a Módena”   # north
        Reclutar Pisa
        milan:
        Ejército 1: A Piamonte
        ---
        Florencia:
        Ejército 1: A Toscana; retirada Umbría
    """
    list(sheets.play(match, [sheets.parse(RULES, match.state, text)]))
    units = match.state.units
    assert (match.state.turn, units[OURS].at, units[THEIRS].at) == (3, "Toscana", "Piamonte")
    assert units["Guarnición 2 (Florencia)"].at == "Pisa"


def test_an_unknown_verb_is_answered_with_a_verb_of_every_order():
    (refusal,) = RULES.check(RULES.start(), "Ejército 1 (Milán): Atacar Módena")
    assert {"Avanzar a", "Apoyar a", "Mantener", "Asediar"} < set(refusal.fields["suggestions"])
