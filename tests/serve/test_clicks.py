"""In Chromium: a click or a key plays what the person meant, and nothing else."""

import pytest

from rendering import chromium
from serve import pages
from serve.hosting import EXAMPLES, RACE
from serve.pages import PHONE, centre, click, listed, look, marked, middle, orders, press, says, stepping

pytestmark = pytest.mark.slow
browser, visit = chromium.browser, pages.visit

GRID = """
import rulewright as rw
import rulewright_turns as turns
PLUGIN = rw.Plugin("grid", uses=["turns"])
PLAYERS = turns.Players("solo")
BOARD = rw.SquareBoard([["hole"] * 4] * 3)
SURE = rw.Question("sure", "Are you sure?")

@rw.rule(rw.hooks.setup)
def setup(turn, scenario):
    turn.board = BOARD

@rw.order({})
def act(turn, side, {}):
    {}
"""


def grid(visit, folder, order, fields, effect="pass"):
    (game := folder / "grid.py").write_text(GRID.format(order, fields, effect))
    site = visit.site(game)
    return site, visit.page(site.address())


def slow_double_click(page, at):
    """Its second half lands on whatever the first has brought up."""
    count = page.text_content("#count")
    page.mouse.click(*at)
    page.wait_for_function("count => document.querySelector('#count').textContent !== count", arg=count)
    page.wait_for_selector("#turn button:visible")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    look(page)


def test_a_double_click_plays_one_order(visit):
    site = visit.site("skirmish")
    page = visit.page(site.address())
    slow_double_click(page, middle(page.get_by_role("button", name="wait", exact=True)))
    assert orders(site) == ["fox: wait"]
    page.mouse.dblclick(*centre(page, "unit", "ally"))
    look(page)
    assert orders(site) == ["fox: wait"]


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_key_pressed_twice_plays_one_order(visit, key):
    site = visit.site("skirmish")
    page = visit.page(site.address())
    # However slow the machine, the second press comes both after the step and soon after the first.
    page.evaluate("DOUBLE_CLICK.milliseconds = 60_000")
    wait = page.get_by_role("button", name="wait", exact=True)
    with stepping(page):
        wait.press(key)
    wait.press(key)
    look(page)
    assert orders(site) == ["fox: wait"]
    page.keyboard.press("Shift")
    with stepping(page):
        wait.press(key)
    assert orders(site) == ["fox: wait", "ally: wait"]


def test_a_double_click_submits_one_turn_and_a_new_game_is_confirmed(visit):
    site = visit.site("campaign")
    page = visit.page(site.address())
    for side in site.match.state.sides[1:]:
        site.move("submit", side)
    slow_double_click(page, middle(page.locator("#submit")))
    assert (len(site.match.history), site.match.has_submitted("Florencia")) == (1, False)
    page.click("#tools [data-panel=game]")
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.click("#new-game")
    look(page)
    assert (asked, len(site.match.history)) == (["This replaces the present game. Go on?"], 1)
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#new-game")
    says(page, "#count", "0 / 0")


def test_a_click_on_ones_own_unit_chooses_it_unless_a_kind_of_order_came_first(visit):
    site = visit.site(EXAMPLES / "breach.py")
    page = visit.page(site.address("raiders"))
    knight = site.match.state.units["ram"]
    click(page, "unit", "torch")
    assert f"cell:{knight.at}" not in marked(page)
    click(page, "unit", "ram")
    says(page, "#units [aria-pressed=true]", "ram")
    assert orders(site) == []
    click(page, "unit", "torch")
    press(page, "blast … with torch")
    with stepping(page):
        click(page, "unit", "ram")
    assert orders(site) == [f"raiders: blast {knight.at} with torch"]


def test_only_the_card_in_ones_hand_is_playable(visit, tmp_path):
    (house := tmp_path / "graves.py").write_text(
        "import rulewright as rw\n"
        "from rulewright_cards import Zone, put\n"
        "@rw.rule(rw.hooks.setup, after='duel.deal')\n"
        "def bury(turn, scenario):\n"
        "    for side in turn.sides:\n"
        "        for zone in 'grave', 'hand':\n"
        "            put(turn, side, turn.declared(Zone)[zone], ['bolt'])\n"
    )
    site = visit.site(EXAMPLES / "duel.py", [house])
    page = visit.page(site.address("red"))
    assert {key for key in marked(page) if key.endswith("bolt")} == {"card:red/hand/bolt"}
    for zone in "blue/grave", "red/grave":
        click(page, "card-key", f"{zone}/bolt")
    look(page)
    assert orders(site) == []
    with stepping(page):
        click(page, "card-key", "red/hand/bolt")
    assert orders(site) == ["red: cast bolt"]


