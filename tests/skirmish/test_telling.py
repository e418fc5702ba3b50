"""What players read and see, and the plain fields from which a host can say it in its own words."""

import pytest

import rulewright as rw
from rulewright import hooks
from skirmish.table import RULES, Table, unit


def marks(table, kind):
    picture = rw.Picture(table.view, [event.to_json() for event in table.events])
    RULES.query(None, hooks.draw, picture)
    return [mark for mark in picture.marks if mark["type"] == kind]


def test_a_wait_and_a_turn_on_the_spot_are_told():
    table = Table(unit("fox", "d7", "n"))
    assert [*map(str, RULES.step(table.state, "fox: wait").events)] == ["fox waits."]
    assert [*map(str, table.play("fox: move n s").events)] == ["fox turns on d7, and faces s."]


@pytest.mark.parametrize(("facing", "backstab"), [("n", True), ("s", False)])
def test_the_story_gives_the_die_and_names_a_backstab(facing, backstab):
    (hit,) = Table(unit("fox", "c3"), unit("robot", "c2", facing)).play("attack", 5).events
    assert "5" in str(hit)
    assert ("backstab" in str(hit)) == backstab
    assert hit["details"] == {"roll": 5}


@pytest.mark.parametrize("target", [unit("opossum", "c2"), unit("bear", "c2", shielded=True)])
def test_the_story_names_the_attacker_of_a_stopped_blow(target):
    hit, *_ = Table(unit("robot-1", "c3"), target).play("attack", 4).events
    assert "robot-1" in str(hit)


def test_a_picture_has_the_grey_border_and_the_terrain():
    table = Table(unit("fox", "c3"), zones={"robots": ["g1", "g2"]})
    assert [(mark["cell"], mark["side"]) for mark in marks(table, "tint")] == [
        ("g1", "robots"),
        ("g2", "robots"),
    ]
    (side,) = marks(table, "side")
    channels = bytes.fromhex(side["colour"][1:])
    assert side["name"] == "robots"
    assert max(channels) - min(channels) < 24
    assert {mark["name"] for mark in marks(table, "terrain")} == {"plain", "forest", "mountain", "water"}


@pytest.mark.parametrize(("die", "stamp"), [(4, "\N{MINUS SIGN}1"), (3, "missed")])
def test_a_picture_draws_the_attack_and_puts_its_result_on_the_target(die, stamp):
    table = Table(unit("fox", "c4"), unit("robot", "c2", "s")).play("move n; attack", die)
    arrows = {mark["meaning"]: mark["path"] for mark in marks(table, "arrow")}
    assert arrows == {"move": ["c4", "c3"], "attack": ["c3", "c2"]}
    assert [(mark["at"], mark["text"]) for mark in marks(table, "stamp")] == [("c2", stamp)]


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("fxo: wait", {"ambiguous": False, "suggestions": ("fox",)}),
        ("robot: wait", {"ambiguous": True, "suggestions": ("robot-1", "robot-2")}),
        ("fox: atack", {"suggestions": ("attack",)}),
        ("fox: attack robot-1", {"form": "attack"}),
        ("fox: move e", {"directions": ["n", "ne", "se", "s", "sw", "nw"]}),
    ],
)
def test_a_refusal_has_plain_fields_beside_its_english(text, fields):
    refusal = Table(unit("fox", "c3"), unit("robot-1", "a1"), unit("robot-2", "a2")).refusal(text)
    assert {name: refusal.fields[name] for name in fields} == fields


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("new wolf a1", "unknown_kind"),
        ("new duck a1", "second_quarry"),
        ("new robot z9", "unknown_cell"),
        ("new robot c3", "occupied"),
        ("fox robot a1", "id_taken"),
        ("n;w robot a1", "bad_id"),
    ],
)
def test_a_refused_spawn_has_a_plain_cause(words, cause):
    with pytest.raises(rw.IllegalOrder) as refused:
        RULES.apply(Table(unit("fox", "c3")).state, f"host spawn {words}")
    assert refused.value.refusals[0].fields["cause"] == cause
