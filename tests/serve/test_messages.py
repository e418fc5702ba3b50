"""In Chromium: the page keeps the game and its secrets, and says what is going on."""

import json

import pytest

import rulewright as rw
from rendering import chromium
from rulewright.server._game import workers
from serve import pages
from serve.hosting import EXAMPLES, RACE
from serve.pages import centre, click, look, orders, press, says, stepping

pytestmark = pytest.mark.slow
browser, visit = chromium.browser, pages.visit

HOUSE = "import rulewright as rw\n\n@rw.rule(rw.hooks.{})\ndef house({}):\n    {}\n"
HARMLESS = HOUSE.format("resolve", "turn, orders", "pass")


@pytest.fixture
def house(visit, tmp_path, monkeypatch):
    """A race after one move each, with the host's page, and a function that saves its house rule."""
    monkeypatch.setattr(workers, "RULE_SECONDS", 2)
    (file := tmp_path / "house.py").write_text(HARMLESS)
    site = visit.site(RACE, [file])
    site.play("hares", "hare: run b1")
    site.play("tortoises", "<b>tortoise: run b2")
    return site, visit.page(site.address()), file.write_text


def test_an_opened_save_waits_for_the_people_who_played_it(visit, tmp_path):
    first = visit.site("campaign", people=["Florencia"])
    first.ask("seat", side="Milán", player="")
    first.move("submit", "Florencia")
    (save := tmp_path / "save.json").write_text(first.client.get(first.address() + "match.json").text)
    site = visit.site("campaign", people=["Florencia"], paused=True)
    page = visit.page(site.address())
    page.set_input_files("#file", save)
    says(page, "#whose", "Waiting for Milán")
    assert (page.is_visible("#withdraw"), site.match.history) == (True, ())


def test_the_hosts_page_stays_on_its_side_until_the_screen_is_passed(visit):
    site = visit.site(EXAMPLES / "duel.py")
    page = visit.page(site.address())
    with stepping(page):
        press(page, "pass")
    hand = "[data-card-key^='{}/hand']".format
    assert (page.text_content("#whose"), page.locator(hand("blue")).count()) == ("Waiting for blue", 0)
    press(page, "Pass the screen to blue")
    page.reload()
    says(page, "#whose", "Waiting for blue")
    assert page.evaluate("document.elementFromPoint(5, 5).id") == "hand-over"
    assert page.locator(hand("blue")).count() == 0
    press(page, "Show the view of blue")
    says(page, "#whose", "blue to play")
    assert (page.locator(hand("red")).count(), page.is_visible("#hand-over")) == (0, False)


def test_a_rule_switched_off_and_on_again_keeps_its_fields(visit):
    site = visit.site("skirmish")
    site.play("animals", "fox: wait")
    before, page = site.match.rules.dump(site.match.state), visit.page(site.address())
    assert [unit["id"] for unit in before["units"] if unit["fields"].get("dodge")]
    page.click("#tools [data-panel=rulebook]")
    page.uncheck('[name="skirmish.dodge"]')
    says(page, "#alerts", "kept until one does: dodge")
    page.check('[name="skirmish.dodge"]')
    page.wait_for_selector("#alert-set-aside", state="detached")
    assert site.match.rules.dump(site.match.state) == before


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("while True: pass\n", 1),
        (HOUSE.format("view", "turn, view", "while True: pass"), 5),
        (HOUSE.format("resolve, phase='nope'", "turn, orders", "pass"), 3),
        (HOUSE.format("resolve", "turn, who, why", "pass"), 3),
    ],
    ids=["endless file", "endless view", "phase", "signature"],
)
def test_a_file_that_cannot_be_taken_up_is_shown_with_its_line(house, text, line):
    _, page, save = house
    save(text)
    says(page, "#alert-broken", f"house.py: line {line}")
    with stepping(page):
        click(page, "cell", "c1")


