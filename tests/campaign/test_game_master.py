"""The host's orders, and the scenarios that take up a game in the middle."""

import pytest

import rulewright as rw
from campaign.table import RULES, Table
from rulewright import hooks
from rulewright_campaign import (
    CITIES,
    CONTROL,
    RESERVES,
    AddUnit,
    GiveCity,
    GrantReserves,
    RemoveUnit,
    SetAlliances,
)

START = RULES.start(seed=1)
NEUTRAL = {"name": "Guarnición 1", "kind": "garrison", "at": "Módena"}


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("host add army Condotta (Milán) in Piamonte", AddUnit("Milán", "army", "Piamonte", "Condotta")),
        ("HOST añadir flota (milan) en el Mar Tirreno", AddUnit("Milán", "fleet", "Mar Tirreno")),
        ("host add garrison (neutral) in Piamonte", AddUnit("", "garrison", "Piamonte")),
        ("host quitar Flota en Pisa", RemoveUnit("Flota 1 (Florencia)")),
        ("host reserves Papado +3", GrantReserves("Papado", 3)),
        ("host reservas Papado -2", GrantReserves("Papado", -2)),
        ("host dar Turín al Papado", GiveCity("Papado", "Turín")),
        ("host give Toscana to nobody", GiveCity("", "Florencia")),
        (
            "host alliances milan,Papado; Venecia, Nápoles",
            SetAlliances([["Milán", "Papado"], ["Venecia", "Nápoles"]]),
        ),
        ("host alliances none", SetAlliances(())),
        ("host alliances any", SetAlliances(None)),
        ("host alianzas cualquiera", SetAlliances(None)),
        ("host alianzas Milán, Papado y Venecia", SetAlliances([["Milán", "Papado", "Venecia"]])),
    ],
)
def test_each_order_is_the_hosts_alone_and_is_saved(text, order):
    assert RULES.parse(START, text) == order
    assert [refusal.code for refusal in RULES.check(START, text, "Papado")] == ["host_only"]
    match = rw.Match(RULES, seed=1)
    assert all(event.sentence for event in match.apply(order).events)
    assert match.state.turn == 1
    match.play()
    rw.Match.load(match.dump()).verify()


@pytest.mark.parametrize(
    ("order", "code"),
    [
        ("host add army (Milán) in Toscana", "province_occupied"),
        ("host add garrison (Milán) in Lombardía", "province_occupied"),
        ("host add fleet (Milán) in Piamonte", "wrong_terrain"),
        ("host add garrison (Milán) in Piamonte", "not_its_city"),
        ("host add garrison (neutral) in Saboya", "not_its_city"),
        ("host add army (neutral) in Piamonte", "needs_a_side"),
        ("host add army ejercito 1 (Milán) in Piamonte", "name_taken"),
        ("host add army \x1b[2J (Milán) in Piamonte", "bad_name"),
        ("host add army (Miln) in Piamonte", "unknown_side"),
        ("host add army", "host_form"),
        ("host remove Ejército 1", "ambiguous_unit"),
        ("host reserves Milán -3", "too_few_reserves"),
        ("host give Pisa to Florencia", "owned_already"),
        ("host alliances Milán, Francia", "unknown_side"),
        (RemoveUnit("Ejército 9 (Milán)"), "unknown_unit"),
        (GrantReserves("Milán", 1.5), "host_form"),
        (AddUnit("Milán", "dragon", "Piamonte"), "unknown_kind"),
    ],
)
def test_refusals(order, code):
    with pytest.raises(rw.IllegalOrder) as error:
        RULES.apply(START, order)
    assert [refusal.code for refusal in error.value.refusals] == [code]


def test_an_added_unit_takes_the_next_number_and_orders_at_once():
    state = RULES.apply(START, "host add army (Milán) in Piamonte").state
    assert state[CONTROL]["Piamonte"] == "Milán"
    assert RULES.step(state, {"Milán": "Ejército 3: Asediar Turín"}).state[CITIES]["Turín"].siege == 1


def test_reserves_and_alliances_change_what_is_legal():
    support, recruit = "Ejército 1 (Florencia): S Ejército 2 (Milán)", "Milán: Reclutar Parma"
    state = RULES.apply(RULES.apply(START, "host reserves Milán -2").state, "host alliances none").state
    assert [refusal.code for refusal in RULES.check(state, [support, recruit])] == [
        "not_allied",
        "no_reserves",
    ]
    state = RULES.apply(
        RULES.apply(state, "host reserves Milán 1").state, "host alliances Milán, Florencia"
    ).state
    assert (RULES.check(state, [support, recruit]), state[RESERVES]["Milán"]) == ([], 1)