def test_on_a_phone_the_odds_take_the_second_tap_and_the_tooltip_is_off_the_board(visit):
    site = visit.site(RACE)
    page = visit.page(site.address("hares"), PHONE)
    page.touchscreen.tap(*centre(page, "unit", "<b>tortoise"))
    says(page, "#odds", "Tap again")
    tip, board = (page.locator(part).bounding_box() for part in ("#tip", "#stage"))
    assert tip["y"] + tip["height"] <= board["y"] + 1
    with stepping(page):
        page.touchscreen.tap(*middle(page.locator("#odds p", has_text="Tap again")))
    assert orders(site) == ["hare: trip <b>tortoise"]


def test_the_down_arrow_goes_round_the_units_the_orders_and_submit(visit):
    page = visit.page(visit.site("classic").address("france"))
    reached = []
    for _ in range(6):
        page.keyboard.press("ArrowDown")
        reached.append(page.evaluate("document.activeElement.id || document.activeElement.textContent"))
    assert (set(reached[:3]), reached[3:]) == ({"A par", "A mar", "F bre"}, ["typed", "submit", reached[0]])


def test_at_a_question_left_and_right_go_through_the_answers(visit, tmp_path):
    site, page = grid(visit, tmp_path, "'go'", "", "turn.ask(side, SURE, ['no', 'yes'])")
    press(page, "go")
    says(page, "#asked", "Are you sure?")
    for key in "ArrowRight", "ArrowRight", "ArrowLeft":
        page.keyboard.press(key)
    assert page.text_content("#count") == "1 / 1"
    with stepping(page):
        page.keyboard.press("Enter")
    assert orders(site)[-1] == "solo: answer no"


def test_an_order_with_several_fields_is_chosen_one_field_at_a_time(visit, tmp_path):
    site, page = grid(
        visit, tmp_path, "'bid {count} {face}', count=range(1, 11), face='uvwxyz'", "count, face"
    )
    assert listed(page) == [f"bid {count} …" for count in range(1, 11)]
    press(page, "bid 3 …")
    assert listed(page) == [f"bid 3 {face}" for face in "uvwxyz"]
    with stepping(page):
        press(page, "bid 3 w")
    assert orders(site) == ["solo: bid 3 w"]


@pytest.mark.parametrize(
    ("order", "fields", "cells", "played"),
    [
        ("'drop {column}', column='abcd'", "column", ["c2"], "drop c"),
        ("'drop {column}', column=range(4)", "column", ["c2"], "drop 2"),
        ("'drop {column}', column=range(1, 5)", "column", ["c2"], "drop 3"),
        ("'mark {cell}', cell=BOARD.cells", "cell", ["b3"], "mark b3"),
        ("'hop {a} {b}', a=BOARD.cells, b=BOARD.cells", "a, b", ["d1", "a2"], "hop d1 a2"),
    ],
)
def test_a_click_on_the_board_gives_a_column_or_a_cell(visit, tmp_path, order, fields, cells, played):
    site, page = grid(visit, tmp_path, order, fields)
    with stepping(page):
        for cell in cells:
            click(page, "cell", cell)
    assert orders(site) == [f"solo: {played}"]


def test_a_retreat_list_is_given_by_clicking(visit):
    site = visit.site("campaign")
    page = visit.page(site.address("Florencia"))
    click(page, "unit", "Ejército 1 (Florencia)")
    press(page, "Mantener")
    for province in "Módena", "Umbría":
        look(page)
        page.click("#drafts .link")
        page.locator(f"[data-cell='{province}'] text").click(force=True)
        says(page, "#drafts", province)
    (draft,) = site.live.drafts["Florencia"]
    assert (draft.type, draft.retreat) == ("hold", ("Módena", "Umbría"))
