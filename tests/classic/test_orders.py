"""Notation, refusals, and the events that explain a result."""

import pickle

import pytest

import rulewright as rw
from classic.table import RULES, Table

POSITION = {
    "england": "A lon, F nth, F eng, F iri",
    "france": "A par, A mar, F gas, F por, F mao",
    "russia": "F stp/sc, A mos",
}
SPELLINGS = {
    "A par H": ["a PAR h", "Army Paris holds", "par hold", "France: A par H", "• A par H", "F par H"],
    "A par - bur": [
        "A par-bur",
        "A Paris -> Burgundy",
        "“A par → bur”",
        "A par moves to bur",
        "A par \u2013 bur/nc",
    ],
    "A lon - bel VIA": ["A lon - bel", "A London - Belgium via convoy", "A lon - bel by convoy"],
    "A mar S A par - bur": ["A mar supports A par -> bur", "Marseilles s French Army Paris - Burgundy"],
    "A mar S F gas": ["A mar S gas", "A mar S F gas H"],
    "F eng C A lon - bel": ["F English Channel convoys English A London - Belgium"],
    "F gas - spa/nc": ["F gas - spa", "F gas - Spain (north coast)", "F gas - spa(nc)"],
    "F mao - por": ["F Mid-Atlantic Ocean - Portugal", "F mid atlantic ocean-por"],
    "F stp/sc - bot": ["F St. Petersburg - Gulf of Bothnia", "F stp/nc - bot"],
    "F nth - nwg": ["F North Sea - Norwegian Sea"],
}


@pytest.mark.parametrize(("meant", "text"), [(m, text) for m, texts in SPELLINGS.items() for text in texts])
def test_spellings(meant, text):
    state = Table(**POSITION).state
    first, second = RULES.parse(state, text), RULES.parse(state, text)
    assert str(first) == meant
    assert first == second == RULES.parse(state, meant) == pickle.loads(pickle.dumps(second))


@pytest.mark.parametrize(
    ("text", "code", "says"),
    [
        ("A Pariss H", "unknown_province", "'Paris'"),
        ("A par - Burgandy", "unknown_province", "'Burgundy'"),
        ("A par suports A mar", "unknown_verb", "'supports'"),
        ("A par", "incomplete", "A par H"),
        ("F nth C A lon", "incomplete", "destination"),
        ("A par H now", "unexpected_text", "'now'"),
        ("Frnace: A par H", "unknown_side", "'france'"),
        ("England: A par H", "not_yours", "belongs to france"),
        ("A bur H", "empty_province", "bur"),
        ("A par S A bur", "empty_province", "bur"),
        ("A par - par", "already_there", "par"),
        ("A mar - lyo", "wrong_terrain", "sea"),
        ("A par - mun", "not_adjacent", "bre, bur, gas, pic"),
        ("A mar - tun", "no_convoy", "tun"),
        ("F por - spa", "missing_coast", "spa/nc or spa/sc"),
        ("F nth - bel VIA", "not_an_army", "F nth"),
        ("A par S A par", "self_support", "itself"),
        ("A par S A mos", "out_of_reach", "mos"),
        ("F mao S A lon - por", "needed_to_convoy", "only if F mao convoys"),
        ("F gas C A lon - spa", "not_at_sea", "gas"),
        ("F iri C A lon - bel", "not_needed", "F iri"),
        ("A par R bur", "wrong_phase", "spring-movement"),
        ("A par D", "wrong_phase", "spring-movement"),
    ],
)
def test_refusals(text, code, says):
    refusal = Table(**POSITION).refusal(text)
    assert refusal.code == code
    assert says in refusal.message


def test_text_that_was_read_before_fits_each_new_position():
    first, second = Table(france="A bre, A pic"), Table(germany="A pic, A bre")
    assert RULES.parse(first.state, "A bre S A pic").target == "france-2"
    assert RULES.parse(second.state, "A bre S A pic").target == "germany-1"
    assert second.refusal("A bre S A pic", "france").code == "not_yours"
    assert str(RULES.parse(Table(france="F bre, F pic").state, "A bre S A pic")) == "F bre S F pic"
    with pytest.raises(rw.UnreadableOrder):
        RULES.parse(Table(france="A bre").state, "A bre S A pic")


def test_an_order_kept_from_another_position_is_refused():
    table = Table(france="A par, A mar")
    orders = [RULES.parse(table.state, text) for text in ("A par - gas", "A mar S A par - gas")]
    table.play("A par - bur")
    assert [refusal.code for refusal in RULES.check(table.state, orders)] == ["misnamed_unit"] * 2


def test_events_say_who_cut_a_support_and_what_was_compared():
    table = Table(france="A par, A mar", germany="A bur", italy="A pie")
    table.play("A par - bur", "A mar S A par - bur", "A pie - mar")
    assert table.event("A mar S A par - bur").sentence.endswith("It is cut by Italian A pie.")
    assert table.event("A par - bur").sentence.endswith("repelled by German A bur: 1 against a defence of 1.")


def test_no_power_helps_a_convoyed_army_to_dislodge_its_own_unit():
    table = Table(austria="A rum", turkey="F arm, F bla, A smy")
    assert table.play("A rum - arm", "F bla C A rum - arm", "A smy S A rum - arm").dislodged == {}


def test_head_to_head_a_unit_resists_with_the_support_of_its_opponents_power():
    table = Table(italy="A ven", austria="A tri, A tyr, A ser")
    assert (
        table.play("A ven - tri", "A ser S A ven - tri", "A tri - ven", "A tyr S A tri - ven").dislodged == {}
    )


def test_a_paradox_is_reported_as_one():
    table = Table(england="F lon, F wal", france="A bre, F eng")
    table.play("F lon S F wal - eng", "F wal - eng", "A bre - lon", "F eng C A bre - lon")
    assert table.event("A bre - lon VIA")["result"] == "paradox"
    assert table.dislodged == {"france": ["F eng"]}


def test_removing_convoys_removes_them_everywhere():
    table = Table(RULES.changed(without="provinces.convoy"), england="A lon, F nth", france="A pic")
    assert not [text for text in table.listed() if " C " in text or "lon - bel" in text]
    orders = ("A lon - bel", "F nth C A lon - bel", "A pic S A lon - bel")
    assert [table.refusal(order).code for order in orders] == ["no_convoy", "unknown_order", "not_adjacent"]
    assert table.play("F nth - bel").units["england"] == ["A lon", "F bel"]


def test_without_its_own_defence_classic_has_the_campaigns():
    table = Table(RULES.changed(without="classic.defence"), france="A par", germany="A bur, A mun")
    assert table.play("A par - bur", "A bur - mun").dislodged == {"germany": ["A bur"]}
