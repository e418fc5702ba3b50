import unicodedata

import pytest

import rulewright as rw
from rulewright import sheets

RULES, CLASSIC = rw.assemble("campaign"), rw.assemble("classic")
START = RULES.start(seed=1)

CLEAN = """Florencia:
Ejército 1 en Toscana → "Avanzar a Módena"
Florencia: Reclutar Pisa
Milán:
Ejército 1: Avanzar a Módena
Ejército 2: Apoyar Ejército 1
---
Milán:
Ejército 1: Asediar Módena
"""


def split(text, side=None):
    turns = sheets.parse(RULES, START, text, side).turns
    return [[(entry.line, entry.side, entry.text) for entry in turn] for turn in turns]


def mistakes(text, side=None):
    return [str(mistake) for mistake in sheets.parse(RULES, START, text, side).mistakes]


def test_a_sheet_is_split_into_sides_turns_and_lines():
    text = (
        "# Spring\nflorencia:  # us\n\n  - Flota 1: H  # rest\nMILAN :\nFlota 1: H\n---\nVenecia:\nFlota 1: H"
    )
    assert split(text) == [
        [(4, "Florencia", "Flota 1: H"), (6, "Milán", "Flota 1: H")],
        [(9, "Venecia", "Flota 1: H")],
    ]


def test_a_side_s_own_order_is_no_heading():
    assert split("Milán:\nFlorencia: Reclutar Pisa\nFlota 1: H") == [
        [(2, "Milán", "Florencia: Reclutar Pisa"), (3, "Milán", "Flota 1: H")]
    ]


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("", []),
        ("# nothing\n\n", []),
        ("Milán:", [0]),
        ("---", [0]),
        ("x\n---\n\n# end", [1]),
        ("x\n---\n---\nx\nx", [1, 0, 2]),
    ],
)
def test_how_many_turns_a_sheet_has(text, sizes):
    assert [len(turn) for turn in split(text)] == sizes


def test_a_heading_outlasts_its_turn_only_on_one_side_s_sheet():
    assert split("Milán:\nw\n---\nx")[1] == [(4, "Milán", "x")]
    assert split("Venecia:\nMilán:\nw\n---\nx")[1] == [(5, None, "x")]


def test_orders_under_a_misspelt_heading_go_to_no_other_side():
    text = "Florencia:\nMilam:\nFlota 1: H\nEjército 1: H\nVenecia:\nFlota 1: H"
    assert split(text) == [[(6, "Venecia", "Flota 1: H")]]
    assert mistakes(text) == [
        "orders: line 2: \"Milam:\": There is no side 'Milam'. Did you mean 'Milán'? "
        "The 2 orders under it are left out."
    ]


def test_an_unfinished_order_is_no_heading():
    assert split("Milán:\nFlota 1:\nEjército 1: H") == [
        [(2, "Milán", "Flota 1:"), (3, "Milán", "Ejército 1: H")]
    ]


def test_a_player_cannot_write_another_s_heading():
    text = "Flota 1: H\nVenecia:\nFlota 1: A Romaña"
    assert split(text, "milan") == [[(1, "Milán", "Flota 1: H")]]
    (mistake,) = mistakes(text, "milan")
    assert "cannot give orders for Venecia" in mistake
    with pytest.raises(rw.RulewrightError, match="Did you mean 'Milán'"):
        split(text, "Milam")


def bulleted(bullet):
    return "".join(
        line if line.endswith((":\n", "-\n")) else bullet + line for line in CLEAN.splitlines(True)
    )


