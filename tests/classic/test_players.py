"""The forms that players use, and orders that come at the wrong time."""

import pytest

from classic.table import RULES, Table

WINTER = "winter-adjustment"
POSITION = {
    "england": "A lon, A lvp, F nth, F eng",
    "france": "F mao, F spa/sc, F lyo, A mar",
    "russia": "F stp/sc",
}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("A Lpl-Yor", "A lvp - yor"),
        ("F St Pete - GoB", "F stp/sc - bot"),
        ("F ECh-Mid", "F eng - mao"),
        ("F Channel > Irish", "F eng - iri"),
        ("F GoL-Tyn", "F lyo - tys"),
        ("F Nth-Nrg", "F nth - nwg"),
        ("F Mid-NAt", "F mao - nao"),
        ("F MAO-Western Med", "F mao - wes"),
        ("A Lon-Nth-Bel", "A lon - bel VIA"),
        ("A Lon-ECh-Mid-Por", "A lon - por VIA"),
        ("A Lon-Nth-Yor", "A lon - yor VIA"),
        ("A Lon-Bel via Nth", "A lon - bel VIA"),
        ("A Lon-Por via ECh, Mid", "A lon - por VIA"),
        ("F Nth C A Lon-Nth-Bel", "F nth C A lon - bel"),
        ("F ECh S A Lon-Bel via Nth", "F eng S A lon - bel"),
        ("F Mid-Spa(N)", "F mao - spa/nc"),
        ("F Mid-Spa(S)", "F mao - spa/sc"),
        ("F Spa(S) - Wes", "F spa/sc - wes"),
        ("F Spa(S) S A Mar", "F spa/sc S A mar"),
        ("F Spa (S) A Mar", "F spa/sc S A mar"),
        ("F Spa S Mar to hold", "F spa/sc S A mar"),
        ("A Mar: H", "A mar H"),
    ],
)
def test_usual_forms(text, meant):
    table = Table(**POSITION)
    assert str(RULES.parse(table.state, text)) == meant
    assert not RULES.check(table.state, text)


@pytest.mark.parametrize(
    ("text", "code", "says"),
    [
        ("A Liv-Yor", "unknown_province", "'lvp' (Liverpool) or 'lvn' (Livonia)"),
        ("F Nth-Nor", "unknown_province", "'nwy' (Norway)"),
        ("A Lon-Yor-Edi", "unexpected_text", "'- edi'"),
        ("A Lon-Bel via Wal", "unexpected_text", "'wal'"),
        ("A par B", "wrong_phase", "no build order in spring-movement"),
        ("build bre", "wrong_phase", "no build order in spring-movement"),
        ("france: waive", "wrong_phase", "no waive order in spring-movement"),
        ("remove A mar", "wrong_phase", "no disband order in spring-movement"),
    ],
)
def test_refusals_in_spring(text, code, says):
    refusal = Table(**POSITION).refusal(text)
    assert (refusal.code, says in refusal.message) == (code, True), refusal


@pytest.mark.parametrize(
    ("text", "side", "code", "says"),
    [
        ("A lon B", None, "no_build_due", "england has no build due: it has as many units as centres"),
        ("waive", "england", "no_build_due", "as many units as centres"),
        ("A rom B", None, "no_build_due", "no vacant centre that it may build in"),
        ("A ber B", None, "no_build_due", "must disband 1"),
        ("A wal D", None, "no_disband_due", "england has a centre for every unit"),
        ("A rom D", None, "no_disband_due", "italy has a centre for every unit"),
        ("A wal H", None, "wrong_phase", "Give a build or a disband"),
        ("A mun - bur", None, "wrong_phase", "Give a build or a disband"),
        ("A par", "france", "incomplete", "'A par B'"),
        ("A mun", "germany", "incomplete", "'A par D'"),
    ],
)
def test_refusals_in_winter(text, side, code, says):
    centres = {"england": ["lon"], "france": ["par"], "germany": ["ber"], "italy": ["rom", "tun"]}
    table = Table(RULES, WINTER, centres, england="A wal", germany="A mun, A ruh", italy="A rom")
    refusal = table.refusal(text, side)
    assert (refusal.code, says in refusal.message) == (code, True), refusal


def test_refusals_and_sentences_in_a_retreat_phase():
    table = Table(france="A par, A gas", germany="A bur").play("A par - bur", "A gas S A par - bur")
    assert "German A bur cannot retreat to par: its attacker came from there." in map(str, table.events)
    codes = [table.refusal(text).code for text in ("A gas D", "A gas - spa", "A gas H", "A par B")]
    assert codes == ["not_dislodged"] * 3 + ["wrong_phase"]
    assert "'A bur R par'" in table.refusal("A bur").message
    assert "German A bur is destroyed: it did not retreat." in map(str, table.play().events)
