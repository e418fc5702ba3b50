"""Classic under one rule of sight."""

import re

import rulewright as rw
from classic.table import RULES, Table
from rulewright import bots, hooks


@rw.rule(hooks.sight)
def fog(turn, side):
    """A side sees the provinces next to its units."""
    return {
        cell for unit in turn.units.values() if unit.side == side for cell in turn.board.reach(unit.at, 1)
    }


FOGGY = RULES.changed(add=[fog])


def test_a_far_power_learns_nothing_of_a_retreat_or_a_loss():
    table = Table(FOGGY, france="A bur, A bel", germany="A mun, A ruh, A hol, F nth", russia="F stp/sc")
    table.play("A mun - bur", "A ruh S A mun - bur", "A hol - bel", "F nth S A hol - bel")
    events = [*table.events, *table.play("A bur R par").events]
    assert {"retreat_barred", "retreat", "destroyed"} <= {e.type for e in events if e.told("france")}
    assert {e.type for e in events if e.told("russia")} == {"hold", "phase_began"}
    assert not [told for e in events if (told := e.told("germany")) and "None" in told.sentence]


def test_a_part_of_an_event_names_units_as_the_map_does_and_not_by_id():
    table = Table(FOGGY, france="A par", germany="A mun").play("A par - bur", "A mun - bur")
    told = [event.told("france") for event in table.events if event.type == "advance"]
    assert [event.sentence for event in told] == [
        "French army in par: advance. It is kept out by someone: 1 against 1.",
        "Someone: advance. It is kept out by French army: 1 against 1.",
    ]
    assert "german" not in repr([event.fields for event in told]).lower()


def test_an_unseen_unit_is_not_there_for_orders():
    table = Table(FOGGY, france="A par", germany="A mun")
    assert table.refusal("A par S A mun - bur", "france").code == "empty_province"
    assert not [text for text in table.listed() if " S " in text]


def test_bots_play_a_year_in_fog():
    state = FOGGY.start({"last_year": 1902}, seed=1)
    while state.outcome is None:
        sides = [side for side in state.sides if FOGGY.actors(state, side)]
        result = FOGGY.step(state, {side: bots.choose(FOGGY, state, side, "greedy") for side in sides})
        state = result.state
        assert not [
            e for side in sides for e in result.events_for(side) if re.search(r"None|\w-\d", e["sentence"])
        ]
    assert len(FOGGY.view(state, "turkey")["units"]) < len(state.units)


def test_a_fleet_on_a_coast_is_seen_with_its_province():
    table = Table(FOGGY, england="F mao", france="F spa/nc")
    assert {unit["at"] for unit in FOGGY.view(table.state, "england")["units"].values()} == {"mao", "spa/nc"}
