import json
import math
import xml.etree.ElementTree as ET

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright as rw
from rendering import stranger
from rendering.gallery import DUEL, ODD, SVG, parts, played, token, words
from rulewright import hooks
from rulewright.rendering import svg

SKIRMISH, SCOUTS = rw.assemble("skirmish"), rw.assemble(stranger)
STATE = SKIRMISH.start(DUEL, seed=1)


def drawn_by(function, state=STATE):
    function.__doc__ = "A mark."
    return svg(state, rules=SKIRMISH.changed(add=[rw.rule(hooks.draw, id="marks")(function)]))


def centre(picture, name):
    """Where the first shape that has that text, or that is that unit, has been put."""
    for shape in ET.fromstring(picture).findall(f"{SVG}g/{SVG}g[@transform]"):
        if any(name in (part.text, part.get("data-unit")) for part in shape.iter()):
            return [float(word) for word in shape.get("transform").removeprefix("translate(")[:-1].split()]
    raise AssertionError(f"The picture has no {name}.")


def pips(element):
    """How many are full, and how many there are."""
    found = [circle.get("fill") for circle in element.iter(SVG + "circle") if circle.get("cx")]
    return found.count(None), len(found)


def test_a_view_that_came_as_json_is_drawn_as_its_state_is():
    view = json.loads(json.dumps(SKIRMISH.view(STATE)))
    assert svg(view) == svg(STATE, rules=SKIRMISH) == svg(rw.Match(SKIRMISH, DUEL, 1))
    assert view == SKIRMISH.view(STATE)


def test_a_notebook_is_given_the_picture():
    picture = svg(SKIRMISH.view(STATE))
    assert ET.fromstring(picture._repr_svg_()).tag == SVG + "svg"


def test_a_hex_map_names_its_cells_and_terrains():
    shown = set(words(svg(STATE, rules=SKIRMISH)))
    assert shown >= {column + row for column in "abc" for row in "123"}
    assert shown >= {"plain", "forest", "mountain", "water", "Round 1 · bear to act"}


def test_every_cell_and_unit_says_which_it_is():
    picture = svg(STATE, rules=SKIRMISH)
    assert sorted(part.get("data-cell") for part in parts(picture, "cell")) == sorted(STATE.board.cells)
    assert sorted(part.get("data-unit") for part in parts(picture, "unit")) == ["bear", "duck", "robot"]


def test_a_name_on_a_grid_gives_way_to_the_pointer_of_a_unit():
    picture = svg(STATE, rules=SKIRMISH)
    # The bear faces north, where the name would be, and the duck faces south.
    assert centre(picture, "b3")[1] > centre(picture, "bear")[1]
    assert centre(picture, "c2")[1] < centre(picture, "duck")[1]


def test_a_stamp_lies_on_the_unit_in_its_cell():
    picture = drawn_by(lambda turn, picture: picture.stamp("c2", "ouch"))
    assert math.dist(centre(picture, "ouch"), centre(picture, "duck")) < 16  # The radius of a token.


def test_lives_are_pips():
    picture = svg(STATE, rules=SKIRMISH)
    assert [pips(token(picture, id)) for id in ("bear", "duck", "robot")] == [(1, 2), (1, 1), (3, 3)]


@pytest.mark.parametrize("facing", ["n", "ne", "se", "s", "sw", "nw"])
def test_a_unit_points_at_the_cell_that_it_faces(facing):
    bear = {"id": "bear", "kind": "bear", "at": "b2", "facing": facing}
    state = SKIRMISH.start(DUEL | {"units": [bear, *DUEL["units"][1:]]})
    ahead = {"n": "b1", "ne": "c2", "se": "c3", "s": "b3", "sw": "a3", "nw": "a2"}[facing]
    (x, y), (to_x, to_y) = map(state.board.position, ("b2", ahead))
    angle = round(math.degrees(math.atan2(to_x - x, y - to_y))) % 360
    assert f"rotate({angle})" in ET.tostring(token(svg(state, rules=SKIRMISH), "bear"), encoding="unicode")


def test_a_shield_is_a_ring():
    ally = {"id": "ally", "kind": "ally", "at": "c3"}
    state = SKIRMISH.start(DUEL | {"units": [*DUEL["units"], ally], "acting": "ally"})
    before, after = (svg(s, rules=SKIRMISH) for s in (state, SKIRMISH.step(state, "ally: shield duck").state))
    assert [len(token(p, "duck").findall(SVG + "circle")) for p in (before, after)] == [0, 1]
    assert "shield" in words(after)


@pytest.mark.parametrize("shape", stranger.BOARDS)
def test_a_game_with_no_drawing_code_gets_its_board_units_and_fields(shape):
    picture = svg(played(SCOUTS, {"shape": shape}, steps=1))
    assert set(words(picture)) >= {*stranger.BOARDS[shape].cells, "north", "south", "scout", "food", "gold"}
    assert {"Turn 2", "weather: rain"} <= set(words(picture))
    scout = token(picture, "scout0")
    assert pips(scout) == (3, 4)
    assert [text.text for text in scout.iter(SVG + "text")] == ["Sc", "1"]


@pytest.mark.parametrize("shape", ["hex", "pointy"])
def test_neighbouring_hexes_share_an_edge(shape):
    corners = {}
    for cell in parts(svg(played(SCOUTS, {"shape": shape}, steps=0)), "cell"):
        numbers = [float(word) for word in cell.find(SVG + "path").get("d")[1:-1].split()]
        corners[cell.get("data-cell")] = list(zip(numbers[::2], numbers[1::2], strict=True))
    for other in stranger.BOARDS[shape].neighbours("b2"):
        assert sum(math.dist(ours, theirs) < 0.5 for ours in corners["b2"] for theirs in corners[other]) == 2


