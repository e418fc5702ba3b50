"""What each side is told, in events and in pictures."""

import json
import re
from xml.etree import ElementTree

import pytest

import rulewright as rw
from campaign.table import RULES, Table
from rulewright import rendering


@pytest.mark.parametrize("order", ["H", "A C", "S E2", "Asediar P", "Convert fleet"])
def test_other_sides_learn_only_the_retreats_that_are_tried(order):
    units = {"X": {"E1": "P", "E2": "C"}, "Y": {"E3": "B", "E4": "D"}}
    table = Table(units, "P-B P-C P-D P-Refugio P-Secreto", "P")
    orders = [f"E1: {order}; retirada Refugio, Secreto", "E3: A P", "E4: S E3"]
    result = RULES.step(table.state, orders)
    assert result.state.units["E1 (X)"].at == "Refugio"
    assert result.state == RULES.step(table.state, orders, events=False).state
    for side in ("Y", None):
        assert "Refugio" in json.dumps(result.events_for(side))
        assert "Secreto" not in json.dumps(result.events_for(side))
    assert "If dislodged, E1 (X) tries Refugio, then Secreto." in [
        e["sentence"] for e in result.events_for("X")
    ]


@pytest.mark.parametrize(
    ("enemy_at", "defend", "why"),
    [
        ("A", True, "E2 (Y) began the turn there, and shuts it in"),
        ("C", False, "garrisons do not defend in this game"),
        ("C", True, None),
    ],
)
@pytest.mark.parametrize("order", ["E1: S G1", "E3: A A", "E3: H"])
def test_a_garrison_that_fails_to_defend_says_why(enemy_at, defend, why, order):
    units = {"X": {"G1": "A", "E1": "B"}, "Y": {"E2": enemy_at}, "Z": {"E3": "D"}}
    rules = RULES.changed(settings={"campaign.garrisons_defend": defend})
    table = Table(units, "A-B A-C A-D", "A", {"X": ["Villa A"]}, rules).play(order)
    assert [event["why"] for event in table.of_type("garrison_idle")] == (
        [why] if why and order != "E3: H" else []
    )


def test_a_conversion_names_the_new_kind():
    table = Table({"X": {"E1": "P1", "F1": "P2"}}, "P1-P2").play("E1: Convert fleet", "F1: Convert army")
    assert table.event("E1").sentence.endswith("It is a fleet from the next turn.")
    assert table.event("F1").sentence.endswith("It is an army from the next turn.")


def test_each_name_lies_on_its_own_province():
    picture = ElementTree.fromstring(rendering.svg(rw.Match(RULES, seed=1)))
    outlines, middles = {}, {}
    for group in picture.iter():
        for part in group.findall("{*}g[@data-cell]"):
            cell = part.get("data-cell")
            if part.get("paint-order"):
                middles[cell] = numbers(group.get("transform"))
            elif (outline := part.find("{*}path")) is not None:
                outlines.setdefault(cell, numbers(outline.get("d")))
    assert len(middles) == len(RULES.start().board.cells)
    assert [cell for cell, (x, y) in middles.items() if not encloses(outlines[cell], x, y)] == []


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def encloses(outline, x, y):
    corners = list(zip(outline[::2], outline[1::2], strict=True))
    edges = zip(corners, corners[1:] + corners[:1], strict=True)
    return sum((b > y) != (d > y) and x < a + (y - b) * (c - a) / (d - b) for (a, b), (c, d) in edges) % 2


def test_the_map_names_every_city():
    match = rw.Match(RULES, seed=1)
    written = [node.text for node in ElementTree.fromstring(rendering.svg(match)).findall(".//{*}text")]
    for name, city in RULES.view(match.state)["cities"].items():
        assert (name if name == city["province"] else f"{city['province']} ({name})") in written


def test_the_convoy_setting_leaves_with_convoys():
    assert "campaign.spare_route_saves_convoy" in RULES.settings
    assert "campaign.spare_route_saves_convoy" not in RULES.changed(without="provinces.convoy").settings


@pytest.mark.parametrize(
    ("type", "why", "spanish"),
    [
        ("destroyed", "it had no retreat", "no tenía retirada"),
        ("retreat_barred", "another side's garrison is there", "hay allí una guarnición de otro bando"),
    ],
)
def test_an_event_saved_without_its_cause_is_told_in_spanish(type, why, spanish):
    fields = {"unit": "Ejército 1 (Milán)", "at": "Pisa", "province": "Pisa", "why": why}
    assert RULES.language("es").say(f"event-{type}", "English", **fields).endswith(f": {spanish}.")
