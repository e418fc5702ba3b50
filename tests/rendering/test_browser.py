"""The replay page, opened from a file in headless Chromium."""

from pathlib import Path

import pytest

import rulewright as rw
from rendering import chromium, stranger
from rendering.gallery import ODD, played
from rulewright import hooks
from rulewright.rendering import replay_html
from testing import cards

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
LANDSCAPE = {"width": 740, "height": 360}
browser = chromium.browser
pytestmark = pytest.mark.slow


@pytest.fixture
def context(browser):
    """One for each test, since a page's clock, once stopped, is stopped for its whole context."""
    with browser.new_context(offline=True, has_touch=True) as context:
        yield context


@pytest.fixture
def show(context, tmp_path):
    """Open a page, which must raise no error and ask for nothing."""
    page, trouble, file = context.new_page(), [], tmp_path / "replay.html"
    page.on("pageerror", trouble.append)
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url.startswith(file.as_uri()) or trouble.append(request.url))

    def show(html, size=DESKTOP, link=""):
        file.write_text(html, encoding="utf-8")
        page.set_viewport_size(size)
        page.goto(file.as_uri() + link)
        page.wait_for_selector("#events li")
        return page

    yield show
    page.close()
    assert trouble == []


@pytest.fixture(scope="module")
def skirmish():
    return played("skirmish", steps=14)


@pytest.fixture(scope="module")
def classic():
    """Vienna's army moves, and the two that make for the Black Sea fail."""
    match = rw.Match(rw.assemble("classic"), seed=1)
    match.play(["A vie - gal", "F sev - bla", "F ank - bla"])
    match.play()
    return replay_html(match)


def position(page):
    return int(page.input_value("#slider"))


def shapes(page):
    return page.inner_html("#picture")


def test_buttons_keys_and_the_slider_move_through_a_match(show, skirmish):
    page = show(replay_html(skirmish))
    start = shapes(page)
    for button, expected in ("Next", 1), ("Next", 2), ("Back", 1), ("Last", 14), ("First", 0):
        page.get_by_role("button", name=button).click()
        assert position(page) == expected
    keys = ["ArrowLeft", "ArrowRight", "PageDown", "End", "ArrowRight", "PageUp", "ArrowLeft"]
    for key, expected in zip(keys, [0, 1, 11, 14, 14, 4, 3], strict=True):
        page.keyboard.press(key)
        assert position(page) == expected
    third = shapes(page)
    page.keyboard.press("Home")
    assert shapes(page) == start != third
    page.locator("#slider").fill("3")
    assert shapes(page) == third
    events = skirmish.history[2].events
    assert page.locator("#events .sentence").all_inner_texts() == [event.sentence for event in events]
    assert page.locator("#events .rule").all_inner_texts() == [event.rule for event in events]
    page.keyboard.press("ArrowRight")  # With the slider in focus, a key still moves one step.
    assert position(page) == 4


def test_play_runs_until_it_is_paused_or_the_match_ends(show, skirmish):
    page = show(replay_html(skirmish), link="#5")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.keyboard.press("Space")
    page.clock.run_for(2000)
    page.get_by_role("button", name="Pause").click()
    paused = position(page)
    page.clock.run_for(5000)
    assert 5 < paused == position(page) < 14
    page.keyboard.press("Space")
    page.clock.run_for(30_000)
    assert (position(page), page.inner_text("#play")) == (14, "Play")


def test_the_address_follows_the_frame(show, skirmish):
    page = show(replay_html(skirmish))
    page.keyboard.press("PageDown")
    page.keyboard.press("ArrowRight")
    page.reload()
    page.wait_for_selector("#events li")
    assert position(page) == 11


def test_the_address_keeps_up_with_a_key_that_is_held_down(show, skirmish):
    page = show(replay_html(skirmish), link="#2")
    # Browsers drop changes of address that come this fast, and the last must not be among them.
    # Timers fire in order, so the page's late change comes before this look, however slow the machine is.
    script = """new Promise((done) => {
        for (let n = 0; n < 120; n++) for (const id of ['back', 'next']) byId(id).click();
        byId('first').click();
        setTimeout(() => done(location.hash), 500);
    })"""
    assert page.evaluate(script) == "#0"


def test_orders_are_grouped_marked_and_point_at_their_units(show, classic):
    page = show(classic, link="#1")
    powers = ["austria", "england", "france", "germany", "italy", "russia", "turkey"]
    assert page.locator("#events h3").all_inner_texts() == [*powers, "Other events"]
    assert "spring" in page.inner_text("#caption").lower()
    failed = page.locator("#events .failed .sentence").all_inner_texts()
    assert [text.split(".")[0] for text in failed] == ["F sev - bla", "F ank - bla"]
    assert page.locator("#events .succeeded").count() == 20
    page.get_by_text("A vie - gal").hover()
    ring, galicia = (page.locator(part).bounding_box() for part in ("#picked rect", "[data-cell=gal] path"))
    for start, size in ("x", "width"), ("y", "height"):
        assert galicia[start] < ring[start] + ring[size] / 2 < galicia[start] + galicia[size]
    page.mouse.move(0, 0)
    assert page.locator("#picked rect").count() == 0


