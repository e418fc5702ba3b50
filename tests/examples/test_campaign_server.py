import html
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import rulewright as rw
from examples.hosts import load, running
from rendering import chromium
from rulewright.store import Store

server = load("campaign_server", "fastapi", "httpx", "jinja2", "sqlalchemy", "uvicorn")
browser = chromium.browser
SIDES = ("Florencia", "Milán", "Venecia", "Papado", "Nápoles")
ADVANCE, ARMY, HOUR = "Ejército 1: Avanzar a Módena", "Ejército 1 (Milán)", 3600
MARKUP = "</textarea><script>alert(1)</script>"


class Club:
    """What the organiser and the players do, through any HTTP client."""

    def __init__(self, client, page="/club/key"):
        self.client, self.page = client, page

    def start(self, name="Spring", hours=1, language="en"):
        self.client.post(self.page, data={"name": name, "hours": hours, "language": language})
        section = self.client.get(self.page).text.split(f"<h2>{html.escape(name)}</h2>")[1]
        self.links = dict(re.findall(r'<li>(\w+): <a href="(.*?)"', section.split("</section>")[0]))
        return self.links

    def send(self, side, text="", step=0, ready=True):
        form = {"step": step, "text": text, "ready": ready}
        return self.client.post(self.links[side], data=form, follow_redirects=False)

    def call(self, caller, method, **params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        answer = self.client.post(f"{self.links[caller]}/rpc", json=request).json()
        return answer.get("result") or answer["error"]

    def step_and_army(self):
        seen = self.call("Milán", "view")
        return seen["step"], seen["view"]["units"][ARMY]["at"]


@pytest.fixture
def club(tmp_path):
    from fastapi.testclient import TestClient

    club = Club(TestClient(server.create_app(tmp_path / "club.db", "key", clock=lambda: club.now)))
    club.now = 0
    club.start()
    return club


def test_a_turn_is_played_when_all_are_ready_and_other_matches_are_left_alone(club):
    spring, autumn = club.links, club.start("Autumn", language="es")
    assert len({*spring.values(), *autumn.values()}) == 10
    club.now = 600
    for side in SIDES:
        assert club.step_and_army() == (0, "Lombardía")
        assert club.send(side, f"{side}:\r\n- {ADVANCE} # go" if side == "Milán" else "").status_code == 303
    assert club.step_and_army() == (1, "Módena")
    page = club.client.get(autumn["Venecia"]).text
    assert "Entra en Módena" in page
    assert "Plazo: 1970-01-01 01:10 UTC" in page
    assert "It enters Módena" in club.client.get(autumn["Venecia"], params={"language": "en"}).text
    assert "Turn 1." in club.client.get(spring["Milán"]).text


@pytest.mark.parametrize(("text", "ready"), [(ADVANCE, False), (f"{ADVANCE}\nFlota 1: Volar", True)])
def test_a_draft_or_a_mistake_holds_the_turn_until_the_deadline_and_legal_lines_count(club, text, ready):
    club.send("Milán", text, ready=ready)
    for side in set(SIDES) - {"Milán"}:
        club.send(side)
    club.now = HOUR - 1
    assert club.step_and_army() == (0, "Lombardía")
    club.now = HOUR
    assert club.step_and_army() == (1, "Módena")


def test_a_new_form_replaces_the_earlier_orders(club):
    club.send("Milán", ADVANCE)
    club.send("Milán", "Flota 1: Mantener")
    assert club.call("Milán", "view")["submitted"] == ["Flota 1: Mantener"]


def test_a_late_order_is_refused_and_never_becomes_next_turns(club):
    club.now = HOUR  # Nobody has visited since, so the late request itself finds the turn due.
    page = club.send("Milán", ADVANCE).text
    assert f"<pre>{ADVANCE}</pre>" in page
    assert "></textarea>" in page
    assert club.call("Milán", "submit", orders=ADVANCE, step=0)["refusals"][0]["code"] == "stale_step"
    club.send("Milán", "Flota 1: Mantener", step=1)
    assert club.send("Milán", ADVANCE, step=0).status_code == 422
    assert club.call("Milán", "view")["submitted"] == ["Flota 1: Mantener"]
    club.now = 2 * HOUR
    assert club.step_and_army() == (2, "Lombardía")


def test_a_long_absence_costs_one_turn(club):
    club.now = 100 * HOUR
    assert [club.step_and_army()[0] for _ in range(2)] == [1, 1]


def test_a_finished_match_shows_its_outcome_and_takes_no_orders(club, tmp_path):
    store = Store(tmp_path / "club.db", rw.assemble("campaign"))
    with store.open(*store.ids()) as match:
        while match.state.outcome is None:
            match.resolve()
    club.now = HOUR
    answer = club.send("Milán", ADVANCE, step=match.step)
    assert (club.step_and_army()[0], answer.status_code) == (match.step, 422)
    assert "The game is over." in answer.text
    assert "<textarea" not in answer.text


def test_a_link_gives_one_side_and_nothing_of_the_others(club):
    club.send("Milán", "Ejército 1: Avanzar a Piamonte")
    page = club.client.get(club.links["Venecia"]).text
    assert "Avanzar a Piamonte" not in page
    assert not any(link.rsplit("/")[-1] in page for link in club.links.values())
    assert club.call("Venecia", "view", side="Milán")["code"] == 2
    assert club.call("Venecia", "resolve")["code"] == 2
    assert club.send("Venecia", f"{ARMY}: Mantener").status_code == 422
    for wrong in (club.links["Milán"][:-1], club.links["Milán"] + "ñ", "/play/none/key", "/club/kéy"):
        assert club.client.get(wrong).status_code == 404
        assert club.client.post(wrong, data={"step": 0, "name": "x", "hours": 1}).status_code == 404


def test_players_text_stays_text(club):
    club.start(MARKUP)
    pages = [club.client.get(club.page), club.send("Milán", MARKUP), club.send("Milán", MARKUP, step=7)]
    for page in pages:
        assert "<script" not in page.text
        assert html.escape(MARKUP) in page.text


def test_a_bad_request_is_refused_and_loses_nothing(club):
    club.send("Milán", ADVANCE)
    assert club.send("Milán", "x" * 100_000).status_code == 413
    assert club.send("Milán", step="soon").status_code == 422
    assert club.send("Milán", "x\n" * 6000).status_code == 422
    assert club.client.post(club.links["Milán"], content=b"\xff").status_code == 422
    assert club.client.post(club.links["Milán"] + "/rpc", content=b"{").json()["error"]["code"] == -32700
    assert club.client.post(club.page, data={"name": "x", "hours": "nan"}).status_code == 422
    assert club.call("Milán", "view")["submitted"] == [ADVANCE]


def organiser_page(process):
    return process.stdout.readline().split()[-1]


@pytest.mark.slow
def test_links_and_orders_survive_being_killed(tmp_path):
    with running("campaign_server", "--database", tmp_path / "club.db") as (client, process):
        club = Club(client, organiser_page(process))
        club.start()
        club.send("Milán", ADVANCE)
    with running("campaign_server", "--database", tmp_path / "club.db") as (club.client, _):
        for side in set(SIDES) - {"Milán"}:
            club.send(side)
        assert club.step_and_army() == (1, "Módena")


@pytest.mark.slow
def test_two_workers_play_each_turn_once_and_refuse_late_orders(tmp_path):
    store = Store(tmp_path / "club.db", rw.assemble("campaign"))
    command = running("campaign_server", "--database", tmp_path / "club.db", "--workers", "2")
    with command as (client, process), ThreadPoolExecutor(10) as pool:
        club = Club(client, organiser_page(process))
        club.start()
        [id] = store.ids()
        for step in range(4):  # Everybody clicks twice.
            list(pool.map(club.send, SIDES * 2, [""] * 10, [step] * 10))
            assert store.load(id).step == step + 1
        for step in range(4, 8):
            with store.open(id) as match:
                match.metadata["deadline"] = time.time()
            answers = pool.map(club.send, ["Milán"] * 10, [ADVANCE] * 10, [step] * 10)
            assert {answer.status_code for answer in answers} == {422}
            assert club.step_and_army() == (step + 1, "Lombardía")
    store.load(id).verify()


@pytest.mark.slow
def test_a_turn_is_played_in_a_browser(tmp_path, browser):
    with running("campaign_server", "--database", tmp_path / "club.db") as (client, process):
        club, page = Club(client, organiser_page(process)), browser.new_page()
        page.goto(club.page)
        page.get_by_label("Name").fill(MARKUP)
        page.get_by_label("Language").select_option("es")
        page.get_by_role("button").click()
        page.wait_for_selector("li a")
        club.links = dict(item.split(": ") for item in page.locator("li").all_inner_texts())
        for side in set(SIDES) - {"Milán"}:
            club.send(side)
        page.goto(club.links["Milán"])
        assert page.inner_text("h1") == f"{MARKUP}: Milán"
        page.fill("textarea", typed := f"{ADVANCE}\nFlota 1: Avanzar a Provensa\n{MARKUP}")
        page.get_by_role("button", name="Listo").click()
        assert "¿Querías decir «Provenza»?" in page.inner_text("[role=alert]")
        assert page.input_value("textarea") == typed
        page.fill("textarea", ADVANCE)
        page.get_by_role("button", name="Listo").click()
        assert "Entra en Módena" in page.inner_text("#report")
        assert page.locator(f'svg [data-unit="{ARMY}"]').first.is_visible()
