"""Pictures and replays in another language."""

import pytest

import rulewright as rw
from rendering.gallery import parts, words
from rulewright.rendering import replay_html, svg


@pytest.fixture(scope="module")
def match():
    match = rw.Match(rw.assemble("skirmish"), seed=7)
    match.play("fox: move n")
    return match


def test_a_picture_translates_its_own_words_and_the_games_but_no_id(match):
    picture = svg(match, language="es")
    assert {"orientación", "zorro", "bosque"} <= set(words(picture))
    assert len(parts(picture, "unit", "fox")) == 1
    assert {"facing", "fox", "forest"} <= set(words(svg(match)))


def test_a_replay_has_its_controls_and_events_in_the_language(match):
    page = replay_html(match, language="es")
    assert '<html lang="es">' in page
    assert 'aria-label="Siguiente"' in page
    assert match.history[0].events[0].say("es") in page
    assert "fox moves" not in page


@pytest.mark.parametrize("draw", [svg, replay_html])
def test_an_unknown_language_is_refused(match, draw):
    with pytest.raises(rw.RulewrightError, match="no language 'xx'"):
        draw(match, language="xx")