def test_page_down_scrolls_a_list_that_the_reader_is_in(show, classic):
    page = show(classic, link="#1")
    page.focus("#log")
    page.keyboard.press("PageDown")
    assert position(page) == 1
    assert page.evaluate("byId('log').scrollTop") > 300


def test_a_zoomed_map_is_dragged_and_a_tap_names_a_cell(show, classic):
    page, scrolled = show(classic), "[byId('stage').scrollLeft, byId('stage').scrollTop]"
    page.evaluate("picks = []; byId('stage').addEventListener('pick', (pick) => picks.push(pick.detail))")
    page.locator("[data-cell=mos] text").tap()
    assert page.inner_text("#tip") == "Moscow (mos)"
    page.keyboard.press("z")
    left, top = page.evaluate(scrolled)
    page.mouse.move(400, 400)
    page.mouse.down()
    page.mouse.move(300, 450, steps=2)
    page.mouse.up()
    assert page.evaluate(scrolled) == [left + 100, top - 50]
    assert page.evaluate("picks") == [{"cell": "mos"}]


@pytest.mark.parametrize("game", ["classic", "campaign"])
def test_no_name_on_a_map_is_covered(show, game):
    match = played(game, steps=5)
    page = show(replay_html(match))
    for _ in range(6):
        found = page.evaluate(Path(__file__).with_name("covered.js").read_text("utf-8"))
        assert found == {"names": len(match.state.board.cells), "covered": []}
        page.keyboard.press("ArrowRight")


@pytest.mark.parametrize(
    "game",
    [
        "skirmish",
        "campaign",
        "classic",
        "expedition",
    ],
)
def test_a_phone_shows_the_picture_the_controls_and_an_event_at_once(show, game):
    page = show(replay_html(played(game, steps=2)), PHONE)
    boxes = "parts => parts.map(part => part.getBoundingClientRect().toJSON())"
    for size in PHONE, LANDSCAPE:
        page.set_viewport_size(size)
        page.evaluate("byId('log').scrollTop = 9999")
        page.get_by_role("button", name="Next").tap()
        picture, nav, log, event = page.eval_on_selector_all(
            "#picture, nav, #log, #events > :first-child", boxes
        )
        whole = page.evaluate(
            "(({scrollWidth: width, scrollHeight: height}) => ({width, height}))(document.documentElement)"
        )
        assert whole == size
        assert picture["height"] > 150
        assert log["top"] < event["top"] < log["bottom"] - 20 < nav["top"]
        assert nav["bottom"] == pytest.approx(size["height"], abs=1)
        assert all(
            min(box["width"], box["height"]) >= 40 for box in page.eval_on_selector_all("button", boxes)
        )


@pytest.mark.parametrize("padding", [0, 600_000], ids=["plain", "compressed"])
def test_names_stay_text(show, padding):
    @rw.rule(hooks.draw)
    def odd_words(turn, picture):
        """</script><img src=x>"""
        picture.heading(ODD)
        picture.note(ODD + " " * padding)
        picture.stamp("a1", ODD, ODD)
        if picture.events:
            picture.explain(0, [(ODD, ODD)])

    html = replay_html(played(rw.assemble(stranger, add=[odd_words]), {"teams": [ODD]}, steps=1), ODD)
    page = show(html, link="#1")
    assert len(html) < 100_000
    assert page.title() == f"Replay: scouts, as seen by {ODD}"
    for part in "#heading", "#notes", "#legend", "#picture", ".working":
        assert ODD in page.text_content(part)
    assert page.locator("img").count() == 0


def test_a_notebook_is_given_a_page_that_works(context, skirmish):
    page = context.new_page()
    page.set_content(replay_html(skirmish)._repr_html_())
    replay = page.frame_locator("iframe")
    replay.get_by_text("The start.").wait_for()
    replay.get_by_role("button", name="Next").click()
    assert replay.locator("#count").inner_text() == "1 / 14"


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_a_game_with_nothing_to_draw_is_a_column_with_the_sides_own_keys(show, size):
    match = rw.Match(rw.assemble(cards), seed=1)
    hand = ", ".join(map(str, match.state[cards.HANDS]["red"]))
    page = show(replay_html(match, "red"), size)
    assert page.locator("#notes p").all_inner_texts() == [f"hands: red ({hand})", "score: blue 0, red 0"]
    assert not page.is_visible("#stage")
    log = page.locator("#log").bounding_box()
    assert log["x"] + log["width"] / 2 == size["width"] / 2
    assert "hands" not in replay_html(match)