def besieged():
    units = {"Milán": {"Ejército 1": "Toscana"}, "Florencia": {"Guarnición 1": "Toscana"}}
    return Table(units, owners={"Florencia": ["Florencia"]}, cities_to_win=2).play(
        "Ejército 1: Asediar Florencia"
    )


def test_removing_a_besieger_resets_the_counter():
    assert RULES.apply(besieged().state, "host remove Ejército 1").state[CITIES]["Florencia"].siege == 0


def test_a_city_is_given_as_if_captured_and_can_win_the_game():
    state = RULES.apply(besieged().state, "host give Florencia to Milán").state
    city = state[CITIES]["Florencia"]
    assert (city.owner, city.siege, list(state.units)) == ("Milán", 0, ["Ejército 1 (Milán)"])
    assert RULES.apply(state, "host give Pisa to Milán").state.outcome.winners == ("Milán",)


def test_the_originals_siege_of_turns_3_and_4():
    table = Table({"Florencia": {"Ejército 1": "Toscana"}}, first_turn=3, turn_limit=4)
    assert table.state.turn == 3
    assert table.play("Ejército 1: Asediar Florencia").state.outcome is None
    state = table.play("Ejército 1: Asediar Florencia").state
    assert (state.turn, state.outcome.winners, table.city("Florencia")) == (
        4,
        ("Florencia",),
        ("Florencia", 0),
    )


@pytest.mark.parametrize("limit", ["none", None])
def test_no_turn_limit(limit):
    table = Table({"Florencia": {"Ejército 1": "Toscana"}}, first_turn=500, turn_limit=limit).play()
    view = RULES.view(RULES.load(RULES.dump(table.state)))
    assert (view["turn"], view["turn_limit"], view["outcome"]) == (501, None, None)


@pytest.mark.parametrize(
    "keys", [{"first_turn": 13}, {"first_turn": 0}, {"turn_limit": 0}, {"turn_limit": "no"}]
)
def test_a_wrong_calendar_is_refused(keys):
    with pytest.raises(rw.InvalidData, match=next(iter(keys))):
        Table({"Florencia": {"Ejército 1": "Toscana"}}, **keys)


def test_a_garrison_of_no_side_takes_no_orders_defends_and_falls_with_its_city():
    data = RULES.scenario().data
    match = rw.Match(RULES, data | {"units": [*data["units"], NEUTRAL]}, seed=1)
    id = "Guarnición 1 (neutral)"
    assert match.state.sides == START.sides
    assert RULES.actors(match.state) == RULES.actors(START)
    assert RULES.check(match.state, f"{id}: Convert army")
    assert RULES.query(match.state, hooks.metrics) == RULES.query(START, hooks.metrics)
    assert match.play({"Milán": "Ejército 1: A Módena"}).state.units["Ejército 1 (Milán)"].at == "Lombardía"
    match.play({"Milán": ["Ejército 1: A Módena", "Ejército 2: S Módena"]})
    match = rw.Match.load(match.dump())
    assert id in match.play({"Milán": "Ejército 1: Asediar Módena"}).state.units
    assert id not in match.play({"Milán": "Ejército 1: Asediar Módena"}).state.units
    match.verify()


@pytest.mark.parametrize("change", [{"at": "Siena"}, {"at": "Saboya"}, {"kind": "army"}])
def test_only_a_garrison_in_a_free_city_has_no_side(change):
    with pytest.raises(rw.InvalidData, match="no side"):
        RULES.start(RULES.scenario().data | {"units": [NEUTRAL | change]})


def test_a_side_with_nothing_left_to_order_is_not_waited_for():
    sides = [{"name": "Milán", "cities": ["Milán"]}, {"name": "Papado", "reserves": 1}, {"name": "Venecia"}]
    army = {"name": "Ejército 1", "side": "Venecia", "kind": "army", "at": "Verona"}
    match = rw.Match(RULES, {"map": "italy", "sides": sides, "units": [army, NEUTRAL]}, seed=1)
    assert match.waiting == ("Venecia",)
    match.apply("host reserves Milán 1")
    assert match.waiting == ("Milán", "Venecia")