TYPED = {
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "line separators": CLEAN.replace("\n", "\u2028"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "curly quotes": CLEAN.replace('"A', "“A").replace('"', "”"),
    "non-breaking spaces": CLEAN.replace(" ", "\xa0").replace(":", "\u202f:"),
    "tabs": CLEAN.replace(" ", "\t"),
    "arrows": CLEAN.replace("→", "->").replace("1: A", "1 -> A"),
    "colour codes": CLEAN.replace("Milán:", "\x1b[1;32mMilán:\x1b[0m"),
    "upper case": CLEAN.upper(),
    "lower case": CLEAN.lower(),
    "blank and indented": CLEAN.replace("\n", "  \n\u200b\n   "),
    "joined files": CLEAN.replace("Milán:", "\ufeffMilán:"),
    "ruled": CLEAN.replace("Pisa\n", "Pisa\n" + "-" * 40 + "\n"),
    "ornaments": "=====\n" + CLEAN.replace("Pisa\n", "Pisa\n* * *\n") + "-=-=-=-\n-----",
    "bold headings": CLEAN.replace("Milán:", "**Milán:**"),
    "headings without colons": CLEAN.replace(":\n", "\n"),
    **{f"bullet {mark!a}": bulleted(mark) for mark in ("- ", "-", "* ", "•\t", "\uf0b7 ", "1. ", "12) ")},
}
SAVED = {
    **{name: text.encode() for name, text in TYPED.items()},
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    "Windows-1252": bulleted("• ").replace("→", "->").replace('"', "”").encode("cp1252"),
}


def played(path, data):
    path.write_bytes(data)
    match = rw.Match(RULES, seed=1)
    sheets.play(match, sheets.read(RULES, match.state, path))
    return match.state


@pytest.mark.parametrize("name", SAVED)
def test_a_sheet_as_people_save_it_plays_as_the_clean_one(name, tmp_path):
    state = played(tmp_path / "orders.txt", SAVED[name])
    view = RULES.view(state)
    assert (view["cities"]["Módena"]["siege"], view["reserves"]["Florencia"]) == (1, 1)
    assert state == played(tmp_path / "clean.txt", CLEAN.encode())


def test_a_file_that_is_not_text_is_refused(tmp_path):
    with pytest.raises(rw.InvalidData, match=r"orders\.docx.*UTF-8"):
        played(tmp_path / "orders.docx", b"PK\x03\x04\x14\x00\x06\x00\x08\x00\xe9")


def test_a_line_past_the_limit_is_a_mistake_with_its_place():
    (mistake,) = mistakes("Milán:\n" + "x" * 1001)
    assert mistake.startswith("orders: line 2")
    assert "order_length" in mistake
    assert len(mistake) < 300


@pytest.mark.parametrize(("limit", "text"), [("orders", "x\n" * 11), ("file_bytes", "# a long comment")])
def test_a_sheet_past_a_limit_is_refused(limit, text):
    rules = rw.assemble("campaign", limits={limit: 10})
    with pytest.raises(rw.LimitExceeded, match=r"^mail: ") as caught:
        sheets.parse(rules, START, text, source="mail")
    assert caught.value.limit == limit


@pytest.mark.parametrize(
    "heading", ["Milán:\n------", "Milán\n===", "Milan orders", "Orders for Milán:", "**Órdenes de Milán**"]
)
def test_a_heading_as_people_write_one(heading):
    ((first, second),) = split(f"Florencia:\nEjército 1: H\n{heading}\nEjército 1: H")
    assert (first[1], second[1]) == ("Florencia", "Milán")


def test_three_dashes_under_a_heading_are_ambiguous_unless_a_heading_follows():
    (mistake,) = mistakes("Milán:\n---\nEjército 1: H")
    assert mistake.startswith('orders: line 2: "---": This may underline the heading or end the turn.')
    assert split("Milán:\n---\nMilán:\nEjército 1: H") == [[], [(4, "Milán", "Ejército 1: H")]]


RULED = ["----", "-" * 30, "- - -", "———", "\N{MINUS SIGN}" * 3]


@pytest.mark.parametrize("rule", [*RULED, "====", "____", "~~~~", "────"])
@pytest.mark.parametrize(
    "text",
    ["France\nA Par - Bur\n\n{}\n\nGermany\nA Mun - Bur", "A Par - Bur\n{}\nA Mun - Bur"],
    ids=["headings", "none"],
)
def test_a_rule_between_two_sides_does_not_end_the_turn(rule, text):
    match = rw.Match(CLASSIC)
    (result,), _ = sheets.play(match, sheets.parse(CLASSIC, match.state, text.format(rule)))
    assert [event["result"] for event in result.events if event.type == "advance"] == ["standoff"] * 2


@pytest.mark.parametrize("rule", [*RULED, "—", "—-"])
@pytest.mark.parametrize(
    "text",
    [
        "France:\nA par - bur\n{}\nA mar - spa",
        "France:\nA par - bur\n{}\nGermany:\nA mun H\nFrance:\nA mar - spa",
        "A mun H\nA par - bur\n{}\nA bur - bel",
    ],
    ids=["one side", "a side again", "no headings"],
)
def test_dashes_that_may_be_meant_to_end_the_turn_are_a_mistake(rule, text):
    sheet = sheets.parse(CLASSIC, CLASSIC.start(), text.format(rule))
    assert len(sheet.turns) == 1
    assert [(m.entry.line, "exactly ---" in m.message) for m in sheet.mistakes] == [(3, True)]


def test_a_word_processor_s_long_dash_is_never_passed_over():
    assert "exactly ---" in mistakes("Milán:\nFlota 1: H\n—\nVenecia:\nFlota 1: H")[0]


@pytest.mark.parametrize("text", ["\x1b[2J\x9b31mhello", "\x1b]0;title\x07:", "Flota 1: A \u202eX\x1b[1m"])
def test_a_mistake_holds_nothing_that_a_terminal_obeys(text):
    sheet = sheets.parse(RULES, START, text, "Milán", source="mail\x1b[0m")
    (mistake,) = sheets.check(RULES, START, sheet)[1]
    assert str(mistake).isprintable()
    assert mistake.message.isprintable()
