"""Whole games in Chromium: by mouse, by touch and by keyboard."""

import pytest

from rendering import chromium
from serve import pages
from serve.hosting import EXAMPLES, RACE
from serve.pages import PHONE, centre, click, look, marked, orders, press, says, stepping

pytestmark = pytest.mark.slow
browser, visit = chromium.browser, pages.visit


def test_a_strangers_game_with_the_mouse_from_two_windows(visit):
    site = visit.site(RACE)
    hares, tortoises = (visit.page(site.address(side)) for side in ("hares", "tortoises"))
    click(hares, "unit", "hare")
    assert marked(hares) == {"cell:b1", "cell:c1", "unit:<b>tortoise"}
    hares.mouse.move(*centre(hares, "unit", "<b>tortoise"))
    says(hares, "#odds li", "33.3%<b>tortoise falls.")
    hares.fill("#typed", "hare: run f1")
    hares.press("#typed", "Enter")
    says(hares, "#refusal", "hare cannot do that now")
    for page, cell in zip([hares, tortoises] * 3, ["c1", "b2", "e1", "c2", "f1"], strict=False):
        page.wait_for_selector(f'[data-marks="cell:{cell}"]')
        click(page, "cell", cell)
    says(tortoises, "#outcome", "Winner: hares")
    tortoises.reload()
    says(tortoises, "#earlier", "<b>tortoise runs to c2.")
    assert not tortoises.is_visible("#undo")


def test_the_hosts_panels(visit, tmp_path):
    site = visit.site(RACE)
    page = visit.page(site.address())
    page.on("dialog", lambda dialog: dialog.accept())
    with stepping(page):
        click(page, "cell", "c1")
    press(page, "Pass the screen to tortoises")
    press(page, "Show the view of tortoises")
    page.click("#events .rule")
    says(page, "#groups .found", "A runner keeps to its row.")
    page.uncheck('[name="race.trip"]')
    page.fill('[name="race.stride"]', "0")
    page.keyboard.press("Enter")
    says(page, "#alerts", "race.stride")
    page.fill('[name="race.stride"]', "3")
    page.keyboard.press("Enter")
    says(page, "#offers", "run d2")
    assert marked(page) == {"cell:b2", "cell:c2", "cell:d2"}

    page.click("#tools [data-panel=game]")
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(tmp_path / "race.json")
    page.click("#back")
    page.click("[name=play_from_here]")
    says(page, "#count", "0 / 0")
    page.set_input_files("#file", tmp_path / "race.json")
    says(page, "#events", "hare runs to c1.")
    page.click("#tools [data-panel=game]")
    page.click("text=Español")
    says(page, "#whose", "tortoises")
    for side in ("hares", "tortoises"):
        page.select_option(f"#seats [name={side}]", "random")
    says(page, "#outcome", "Victoria")


def test_a_card_game_and_its_questions_by_touch_on_a_phone(visit):
    site = visit.site(EXAMPLES / "duel.py", people=["red"])
    page = visit.page(site.address("red"), PHONE)
    says(page, "#whose", "red to play")
    while site.match.state.outcome is None:
        look(page)
        cards = sorted(key for key in marked(page) if key.startswith("card:"))
        with stepping(page):
            if page.is_visible("#asked"):
                page.tap("#offers button")
                continue
            target = f'#choices [data-marks="{cards[0]}"]' if cards else "#offers button"
            box = page.locator(target).first.bounding_box()
            for _ in range(2):  # The first tap shows the odds.
                page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert {text.split()[1] for text in orders(site) if text.startswith("red")} >= {"cast", "answer"}
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_skirmish_with_the_keyboard_alone(visit):
    site = visit.site("skirmish", [EXAMPLES / "parry.py"], ["animals"], settings={"skirmish.rounds": 1})
    page = visit.page(site.address())
    page.keyboard.press("o")
    page.keyboard.type("fox: wait")
    with stepping(page):
        page.keyboard.press("Enter")
    page.keyboard.press("ArrowDown")
    says(page, "#odds", "ally: ")
    while site.match.state.outcome is None:
        look(page)
        with stepping(page):
            page.keyboard.press("Enter")
    page.keyboard.press("u")
    says(page, "#whose", "animals to play")
    assert orders(site)[0] == "fox: wait"


def test_simultaneous_orders_are_arrows_that_outlast_a_reload(visit):
    site = visit.site("classic", people=["france"])
    page = visit.page(site.address("france"))
    ids = {unit.at: id for id, unit in site.match.state.units.items()}
    click(page, "unit", ids["par"])
    page.locator('text[y] >> text="bur"').click(force=True)
    says(page, "#drafts", "A par - bur")
    click(page, "unit", ids["mar"])
    press(page, "A mar S …")
    click(page, "unit", ids["par"])
    page.locator('text[y] >> text="bur"').click(force=True)
    says(page, "#drafts", "A mar S A par - bur")
    page.reload()
    says(page, "#submit", "(2)")
    assert page.locator("#planned .arrow").count() == 2
    with stepping(page):
        page.click("#submit")
    assert site.match.state.units[ids["par"]].at == "bur"


def test_a_sides_unit_is_chosen_first_and_fog_hides_the_rest(visit):
    site = visit.site(EXAMPLES / "breach.py", [EXAMPLES / "fog.py"], ["raiders"])
    page = visit.page(site.address("raiders"))
    assert (marked(page), page.locator("[data-unit=spark]").count()) == (set(), 0)
    click(page, "unit", "ram")
    with stepping(page):
        click(page, "cell", "c3")
    assert orders(site) == ["raiders: move ram to c3"]
