"""Fog, secret rules and questions, as each viewer is shown them."""

import pytest

import rulewright as rw
from rendering import stranger
from rendering.gallery import frames, parts, words
from rendering.test_replay import mauling
from rulewright import hooks
from rulewright.rendering import replay_html, svg
from rulewright_damage import damage_stage

TOLL = rw.Question("toll", "Does {unit} pay the toll?")


def fog(turn, side):
    """A side sees only where its units stand."""
    return {unit.at for unit in turn.units.values() if unit.side == side}


@rw.rule(hooks.resolve, before="scouts.next_turn", owns=[TOLL])
def toll(turn, orders):
    """The first scout is asked for a toll."""
    turn.ask("north", TOLL, ["refuse", "pay"], unit="scout0")


def units(picture):
    return sorted(part.get("data-unit") for part in parts(picture, "unit"))


def shaded(picture):
    return picture.count('fill="#252b38"')


@pytest.fixture(scope="module")
def foggy():
    match = rw.Match(rw.assemble(stranger, add=[rw.rule(hooks.sight)(fog)]), {})
    match.play(["scout0 > b1", "scout1 > c3"])
    return match


def test_a_side_sees_its_own_cell_and_the_rest_are_shaded(foggy):
    page = replay_html(foggy, "south")
    assert [(units(frame.svg), shaded(frame.svg)) for frame in frames(page)] == [(["scout1"], 11)] * 2
    assert "sight:" not in page


def test_the_host_can_draw_everything(foggy):
    last = frames(replay_html(foggy, everything=True))[-1]
    for picture in last.svg, svg(foggy, everything=True):
        assert (units(picture), shaded(picture)) == (["scout0", "scout1"], 0)
    assert "scout0 finds the password." in [event[0] for event in last.events]
    assert units(svg(foggy)) == []


def test_everything_is_not_for_a_side_or_for_a_view(foggy):
    with pytest.raises(rw.RulewrightError, match="everything"):
        replay_html(foggy, "south", everything=True)
    with pytest.raises(rw.RulewrightError, match="everything"):
        svg(foggy.rules.view(foggy.state), everything=True)


def test_only_the_side_that_is_asked_is_shown_the_question():
    match = rw.Match(rw.assemble(stranger, add=[toll]), {})
    match.play(["scout0 > b1", "scout1 > c3"])
    assert "north is asked a question." in words(svg(match))
    match.play("north: answer pay")
    asked, other = (replay_html(match, side) for side in ("north", "south"))
    question = "north is asked: Does scout0 pay the toll? (refuse / pay)"
    assert [frame.question for frame in frames(asked)] == ["", question, ""]
    assert [frame.question for frame in frames(other)] == ["", "north is asked a question.", ""]
    assert "pay the toll" not in other


def test_a_page_never_names_a_secret_rule():
    @rw.rule(damage_stage, phase="amount", secret=True)
    def hidden_edge(turn, hit):
        """A blunted claw deals a point less."""
        hit.amount -= 1

    match = mauling(rw.assemble("skirmish", add=[hidden_edge]))
    for page in replay_html(match), replay_html(match, "robots"):
        assert "hidden_edge" not in page
        assert "blunted" not in page
    assert "hidden_edge" in replay_html(match, everything=True)
