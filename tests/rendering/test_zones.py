"""Cards, in a game with no board."""

from xml.etree import ElementTree

import pytest

import rulewright as rw
from rendering.gallery import ODD, SVG, frames, parts, words
from rulewright import hooks
from rulewright.rendering import replay_html, svg
from testing import cards

BOLT = {"id": "bolt#2", "name": "Bolt", "text": "Deal 3."}


def table(*zones):
    @rw.rule(hooks.draw)
    def lay_out(turn, picture):
        """The zones."""
        for name, side, held in zones:
            picture.zone(name, held, side=side)

    return rw.Match(rw.assemble(cards, add=[lay_out]), seed=1)


def test_a_key_of_the_view_whose_piles_are_all_drawn_is_not_written_out_too():
    view = rw.assemble(cards).view(table().state) | {"piles": {"deck": ["ace"]}, "bag": {"coins": 2}}
    written = words(svg(view, rules=table(("deck", None, [None])).rules))
    assert [line for line in written if line.startswith(("piles", "bag"))] == ["bag: coins 2"]


def test_face_up_cards_say_what_they_are():
    picture = svg(table(("hand", "red", [BOLT, ODD])))
    found = [(card.get("data-card"), card.findtext(SVG + "title")) for card in parts(picture, "card")]
    assert found == [("bolt#2", "Bolt: Deal 3."), (ODD, ODD)]
    assert {"red · hand", "Bolt", "Deal 3."} <= set(words(picture))


@pytest.mark.parametrize(("count", "backs", "written"), [(0, 0, "empty"), (3, 3, "deck"), (30, 1, "30")])
def test_many_face_down_cards_are_one_stack_with_their_number(count, backs, written):
    picture = svg(table(("deck", None, [None] * count)))
    assert words(picture, "title").count("face down") == backs
    assert written in words(picture)
    assert parts(picture, "card") == []


def test_a_picture_of_a_few_cards_is_no_wider_than_they_need():
    def width(count):
        picture = svg(table(("hand", "red", [f"card {number}" for number in range(count)])))
        return float(ElementTree.fromstring(picture).get("width"))

    assert width(3) < width(7) < width(10) == width(30)


def test_a_long_hand_takes_more_rows_and_loses_no_card():
    names = [f"card {number}" for number in range(30)]
    (frame,) = frames(replay_html(table(("hand", "red", names), ("hand", "blue", ["ace"]))))
    assert sorted(card.get("data-card") for card in parts(frame.svg, "card")) == sorted([*names, "ace"])
    assert {zone.get("data-side") for zone in parts(frame.svg, "zone", "hand")} == {"red", "blue"}