def test_an_endless_rule_is_stopped_and_the_game_goes_on_once_it_is_mended(house):
    site, page, save = house
    save(HOUSE.format("resolve", "turn, orders", "while 'd1' in str(orders): pass"))
    says(page, "#alerts", "reloaded")
    click(page, "cell", "d1")
    says(page, "#alert-fault", "house.py: line 5: The rules were stopped after 2 seconds")
    assert len(orders(site)) == 2
    save(HARMLESS)
    page.wait_for_selector("#alert-fault", state="detached")
    with stepping(page):
        click(page, "cell", "d1")
    assert orders(site)[2:] == ["hare: run d1"]


def test_rules_in_which_nobody_acts_play_no_steps(house):
    site, page, save = house
    save(HOUSE.format("actors, replaces='race.in_turn'", "turn", "return []"))
    says(page, "#alert-fault", "Nobody acts")
    save(HARMLESS)
    says(page, "#whose", "hares to play")
    assert len(site.match.history) == 2


def test_a_rule_that_raises_in_odds_or_a_comparison_is_shown_with_its_line(house, visit):
    site, page, save = house
    save(HOUSE.format("resolve", "turn, orders", "1 / 0"))
    says(page, "#alerts", "reloaded")
    page.mouse.move(*centre(page, "cell", "c1"))
    says(page, "#odds", "house.py: line 5: ZeroDivisionError")
    own = visit.page(site.address("hares"))
    own.mouse.move(*centre(own, "cell", "c1"))
    says(own, "#odds", "The odds could not be worked out")
    assert "Zero" not in own.text_content("#odds")
    page.click("#tools [data-panel=rulebook]")
    page.click("#compare")
    says(page, "#result", "house.py: line 5")


def test_a_comparison_leaves_room_for_the_rules_and_goes_when_they_change(visit):
    page = visit.page(visit.site(RACE).address())
    page.click("#tools [data-panel=rulebook]")
    room = page.locator("#pages").bounding_box()["height"]
    page.fill("#games", "2")
    page.click("#compare")
    says(page, "#result th", "Now")
    assert page.locator("#pages").bounding_box()["height"] == room
    page.uncheck('[name="race.trip"]')
    says(page, "#result", "have changed since the last comparison")
    assert page.locator("#result table").count() == 0


def test_a_sides_link_says_that_a_bot_holds_it(visit):
    site = visit.site(RACE, people=["hares"])
    says(visit.page(site.address("tortoises")), "#bot-seat", "The bot random plays tortoises")


def test_winter_says_how_many_orders_are_due(visit):
    site, match = visit.site("classic"), rw.Match(rw.assemble("classic"))
    match.play(["A par - bur", "A mar - spa"])
    match.play(["A bur - bel"])
    site.client.post(site.address() + "open", content=json.dumps(match.dump()))
    says(visit.page(site.address("france")), "#due", "Orders due: 2 (")


def test_a_tooltip_is_in_the_pages_language(visit):
    page = visit.page(visit.site("skirmish").address() + "?language=es")
    click(page, "unit", "fox")
    assert page.text_content("#tip") == "zorro: animales, vidas 2/2, le toca"


def test_the_page_says_when_the_server_is_back_and_when_a_link_is_stale(visit):
    site = visit.site(RACE)
    page = visit.page(site.address())
    page.context.set_offline(True)
    click(page, "cell", "b1")
    says(page, "#alerts", "The server does not answer")
    page.context.set_offline(False)
    page.wait_for_selector("#alerts:empty", state="attached", timeout=10_000)
    look(page)
    page.goto(site.address().rsplit("/", 2)[0] + "/stale/?language=es")
    says(page, "body", "Este enlace ya no sirve")


def test_an_orders_text_does_not_run_into_the_next_sentence_of_its_odds(visit):
    page = visit.page(visit.site(EXAMPLES / "duel.py", seed=2).address())
    page.get_by_role("button", name="cast bear", exact=True).hover()
    says(page, "#odds", "red: cast bear. bear goes from red's hand to the stack.")