def test_sides_differ_without_colour():
    picture = svg(played(SCOUTS, {"teams": [f"team{n}" for n in range(20)]}, steps=0))
    looks = {
        tuple((part.get("d"), part.text) for part in token(picture, f"scout{n}").iter())[2:]
        for n in range(20)
    }
    assert len(looks) == 20


def test_a_rule_adds_marks_with_their_legend():
    def marks(turn, picture):
        picture.heading("Dusk")
        picture.note("Wind from the north")
        picture.badge("bear", "P", "poisoned")
        picture.stamp((0.5, 0.5), "boom")
        picture.label("a1", "Camp")
        picture.site("a2", "well", side="animals")
        picture.tint("a2", "robots")
        picture.arrow(["a1", "a3"], "patrol", style="dashed", failed=True)
        picture.token("ghost", kind="ghost", name="Old Tom")
        picture.meter("ghost", "dread", 7, 9)

    shown = set(words(drawn_by(marks)))
    assert shown >= {"Wind from the north", "P", "poisoned", "boom", "Camp", "well", "patrol", "failed"}
    assert shown >= {"Old Tom", "7 / 9"}
    assert "a1" not in shown


def test_a_mark_on_what_the_picture_lacks_is_left_out():
    def marks(turn, picture):
        picture.badge("nobody", "P", "poisoned")
        picture.tint("z9", "robots")
        picture.cross("z9", "lost")
        picture.arrow(["a1", "z9"], "patrol")
        # As an event names what is out of sight.
        picture.token(None, icon="M0 0h9v9z")
        picture.badge(None, "P", "poisoned")
        picture.tint(None, "robots")
        picture.stamp(None, "boom")
        picture.arrow([None, "a1", "a2"], "patrol")

    assert drawn_by(marks) == svg(STATE, rules=SKIRMISH)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda picture: picture.ring("bear", colour='red" onload="x'),
        lambda picture: picture.token("bear", icon='M0 0"/><script>'),
        lambda picture: picture.token("bear", facing="up"),
        lambda picture: picture.token("bear", name=5),
        lambda picture: picture.meter("bear", "life", "3", 4),
        lambda picture: picture.meter("bear", "life", math.nan, 4),
        lambda picture: picture.stamp((1, 2, 3), "x"),
        lambda picture: picture.cross(5),
        lambda picture: picture.zone("hand", "ace"),
        lambda picture: picture.zone("hand", [3]),
        lambda picture: picture.zone("hand", [{"name": "ace", "txet": "High."}]),
        lambda picture: picture.arrow("a1"),
        lambda picture: picture.arrow(["a1", "a2"], style="wavy"),
        lambda picture: picture.moment(0),
    ],
)
def test_a_wrong_mark_names_its_rule(mistake):
    with pytest.raises(rw.RuleError) as caught:
        drawn_by(lambda turn, picture: mistake(picture))
    assert "local.marks" in " ".join([str(caught.value), *getattr(caught.value, "__notes__", ())])


def test_a_picture_shows_no_more_than_its_view():
    seen = []
    drawn_by(lambda turn, picture: seen.append(dict(turn.units)))
    assert seen == [{}]


def test_events_for_one_side_are_not_drawn_for_a_spectator():
    seen = []

    @rw.rule(hooks.draw)
    def spy(turn, picture):
        """Note the events."""
        seen.extend(event["type"] for event in picture.events)

    svg(played(SCOUTS.changed(add=[spy]), {}, steps=1))
    assert seen == ["walked", "walked"]


@settings(max_examples=40)
@given(st.text(st.characters(exclude_categories=())) | st.just(ODD))
def test_any_name_stays_text(name):
    def picture_of(name):
        cells = {f"{name}{x}": {"terrain": name, "x": x, "y": 0, "neighbours": []} for x in (0, 1)}
        units = {f"{name}{at}": {"side": name, "kind": name, "at": at, name: 1} for at in (f"{name}0", None)}
        view = {"board": {"shape": "graph", "cells": cells}, "units": units, "phase": name, "sides": [name]}
        return ET.fromstring(svg(view | {"outcome": {"winners": [name], "reason": name}}).encode())

    elements = {element.tag.removeprefix(SVG) for element in picture_of(f"'{name}").iter()}
    assert elements <= {"svg", "title", "g", "rect", "path", "circle", "text"}


def test_a_name_with_markup_is_shown_as_it_is():
    picture = svg(played(SCOUTS, {"teams": [ODD]}, steps=0))
    assert ODD in token(picture, "scout0").findtext(SVG + "title")


@pytest.mark.parametrize(
    "arguments",
    [
        ("island",),
        ({"units": {}},),
        ({"units": {"a": 1}, "board": {"shape": "hex", "cells": {}}},),
        ({"units": {}, "board": {"shape": "hex", "cells": {"a1": {}}}},),
        (STATE,),
        (SKIRMISH.view(STATE), ["moved"]),
        (SKIRMISH.view(STATE), SKIRMISH),
        (SKIRMISH.view(STATE), (), "skirmish"),
    ],
)
def test_what_cannot_be_drawn_is_refused(arguments):
    with pytest.raises(rw.RulewrightError, match="svg"):
        svg(*arguments)


def test_drawing_rules_change_no_game():
    bare = SKIRMISH.changed(without=[rule.id for rule in SKIRMISH.running_order if rule.hook == "draw"])
    assert played(bare, steps=15).history == played(SKIRMISH, steps=15).history
